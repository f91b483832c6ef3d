//! What comes in from a platform.

use async_trait::async_trait;

use super::chat::{Chat, MessageId, Sender};
use super::failure::Failure;
use super::message::Message;
use crate::command::Call;

/// What someone did.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Input {
    /// Wrote a message. A mention of the bot at its start or end is `@` and its [`Identity`](super::Identity)'s name.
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
    /// Added the bot to a group, which it then greets. Nothing is stored about the sender.
    Added,
}

/// One thing that someone did in a chat.
pub struct Event {
    pub(crate) id: String,
    pub(crate) chat: Chat,
    pub(crate) sender: Sender,
    pub(crate) input: Input,
    pub(crate) message: Option<MessageId>,
    pub(crate) reply_to: Option<MessageId>,
    pub(crate) message_button: Option<String>,
    pub(crate) responder: Option<Box<dyn Responder>>,
}

impl Event {
    /// An event. Others with the same `id` in the next 48 hours are taken for copies, and ignored.
    pub fn new(id: impl ToString, chat: Chat, sender: Sender, input: Input) -> Self {
        Self {
            id: id.to_string(),
            chat,
            sender,
            input,
            message: None,
            reply_to: None,
            message_button: None,
            responder: None,
        }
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

    /// The data of any button of the message that was pressed or replied to. If that message is a duplicate of a
    /// board, it is deleted. Take this from the platform's copy of the message, because a press can be forged.
    #[must_use]
    pub fn message_button(mut self, data: Option<String>) -> Self {
        self.message_button = data;
        self
    }

    /// The way to answer, for an event that the platform expects an answer to.
    #[must_use]
    pub fn responder(mut self, responder: impl Responder) -> Self {
        self.responder = Some(Box::new(responder));
        self
    }
}

/// The way to answer a press or an interaction, which can be used once.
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

    /// A way to change, later, the private message that `notify` is about to show or `edit` to replace. With
    /// one, a player's private view follows the game.
    fn editor(&self) -> Option<Box<dyn Editor>> {
        None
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

/// The way to keep changing a message that only one person sees.
#[async_trait]
pub trait Editor: Send + Sync + 'static {
    /// Replaces the message. After a failure, or a quarter of an hour, it is not asked again.
    async fn edit(&self, message: &Message) -> Result<(), Failure>;
}
