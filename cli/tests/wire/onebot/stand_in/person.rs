//! Someone who writes in one chat, and reads the bot's messages there.

use serde_json::{Value, json};

use super::{BOT, GROUP, NapCat, Place, Post};
use crate::bot::until;

#[derive(Clone)]
pub struct Person {
    pub napcat: NapCat,
    pub id: i64,
    pub nickname: &'static str,
    /// Their name in the group, which is often empty.
    pub card: &'static str,
    pub place: Place,
}

impl NapCat {
    /// Someone in [`GROUP`].
    pub fn person(&self, id: i64, nickname: &'static str) -> Person {
        Person { napcat: self.clone(), id, nickname, card: "", place: Place::Group(GROUP) }
    }
}

impl Person {
    /// The same person in their chat with the bot. For a stranger, that is a temporary chat.
    pub fn in_private(&self) -> Self {
        Self { place: Place::Private(self.id), ..self.clone() }
    }

    /// Writes a message, and returns its id. A leading `@bot` is a mention of the bot.
    pub fn say(&self, text: &str) -> i64 {
        match text.strip_prefix("@bot") {
            Some(rest) => self.send(&[("at", "qq", &BOT.to_string()), ("text", "text", rest)]),
            None => self.send(&[("text", "text", text)]),
        }
    }

    /// Replies to the bot. In a group, QQ adds a mention of it.
    pub fn reply(&self, post: &Post, text: &str) -> i64 {
        let (id, bot, spaced) = (post.id.to_string(), BOT.to_string(), format!(" {text}"));
        match self.place {
            Place::Group(_) => {
                self.send(&[("reply", "id", &id), ("at", "qq", &bot), ("text", "text", &spaced)])
            }
            Place::Private(_) => self.send(&[("reply", "id", &id), ("text", "text", text)]),
        }
    }

    /// Writes a message whose segments each have a type, and one field with its value.
    pub fn send(&self, segments: &[(&str, &str, &str)]) -> i64 {
        let mut state = self.napcat.lock();
        let codes: String = segments.iter().map(code).collect();
        let array: Value = segments
            .iter()
            .map(|&(kind, field, value)| json!({ "type": kind, "data": { field: value } }))
            .collect();
        let (format, message) = if state.uses_strings { ("string", json!(codes)) } else { ("array", array) };
        let id = state.next_id();
        let mut event = json!({
            "user_id": self.id, "message_id": id, "message_seq": id, "real_id": id, "font": 14,
            "message_type": "private", "sub_type": "friend", "message": message, "raw_message": codes,
            "message_format": format, "sender": { "user_id": self.id, "nickname": self.nickname, "card": "" },
        });
        if let Place::Group(group) = self.place {
            (event["message_type"], event["sub_type"]) = ("group".into(), "normal".into());
            (event["group_id"], event["sender"]["card"]) = (group.into(), self.card.into());
            if !state.omits_roles {
                event["sender"]["role"] = state.role(self.id).into();
            }
        } else if !state.friends.contains(&self.id) {
            state.temporary_chats.insert(self.id);
            (event["sub_type"], event["group_id"]) = ("group".into(), GROUP.into());
            event["sender"]["nickname"] = "临时会话".into();
        }
        state.emit("message", event);
        id
    }

    pub fn posts(&self) -> Vec<Post> {
        self.napcat.posts(self.place)
    }

    /// Waits for a message that contains `text`, and returns the newest such.
    pub async fn sees(&self, text: &str) -> Post {
        eprintln!("{} waits for {text:?}", self.nickname);
        until(|| self.posts().into_iter().rfind(|post| post.text.contains(text))).await
    }

    /// Says `text`, and waits for a new message that contains `answer`.
    pub async fn asks(&self, text: &str, answer: &str) -> Post {
        eprintln!("{} says {text:?}, for {answer:?}", self.nickname);
        let old: Vec<_> = self.posts().iter().map(|post| post.id).collect();
        self.say(text);
        until(|| self.posts().into_iter().rfind(|it| it.text.contains(answer) && !old.contains(&it.id))).await
    }
}

/// A segment as a CQ code.
fn code(&(kind, field, value): &(&str, &str, &str)) -> String {
    let escaped = value.replace('&', "&amp;").replace('[', "&#91;").replace(']', "&#93;");
    if kind == "text" { escaped } else { format!("[CQ:{kind},{field}={}]", escaped.replace(',', "&#44;")) }
}
