//! What the running parts share: the store, the registry, the platforms and the clock.

use std::{net::SocketAddr, sync::Arc, time::Duration};

use async_trait::async_trait;
use tokio::sync::{Semaphore, mpsc, oneshot, watch};

use crate::{
    Day, Error,
    adapter::{Abilities, Adapter, Failure, Identity},
    clock::{Clock, Millis},
    command::{CommandError, Request, Spec},
    metrics::Metrics,
    registry::Registry,
    store::{Edits, Player, Room, Store, StoreError},
    tasks::{Tasks, guarded},
    view::View,
};

/// The longest that a request to a platform may take.
const REQUEST_TIMEOUT: Duration = Duration::from_secs(30);

/// The most chats of one platform that are delivered to at once.
const MAX_COURIERS: usize = 128;

pub(crate) struct House {
    pub store: Store,
    pub registry: watch::Sender<Arc<Registry>>,
    pub links: Vec<Arc<Link>>,
    pub clock: Arc<Clock>,
    pub tasks: Tasks,
    pub builtins: Vec<Box<dyn Builtin>>,
    pub rebuilds: mpsc::Sender<Rebuild>,
    pub metrics: Metrics,
    pub started_at: Millis,
    pub http_address: Option<SocketAddr>,
}

/// A command of the framework's own, which has the run of the house.
#[async_trait]
pub(crate) trait Builtin: Send + Sync {
    fn spec(&self) -> Spec;
    async fn run(&self, house: &House, cx: &Request, who: &Caller) -> Result<View, CommandError>;
}

/// Who sent an event, and where, as the store knows them.
#[derive(Clone)]
pub(crate) struct Caller {
    pub player: Player,
    pub room: Room,
    pub name: String,
    pub platform: &'static str,
    pub account: String,
}

/// A request for a new registry: with edits to a game's space, or else with the config read afresh.
pub(crate) struct Rebuild {
    pub edits: Option<(&'static str, Edits)>,
    /// Is sent the changed keys that need a restart.
    pub done: oneshot::Sender<Result<Vec<String>, Error>>,
}

impl House {
    pub fn registry(&self) -> Arc<Registry> {
        self.registry.borrow().clone()
    }

    pub async fn rebuild(&self, edits: Option<(&'static str, Edits)>) -> Result<Vec<String>, Error> {
        let (done, answer) = oneshot::channel();
        self.rebuilds.send(Rebuild { edits, done }).await.map_err(Error::new)?;
        answer.await.map_err(Error::new)?
    }

    /// Deletes what the config no longer has kept.
    pub async fn prune(&self) -> Result<(), StoreError> {
        self.store.prune(self.clock.now(), self.registry().config.storage.keep()).await
    }

    pub fn today(&self) -> Day {
        self.registry.borrow().config.day(self.clock.now())
    }

    /// Whether boards in a chat are pictures just now.
    pub fn pictures(&self, link: &Link, room: &Room) -> bool {
        link.abilities.pictures
            && room.settings.pictures.unwrap_or(self.registry.borrow().config.pictures)
            && room.plain_until <= self.clock.now()
    }
}

/// An adapter, and how its connection stands.
pub(crate) struct Link {
    pub adapter: Box<dyn Adapter>,
    pub platform: &'static str,
    pub abilities: Abilities,
    pub status: watch::Sender<Status>,
    /// Each courier holds a picture while it waits for the platform, so their number bounds memory.
    pub couriers: Semaphore,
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
            couriers: Semaphore::new(MAX_COURIERS),
        }
    }

    pub fn is_online(&self) -> bool {
        self.status.borrow().online_since.is_some()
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
