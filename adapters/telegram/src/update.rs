//! Telegram's updates, in the framework's terms.
//!
//! These types name only the fields that matter. teloxide's own `Update` loses a message's text over any
//! part that it does not know, such as a new kind of entity, even in the message replied to.

use std::{
    sync::Arc,
    time::{Duration, SystemTime, UNIX_EPOCH},
};

use serde::{Deserialize, de::IgnoredAny};
use serde_json::Value;
use teahouse::{
    Lang,
    adapter::{Chat, Event, Host, Input, MessageId, Receipt, Sender},
};

use crate::{api::Api, toast::Toast};

/// Telegram keeps messages for a day. After a long outage, nobody is still waiting for an answer.
const STALE_AFTER: Duration = Duration::from_secs(3600);

/// What an update means to the framework. Unlike an [`Event`], it can be submitted again.
#[derive(Clone, Debug)]
#[expect(clippy::large_enum_variant, reason = "nearly all news is the large variant")]
pub enum News {
    Act { chat: Chat, sender: Sender, input: Input, message: i32, reply_to: Option<i32> },
    Moved { from: i64, to: i64 },
}

impl News {
    pub fn submit(&self, host: &Host, id: i32, toast: Option<Toast>) -> Receipt {
        match self.clone() {
            Self::Moved { from, to } => host.chat_moved(from, to),
            Self::Act { chat, sender, input, message, reply_to } => {
                let event = Event::new(id, chat, sender, input)
                    .message(Some(MessageId::new(message)))
                    .reply_to(reply_to.map(MessageId::new));
                host.submit(match toast {
                    Some(toast) => event.responder(toast),
                    None => event,
                })
            }
        }
    }
}

/// Takes in an update for the bot `me`, and returns what is left for the framework to do.
pub fn receive(api: &Arc<Api>, update: Value, me: u64) -> Option<(News, Option<Toast>)> {
    // Made first, so that a press is answered even if the rest of it makes no sense.
    let toast = update["callback_query"]["id"].as_str().map(|id| Toast::new(api.clone(), id.to_owned()));
    let Ok(update) = Update::deserialize(&update) else {
        // The cause is left out, as it may quote the chat.
        tracing::warn!(id = update["update_id"].as_i64(), "skipped an update that does not parse");
        return None;
    };
    if let Some(change) = update.my_chat_member {
        api.note_admin(change.chat.id, change.new_chat_member.status == "administrator");
    }
    if let Some(press) = update.callback_query {
        let message = press.message?;
        api.note_photo(message.chat.id, message.message_id, message.photo.is_some());
        let (chat, sender, input) = (message.chat(), press.from.sender()?, Input::Press(press.data?));
        return Some((News::Act { chat, sender, input, message: message.message_id, reply_to: None }, toast));
    }
    Some((update.message?.news(me, SystemTime::now())?, None))
}

/// `None` for anything that is not an update.
pub fn id(update: &Value) -> Option<i32> {
    update["update_id"].as_i64()?.try_into().ok()
}

/// The chat that an update's message is in, and the supergroup whose creation it announces.
pub fn chat_and_supergroup(update: &Value) -> (Option<i64>, Option<i64>) {
    let message = &update["message"];
    let chat = message["chat"]["id"].as_i64();
    (chat, message["migrate_to_chat_id"].as_i64().or(message["migrate_from_chat_id"].as_i64().and(chat)))
}

/// Edits are absent on purpose: correcting a message must not make a second move.
#[derive(Deserialize)]
struct Update {
    message: Option<Message>,
    callback_query: Option<Press>,
    my_chat_member: Option<Membership>,
}

#[derive(Deserialize)]
struct Press {
    from: User,
    /// Absent in inline mode. If it is inaccessible, it has only a chat, an id and a date of 0.
    message: Option<Message>,
    data: Option<String>,
}

#[derive(Deserialize)]
struct Membership {
    chat: Place,
    new_chat_member: Member,
}

#[derive(Deserialize)]
struct Member {
    status: String,
}

#[derive(Deserialize)]
struct Place {
    id: i64,
    #[serde(rename = "type")]
    kind: String,
    #[serde(default)]
    title: String,
}

#[derive(Deserialize)]
struct User {
    id: u64,
    is_bot: bool,
    first_name: String,
    last_name: Option<String>,
    language_code: Option<String>,
}

impl User {
    /// `None` for a bot: two bots that answered each other would never stop.
    fn sender(&self) -> Option<Sender> {
        let name = format!("{} {}", self.first_name, self.last_name.as_deref().unwrap_or_default());
        let lang = self.language_code.as_deref().and_then(Lang::from_tag);
        (!self.is_bot).then(|| Sender::new(self.id, name.trim()).lang(lang))
    }
}

#[derive(Deserialize)]
struct Message {
    message_id: i32,
    date: u64,
    chat: Place,
    from: Option<User>,
    sender_chat: Option<Place>,
    text: Option<String>,
    photo: Option<IgnoredAny>,
    message_thread_id: Option<i32>,
    #[serde(default)]
    is_topic_message: bool,
    #[serde(default)]
    is_automatic_forward: bool,
    forward_origin: Option<IgnoredAny>,
    reply_to_message: Option<Box<Message>>,
    migrate_to_chat_id: Option<i64>,
    migrate_from_chat_id: Option<i64>,
}

impl Message {
    fn news(self, me: u64, now: SystemTime) -> Option<News> {
        match (self.migrate_from_chat_id, self.migrate_to_chat_id) {
            (Some(from), _) => return Some(News::Moved { from, to: self.chat.id }),
            (_, Some(to)) => return Some(News::Moved { from: self.chat.id, to }),
            _ => {}
        }
        let age =
            now.duration_since(UNIX_EPOCH).unwrap_or_default().saturating_sub(Duration::from_secs(self.date));
        if age > STALE_AFTER {
            tracing::info!(age = age.as_secs(), "skipped a stale message");
            return None;
        }
        // A forward is someone else's words.
        if self.is_automatic_forward || self.forward_origin.is_some() {
            return None;
        }
        let (chat, sender, reply_to) = (self.chat(), self.sender()?, self.reply_to(me));
        Some(News::Act { chat, sender, input: Input::Text(self.text?), message: self.message_id, reply_to })
    }

    fn chat(&self) -> Chat {
        let id = self.chat.id;
        if self.chat.kind == "private" { Chat::private(id) } else { Chat::group(id) }.topic(self.topic())
    }

    /// An ordinary chain of replies has a thread id too, which is no topic and cannot be sent to.
    fn topic(&self) -> Option<i32> {
        self.message_thread_id.filter(|_| self.is_topic_message)
    }

    /// Behind a `sender_chat`, `from` is a placeholder shared by everyone who writes that way. Only its
    /// admins can write as the group itself.
    fn sender(&self) -> Option<Sender> {
        match &self.sender_chat {
            Some(mask) => Some(Sender::new(mask.id, &mask.title).admin(mask.id == self.chat.id)),
            None => self.from.as_ref()?.sender(),
        }
    }

    /// In a topic, a message that answers nothing is shown as a reply to the topic's first message.
    fn reply_to(&self, me: u64) -> Option<i32> {
        let parent = self.reply_to_message.as_ref()?;
        (parent.from.as_ref()?.id == me && Some(parent.message_id) != self.topic())
            .then_some(parent.message_id)
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    const ME: u64 = 99;
    const NOW: u64 = 1_000_000;

    fn message(id: i32, from: u64, more: Value) -> Value {
        let mut message = json!({
            "message_id": id, "date": NOW, "text": "hi", "chat": {"id": -5, "type": "supergroup"},
            "from": {"id": from, "is_bot": from == ME, "first_name": "Ann", "last_name": "Lee"},
        });
        message.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
        message
    }

    fn news(more: Value) -> Option<News> {
        Message::deserialize(message(20, 1, more)).unwrap().news(ME, UNIX_EPOCH + Duration::from_secs(NOW))
    }

    #[test]
    fn only_a_chosen_reply_to_the_bot_is_one() {
        for (parent, author, expected) in [(8, ME, Some(8)), (8, 2, None), (3, ME, None)] {
            let parent = message(parent, author, json!({}));
            let more = json!({"message_thread_id": 3, "is_topic_message": true, "reply_to_message": parent});
            assert!(matches!(news(more), Some(News::Act { reply_to, .. }) if reply_to == expected));
        }
    }

    #[test]
    fn unknown_parts_do_not_lose_a_message() {
        let more = json!({"entities": [{"type": "not_invented_yet"}], "date": u64::MAX});
        assert!(matches!(news(more), Some(News::Act { sender, .. }) if sender.name == "Ann Lee"));
    }

    #[test]
    fn a_migration_counts_however_old() {
        let moved = news(json!({"date": 1, "migrate_from_chat_id": -4}));
        assert!(matches!(moved, Some(News::Moved { from: -4, to: -5 })));
        assert!(news(json!({"date": 1})).is_none());
    }
}
