//! The recent messages of every chat, and what has changed since a page last asked.

use std::{
    collections::VecDeque,
    sync::atomic::{AtomicU64, Ordering},
    time::Duration,
};

use serde_json::{Value, json};
use teahouse::{
    Error,
    adapter::{Chat, Message, MessageId, Sender},
};
use tokio::{sync::watch, time::timeout};

use crate::json;

/// The most messages kept, in all chats together. The one that changed longest ago is dropped first.
const MAX_ENTRIES: usize = 300;
/// How long a page waits for a change. Proxies often close a request that takes longer.
const LONG_POLL: Duration = Duration::from_secs(25);
/// In a message's id, this comes before the one player who may see it. The message then stays private even if
/// it is edited after a restart.
const ONLY: &str = "-for-";

pub(crate) struct Transcript {
    /// Random, and part of every message's id: the store remembers the ids of earlier runs.
    run: String,
    posted: AtomicU64,
    state: watch::Sender<State>,
}

#[derive(Default)]
struct State {
    revision: u64,
    /// In the order that they last changed.
    entries: VecDeque<Entry>,
    /// With the revision at which they were set.
    commands: (u64, Value),
}

struct Entry {
    id: MessageId,
    chat: String,
    created: u64,
    changed: u64,
    /// Null once the message is deleted. The entry stays, so that pages learn of the deletion.
    content: Value,
}

impl Transcript {
    pub fn new() -> Result<Self, Error> {
        let run =
            getrandom::u64().map_err(|cause| Error::new(format!("no source of randomness: {cause}")))?;
        Ok(Self { run: format!("{run:016x}"), posted: AtomicU64::new(0), state: watch::Sender::default() })
    }

    /// Adds a message of the bot's, for the whole chat or `only` one player.
    pub fn post(&self, chat: &Chat, only: Option<&str>, message: &Message) -> MessageId {
        let audience = only.map(|player| format!("{ONLY}{player}")).unwrap_or_default();
        let id =
            MessageId::new(format!("{}-{}{audience}", self.run, self.posted.fetch_add(1, Ordering::Relaxed)));
        self.edit(chat, &id, message);
        id
    }

    /// Replaces a message, or adds it: a page may still show one that was forgotten here.
    pub fn edit(&self, chat: &Chat, id: &MessageId, message: &Message) {
        self.put(chat, id, json::message(message));
    }

    pub fn delete(&self, chat: &Chat, id: &MessageId) {
        self.put(chat, id, Value::Null);
    }

    /// Adds what a player wrote. Its id comes from the event's, so a copy adds nothing.
    pub fn echo(
        &self,
        chat: &Chat,
        author: &Sender,
        event: &str,
        text: &str,
        reply_to: Option<&MessageId>,
    ) -> MessageId {
        let (id, reply_to) = (MessageId::new(format!("said-{event}")), reply_to.map(MessageId::as_str));
        let content =
            json!({ "author": author.id, "spans": [{ "text": text }], "rows": [], "replyTo": reply_to });
        self.put(chat, &id, content);
        id
    }

    /// How many messages that the whole chat sees are below one of the bot's. The place of a message from an
    /// earlier run is not known.
    pub fn count_after(&self, chat: &Chat, id: &MessageId) -> Option<usize> {
        let state = self.state.borrow();
        let shown = state.entries.iter().filter(|it| it.chat == chat.id && !it.content.is_null());
        let created = shown.clone().find(|it| it.id == *id && id.as_str().starts_with(&self.run))?.created;
        Some(shown.filter(|it| it.created > created && only(&it.id).is_none()).count())
    }

    pub fn set_commands(&self, commands: Value) {
        self.state.send_modify(|state| {
            state.revision += 1;
            state.commands = (state.revision, commands);
        });
    }

    /// What has changed since `cursor`, waiting if nothing has. Any cursor but this run's gets everything at once.
    pub async fn since(&self, cursor: &str) -> Value {
        let seen =
            cursor.split_once('-').filter(|(run, _)| *run == self.run).and_then(|(_, at)| at.parse().ok());
        if let Some(seen) = seen {
            let _ = timeout(LONG_POLL, self.state.subscribe().wait_for(|state| state.revision != seen)).await;
        }
        let (state, seen) = (self.state.borrow(), seen.unwrap_or(0));
        let mut entries: Vec<_> = state.entries.iter().filter(|entry| entry.changed > seen).collect();
        entries.sort_by_key(|entry| entry.created);
        json!({
            "cursor": format!("{}-{}", self.run, state.revision),
            "commands": (state.commands.0 > seen).then_some(&state.commands.1),
            "messages": entries.into_iter().map(Entry::to_json).collect::<Value>(),
        })
    }

    fn put(&self, chat: &Chat, id: &MessageId, content: Value) {
        self.state.send_modify(|State { revision, entries, .. }| {
            *revision += 1;
            let old = entries.iter().position(|entry| entry.id == *id && entry.chat == chat.id);
            let created = old.and_then(|at| entries.remove(at)).map_or(*revision, |old| old.created);
            if entries.len() >= MAX_ENTRIES {
                entries.pop_front();
            }
            entries.push_back(Entry {
                id: id.clone(),
                chat: chat.id.clone(),
                created,
                changed: *revision,
                content,
            });
        });
    }
}

/// The one player who may see a message.
pub(crate) fn only(id: &MessageId) -> Option<&str> {
    id.as_str().split_once(ONLY).map(|(_, player)| player)
}

impl Entry {
    fn to_json(&self) -> Value {
        json!({ "id": self.id.as_str(), "chat": self.chat, "only": only(&self.id), "content": self.content })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn old_messages_are_dropped_but_a_board_in_play_keeps_its_place() {
        let (transcript, chat, message) =
            (Transcript::new().unwrap(), Chat::group("hall"), Message::default());
        let board = transcript.post(&chat, None, &message);
        for _ in 0..2 * MAX_ENTRIES {
            transcript.post(&chat, None, &message);
            transcript.edit(&chat, &board, &message);
        }
        let changes = transcript.since("").await;
        assert_eq!(changes["messages"].as_array().unwrap().len(), MAX_ENTRIES);
        assert_eq!(changes["messages"][0]["id"], board.as_str());
    }

    #[tokio::test]
    async fn a_private_message_of_an_earlier_run_stays_private() {
        let (chat, message) = (Chat::group("hall"), Message::default());
        let id = Transcript::new().unwrap().post(&chat, Some("bob"), &message);
        let transcript = Transcript::new().unwrap();
        transcript.edit(&chat, &id, &message);
        assert_eq!(transcript.since("").await["messages"][0]["only"], "bob");
        assert_ne!(transcript.post(&chat, Some("bob"), &message), id);
    }
}
