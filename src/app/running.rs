//! A started bot: its background work, reloads, signals and shutdown.

use std::io::ErrorKind;
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use futures_util::future::OptionFuture;
use tokio::net::TcpListener;
use tokio::sync::{Semaphore, mpsc, watch};
use tokio::task::JoinSet;
use tokio::time::timeout;
use tracing::level_filters::LevelFilter;

use super::builder::App;
use super::rebuild::{self, Rebuilder};
use super::{alerts, background, connect, log};
use crate::Error;
use crate::adapter::Adapter;
use crate::base::{Clock, Tasks, VERSION, blocking};
use crate::builtins::BUILTINS;
use crate::bus::{Bus, new_host};
use crate::config::Config;
use crate::registry::Registry;
use crate::services::{Connection, PluginQueues, Rebuild, Services};
use crate::store::{Location, Store, TimerKind};

/// How long a shutdown waits for the work that has begun. What is left is still pending at the next start.
const DRAIN: Duration = Duration::from_secs(8);
/// The most commands that run outside their lanes at once.
const MAX_COMMANDS: usize = 1_000;

impl App {
    /// Serves every platform that is switched on, until SIGINT or SIGTERM. SIGHUP reloads the config.
    /// It logs to standard error, unless the program has set a `tracing` subscriber of its own.
    ///
    /// # Errors
    /// If the config or the database is bad, no platform is on, or all have failed for good, as with bad tokens.
    pub async fn run(self) -> Result<(), Error> {
        Running::start(self, None, Arc::default()).await?.serve().await
    }

    /// As [`run`](Self::run), but serves this adapter alone, with no HTTP port, until its input ends.
    ///
    /// # Errors
    /// If the config or the database is bad, or the adapter fails for good.
    pub async fn run_on(self, adapter: impl Adapter) -> Result<(), Error> {
        Running::start(self, Some(vec![Box::new(adapter)]), Arc::default()).await?.serve().await
    }
}

pub(crate) struct Running {
    pub services: Arc<Services>,
    pub bus: Arc<Bus>,
    platforms: JoinSet<Result<(), Error>>,
    background: JoinSet<()>,
}

impl Running {
    /// Starts the configured adapters, or `only` these.
    pub async fn start(
        app: App,
        only: Option<Vec<Box<dyn Adapter>>>,
        clock: Arc<Clock>,
    ) -> Result<Self, Error> {
        let app = Arc::new(app);
        let (reader, is_service) = (app.clone(), only.is_none());
        let (tree, adapters) = blocking(move || {
            let tree = reader.read()?;
            let adapters = only.map_or_else(|| reader.adapters(&tree), Ok)?;
            Ok((tree, adapters))
        })
        .await?;
        if adapters.is_empty() {
            let tables: Vec<_> = app.adapters.iter().map(|kind| format!("[{}]", kind.section)).collect();
            let tables = tables.join(" or ");
            return Err(Error::new(format!("no platform is switched on; give one a token, in {tables}")));
        }
        let config = Config::read(&tree)?;
        if clock.simulated.is_none() {
            log::start(config.log.format, if is_service { LevelFilter::INFO } else { LevelFilter::WARN });
        }
        let location = Location::parse(&config.storage.url)?;
        let address = config.listen().filter(|_| is_service && cfg!(feature = "http"));
        let listener = OptionFuture::from(address.map(listen)).await.transpose()?;
        let store = Store::open(&location, clock.clone()).await?;
        let seen = rebuild::generations(&store).await?;
        let connections: Vec<_> = adapters.into_iter().map(Connection::new).map(Arc::new).collect();
        let spaces = rebuild::spaces(&app, &store).await.map_err(Error::new)?;
        let (parts, settings) = (app.parts.clone(), tree.clone());
        let registry = blocking(move || Registry::build(&settings, &parts, spaces)).await?;
        // Nothing is logged before this, so that a start that fails prints only its cause.
        let file = tree.path().and_then(|file| std::path::absolute(file).ok());
        let file = file.map_or_else(|| "none".into(), |file| file.display().to_string());
        tracing::info!(version = %VERSION, config = %file, store = %location, "started");
        for warning in app.warnings(&tree, connections.iter().map(|connection| connection.platform))? {
            tracing::warn!("{warning}");
        }
        registry.log_notes();
        let (rebuilds, requests) = mpsc::channel(8);
        let services = Arc::new(Services {
            http_address: listener.as_ref().and_then(|listener| listener.local_addr().ok()),
            metrics: Default::default(),
            actions: Default::default(),
            wrong_codes: Default::default(),
            reported: Default::default(),
            store_failed_at: i64::MIN.into(),
            started_at: clock.steady(),
            store,
            registry: watch::Sender::new(Arc::new(registry)),
            connections,
            clock,
            tasks: Tasks::default(),
            plugins: PluginQueues::new(app.parts.plugins.iter().map(|plugin| plugin.manifest.id)),
            retry_locks: Box::new(std::array::from_fn(|_| Default::default())),
            command_permits: Arc::new(Semaphore::new(MAX_COMMANDS)),
            rebuilds,
        });
        let bus = Bus::new(services.clone(), BUILTINS);
        let serve = |connection: &Arc<Connection>| {
            connect::serve(services.clone(), connection.clone(), new_host(&bus, connection))
        };
        let (platforms, mut tasks) = (services.connections.iter().map(serve).collect(), JoinSet::new());
        tasks.spawn(Rebuilder::new(app, services.clone(), tree, seen).serve(requests));
        #[cfg(feature = "http")]
        if let (Some(listener), Some(address)) = (listener, services.http_address) {
            tracing::info!(%address, "listening");
            tasks.spawn(super::port::serve(listener, services.clone()));
        }
        // A test that simulates the clock starts this work itself.
        if services.clock.simulated.is_none() {
            tasks.spawn(background::sweep(services.clone(), bus.delivery.clone()));
            tasks.spawn(background::prune(services.clone()));
            tasks.spawn(background::run_jobs(bus.delivery.clone()));
            for kind in [TimerKind::Ordinary, TimerKind::Daily] {
                tasks.spawn(background::fire(services.clone(), bus.timers.clone(), kind));
            }
            for connection in &services.connections {
                tasks.spawn(alerts::watch(services.clone(), bus.delivery.clone(), connection.clone()));
            }
        }
        Ok(Self { services, bus, platforms, background: tasks })
    }

    /// Serves until told to stop, or until no platform is left.
    pub async fn serve(mut self) -> Result<(), Error> {
        let signals = signals(self.services.rebuilds.clone());
        tokio::pin!(signals);
        let result = loop {
            let ended = tokio::select! {
                stopped = &mut signals => break stopped.map_err(Error::new),
                ended = self.platforms.join_next() => ended,
            };
            match ended.map(|ended| ended.map_err(Error::new).flatten()) {
                None | Some(Ok(())) => break Ok(()),
                Some(Err(error)) if self.platforms.is_empty() => break Err(error),
                Some(Err(error)) => {
                    tracing::error!(%error, "a platform has stopped for good; the others carry on")
                }
            }
        };
        self.platforms.shutdown().await;
        self.bus.close();
        let _ = timeout(DRAIN, self.services.tasks.idle()).await;
        self.stop_now().await;
        tracing::info!("stopped");
        result
    }

    /// Stops everything where it stands.
    pub async fn stop_now(mut self) {
        self.platforms.shutdown().await;
        self.background.shutdown().await;
        self.services.tasks.stop().await;
        self.services.store.close().await;
    }
}

async fn listen(address: SocketAddr) -> Result<TcpListener, Error> {
    TcpListener::bind(address).await.map_err(|cause| {
        let cause = match cause.kind() {
            ErrorKind::AddrInUse => "another program has that port".into(),
            _ => cause.to_string(),
        };
        let fix = "set http.listen to another address, or to \"off\"";
        Error::new(format!("cannot listen on {address}: {cause}; {fix}"))
    })
}

/// Reloads on SIGHUP, and returns on SIGINT or SIGTERM.
#[cfg(unix)]
async fn signals(reloads: mpsc::Sender<Rebuild>) -> std::io::Result<()> {
    use tokio::signal::unix::{SignalKind, signal};
    let (mut hangup, mut terminate) = (signal(SignalKind::hangup())?, signal(SignalKind::terminate())?);
    let mut interrupt = signal(SignalKind::interrupt())?;
    loop {
        tokio::select! {
            _ = hangup.recv() => drop(reloads.try_send(Rebuild::Reload(tokio::sync::oneshot::channel().0))),
            _ = terminate.recv() => return Ok(()),
            _ = interrupt.recv() => return Ok(()),
        }
    }
}

#[cfg(not(unix))]
async fn signals(_: mpsc::Sender<Rebuild>) -> std::io::Result<()> {
    tokio::signal::ctrl_c().await
}
