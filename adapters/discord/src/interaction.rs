//! Slash commands, presses and filled-in forms, as they arrive.
//!
//! <https://discord.com/developers/docs/interactions/receiving-and-responding#interaction-object>

use serde::{Deserialize, de::IgnoredAny};
use serde_json::Value;
use serenity::all::{ChannelId, GuildId, InteractionId, UserId};
use teahouse::{
    Lang, Secret,
    adapter::{Chat, Input, Sender},
    command::Call,
};

use crate::{
    model::{BotMessage, Member, User, chat},
    payload::{Payload, read_ask},
    permissions::{Granted, MissingPermissions},
    relay::Relay,
    tokens::Origin,
};

/// Types of interaction.
const COMMAND: u64 = 2;
const PRESS: u64 = 3;
const AUTOCOMPLETE: u64 = 4;
const FILLED_FORM: u64 = 5;
/// The context of a group DM, or of a DM between two people.
const OTHER_DM: u64 = 2;
/// A type of option.
const SUBCOMMAND: u64 = 1;
/// The types of channel that are threads.
const THREADS: [u64; 3] = [10, 11, 12];

/// The part of an interaction that is enough to answer it. It is read first, so that the player gets an
/// answer even if the rest cannot be read.
#[derive(Deserialize)]
pub(crate) struct InteractionHead {
    pub id: InteractionId,
    pub token: Secret,
    #[serde(default)]
    locale: Value,
}

/// The rest of an interaction.
#[derive(Deserialize)]
pub(crate) struct Interaction {
    /// The message that was pressed, or whose button opened the form.
    message: Option<BotMessage>,
    #[serde(rename = "type")]
    kind: u64,
    channel_id: ChannelId,
    channel: Option<Channel>,
    guild_id: Option<GuildId>,
    member: Option<Member>,
    user: Option<User>,
    app_permissions: Option<Granted>,
    context: Option<u64>,
    authorizing_integration_owners: Option<Owners>,
    data: Data,
}

/// Who has installed the app.
#[derive(Deserialize)]
struct Owners {
    #[serde(rename = "0")]
    guild: Option<IgnoredAny>,
    #[serde(rename = "1")]
    user: Option<IgnoredAny>,
}

#[derive(Deserialize)]
struct Channel {
    #[serde(rename = "type")]
    kind: Option<u64>,
    owner_id: Option<UserId>,
}

#[derive(Deserialize)]
struct Data {
    name: Option<String>,
    options: Option<Vec<Argument>>,
    custom_id: Option<String>,
    components: Option<Vec<Label>>,
}

#[derive(Deserialize)]
struct Argument {
    name: String,
    #[serde(rename = "type")]
    kind: u64,
    #[serde(default)]
    value: Value,
    /// A subcommand's own arguments.
    options: Option<Vec<Argument>>,
}

#[derive(Deserialize)]
struct Label {
    component: Option<TextInput>,
}

#[derive(Deserialize)]
struct TextInput {
    value: Option<String>,
}

/// What to do about an interaction.
pub(crate) enum Action {
    /// Open this form at once. The framework hears only of its submission.
    OpenForm(Payload),
    /// Offer choices for the text of this call.
    Complete(Call),
    Submit(Box<Submission>),
    /// The bot never offers this type of interaction.
    Ignore,
}

/// An interaction that the framework is to hear of.
pub(crate) struct Submission {
    pub chat: Chat,
    pub sender: Sender,
    pub input: Input,
    pub origin: Origin,
    pub pressed: Option<BotMessage>,
    pub missing: Option<MissingPermissions>,
    /// Whether only the user has installed the app, so that the bot is not in the channel.
    pub is_user_install: bool,
    /// Set if `chat` is the player's DM, whose message was shown in another channel.
    pub relay: Option<Relay>,
}

impl InteractionHead {
    pub fn lang(&self) -> Option<Lang> {
        self.locale.as_str().and_then(Lang::from_tag)
    }

    /// What the player is told if the rest cannot be read.
    pub fn apology(&self) -> &'static str {
        match self.lang() {
            Some(Lang::ZhCn) => "抱歉，机器人无法读取 Discord 发来的内容，这次操作没有生效。",
            Some(Lang::ZhTw) => "抱歉，機器人無法讀取 Discord 傳來的內容，這次操作沒有生效。",
            _ => "Sorry, the bot could not read what Discord sent, so nothing was done.",
        }
    }
}

impl Interaction {
    /// The error names a field that is needed and missing. `key` is what relayed buttons are signed with.
    pub fn action(self, head: &InteractionHead, key: &Secret) -> Result<Action, String> {
        let user = self.member.as_ref().and_then(|member| member.user.as_ref()).or(self.user.as_ref());
        let user = user.ok_or("the fields d.member.user and d.user are both missing")?;
        let origin =
            Origin { channel: self.channel_id, user: user.id, lang: head.lang().unwrap_or_default() };
        let id = self.data.custom_id.as_deref();
        let (relay, unsigned) = id.and_then(|id| Relay::read(key, user.id, origin.lang, id)).unzip();
        let custom_id = unsigned.or(id).ok_or("the field d.data.custom_id is missing");
        let call = || self.data.call().ok_or("the field d.data.name is missing");
        let input = match self.kind {
            COMMAND => Input::Command(call()?),
            AUTOCOMPLETE => return Ok(Action::Complete(call()?)),
            PRESS => match read_ask(custom_id?) {
                Some((data, prompt)) => {
                    let data = relay.map_or(data.into(), |relay| relay.sign(data));
                    return Ok(Action::OpenForm(Payload::modal(&data, prompt)));
                }
                None => Input::Press(custom_id?.into()),
            },
            FILLED_FORM => {
                let mut labels = self.data.components.iter().flatten();
                let text = labels.find_map(|label| label.component.as_ref()?.value.clone());
                Input::Answer { text: text.unwrap_or_default(), data: custom_id?.into() }
            }
            _ => return Ok(Action::Ignore),
        };
        let (chat, sender) = match &relay {
            Some(relay) => (Chat::private(relay.dm), user.sender(None)),
            None => self.chat_and_sender(user),
        };
        let is_user_install = self.is_user_install();
        let missing = self.missing_permissions(origin).filter(|_| !is_user_install);
        let (sender, pressed) = (sender.lang(head.lang()), self.message);
        let submission = Submission { chat, sender, input, origin, pressed, missing, is_user_install, relay };
        Ok(Action::Submit(submission.into()))
    }

    fn chat_and_sender(&self, user: &User) -> (Chat, Sender) {
        if self.context != Some(OTHER_DM) {
            return (chat(self.channel_id, self.guild_id), user.sender(self.member.as_ref()));
        }
        // Other people read it, so it is a group. Only a group DM has an owner.
        let owner = self.channel.as_ref().and_then(|channel| channel.owner_id);
        (Chat::group(self.channel_id), user.sender(None).admin(owner.is_none_or(|owner| owner == user.id)))
    }

    fn is_user_install(&self) -> bool {
        let owners = self.authorizing_integration_owners.as_ref().filter(|_| self.guild_id.is_some());
        self.context == Some(OTHER_DM) || owners.is_some_and(|it| it.guild.is_none() && it.user.is_some())
    }

    fn missing_permissions(&self, origin: Origin) -> Option<MissingPermissions> {
        let channel_kind = self.channel.as_ref().and_then(|channel| channel.kind);
        let in_thread = channel_kind.is_some_and(|kind| THREADS.contains(&kind));
        let permissions = self.guild_id.and(self.app_permissions)?.missing(in_thread);
        let Origin { channel, user: player, lang } = origin;
        (!permissions.is_empty()).then_some(MissingPermissions { permissions, channel, player, lang })
    }
}

impl Data {
    fn call(&self) -> Option<Call> {
        let subcommand = self.options.iter().flatten().find(|option| option.kind == SUBCOMMAND);
        let options = subcommand.map_or(&self.options, |subcommand| &subcommand.options).iter().flatten();
        let text = options.clone().find_map(|option| option.value.as_str()).unwrap_or_default();
        let mut call = Call::new(self.name.as_ref()?, text);
        if let Some(subcommand) = subcommand {
            call = call.with_subcommand(&subcommand.name);
        }
        for option in options.clone().filter(|option| !option.value.is_boolean()) {
            call = call.with_value(
                &option.name,
                option.value.as_str().map_or_else(|| option.value.to_string(), str::to_owned),
            );
        }
        let flags = options.filter(|option| option.value == true);
        Some(flags.fold(call, |call, flag| call.with_flag(&flag.name)))
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn each_option_keeps_its_name() {
        let option = |name, kind, value| json!({ "name": name, "type": kind, "value": value });
        let options =
            [option("cups", 4, json!(2)), option("for", 6, json!("77")), option("hot", 5, json!(true))];
        let data: Data = serde_json::from_value(json!({ "name": "order", "options": options })).unwrap();
        let call = Call::new("order", "77").with_value("cups", "2").with_value("for", "77").with_flag("hot");
        assert_eq!(data.call(), Some(call));
    }
}
