//! The answer to one player's action.

use std::sync::Arc;

use teahouse::{
    adapter::{Chat, Failure, Message, MessageId, Responder},
    async_trait,
};

use crate::transcript::Transcript;

pub(crate) struct Reply {
    pub transcript: Arc<Transcript>,
    pub chat: Chat,
    pub player: String,
    pub pressed: Option<MessageId>,
}

#[async_trait]
impl Responder for Reply {
    async fn notify(self: Box<Self>, message: &Message) -> Result<(), Failure> {
        self.transcript.post(&self.chat, (!self.chat.private).then_some(&self.player), message);
        Ok(())
    }

    fn carries_messages(&self) -> bool {
        true
    }

    async fn send(self: Box<Self>, message: &Message) -> Result<MessageId, Failure> {
        Ok(self.transcript.post(&self.chat, None, message))
    }

    async fn edit(self: Box<Self>, message: &Message) -> Result<(), Failure> {
        self.transcript.edit(&self.chat, self.pressed.as_ref().ok_or(Failure::MessageGone)?, message);
        Ok(())
    }
}
