//! Building the registry: at start-up, on a reload, and when a game's stored space changes.

use std::{sync::Arc, time::Duration};

use tokio::{sync::mpsc, time::timeout};

use super::App;
use crate::{
    Error,
    config::Tree,
    house::{House, Rebuild},
    registry::Registry,
    store::{self, Edits, Shared, Store},
    tasks::blocking,
};

/// How often a node looks for changes that another has made.
const POLL: Duration = Duration::from_secs(1);

/// How often the config and the spaces have changed.
pub(super) async fn generations(store: &Store) -> Result<[i64; 2], Error> {
    let of = async |shared| store.generation(shared).await.map_err(Error::new);
    Ok([of(Shared::Config).await?, of(Shared::Spaces).await?])
}

/// The registry for a config and the stored spaces, as `edits` would leave them.
pub(super) async fn build(
    app: &Arc<App>,
    tree: &Tree,
    store: &Store,
    edits: Option<&(&'static str, Edits)>,
) -> Result<Arc<Registry>, Error> {
    let ids: Vec<_> = app.parts.games.iter().map(|game| game.manifest.id).collect();
    let mut spaces = store.spaces(ids).await.map_err(Error::new)?;
    if let Some((game, edits)) = edits {
        store::apply(spaces.entry(game).or_default(), edits)?;
    }
    let (app, tree) = (app.clone(), tree.clone());
    blocking(move || Registry::build(&tree, &app.parts, spaces).map(Arc::new)).await
}

/// Takes requests one at a time, so that none undoes another.
pub(super) struct Rebuilder {
    pub app: Arc<App>,
    pub house: Arc<House>,
    /// The config that the store and the adapters were built from, and the one now in force.
    pub started: Tree,
    pub current: Tree,
    /// The [`generations`] that the registry reflects.
    pub seen: [i64; 2],
}

impl Rebuilder {
    pub async fn serve(mut self, mut requests: mpsc::Receiver<Rebuild>) {
        loop {
            let Ok(request) = timeout(POLL, requests.recv()).await else {
                self.catch_up().await;
                continue;
            };
            let Some(Rebuild { edits, done }) = request else { return };
            let outcome = match &edits {
                Some(edits) => self.edit(edits).await.map(|()| Vec::new()),
                None => self.reload().await.inspect_err(report),
            };
            if outcome.is_ok() {
                self.announce(if edits.is_some() { Shared::Spaces } else { Shared::Config }).await;
            }
            let _ = done.send(outcome);
        }
    }

    async fn announce(&mut self, change: Shared) {
        match self.house.store.announce(change).await {
            Ok(()) => self.seen[change as usize] += 1,
            Err(error) => tracing::error!(%error, "other nodes were not told of a change"),
        }
    }

    /// Follows what other nodes have changed. A failure to ask is left for the next poll.
    async fn catch_up(&mut self) {
        let Ok(now) = generations(&self.house.store).await else { return };
        let [config, spaces] = std::mem::replace(&mut self.seen, now);
        if config != now[0] && self.reload().await.inspect_err(report).is_ok() {
            return;
        }
        if spaces != now[1]
            && let Ok(registry) =
                build(&self.app, &self.current, &self.house.store, None).await.inspect_err(report)
        {
            self.house.registry.send_replace(registry);
        }
    }

    /// Nothing is stored unless the game can be built from it.
    async fn edit(&self, edits: &(&'static str, Edits)) -> Result<(), Error> {
        let registry = build(&self.app, &self.current, &self.house.store, Some(edits)).await?;
        self.house.store.edit_space(edits.0, &edits.1).await.map_err(Error::new)?;
        self.house.registry.send_replace(registry);
        Ok(())
    }

    /// Returns the changed keys that need a restart.
    async fn reload(&mut self) -> Result<Vec<String>, Error> {
        let app = self.app.clone();
        let tree = blocking(move || app.read().and_then(|tree| app.adapters(&tree).map(|_| tree))).await?;
        self.house.registry.send_replace(build(&self.app, &tree, &self.house.store, None).await?);
        let fixed = ["storage.url", "http", "log", "proxy"]
            .into_iter()
            .chain(self.app.adapters.iter().map(|kind| kind.section));
        let keys: Vec<_> = fixed.flat_map(|section| self.started.changes(&tree, section)).collect();
        self.current = tree;
        if keys.is_empty() {
            tracing::info!("reloaded the config");
        } else {
            tracing::warn!(keys = keys.join(", "), "reloaded the config, but some keys need a restart");
        }
        Ok(keys)
    }
}

fn report(error: &Error) {
    tracing::error!(%error, "the config was not reloaded; the old one stays");
}
