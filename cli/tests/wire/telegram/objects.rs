//! The users, chats and messages in the stand-in's updates and results.

use std::time::{SystemTime, UNIX_EPOCH};

use serde_json::{Value, json};

use super::content::Content;

pub const BOT: i64 = 6_100_000_000;
pub const BASIC_GROUPS: std::ops::Range<i64> = -999_999_999_999..0;

/// A message that the bot sent.
#[derive(Clone, Debug)]
pub struct Post {
    pub id: i64,
    pub chat: i64,
    /// The forum topic that it is in, or the channel post whose comments it is among.
    pub topic: Option<i64>,
    /// The first message of its chain of replies. Only a supergroup has chains, and not in a forum topic.
    pub chain: Option<i64>,
    pub reply_to: Option<i64>,
    pub silent: bool,
    pub content: Content,
}

impl Post {
    /// It leaves out the message replied to, as Telegram does inside another reply.
    pub fn to_json(&self) -> Value {
        let mut json =
            message(self.id, self.chat, self.topic.filter(|_| self.chain.is_none()), user(BOT, "Tea"));
        if let Some(first) = self.chain {
            json["message_thread_id"] = json!(first);
        }
        if self.content.photo.is_some() {
            json["photo"] = json!([{"file_id": "f", "file_unique_id": "u", "width": 90, "height": 90}]);
        }
        json[if self.content.photo.is_some() { "caption" } else { "text" }] = json!(self.content.text);
        if self.content.markup["inline_keyboard"].is_array() {
            json["reply_markup"] = self.content.markup.clone();
        }
        json
    }
}

pub fn user(id: i64, name: &str) -> Value {
    json!({"id": id, "is_bot": id == BOT, "first_name": name})
}

pub fn chat(id: i64) -> Value {
    match id {
        0.. => json!({"id": id, "type": "private"}),
        _ if BASIC_GROUPS.contains(&id) => json!({"id": id, "type": "group", "title": "Tea Room"}),
        _ => json!({"id": id, "type": "supergroup", "title": "Tea Room"}),
    }
}

/// A message with nothing in it yet.
pub fn message(id: i64, in_chat: i64, topic: Option<i64>, from: Value) -> Value {
    let now = SystemTime::now().duration_since(UNIX_EPOCH).unwrap().as_secs();
    let mut message = json!({"message_id": id, "date": now, "chat": chat(in_chat), "from": from});
    if let Some(topic) = topic {
        message["message_thread_id"] = json!(topic);
        message["is_topic_message"] = json!(true);
    }
    message
}

/// The copy of a channel's post in the group that holds its comments.
pub fn channel_post(id: i64, in_chat: i64) -> Value {
    let mut post = message(id, in_chat, None, user(777_000, "Telegram"));
    post["sender_chat"] = json!({"id": -1_002_000_000_009_i64, "type": "channel", "title": "Daily Leaf"});
    post["is_automatic_forward"] = json!(true);
    post
}
