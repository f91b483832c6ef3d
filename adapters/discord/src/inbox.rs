//! Where every shard's events are handed to the framework, in the order that they came.

use std::{
    collections::{BTreeSet, HashSet},
    sync::Arc,
};

use serenity::all::{InteractionId, UserId};
use teahouse::adapter::{Event, Host, Identity, Input, MessageId, Receipt, Sender};
use tokio::time::Instant;
use tokio_tungstenite::tungstenite::Utf8Bytes;

use crate::{
    interaction::{Action, Interaction, InteractionHead, Submission},
    json::frame_data,
    model::{BotMessage, DeletedMessage, Guild, NewMessage, SeenMessage, chat},
    payload::Payload,
    pending::{AnswerKind, PendingInteraction},
    responder::{AnswerTask, DEFER_AFTER, Source},
    session::Bot,
    shared::Shared,
};

/// How many interactions are remembered, so that a copy is not answered again. The framework, which
/// remembers for longer, is what keeps a copy from counting twice.
const MAX_SEEN: usize = 1 << 14;

/// An event from the gateway, not yet read.
pub(crate) struct Dispatch {
    pub kind: String,
    pub sequence: u64,
    pub frame: Utf8Bytes,
    pub arrived: Instant,
    /// Whether it was missed by a stored session, so that an earlier process may have handled it.
    pub replayed: bool,
}

pub(crate) struct Inbox<'a> {
    host: Host,
    shared: &'a Shared,
    bot: Option<Bot>,
    online: bool,
    /// The shards that are reconnecting. `None` until the first one has connected.
    disconnected: Option<HashSet<u32>>,
    seen: BTreeSet<InteractionId>,
}

impl<'a> Inbox<'a> {
    pub fn new(host: Host, shared: &'a Shared) -> Self {
        Self { host, shared, bot: None, online: false, disconnected: None, seen: BTreeSet::new() }
    }

    /// Called at the start of a session. The messages since the last one are unknown.
    pub fn start_session(&mut self, bot: &Bot) {
        self.shared.history.clear();
        self.shared.application.get_or_init(|| bot.application);
        self.bot = Some(bot.clone());
    }

    /// The bot is online from its first shard on, except while any shard is reconnecting.
    pub fn connected(&mut self, shard: u32) {
        self.disconnected.get_or_insert_default().remove(&shard);
        self.go_online();
    }

    /// A node with no shard is online, because it can still send messages.
    pub fn run_without_shards(&mut self, bot: &Bot) {
        self.start_session(bot);
        self.disconnected = Some(HashSet::new());
        self.go_online();
    }

    /// Called when a shard has gone to another node. The later messages of its channels are unknown.
    pub fn handed_over(&mut self, shard: u32) {
        self.shared.history.clear();
        self.disconnected.as_mut().map(|disconnected| disconnected.remove(&shard));
        self.go_online();
    }

    fn go_online(&mut self) {
        let Some(bot) = &self.bot else { return };
        if !self.online && self.disconnected.as_ref().is_some_and(HashSet::is_empty) {
            self.online = true;
            self.host.online(Identity::new(bot.id, &bot.name));
        }
    }

    pub fn disconnected(&mut self, shard: u32) {
        // Before the first `online` nothing may be submitted, so that one waits for no other shard.
        if let Some(disconnected) = &mut self.disconnected {
            disconnected.insert(shard);
        }
        if std::mem::take(&mut self.online) {
            self.host.offline();
        }
    }

    /// Reads an event, and returns its receipt if it was submitted to the framework.
    pub fn receive(&mut self, shard: u32, event: &Dispatch) -> Option<Receipt> {
        // On any event, since those that were missed come before RESUMED.
        self.connected(shard);
        let read = match event.kind.as_str() {
            "MESSAGE_CREATE" => frame_data(&event.frame)
                .map(|message| self.message(&message).or_else(|| self.own_message(event))),
            "MESSAGE_UPDATE" => return self.own_message(event),
            "INTERACTION_CREATE" => frame_data(&event.frame).map(|head| self.interaction(&head, event)),
            "MESSAGE_DELETE" => frame_data(&event.frame).map(|DeletedMessage { channel_id, id }| {
                self.shared.history.remove(channel_id, id);
                None
            }),
            "GUILD_CREATE" => frame_data(&event.frame).map(|guild: Guild| {
                let bot = self.bot.as_ref()?;
                Some(self.host.submit(guild.added(Sender::new(bot.id, &bot.name))?))
            }),
            _ => return None,
        };
        read.inspect_err(|cause| self.warn_unreadable(event, cause)).ok()?
    }

    fn warn_unreadable(&self, event: &Dispatch, cause: &str) {
        self.host.warn(format_args!("cannot read Discord's {}: {cause}", event.kind));
    }

    fn message(&self, message: &NewMessage) -> Option<Receipt> {
        let bot = self.bot.as_ref()?;
        let is_own = message.author.id == bot.id;
        if !is_own {
            // The bot hears only the channels that it is in.
            self.shared.router.access.reopen(message.channel_id);
        }
        if message.guild_id.is_some() && !message.is_private() {
            self.shared.history.add(message.channel_id, message.id, is_own);
        }
        let text = message.content.as_deref().filter(|text| !text.is_empty() && message.is_from_person())?;
        let chat = chat(message.channel_id, message.guild_id);
        let sender = message.author.sender(message.member.as_ref());
        let input = Input::Text(replace_mention(text, bot.id, &bot.name));
        let event = Event::new(message.id, chat, sender, input).message(Some(MessageId::new(message.id)));
        Some(self.host.submit(event.reply_to(message.reply_to(bot.id).map(MessageId::new))))
    }

    /// Reports a message that an earlier process sent, and may have been killed before recording. The answer to an
    /// interaction has no nonce, and a board that has changed since has another.
    fn own_message(&self, event: &Dispatch) -> Option<Receipt> {
        let bot = self.bot.as_ref().filter(|_| event.replayed)?;
        let SeenMessage { channel_id, author, message } = frame_data(&event.frame).ok()?;
        let button = message.first_button().filter(|_| author.is_some_and(|author| author.id == bot.id))?;
        Some(self.host.found_message(channel_id, MessageId::new(message.id), &button))
    }

    /// Answers in a task of its own, which outlives the connection and ends before the token expires.
    fn interaction(&mut self, head: &InteractionHead, event: &Dispatch) -> Option<Receipt> {
        if !self.seen.insert(head.id) {
            return None;
        }
        // Ids grow with time, so the least is the oldest.
        if self.seen.len() > MAX_SEEN {
            self.seen.pop_first();
        }
        let (host, application) = (self.host.clone(), self.bot.as_ref()?.application);
        let warn = Arc::new(move |problem| host.warn(problem));
        let Shared { rest, published, .. } = self.shared;
        let mut interaction =
            PendingInteraction::new(rest.clone(), warn, application, head.id, head.token.clone());
        match frame_data(&event.frame).and_then(|body: Interaction| body.action(head, rest.token())) {
            Ok(Action::Submit(submission)) => {
                return Some(self.submit(head.id, *submission, interaction, event));
            }
            Ok(Action::Complete(_)) if event.replayed => {}
            Ok(Action::Complete(call)) => {
                tokio::spawn(interaction.suggest(published.complete(&call, head.lang().unwrap_or_default())));
            }
            Ok(Action::OpenForm(modal)) => drop(tokio::spawn(interaction.open_form(modal))),
            Ok(Action::Ignore) => tracing::debug!("ignored a kind of interaction that the bot never offers"),
            Err(cause) => {
                self.warn_unreadable(event, &cause);
                let apology = Payload::text(head.apology());
                tokio::spawn(async move {
                    // A failure has been reported already.
                    interaction.answer(AnswerKind::Private, apology).await.ok();
                    interaction.finish().await;
                });
            }
        }
        None
    }

    fn submit(
        &self,
        id: InteractionId,
        submission: Submission,
        mut interaction: PendingInteraction,
        event: &Dispatch,
    ) -> Receipt {
        let Submission { chat, sender, input, origin, pressed, missing, is_user_install, relay } = submission;
        let Shared { router, published, reminders, .. } = self.shared;
        if let Some(missing) = &missing {
            self.host.warn(missing.warning());
        }
        if is_user_install {
            router.access.close(origin.channel);
        }
        if let Some(relay) = &relay {
            router.access.close(relay.dm);
            router.access.set_recipient(relay.dm, origin.user);
        }
        let channel = relay.as_ref().map_or(origin.channel, |relay| relay.dm);
        interaction.pressed = pressed.as_ref().map(|message| message.id);
        interaction.keeps_pressed = router.access.is_closed(channel);
        let interaction = Arc::new(tokio::sync::Mutex::new(interaction));
        router.tokens.add(event.arrived, origin, interaction.clone());

        let source = match relay {
            Some(relay) => Source::Relayed(relay),
            None if pressed.as_ref().is_some_and(BotMessage::is_private) => Source::PrivateMessage,
            None => Source::Chat,
        };
        let defer_at = (!event.replayed).then_some(event.arrived + DEFER_AFTER);
        let task = AnswerTask { interaction, defer_at, missing, reminders: reminders.clone() };
        let (responder, task) = task.start(source, published.clone());
        tokio::spawn(task);
        let event = Event::new(id, chat, sender, input).responder(responder);
        let event = event.message_button(pressed.as_ref().and_then(BotMessage::first_button));
        self.host.submit(event.message(pressed.map(|message| MessageId::new(message.id))))
    }
}

/// `text`, with a mention of the bot at its start or its end as `@name`.
fn replace_mention(text: &str, me: UserId, name: &str) -> String {
    let replace = |mention: String| {
        let leading =
            text.trim_start().strip_prefix(&mention).map(|rest| format!("@{name} {}", rest.trim_start()));
        leading.or_else(|| Some(format!("{} @{name}", text.trim_end().strip_suffix(&mention)?.trim_end())))
    };
    replace(format!("<@{me}>")).or_else(|| replace(format!("<@!{me}>"))).unwrap_or_else(|| text.into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_mention_of_the_bot_is_replaced_at_either_end() {
        let replace = |text| replace_mention(text, UserId::new(7), "tea");
        assert_eq!(replace("<@7>猜成语"), "@tea 猜成语");
        assert_eq!(replace(" <@!7>  help"), "@tea help");
        assert_eq!(replace("help<@7> "), "help @tea");
        for other in ["<@77> help", "<@&7> help", "hi <@7> all", "<@7"] {
            assert_eq!(replace(other), other);
        }
    }
}
