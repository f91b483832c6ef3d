//! What the running parts share: the store, the registry, the platforms and the clock.

mod connection;
mod plugin_queues;

use std::fmt::Display;
use std::net::SocketAddr;
use std::sync::Arc;
use std::sync::atomic::{AtomicI64, Ordering};
use std::time::Duration;

use tokio::sync::{Mutex, Semaphore, mpsc, oneshot, watch};

use crate::adapter::Chat;
use crate::base::{Clock, Fault, HOUR, Limiter, Metrics, Millis, SECOND, SessionId, Tasks};
use crate::registry::Registry;
use crate::store::{ChatRow, Edits, EventKey, Store, StoreError};
use crate::{Day, Error};

pub(crate) use connection::{Connection, MAX_DELIVERIES, request, request_within};
pub(crate) use plugin_queues::{PluginQueue, PluginQueues};

/// The longest that work waits for a store that is down, and the longest pause between its attempts.
const STORE_WAIT: Millis = HOUR;
const STORE_PAUSE: Duration = Duration::from_secs(2);
const RETRY_LOCKS: usize = 1024;

pub(crate) struct Services {
    pub store: Store,
    pub registry: watch::Sender<Arc<Registry>>,
    pub connections: Vec<Arc<Connection>>,
    pub clock: Arc<Clock>,
    pub tasks: Tasks,
    pub plugins: PluginQueues,
    /// One for each command that may run outside its lane.
    pub command_permits: Arc<Semaphore>,
    /// Each is shared by the sessions whose ids leave the same remainder.
    pub retry_locks: Box<[Mutex<()>; RETRY_LOCKS]>,
    pub rebuilds: mpsc::Sender<Rebuild>,
    pub metrics: Metrics,
    /// The limits on each player's actions and wrong invitation codes, and on reports of the same fault.
    pub actions: Limiter,
    pub wrong_codes: Limiter,
    pub reported: Limiter,
    /// When the store last failed for a temporary reason, and when the bot started, by the steady clock.
    pub store_failed_at: AtomicI64,
    pub started_at: Millis,
    pub http_address: Option<SocketAddr>,
}

/// A request for a new registry. A reload reads the config again, and an edit changes a game's stored space,
/// unless the game can then not be built.
pub(crate) enum Rebuild {
    Reload(oneshot::Sender<Result<Reloaded, Error>>),
    Edit { game: &'static str, edits: Edits, event: EventKey, done: oneshot::Sender<Result<Edited, Error>> },
}

/// What the operator is told after a reload.
pub(crate) struct Reloaded {
    /// The changed keys that need a restart.
    pub keys: Vec<String>,
    /// The new registry's notes.
    pub notes: Vec<String>,
    /// The mistakes in the config that did not stop it. They name its file.
    pub warnings: Vec<String>,
}

/// Whether an edit was stored; `None` if its event was a duplicate.
pub(crate) type Edited = Result<Option<()>, StoreError>;

impl Services {
    pub fn registry(&self) -> Arc<Registry> {
        self.registry.borrow().clone()
    }

    pub async fn rebuild<T>(
        &self,
        request: impl FnOnce(oneshot::Sender<Result<T, Error>>) -> Rebuild,
    ) -> Result<T, Error> {
        let (done, answer) = oneshot::channel();
        self.rebuilds.send(request(done)).await.map_err(Error::new)?;
        answer.await.map_err(Error::new)?
    }

    /// Deletes what is older than the config allows.
    pub async fn prune(&self) -> Result<(), StoreError> {
        let [finished, abandoned] = self.registry().config.storage.keep();
        self.store.prune(self.today(), finished, abandoned).await
    }

    /// Drops the entries of players who are under their limits, and of faults that may be logged again.
    pub fn prune_limits(&self) {
        [&self.actions, &self.wrong_codes, &self.reported]
            .iter()
            .for_each(|it| it.prune(self.clock.steady()));
    }

    /// Whether a fault has not been reported in the last ten minutes. It then counts as reported.
    pub fn is_first_report(&self, fault: impl AsRef<str>) -> bool {
        self.reported.is_first(fault.as_ref(), self.clock.steady())
    }

    /// Counts a failure, and logs it unless the same one was logged lately. `what` says what came of it.
    pub fn report(&self, fault: Fault, what: impl Display, error: impl Display) {
        self.metrics.errors(fault).inc();
        if self.is_first_report(format!("{what} {error}")) {
            // A test bot has no log, and its author needs the cause.
            if self.clock.simulated.is_some() {
                eprintln!("{what}: {error}");
            }
            match fault {
                Fault::Platform => tracing::warn!(%error, "{what}"),
                Fault::Game | Fault::Store => tracing::error!(%error, "{what}"),
            }
        }
    }

    pub fn platform_failed(&self, connection: &Connection, what: impl Display, error: impl Display) {
        self.report(Fault::Platform, format_args!("{}: {what}", connection.platform), error);
    }

    /// As [`report`](Self::report). A temporary failure also holds back the timers that are due.
    pub fn store_failed(&self, what: &str, error: &StoreError) {
        if error.is_temporary {
            self.store_failed_at.store(self.clock.steady(), Ordering::Relaxed);
        }
        self.report(Fault::Store, what, error);
    }

    /// Reports a failure of work that began at `since`, by the steady clock. If the work is worth trying
    /// again, this waits a little and returns true.
    pub async fn wait_for_store(&self, error: &StoreError, since: Millis) -> bool {
        let waited = self.clock.steady() - since;
        let is_worth_it = error.is_temporary && waited < STORE_WAIT;
        self.store_failed(if is_worth_it { "waiting for the store" } else { "work was given up" }, error);
        if is_worth_it {
            let pause = Duration::from_millis(50 + waited.unsigned_abs() / 4);
            tokio::time::sleep(pause.min(STORE_PAUSE)).await;
        }
        is_worth_it
    }

    /// Does some work of the store's, again and again while that is worth it.
    pub async fn patiently<T, F: Future<Output = Result<T, StoreError>>>(
        &self,
        work: impl Fn() -> F,
    ) -> F::Output {
        let since = self.clock.steady();
        loop {
            match work().await {
                Err(error) if self.wait_for_store(&error, since).await => {}
                done => return done,
            }
        }
    }

    /// Held by a move that is played again because another writer was first.
    pub fn retry_lock(&self, session: SessionId) -> &Mutex<()> {
        &self.retry_locks[session.0.unsigned_abs() as usize % RETRY_LOCKS]
    }

    pub fn connection(&self, platform: &str) -> Option<&Arc<Connection>> {
        self.connections.iter().find(|connection| connection.platform == platform)
    }

    pub fn today(&self) -> Day {
        self.registry.borrow().config.day(self.clock.now())
    }

    /// Whether the config lets the bot post in a chat unasked. A private chat's games may always go on.
    pub fn may_post_in(&self, platform: &str, chat: &Chat) -> bool {
        chat.private
            || self.registry.borrow().config.access().allows_group(platform, &chat.id, chat.server.as_deref())
    }

    /// Records that a platform has just taken a message or an edit.
    pub fn delivered(&self, connection: &Connection) {
        self.metrics.last_delivery(connection.platform).set(self.clock.now() / SECOND);
    }

    /// Whether boards in a chat are pictures just now.
    pub fn pictures(&self, connection: &Connection, chat_row: &ChatRow) -> bool {
        connection.abilities.pictures
            && chat_row.settings.pictures.unwrap_or(self.registry.borrow().config.pictures)
            && chat_row.plain_until <= self.clock.now()
    }
}
