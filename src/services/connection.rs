//! One platform's adapter, and the limits on requests to it.

use std::sync::Arc;
use std::time::Duration;

use tokio::sync::{Notify, Semaphore, watch};

use crate::adapter::{Abilities, Adapter, Chat, Failure, Hearing, Identity};
use crate::base::{ChatKey, Millis, guarded};

/// The longest that a request to a platform may take.
const REQUEST_TIMEOUT: Duration = Duration::from_secs(30);
/// How long a message waits to learn what the bot hears in its chat.
const HEARING_TIMEOUT: Duration = Duration::from_secs(3);
/// The most messages that are on their way to one platform at once.
pub(crate) const MAX_DELIVERIES: usize = 256;

/// An adapter, and how its connection stands.
pub(crate) struct Connection {
    pub adapter: Box<dyn Adapter>,
    pub platform: &'static str,
    pub abilities: Abilities,
    pub status: watch::Sender<Status>,
    /// Each delivery holds a picture and a socket while it waits for the platform, so their number is bounded.
    pub deliveries: Arc<Semaphore>,
    /// Notified when a message is stored that may be a duplicate board.
    pub has_noted_board: Notify,
}

#[derive(Clone, Default)]
pub(crate) struct Status {
    /// Known from the first connection on.
    pub identity: Option<Identity>,
    /// By the steady clock.
    pub online_since: Option<Millis>,
    /// Since when an exclusive adapter has been left to another node, by the steady clock.
    pub standby_since: Option<Millis>,
    /// Whether any part of the connection that this node does not run is offline, and when one last was.
    pub are_others_down: bool,
    pub others_were_down_at: Millis,
    /// Why the last attempt to connect failed, until one works.
    pub problem: Option<String>,
    /// Why the last message failed, if none has gone through since.
    pub send_problem: Option<String>,
    /// Whether no more attempts will be made.
    pub has_stopped: bool,
}

impl Connection {
    pub fn new(adapter: Box<dyn Adapter>) -> Self {
        let (platform, mut abilities) = (adapter.platform(), adapter.abilities());
        if !abilities.buttons || abilities.rows == 0 {
            let Abilities { rows, columns, .. } = Abilities::default();
            abilities = Abilities { buttons: false, rows, columns, ..abilities };
        }
        let deliveries = Arc::new(Semaphore::new(MAX_DELIVERIES));
        Self {
            adapter,
            platform,
            abilities,
            status: Default::default(),
            deliveries,
            has_noted_board: Notify::new(),
        }
    }

    pub fn chat_key(&self, chat: &str) -> ChatKey {
        ChatKey { platform: self.platform.into(), chat: chat.into() }
    }

    /// The bot's own account; empty until it has first connected.
    pub fn identity(&self) -> Identity {
        self.status.borrow().identity.clone().unwrap_or_default()
    }

    /// In doubt, only commands, which work everywhere.
    pub async fn hearing(&self, group: &Chat) -> Hearing {
        let asked = request_within(HEARING_TIMEOUT, async { Ok(self.adapter.hearing(group).await) });
        asked.await.unwrap_or(Hearing::Commands)
    }

    /// Whether a message with or without a picture can be edited.
    pub fn can_edit(&self, has_picture: bool) -> bool {
        self.abilities.edits && (self.abilities.picture_edits || !has_picture)
    }

    pub fn is_online(&self) -> bool {
        self.status.borrow().online_since.is_some()
    }

    pub fn is_standby(&self) -> bool {
        self.status.borrow().standby_since.is_some()
    }

    /// Whether it is online on this node, or on the node that this one stands by for.
    pub fn is_up(&self) -> bool {
        self.is_online() || self.is_standby() && !self.status.borrow().are_others_down
    }
}

/// Awaits a request to a platform, which may hang or panic.
pub(crate) async fn request<T>(call: impl Future<Output = Result<T, Failure>>) -> Result<T, Failure> {
    request_within(REQUEST_TIMEOUT, call).await
}

pub(crate) async fn request_within<T>(
    limit: Duration,
    call: impl Future<Output = Result<T, Failure>>,
) -> Result<T, Failure> {
    match tokio::time::timeout(limit, guarded(call)).await {
        Ok(Some(result)) => result,
        Ok(None) => Err(Failure::Rejected("the adapter panicked".into())),
        Err(_) => Err(Failure::Transient("the request timed out".into())),
    }
}
