//! Changing a private message after its interaction has been answered.

use std::sync::{Arc, OnceLock};

use serenity::all::MessageId;
use teahouse::{
    adapter::{Editor, Failure, Message},
    async_trait,
};

use crate::{payload::Payload, pending::SharedInteraction, published::Published};

/// Edits by the interaction's token, which is the only way to reach a private message.
#[derive(Clone)]
pub(crate) struct PrivateEditor {
    pub interaction: SharedInteraction,
    pub published: Arc<Published>,
    /// Set once the interaction has shown or replaced a private message, and never for a public one.
    pub target: Arc<OnceLock<MessageId>>,
}

#[async_trait]
impl Editor for PrivateEditor {
    async fn edit(&self, message: &Message) -> Result<(), Failure> {
        let &id = self.target.get().ok_or(Failure::MessageGone)?;
        let mut interaction = self.interaction.lock().await;
        if !interaction.reaches(id).await {
            return Err(Failure::MessageGone);
        }
        interaction.change(id, Some(Payload::message(message, &self.published.ids()))).await
    }
}
