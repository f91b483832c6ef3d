//! Where every shard's events are handed to the framework, in the order that they came.

use std::{
    collections::{BTreeSet, HashSet},
    sync::{Arc, OnceLock},
};

use serenity::all::{
    ApplicationId, ChannelId, GuildId, InteractionId, Message, MessageType, PartialMember, Ready, User,
    UserId,
};
use teahouse::adapter::{Chat, Event, Host, Identity, Input, MessageId, Sender};
use tokio::task::JoinSet;

use crate::{
    admins,
    interaction::{Interaction, Meaning},
    responder::Exchange,
    rest::Rest,
};

/// How many interactions are remembered, so that a copy is not answered again. The framework, which
/// remembers for longer, is what keeps a copy from counting twice.
const REMEMBERED: usize = 1 << 14;

pub(crate) struct Inbox<'a> {
    host: Host,
    rest: Arc<Rest>,
    application: &'a OnceLock<ApplicationId>,
    me: Option<(UserId, String)>,
    online: bool,
    lost_shards: HashSet<u32>,
    seen: BTreeSet<InteractionId>,
    /// The interactions that are being answered. Dropping the set ends them.
    exchanges: JoinSet<()>,
}

impl<'a> Inbox<'a> {
    pub fn new(host: Host, rest: Arc<Rest>, application: &'a OnceLock<ApplicationId>) -> Self {
        let (lost_shards, seen, exchanges) = Default::default();
        Self { host, rest, application, me: None, online: false, lost_shards, seen, exchanges }
    }

    /// Learns who the bot is.
    pub fn introduce(&mut self, ready: &Ready) {
        self.application.get_or_init(|| ready.application.id);
        self.me = Some((ready.user.id, ready.user.name.clone()));
    }

    /// The bot is online from its first shard on, except while any shard is reconnecting.
    pub fn connected(&mut self, shard: u32) {
        self.lost_shards.remove(&shard);
        if let Some((id, name)) = &self.me
            && !self.online
            && self.lost_shards.is_empty()
        {
            self.online = true;
            self.host.online(Identity::new(id, name));
        }
    }

    pub fn lost(&mut self, shard: u32) {
        // Before the first `online` nothing may be submitted, so that one waits for no other shard.
        if self.me.is_some() {
            self.lost_shards.insert(shard);
        }
        if std::mem::take(&mut self.online) {
            self.host.offline();
        }
    }

    pub fn message(&self, message: &Message) {
        let Some((me, name)) = &self.me else { return };
        let is_reply = message.kind == MessageType::InlineReply;
        let from_person = !message.author.bot && message.webhook_id.is_none();
        if !from_person || message.content.is_empty() || !(is_reply || message.kind == MessageType::Regular) {
            return;
        }
        // A message that is gone may be a board that has just been replaced.
        let to_bot = is_reply && message.referenced_message.as_ref().is_none_or(|to| to.author.id == *me);
        let reply_to = message.message_reference.as_ref().filter(|_| to_bot).and_then(|to| to.message_id);
        let chat = chat(message.channel_id, message.guild_id);
        let sender = sender(&message.author, message.member.as_deref());
        let input = Input::Text(spell_mention(&message.content, *me, name));
        let event = Event::new(message.id, chat, sender, input).message(Some(MessageId::new(message.id)));
        self.host.submit(event.reply_to(reply_to.map(MessageId::new)));
    }

    pub fn interaction(&mut self, interaction: Interaction) {
        if !self.seen.insert(interaction.id) {
            return;
        }
        // Ids grow with time, so the least is the oldest.
        if self.seen.len() > REMEMBERED {
            self.seen.pop_first();
        }
        while self.exchanges.try_join_next().is_some() {}
        let exchange = Exchange::new(self.rest.clone(), &interaction);
        match interaction.meaning() {
            Some(Meaning::Form(modal)) => {
                self.exchanges.spawn(exchange.open(modal));
            }
            Some(Meaning::Event(event)) => {
                let (responder, answering) = exchange.begin();
                self.exchanges.spawn(answering);
                self.host.submit(event.responder(responder));
            }
            None => tracing::debug!("ignored a kind of interaction that the bot never offers"),
        }
    }
}

/// A thread has a channel id of its own, and so is a chat of its own.
pub(crate) fn chat(channel: ChannelId, guild: Option<GuildId>) -> Chat {
    if guild.is_some() { Chat::group(channel) } else { Chat::private(channel) }
}

pub(crate) fn sender(user: &User, member: Option<&PartialMember>) -> Sender {
    let nick = member.and_then(|member| member.nick.as_deref());
    let mut sender = Sender::new(user.id, nick.unwrap_or(user.display_name()));
    sender.admin = member.and_then(|member| member.permissions).map(admins::is_admin);
    sender
}

/// `text`, with a leading mention of the bot as `@name`.
fn spell_mention(text: &str, me: UserId, name: &str) -> String {
    let mention = text.trim_start().strip_prefix("<@").and_then(|rest| rest.split_once('>'));
    match mention {
        Some((id, rest)) if id.trim_start_matches('!') == me.to_string() => {
            format!("@{name} {}", rest.trim_start())
        }
        _ => text.into(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_leading_mention_of_the_bot_is_spelt_out() {
        let spell = |text| spell_mention(text, UserId::new(7), "tea");
        assert_eq!(spell("<@7>猜成语"), "@tea 猜成语");
        assert_eq!(spell(" <@!7>  help"), "@tea help");
        for other in ["<@77> help", "<@&7> help", "hi <@7>", "<@7"] {
            assert_eq!(spell(other), other);
        }
    }
}
