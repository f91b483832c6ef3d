//! What comes in from a platform.

use async_trait::async_trait;

use super::{Failure, Message};
use crate::{Lang, command::Call};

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
}

impl Chat {
    /// One person's chat with the bot.
    pub fn private(id: impl ToString) -> Self {
        Self { id: id.to_string(), topic: None, private: true }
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
}

/// Who did something.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sender {
    /// The platform's id for their account.
    pub id: String,
    /// The name that the chat knows them by.
    pub name: String,
    /// Their language, if the event says and the bot speaks it.
    pub lang: Option<Lang>,
    /// Whether they are an admin of the chat, if the event says.
    pub admin: Option<bool>,
}

impl Sender {
    /// Someone of whom nothing else is known.
    pub fn new(id: impl ToString, name: impl Into<String>) -> Self {
        Self { id: id.to_string(), name: name.into(), lang: None, admin: None }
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

/// What someone did.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Input {
    /// Wrote a message. A leading mention of the bot is `@` and its [`Identity`](super::Identity)'s name.
    Text(String),
    /// Ran a command from the platform's own form.
    Command(Call),
    /// Pressed the button with this data.
    Press(String),
    /// Filled in the form that a [`KeyAction::Ask`](super::KeyAction::Ask) button opened.
    Answer {
        /// The button's data.
        data: String,
        /// What they wrote.
        text: String,
    },
}

/// One thing that someone did in a chat.
pub struct Event {
    pub(crate) id: String,
    pub(crate) chat: Chat,
    pub(crate) sender: Sender,
    pub(crate) input: Input,
    pub(crate) message: Option<MessageId>,
    pub(crate) reply_to: Option<MessageId>,
    pub(crate) responder: Option<Box<dyn Responder>>,
}

impl Event {
    /// An event. Others with the same `id` in the next 48 hours are taken for copies, and ignored.
    pub fn new(id: impl ToString, chat: Chat, sender: Sender, input: Input) -> Self {
        Self { id: id.to_string(), chat, sender, input, message: None, reply_to: None, responder: None }
    }

    /// The message that was written, or whose button was pressed.
    #[must_use]
    pub fn message(mut self, id: Option<MessageId>) -> Self {
        self.message = id;
        self
    }

    /// The message of the bot's that this one replies to.
    #[must_use]
    pub fn reply_to(mut self, id: Option<MessageId>) -> Self {
        self.reply_to = id;
        self
    }

    /// The way to answer, for an event that the platform expects an answer to.
    #[must_use]
    pub fn responder(mut self, responder: impl Responder) -> Self {
        self.responder = Some(Box::new(responder));
        self
    }
}

/// The one answer that a press or an interaction is owed.
///
/// The framework uses it once or drops it. The adapter acknowledges the event when it is dropped
/// unused, and also if the platform's deadline comes first.
#[async_trait]
pub trait Responder: Send + Sync + 'static {
    /// Shows a message to the sender alone, even after an acknowledgement if the platform allows.
    async fn notify(self: Box<Self>, message: &Message) -> Result<(), Failure>;

    /// Whether it can carry whole messages. If not, `notify` gets short notices only, and `send` and
    /// `edit` are never called.
    fn carries_messages(&self) -> bool {
        false
    }

    /// Answers with a new message that the whole chat sees. After a failure, such as being too late,
    /// the message goes through [`Adapter::send`](super::Adapter::send).
    async fn send(self: Box<Self>, _message: &Message) -> Result<MessageId, Failure> {
        Err(Failure::MessageGone)
    }

    /// Answers by replacing the message that was pressed. After a failure, the change goes through
    /// [`Adapter::edit`](super::Adapter::edit).
    async fn edit(self: Box<Self>, _message: &Message) -> Result<(), Failure> {
        Err(Failure::MessageGone)
    }
}
