//! Building the registry: at start-up, on a reload, and when a game's stored space changes.

use std::{collections::HashMap, sync::Arc, time::Duration};

use tokio::{sync::mpsc, time::timeout};

use super::App;
use crate::{
    Error,
    config::Tree,
    house::{House, Rebuild},
    load::Space,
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

/// What each game has stored.
type Spaces = HashMap<&'static str, Space>;

pub(super) async fn spaces(app: &App, store: &Store) -> Result<Spaces, Error> {
    let ids: Vec<_> = app.parts.games.iter().map(|game| game.manifest.id).collect();
    store.spaces(ids).await.map_err(Error::new)
}

pub(super) async fn build(app: &Arc<App>, tree: &Tree, spaces: Spaces) -> Result<Arc<Registry>, Error> {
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
        let mut unannounced = false;
        loop {
            match timeout(POLL, requests.recv()).await {
                Err(_) => self.catch_up().await,
                Ok(None) => return,
                Ok(Some(Rebuild { edits: Some(edits), done })) => {
                    let _ = done.send(self.edit(&edits).await.map(|()| Vec::new()));
                }
                Ok(Some(Rebuild { edits: None, done })) => {
                    let reload = async { self.reload(spaces(&self.app, &self.house.store).await?).await };
                    let outcome = reload.await.inspect_err(report);
                    if outcome.is_ok() {
                        unannounced = !self.announce_reload().await;
                    }
                    let _ = done.send(outcome);
                    continue;
                }
            }
            unannounced = unannounced && !self.announce_reload().await;
        }
    }

    async fn announce_reload(&mut self) -> bool {
        let told = self.house.store.announce_reload().await;
        self.seen[Shared::Config as usize] += i64::from(told.is_ok());
        told.inspect_err(|error| tracing::error!(%error, "other nodes will be told of the reload later"))
            .is_ok()
    }

    /// Follows what other nodes have changed. A failure of the store is left for the next poll.
    async fn catch_up(&mut self) {
        let Some(now) = generations(&self.house.store).await.ok().filter(|now| *now != self.seen) else {
            return;
        };
        let stored = match spaces(&self.app, &self.house.store).await {
            Ok(stored) => stored,
            Err(error) => return tracing::error!(%error, "another node's change must wait"),
        };
        let [config, spaces] = std::mem::replace(&mut self.seen, now);
        if config != now[0] && self.reload(stored.clone()).await.inspect_err(report).is_ok() {
            return;
        }
        if spaces != now[1]
            && let Ok(registry) = build(&self.app, &self.current, stored).await.inspect_err(report)
        {
            self.house.registry.send_replace(registry);
        }
    }

    /// Nothing is stored unless the game can be built from it.
    async fn edit(&mut self, (game, edits): &(&'static str, Edits)) -> Result<(), Error> {
        let mut spaces = spaces(&self.app, &self.house.store).await?;
        store::apply(spaces.entry(game).or_default(), edits)?;
        let registry = build(&self.app, &self.current, spaces).await?;
        self.house.store.edit_game_space(game, edits).await.map_err(Error::new)?;
        self.seen[Shared::Spaces as usize] += 1;
        self.house.registry.send_replace(registry);
        Ok(())
    }

    /// Returns the changed keys that need a restart.
    async fn reload(&mut self, spaces: Spaces) -> Result<Vec<String>, Error> {
        let app = self.app.clone();
        let tree = blocking(move || app.read().and_then(|tree| app.adapters(&tree).map(|_| tree))).await?;
        self.house.registry.send_replace(build(&self.app, &tree, spaces).await?);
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
