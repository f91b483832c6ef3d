//! Chats, the people in them, and the ids of messages.

use crate::Lang;

/// A message's id on its platform, unique within its chat.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct MessageId(String);

impl MessageId {
    /// Wraps the platform's id.
    pub fn new(id: impl ToString) -> Self {
        Self(id.to_string())
    }

    /// The platform's id.
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

/// A chat, and the topic in it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Chat {
    /// The platform's id for it.
    pub id: String,
    /// The topic, where one chat has several that share its flood limit.
    pub topic: Option<String>,
    /// Whether it is one person's private chat with the bot.
    pub private: bool,
    /// The server that it is a channel of. A server's chats can share their settings and a leaderboard.
    pub server: Option<String>,
}

impl Chat {
    /// One person's chat with the bot.
    pub fn private(id: impl ToString) -> Self {
        Self { id: id.to_string(), topic: None, private: true, server: None }
    }

    /// A group, channel or thread.
    pub fn group(id: impl ToString) -> Self {
        Self { private: false, ..Self::private(id) }
    }

    /// Sets the topic.
    #[must_use]
    pub fn topic(mut self, topic: Option<impl ToString>) -> Self {
        self.topic = topic.map(|topic| topic.to_string());
        self
    }

    /// Sets the server.
    #[must_use]
    pub fn server(mut self, server: Option<impl ToString>) -> Self {
        self.server = server.map(|server| server.to_string());
        self
    }
}

/// Who did something.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sender {
    /// The platform's id for their account.
    pub id: String,
    /// The name that the chat knows them by.
    pub name: String,
    /// The name of their account, on a platform where a chat can know them by another. It is shown instead
    /// of [`name`](Self::name) in other chats and on the bot-wide leaderboards.
    pub account_name: Option<String>,
    /// The name that mentions them in typed text, without its `@`, on a platform that has such names.
    pub handle: Option<String>,
    /// Their language, if the event says and the bot speaks it.
    pub lang: Option<Lang>,
    /// Whether they are an admin of the chat, if the event says.
    pub admin: Option<bool>,
}

impl Sender {
    /// Someone of whom nothing else is known.
    pub fn new(id: impl ToString, name: impl Into<String>) -> Self {
        Self {
            id: id.to_string(),
            name: name.into(),
            account_name: None,
            handle: None,
            lang: None,
            admin: None,
        }
    }

    /// Sets the name of their account.
    #[must_use]
    pub fn account_name(mut self, name: impl Into<String>) -> Self {
        self.account_name = Some(name.into());
        self
    }

    /// Sets the name that mentions them.
    #[must_use]
    pub fn handle(mut self, handle: Option<impl Into<String>>) -> Self {
        self.handle = handle.map(Into::into);
        self
    }

    /// Sets their language.
    #[must_use]
    pub fn lang(mut self, lang: Option<Lang>) -> Self {
        self.lang = lang;
        self
    }

    /// Says whether they are an admin of the chat.
    #[must_use]
    pub fn admin(mut self, admin: bool) -> Self {
        self.admin = Some(admin);
        self
    }
}
