//! Users, members and messages as Discord sends them, with only the fields that the bot uses.
//!
//! serenity's own types read every field, so one odd value in a profile would lose the whole event.

use serde::{Deserialize, de::IgnoredAny};
use serde_json::Value;
use serenity::all::{ChannelId, GuildId, MessageFlags, MessageId, Timestamp, UserId};
use teahouse::{
    Lang,
    adapter::{Chat, Event, Input, Sender},
};

use crate::{payload::read_ask, permissions::Granted};

/// <https://discord.com/developers/docs/resources/message#message-object-message-types>
const PLAIN_MESSAGE: u64 = 0;
const REPLY: u64 = 19;
/// For how many seconds after joining a server the bot may greet it.
const GREET_WITHIN: i64 = 300;

#[derive(Deserialize)]
pub(crate) struct User {
    pub id: UserId,
    pub username: String,
    global_name: Option<String>,
    bot: Option<bool>,
}

/// A user as one server knows them.
#[derive(Deserialize)]
pub(crate) struct Member {
    pub user: Option<User>,
    nick: Option<String>,
    permissions: Option<Granted>,
}

/// An object of which only the id is used.
#[derive(Deserialize)]
pub(crate) struct WithId<Id> {
    pub id: Id,
}

/// A message that someone has written.
#[derive(Deserialize)]
pub(crate) struct NewMessage {
    pub id: MessageId,
    pub channel_id: ChannelId,
    pub guild_id: Option<GuildId>,
    pub author: User,
    pub member: Option<Member>,
    pub content: Option<String>,
    #[serde(rename = "type")]
    kind: u64,
    flags: Option<u64>,
    webhook_id: Option<IgnoredAny>,
    message_reference: Option<Reference>,
    referenced_message: Option<ReferencedMessage>,
}

#[derive(Deserialize)]
pub(crate) struct DeletedMessage {
    pub id: MessageId,
    pub channel_id: ChannelId,
}

/// A server, as Discord describes it when the bot joins it, but also in each new session and after an outage.
#[derive(Deserialize)]
pub(crate) struct Guild {
    id: GuildId,
    joined_at: Option<Timestamp>,
    system_channel_id: Option<ChannelId>,
    preferred_locale: Option<String>,
}

#[derive(Deserialize)]
struct Reference {
    message_id: Option<MessageId>,
}

#[derive(Deserialize)]
struct ReferencedMessage {
    author: Option<WithId<UserId>>,
}

/// A message that the bot has posted.
#[derive(Deserialize)]
pub(crate) struct BotMessage {
    pub id: MessageId,
    flags: Option<u64>,
    #[serde(default)]
    components: Value,
}

/// A message that is new or has been edited, and may be one of the bot's.
#[derive(Deserialize)]
pub(crate) struct SeenMessage {
    pub channel_id: ChannelId,
    pub author: Option<WithId<UserId>>,
    #[serde(flatten)]
    pub message: BotMessage,
}

impl User {
    pub fn sender(&self, member: Option<&Member>) -> Sender {
        let account_name = self.global_name.as_deref().unwrap_or(&self.username);
        let nickname = member.and_then(|member| member.nick.as_deref());
        let mut sender = Sender::new(self.id, nickname.unwrap_or(account_name))
            .account_name(account_name)
            .handle(Some(&self.username));
        sender.admin = member.and_then(|member| member.permissions).map(Granted::is_admin);
        sender
    }
}

impl Guild {
    /// The event of being added, if that has just happened. Its id is the same each time that the server is
    /// described, so the framework greets it once. Discord does not say who added the bot.
    pub fn added(&self, bot: Sender) -> Option<Event> {
        let joined = self.joined_at?.unix_timestamp();
        let chat = chat(self.system_channel_id?, Some(self.id));
        let sender = bot.lang(self.preferred_locale.as_deref().and_then(Lang::from_tag));
        (Timestamp::now().unix_timestamp() - joined < GREET_WITHIN)
            .then(|| Event::new(format!("joined {} {joined}", self.id), chat, sender, Input::Added))
    }
}

impl NewMessage {
    /// Whether only one person sees it.
    pub fn is_private(&self) -> bool {
        BotMessage { id: self.id, flags: self.flags, components: Value::Null }.is_private()
    }

    /// False for the messages of bots, webhooks and Discord itself.
    pub fn is_from_person(&self) -> bool {
        self.author.bot != Some(true)
            && self.webhook_id.is_none()
            && matches!(self.kind, PLAIN_MESSAGE | REPLY)
    }

    /// The message of `bot`'s that this one replies to. One that is deleted counts, because it may be a
    /// board that has just been replaced.
    pub fn reply_to(&self, bot: UserId) -> Option<MessageId> {
        let author = self.referenced_message.as_ref().and_then(|message| message.author.as_ref());
        let to_bot = self.kind == REPLY && author.is_none_or(|author| author.id == bot);
        self.message_reference.as_ref().filter(|_| to_bot)?.message_id
    }
}

impl BotMessage {
    /// Whether only one person sees it.
    pub fn is_private(&self) -> bool {
        self.has(MessageFlags::EPHEMERAL)
    }

    /// Whether it is the "thinking" message of a deferred interaction.
    pub fn is_placeholder(&self) -> bool {
        self.has(MessageFlags::LOADING)
    }

    /// The data of its first button that has any. A private message is no board of its channel, so it has none.
    pub fn first_button(&self) -> Option<String> {
        let rows = self.components.as_array().filter(|_| !self.is_private())?;
        let mut buttons = rows.iter().filter_map(|row| row["components"].as_array()).flatten();
        let id = buttons.find_map(|button| button["custom_id"].as_str())?;
        Some(read_ask(id).map_or(id, |(data, _)| data).to_owned())
    }

    fn has(&self, flag: MessageFlags) -> bool {
        self.flags.is_some_and(|flags| flags & flag.bits() != 0)
    }
}

/// A thread has a channel id of its own, and so is a chat of its own.
pub(crate) fn chat(channel: ChannelId, guild: Option<GuildId>) -> Chat {
    if guild.is_some() { Chat::group(channel).server(guild) } else { Chat::private(channel) }
}
