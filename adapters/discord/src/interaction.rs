//! Slash commands, presses and filled-in forms, as they arrive.
//!
//! One shape reads all three: serenity's own cannot read a form whose field is inside a label.

use serde::Deserialize;
use serde_json::Value;
use serenity::all::{
    ApplicationId, ChannelId, CommandOptionType, GuildId, InteractionId, InteractionType, PartialMember, User,
};
use teahouse::{
    Lang, Secret,
    adapter::{Event, Input, MessageId},
    command::Call,
};

use crate::{
    inbox::{chat, sender},
    outbox::Posted,
    payload::{Payload, read_ask},
};

#[derive(Deserialize)]
pub(crate) struct Interaction {
    pub id: InteractionId,
    pub application_id: ApplicationId,
    pub token: Secret,
    /// The message that was pressed, or whose button opened the form.
    pub message: Option<Posted>,
    #[serde(rename = "type")]
    kind: InteractionType,
    channel_id: ChannelId,
    guild_id: Option<GuildId>,
    member: Option<PartialMember>,
    user: Option<User>,
    locale: Option<String>,
    data: Data,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Data {
    name: String,
    options: Vec<Argument>,
    custom_id: String,
    components: Vec<Value>,
}

#[derive(Deserialize)]
struct Argument {
    name: String,
    #[serde(rename = "type")]
    kind: CommandOptionType,
    #[serde(default)]
    value: Value,
    /// A subcommand's own arguments.
    #[serde(default)]
    options: Vec<Argument>,
}

/// What an interaction calls for.
pub(crate) enum Meaning {
    /// A form to open at once. The framework hears only of its submission.
    Form(Payload),
    Event(Box<Event>),
}

impl Interaction {
    pub fn meaning(self) -> Option<Meaning> {
        let input = match self.kind {
            InteractionType::Command => Input::Command(self.data.call()),
            InteractionType::Component => match read_ask(&self.data.custom_id) {
                Some((data, prompt)) => return Some(Meaning::Form(Payload::modal(data, prompt))),
                None => Input::Press(self.data.custom_id),
            },
            InteractionType::Modal => {
                let text =
                    self.data.components.iter().find_map(|label| label.pointer("/component/value")?.as_str());
                Input::Answer { text: text.unwrap_or_default().into(), data: self.data.custom_id }
            }
            _ => return None,
        };
        let member = self.member.as_ref();
        let user = member.and_then(|member| member.user.as_ref()).or(self.user.as_ref())?;
        let sender = sender(user, member).lang(self.locale.as_deref().and_then(Lang::from_tag));
        let event = Event::new(self.id, chat(self.channel_id, self.guild_id), sender, input);
        Some(Meaning::Event(Box::new(event.message(self.message.map(|message| MessageId::new(message.id))))))
    }
}

impl Data {
    fn call(&self) -> Call {
        let subcommand = self.options.iter().find(|option| option.kind == CommandOptionType::SubCommand);
        let options = subcommand.map_or(&self.options, |subcommand| &subcommand.options);
        let text = options.iter().find_map(|option| option.value.as_str()).unwrap_or_default();
        let mut call = Call::new(&self.name, text);
        if let Some(subcommand) = subcommand {
            call = call.with_subcommand(&subcommand.name);
        }
        let flags = options.iter().filter(|option| option.value == true);
        flags.fold(call, |call, flag| call.with_flag(&flag.name))
    }
}
