//! What the running parts share: the store, the registry, the platforms and the clock.

use std::{sync::Arc, time::Duration};

use tokio::sync::watch;

use crate::{
    adapter::{Abilities, Adapter, Failure, Identity},
    clock::{Clock, Millis},
    registry::Registry,
    store::{Room, Store},
    tasks::{Tasks, guarded},
};

/// The longest that a request to a platform may take.
const REQUEST_TIMEOUT: Duration = Duration::from_secs(30);

pub(crate) struct House {
    pub store: Store,
    pub registry: watch::Sender<Arc<Registry>>,
    pub links: Vec<Arc<Link>>,
    pub clock: Arc<Clock>,
    pub tasks: Tasks,
}

impl House {
    pub fn registry(&self) -> Arc<Registry> {
        self.registry.borrow().clone()
    }

    /// Whether boards in a chat are pictures just now.
    pub fn pictures(&self, link: &Link, room: &Room) -> bool {
        link.abilities.pictures
            && self.registry.borrow().config.pictures
            && room.plain_until <= self.clock.now()
    }
}

/// An adapter, and how its connection stands.
pub(crate) struct Link {
    pub adapter: Box<dyn Adapter>,
    pub platform: &'static str,
    pub abilities: Abilities,
    pub status: watch::Sender<Status>,
}

#[derive(Clone, Default)]
pub(crate) struct Status {
    /// Known from the first connection on.
    pub identity: Option<Identity>,
    pub online_since: Option<Millis>,
}

impl Link {
    pub fn new(adapter: Box<dyn Adapter>) -> Self {
        Self {
            platform: adapter.platform(),
            abilities: adapter.abilities(),
            adapter,
            status: Default::default(),
        }
    }

    /// Whether it has ever connected, and so is worth sending to.
    pub fn is_known(&self) -> bool {
        self.status.borrow().identity.is_some()
    }
}

/// Awaits a request to a platform, which may hang or panic.
pub(crate) async fn request<T>(call: impl Future<Output = Result<T, Failure>>) -> Result<T, Failure> {
    match tokio::time::timeout(REQUEST_TIMEOUT, guarded(call)).await {
        Ok(Some(result)) => result,
        Ok(None) => Err(Failure::Rejected("the adapter panicked".into())),
        Err(_) => Err(Failure::Transient("the request timed out".into())),
    }
}
