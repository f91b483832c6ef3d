//! The framework, as an adapter sees it.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use async_trait::async_trait;
use tokio::sync::oneshot;

use super::chat::MessageId;
use super::event::Event;
use super::lease::{Claim, Grant};
use crate::Error;
use crate::base::KeyValues;

/// An adapter's way into the framework. Cheap to clone.
#[derive(Clone)]
pub struct Host(pub(crate) Arc<dyn HostApi>);

/// What stands behind a [`Host`]; a trait, so that this layer need not import the bus.
#[async_trait]
pub(crate) trait HostApi: Send + Sync {
    fn set_online(&self, identity: Option<Identity>);
    fn submit(&self, event: Event) -> Receipt;
    fn chat_moved(&self, from: String, to: String) -> Receipt;
    fn http_address(&self) -> Option<SocketAddr>;
    fn warn(&self, problem: String);
    async fn stored(&self) -> Result<KeyValues, Error>;
    async fn store(&self, key: String, value: Option<String>) -> Result<(), Error>;
    async fn idle(&self);
    fn found_message(&self, chat: String, message: MessageId, button: &str) -> Receipt;
    fn has_shared_store(&self) -> bool;
    /// `None` if the store fails.
    async fn renew(&self, claim: Claim) -> Option<Grant>;
    fn leave(&self, node: i64);
    /// False if another node has the turn.
    async fn try_turn(&self, name: &str, gap: Duration) -> bool;
}

/// The bot's own account on a platform.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Identity {
    pub(crate) id: String,
    pub(crate) name: String,
}

impl Identity {
    /// The account with this id, which people mention as `@name`.
    pub fn new(id: impl ToString, name: impl Into<String>) -> Self {
        Self { id: id.to_string(), name: name.into() }
    }
}

impl Host {
    /// Says that the platform is reachable. Call it before submitting, and after each reconnection.
    pub fn online(&self, identity: Identity) {
        self.0.set_online(Some(identity));
    }

    /// Says that events cannot arrive for now, which holds back the games' timers.
    pub fn offline(&self) {
        self.0.set_online(None);
    }

    /// Queues an event, without waiting. Those of one chat and topic are handled in the order submitted.
    pub fn submit(&self, event: Event) -> Receipt {
        self.0.submit(event)
    }

    /// Moves a chat's games to its new id, and posts their boards there. Repeating it does no harm.
    pub fn chat_moved(&self, from: impl ToString, to: impl ToString) -> Receipt {
        self.0.chat_moved(from.to_string(), to.to_string())
    }

    /// Reports a message that an earlier process may have sent without recording it, with the data of any of its
    /// buttons. If it is a duplicate of a board, it is deleted.
    pub fn found_message(&self, chat: impl ToString, message: MessageId, button: &str) -> Receipt {
        self.0.found_message(chat.to_string(), message, button)
    }

    /// Where the bot's HTTP port listens, if it has one.
    pub fn http_address(&self) -> Option<SocketAddr> {
        self.0.http_address()
    }

    /// Reports a problem that no [`Failure`](super::Failure) carries, such as an event that cannot be read.
    /// Each report is counted in the metrics, and the same text is logged once in ten minutes. The text
    /// must hold no secret, and nothing that a person wrote.
    pub fn warn(&self, problem: impl Display) {
        self.0.warn(problem.to_string());
    }

    /// All that this platform has [stored](Self::store), on any node.
    ///
    /// # Errors
    /// If the store fails.
    pub async fn stored(&self) -> Result<BTreeMap<String, String>, Error> {
        self.0.stored().await
    }

    /// Keeps a small value through a restart, such as a place in the platform's stream of events. `None`
    /// removes the key.
    ///
    /// # Errors
    /// If the store fails, or cannot hold the text: PostgreSQL refuses a NUL character.
    pub async fn store(&self, key: impl Into<String>, value: Option<String>) -> Result<(), Error> {
        self.0.store(key.into(), value).await
    }

    /// Waits until all that was submitted is handled, and all that can be delivered now has been.
    pub async fn idle(&self) {
        self.0.idle().await;
    }
}

/// Tells when an event may be confirmed to the platform. Dropping it does not cancel the event.
#[derive(Debug)]
pub struct Receipt(pub(crate) oneshot::Receiver<()>);

impl Receipt {
    /// True once the event is committed, refused, ignored or has failed for good. While the store is down
    /// this waits, and the framework keeps the event in its place. False if the bot is stopping: then leave
    /// the event unconfirmed.
    pub async fn settled(self) -> bool {
        self.0.await.is_ok()
    }
}
