//! What an adapter's author implements and receives.
//!
//! An adapter turns a platform's events into [`Event`]s, publishes the command list and delivers
//! [`Message`]s. It makes each request once: retrying, coalescing and falling back are the framework's.

mod event;
mod host;
mod message;

use std::time::Duration;

use async_trait::async_trait;
pub use event::{Chat, Event, Input, MessageId, Responder, Sender};
pub(crate) use host::Sink;
pub use host::{Host, Identity, Receipt};
/// Version 1 of the `http` crate, whose requests and responses [`Adapter::answer_http`] uses.
pub use http;
pub use message::{Abilities, Key, KeyAction, Message, Picture};
use serde::{Serialize, de::DeserializeOwned};

use crate::{Error, Lang, Load, command::Listing};

/// A connection to one chat platform.
#[async_trait]
pub trait Adapter: Send + Sync + 'static {
    /// The platform's name in the store and in `admins`. It must never change.
    fn platform(&self) -> &'static str;

    /// What the platform can show.
    fn abilities(&self) -> Abilities;

    /// Connects, calls [`Host::online`], and submits events until the future is dropped.
    ///
    /// `Ok` means that the input has ended, and stops the bot. [`Failure::Rejected`] is final: on the
    /// first attempt, before `online`, it stops start-up with its text; later it ends this platform
    /// alone. After any other failure, `run` is called again, with back-off.
    async fn run(&self, host: Host) -> Result<(), Failure>;

    /// Replaces the platform's command menu. Called once online, and whenever the list changes.
    async fn publish(&self, _commands: &[Listing]) -> Result<(), Failure> {
        Ok(())
    }

    /// Posts a message.
    async fn send(&self, chat: &Chat, message: &Message) -> Result<MessageId, Failure>;

    /// Replaces a message's text, picture and buttons. On [`Failure::MessageGone`], which is the
    /// default, the message is posted anew and the old one deleted.
    async fn edit(&self, _chat: &Chat, _id: &MessageId, _message: &Message) -> Result<(), Failure> {
        Err(Failure::MessageGone)
    }

    /// Deletes one of the bot's messages.
    async fn delete(&self, _chat: &Chat, _id: &MessageId) -> Result<(), Failure> {
        Ok(())
    }

    /// Whether an account is an admin of a group. Asked only when it matters and [`Sender`] did not say.
    async fn is_admin(&self, _chat: &Chat, _account: &str) -> Result<bool, Failure> {
        Ok(false)
    }

    /// A link that opens the private chat with the bot and sends `/start PAYLOAD`, if there are such links.
    /// A payload is at most 64 of `a-z`, `0-9`, `_` and `-`.
    fn deep_link(&self, _payload: &str) -> Option<String> {
        None
    }

    /// Opens the private chat with an account. Asked only where there are no deep links.
    async fn private_chat(&self, _account: &str) -> Result<Chat, Failure> {
        Err(Failure::ChatGone)
    }

    /// What the bot hears in a group. Asked for every board drawn there, so cache any request.
    async fn hearing(&self, _chat: &Chat) -> Hearing {
        Hearing::Everything
    }

    /// Answers a request to the bot's HTTP port, or passes it on with `None`. Bodies are 1 MiB at most.
    async fn answer_http(&self, _request: &http::Request<Vec<u8>>) -> Option<http::Response<Vec<u8>>> {
        None
    }

    /// Tries the adapter's credentials without changing anything, and says in a few lines what an operator
    /// should know. [`run`](Self::run) has not been called.
    async fn diagnose(&self) -> Result<Vec<String>, Failure> {
        Ok(Vec::new())
    }

    /// How a group's admins can let the bot hear everything, if they can. A group is told once.
    fn hearing_advice(&self, _lang: Lang) -> Option<String> {
        None
    }
}

/// An adapter that is built from its own table of the config.
pub trait Configured: Adapter + Sized {
    /// The name of the table.
    const SECTION: &'static str;
    /// The table. Mark it `#[serde(default)]`. The keys of the serialised default are the ones that
    /// the config accepts.
    type Settings: Serialize + DeserializeOwned + Default;

    /// Builds the adapter without connecting; `None` if the settings leave it off.
    fn new(settings: Self::Settings, cx: &Load) -> Result<Option<Self>, Error>;
}

/// Which messages of a chat reach the bot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Hearing {
    /// All of them.
    Everything,
    /// Commands, and replies to the bot's messages.
    Replies,
    /// Commands only.
    Commands,
}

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
