//! What an update means to the framework.

use serde::{Deserialize, Serialize};
use teahouse::{
    Lang,
    adapter::{Chat, Event, Host, Input, MessageId, Receipt, Sender},
};

use crate::{place::Place, toast::Toast};

/// Telegram keeps messages for a day. After a long outage, nobody is still waiting for an answer.
const STALE_AFTER_SECONDS: u64 = 3600;
/// The warning for an update that is skipped as stale. It is always the same, so it is logged once.
pub const STALE: &str = "skipped a message that is over an hour old";

/// All that is needed to submit an update. A slow one is stored as JSON, so keep the names of the fields.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ParsedUpdate {
    Action(Action),
    /// A group has become a supergroup.
    Migration {
        from: i64,
        to: i64,
    },
}

/// A message, a press, or adding the bot to a group.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Action {
    pub chat: i64,
    pub topic: Option<i32>,
    /// The channel post whose comments it is among.
    #[serde(default)]
    pub post: Option<i32>,
    pub private: bool,
    pub author: Author,
    pub content: Content,
    pub message: Option<i32>,
    pub reply_to: Option<i32>,
    /// The data of a button of the message that was pressed or replied to.
    #[serde(default)]
    pub button: Option<String>,
    /// In Unix seconds. A press has no date of its own, so it takes the time at which it arrived.
    pub date: u64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Author {
    /// Negative for someone who writes as a group or a channel.
    pub id: i64,
    pub name: String,
    #[serde(default)]
    pub username: Option<String>,
    pub language: Option<String>,
    pub admin: Option<bool>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Content {
    Text(String),
    Press(String),
    Added,
}

impl ParsedUpdate {
    /// Where an action was made.
    pub fn chat_and_place(&self) -> Option<(i64, Place)> {
        match self {
            Self::Action(action) => Some((action.chat, action.place())),
            Self::Migration { .. } => None,
        }
    }

    /// Whether it is too old to act on. A migration never is.
    pub fn is_stale(&self, now: u64) -> bool {
        matches!(self, Self::Action(action) if now.saturating_sub(action.date) > STALE_AFTER_SECONDS)
    }

    pub fn submit(self, host: &Host, id: i32, toast: Option<Toast>) -> Receipt {
        match (self, toast) {
            (Self::Migration { from, to }, _) => host.chat_moved(from, to),
            (Self::Action(action), Some(toast)) => host.submit(action.into_event(id).responder(toast)),
            (Self::Action(action), None) => host.submit(action.into_event(id)),
        }
    }
}

impl Action {
    fn place(&self) -> Place {
        self.topic.map(Place::Topic).or(self.post.map(Place::Comments)).unwrap_or(Place::Main)
    }

    fn into_event(self, id: i32) -> Event {
        let chat = if self.private { Chat::private(self.chat) } else { Chat::group(self.chat) };
        let chat = chat.topic(self.place().topic());
        let lang = self.author.language.as_deref().and_then(Lang::from_tag);
        let mut sender =
            Sender::new(self.author.id, self.author.name).lang(lang).handle(self.author.username);
        sender.admin = self.author.admin;
        let input = match self.content {
            Content::Text(text) => Input::Text(text),
            Content::Press(data) => Input::Press(data),
            Content::Added => Input::Added,
        };
        Event::new(id, chat, sender, input)
            .message(self.message.map(MessageId::new))
            .reply_to(self.reply_to.map(MessageId::new))
            .message_button(self.button)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_update_that_an_earlier_release_saved_is_read() {
        let saved = r#"{"action": {"chat": -5, "topic": 3, "private": false, "content": {"text": "hi"}, "message": 20,
            "author": {"id": 1, "name": "Ann", "language": null, "admin": null}, "reply_to": null, "date": 1000}}"#;
        let Ok(ParsedUpdate::Action(action)) = serde_json::from_str(saved) else { panic!("not an action") };
        assert_eq!((action.place(), action.message), (Place::Topic(3), Some(20)));
    }
}
