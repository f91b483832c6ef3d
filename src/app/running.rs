//! A started bot: its background work, reloads, signals and shutdown.

use std::{sync::Arc, time::Duration};

use tokio::{
    sync::{mpsc, watch},
    task::JoinSet,
    time::{sleep, timeout},
};

use super::{
    App, Loaded,
    connect::{self, Ended},
};
use crate::{
    Error,
    adapter::Adapter,
    builtins::{Help, Id, Reload, ReloadRequest},
    bus::Bus,
    clock::Clock,
    config::Tree,
    house::{House, Link},
    store::Store,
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
    reloads: mpsc::Sender<ReloadRequest>,
}

impl Running {
    /// Starts the configured adapters, or `only` this one.
    pub async fn start(app: App, only: Option<Box<dyn Adapter>>, clock: Arc<Clock>) -> Result<Self, Error> {
        let (reloads, requests) = mpsc::channel(8);
        let app = Arc::new(app.command(Help).command(Id).command(Reload(reloads.clone())));
        let with_adapters = only.is_none();
        let Loaded { tree, registry, mut adapters } = load(&app, with_adapters).await?;
        adapters.extend(only);
        if adapters.is_empty() {
            let variable =
                |kind: &super::AdapterKind| format!("TEAHOUSE_{}__TOKEN", kind.section.to_uppercase());
            let variables: Vec<_> = app.adapters.iter().map(variable).collect();
            return Err(Error::new(format!("no platform is switched on; set {}", variables.join(" or "))));
        }
        let store = Store::open(&registry.config.storage.url).await?;
        let links: Vec<_> = adapters.into_iter().map(Link::new).map(Arc::new).collect();
        for link in &links {
            store.release_leases(link.platform).await.map_err(Error::new)?;
        }
        let registry = watch::Sender::new(Arc::new(registry));
        let house = Arc::new(House { store, registry, links, clock, tasks: Tasks::default() });
        let bus = Bus::new(house.clone());
        let serve = |link: &Arc<Link>| connect::serve(house.clone(), link.clone(), bus.host(link));
        let (platforms, mut chores) = (house.links.iter().map(serve).collect(), JoinSet::new());
        chores.spawn(reload_on_request(app, tree, with_adapters, house.clone(), requests));
        let mut running = Self { house, bus, platforms, chores, reloads };
        // Whoever rigs the clock also says when things fall due.
        if running.house.clock.rigged.is_none() {
            running.chores.spawn(tick(running.bus.clone()));
            running.chores.spawn(prune(running.house.clone()));
        }
        Ok(running)
    }

    /// Serves until told to stop, or until no platform is left.
    pub async fn serve(mut self) -> Result<(), Error> {
        let signals = signals(self.reloads.clone());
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
        let _ = timeout(DRAIN, self.house.tasks.idle()).await;
        self.halt().await;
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

async fn load(app: &Arc<App>, with_adapters: bool) -> Result<Loaded, Error> {
    let app = app.clone();
    blocking(move || app.load(with_adapters)).await
}

/// `started` is the config that the store and the adapters were built from.
async fn reload_on_request(
    app: Arc<App>,
    started: Tree,
    with_adapters: bool,
    house: Arc<House>,
    mut requests: mpsc::Receiver<ReloadRequest>,
) {
    while let Some(request) = requests.recv().await {
        let result = load(&app, with_adapters).await.map(|Loaded { tree, registry, .. }| {
            house.registry.send_replace(Arc::new(registry));
            let fixed = ["storage", "http"].into_iter().chain(app.adapters.iter().map(|kind| kind.section));
            fixed.flat_map(|section| started.changes(&tree, section)).collect::<Vec<_>>()
        });
        match &result {
            Ok(keys) if keys.is_empty() => tracing::info!("reloaded the config"),
            Ok(keys) => {
                tracing::warn!(keys = keys.join(", "), "reloaded the config, but some keys need a restart")
            }
            Err(error) => tracing::error!(%error, "the config was not reloaded; the old one stays"),
        }
        let _ = request.send(result);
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
        if let Err(error) = house.store.prune(house.clock.now()).await {
            tracing::error!(%error, "old records were not pruned");
        }
    }
}

/// Reloads on SIGHUP, and returns on SIGINT or SIGTERM.
#[cfg(unix)]
async fn signals(reloads: mpsc::Sender<ReloadRequest>) -> std::io::Result<()> {
    use tokio::signal::unix::{SignalKind, signal};
    let (mut hangup, mut terminate) = (signal(SignalKind::hangup())?, signal(SignalKind::terminate())?);
    let mut interrupt = signal(SignalKind::interrupt())?;
    loop {
        tokio::select! {
            _ = hangup.recv() => drop(reloads.try_send(tokio::sync::oneshot::channel().0)),
            _ = terminate.recv() => return Ok(()),
            _ = interrupt.recv() => return Ok(()),
        }
    }
}

#[cfg(not(unix))]
async fn signals(_: mpsc::Sender<ReloadRequest>) -> std::io::Result<()> {
    tokio::signal::ctrl_c().await
}
