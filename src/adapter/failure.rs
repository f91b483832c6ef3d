//! How a request to a platform can fail.

use std::time::Duration;

/// Why a request to a platform failed. The texts are logged, so they must hold no secret.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Failure {
    /// A flood limit: nothing more goes to this chat for so long.
    #[error("rate-limited for {0:?}")]
    RetryAfter(Duration),
    /// It may work later.
    #[error("{0}")]
    Transient(String),
    /// The message is deleted, or cannot be edited into this.
    #[error("the message is gone")]
    MessageGone,
    /// The bot may not write in this chat or topic.
    #[error("the chat is gone")]
    ChatGone,
    /// The chat now has this id.
    #[error("the chat has moved")]
    ChatMoved(String),
    /// The bot may write here, but not post pictures.
    #[error("pictures are barred")]
    PicturesBarred,
    /// It will never work as it is.
    #[error("{0}")]
    Rejected(String),
}
