//! A started bot: its background work, reloads, signals and shutdown.

use std::{sync::Arc, time::Duration};

use tokio::{
    sync::{mpsc, watch},
    task::JoinSet,
    time::{sleep, timeout},
};

use tracing::level_filters::LevelFilter;

use super::{
    App,
    connect::{self, Ended},
    http, log,
    rebuild::{self, Rebuilder},
};
use crate::{
    Error,
    adapter::Adapter,
    builtins,
    bus::Bus,
    clock::Clock,
    config::Config,
    house::{House, Link, Rebuild},
    store::{Location, Store},
    tasks::{Tasks, blocking},
};

const TICK: Duration = Duration::from_millis(500);
const PRUNE_EVERY: Duration = Duration::from_secs(600);
/// How long a shutdown waits for work in hand. What is left over is owed still at the next start.
const DRAIN: Duration = Duration::from_secs(8);

pub(crate) struct Running {
    pub house: Arc<House>,
    pub bus: Arc<Bus>,
    platforms: JoinSet<Ended>,
    chores: JoinSet<()>,
}

impl Running {
    /// Starts the configured adapters, or `only` this one.
    pub async fn start(app: App, only: Option<Box<dyn Adapter>>, clock: Arc<Clock>) -> Result<Self, Error> {
        let app = Arc::new(app);
        let (reader, is_service) = (app.clone(), only.is_none());
        let (tree, adapters) = blocking(move || {
            let tree = reader.read()?;
            let adapters = only.map_or_else(|| reader.adapters(&tree), |only| Ok(vec![only]))?;
            Ok((tree, adapters))
        })
        .await?;
        if adapters.is_empty() {
            let tables: Vec<_> = app.adapters.iter().map(|kind| format!("[{}]", kind.section)).collect();
            return Err(Error::new(format!(
                "no platform is switched on; give one a token, in {}",
                tables.join(" or ")
            )));
        }
        let config = Config::read(&tree)?;
        if clock.rigged.is_none() {
            log::start(config.log.format, if is_service { LevelFilter::INFO } else { LevelFilter::WARN });
        }
        let listener = match config.listen().filter(|_| is_service) {
            Some(address) => Some(http::bind(address).await?),
            None => None,
        };
        let store = Store::open(&Location::parse(&config.storage.url)?).await?;
        let seen = rebuild::generations(&store).await?;
        let links: Vec<_> = adapters.into_iter().map(Link::new).map(Arc::new).collect();
        let spaces = rebuild::spaces(&app, &store).await?;
        let registry = watch::Sender::new(rebuild::build(&app, &tree, spaces).await?);
        let ((rebuilds, requests), builtins) = (mpsc::channel(8), builtins::all());
        let house = Arc::new(House {
            http_address: listener.as_ref().and_then(|listener| listener.local_addr().ok()),
            metrics: Default::default(),
            started_at: clock.now(),
            store,
            registry,
            links,
            clock,
            tasks: Tasks::default(),
            builtins,
            rebuilds,
        });
        let bus = Bus::new(house.clone());
        let serve = |link: &Arc<Link>| connect::serve(house.clone(), link.clone(), bus.host(link));
        let (platforms, mut chores) = (house.links.iter().map(serve).collect(), JoinSet::new());
        chores.spawn(
            Rebuilder { app, house: house.clone(), started: tree.clone(), current: tree, seen }
                .serve(requests),
        );
        if let (Some(listener), Some(address)) = (listener, house.http_address) {
            tracing::info!(%address, "listening");
            chores.spawn(http::serve(listener, house.clone()));
        }
        let mut running = Self { house, bus, platforms, chores };
        // Whoever rigs the clock also says when things fall due.
        if running.house.clock.rigged.is_none() {
            running.chores.spawn(tick(running.bus.clone()));
            running.chores.spawn(prune(running.house.clone()));
        }
        Ok(running)
    }

    /// Serves until told to stop, or until no platform is left.
    pub async fn serve(mut self) -> Result<(), Error> {
        let signals = signals(self.house.rebuilds.clone());
        tokio::pin!(signals);
        let result = loop {
            let ended = tokio::select! {
                stopped = &mut signals => break stopped.map_err(Error::new),
                ended = self.platforms.join_next() => ended,
            };
            match ended.map(|ended| ended.unwrap_or_else(|error| Ended::Failed(Error::new(error)))) {
                None | Some(Ended::Finished) => break Ok(()),
                Some(Ended::Failed(error)) if !self.platforms.is_empty() => {
                    tracing::error!(%error, "a platform has stopped for good; the others carry on");
                }
                Some(Ended::NeverStarted(error) | Ended::Failed(error)) => break Err(error),
            }
        };
        self.platforms.shutdown().await;
        self.bus.close();
        let _ = timeout(DRAIN, self.house.tasks.idle()).await;
        self.halt().await;
        tracing::info!("stopped");
        result
    }

    /// Stops everything where it stands.
    pub async fn halt(mut self) {
        self.platforms.shutdown().await;
        self.chores.shutdown().await;
        self.house.tasks.stop().await;
        self.house.store.close().await;
    }
}

async fn tick(bus: Arc<Bus>) {
    loop {
        sleep(TICK).await;
        if let Err(error) = bus.tick().await {
            tracing::error!(%error, "timers and deliveries must wait");
            sleep(10 * TICK).await;
        }
    }
}

async fn prune(house: Arc<House>) {
    loop {
        sleep(PRUNE_EVERY).await;
        if let Err(error) = house.prune().await {
            tracing::error!(%error, "old records were not pruned");
        }
    }
}

/// Reloads on SIGHUP, and returns on SIGINT or SIGTERM.
#[cfg(unix)]
async fn signals(reloads: mpsc::Sender<Rebuild>) -> std::io::Result<()> {
    use tokio::signal::unix::{SignalKind, signal};
    let (mut hangup, mut terminate) = (signal(SignalKind::hangup())?, signal(SignalKind::terminate())?);
    let mut interrupt = signal(SignalKind::interrupt())?;
    loop {
        tokio::select! {
            _ = hangup.recv() => drop(reloads.try_send(Rebuild { edits: None, done: tokio::sync::oneshot::channel().0 })),
            _ = terminate.recv() => return Ok(()),
            _ = interrupt.recv() => return Ok(()),
        }
    }
}

#[cfg(not(unix))]
async fn signals(_: mpsc::Sender<Rebuild>) -> std::io::Result<()> {
    tokio::signal::ctrl_c().await
}
