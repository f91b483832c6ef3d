//! Building the registry: at start-up, on a reload, and when a game's stored space changes.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use tokio::sync::mpsc;
use tokio::time::timeout;

use super::builder::App;
use crate::Error;
use crate::base::{KeyValues, Threads};
use crate::config::Tree;
use crate::registry::Registry;
use crate::services::{Edited, Rebuild, Reloaded, Services};
use crate::store::{Edits, EventKey, Owner, Shared, Store, StoreError, apply_edits};

/// How often a node looks for changes that another has made.
const POLL: Duration = Duration::from_secs(1);
/// The longest that reading the config, or building the games from it, may take once the bot runs.
const BUILD_LIMIT: Duration = Duration::from_secs(60);

/// How often the config and the spaces have changed.
pub(super) async fn generations(store: &Store) -> Result<[i64; 2], Error> {
    let of = async |shared| store.generation(shared).await.map_err(Error::new);
    Ok([of(Shared::Config).await?, of(Shared::Spaces).await?])
}

/// What each game has stored.
type Spaces = HashMap<&'static str, KeyValues>;

pub(super) async fn spaces(app: &App, store: &Store) -> Result<Spaces, StoreError> {
    let mut spaces = HashMap::new();
    for game in &app.parts.games {
        for id in [game.manifest.id, game.manifest.space] {
            if !spaces.contains_key(id) {
                spaces.insert(id, store.key_values(Owner::Game(id)).await?);
            }
        }
    }
    Ok(spaces)
}

/// Takes requests one at a time, so that none undoes another.
pub(super) struct Rebuilder {
    app: Arc<App>,
    services: Arc<Services>,
    /// The config that the store and the adapters were built from, and the one now in force.
    started: Tree,
    current: Tree,
    /// The [`generations`] that the registry reflects.
    seen: [i64; 2],
    threads: Threads,
}

impl Rebuilder {
    pub fn new(app: Arc<App>, services: Arc<Services>, tree: Tree, seen: [i64; 2]) -> Self {
        Self { app, services, started: tree.clone(), current: tree, seen, threads: Threads::new(BUILD_LIMIT) }
    }

    async fn build(&self, tree: &Tree, spaces: Spaces) -> Result<Arc<Registry>, Error> {
        let (app, tree) = (self.app.clone(), tree.clone());
        self.threads.run(None, move || Registry::build(&tree, &app.parts, spaces).map(Arc::new)).await
    }

    pub async fn serve(mut self, mut requests: mpsc::Receiver<Rebuild>) {
        let mut unannounced = false;
        loop {
            match timeout(POLL, requests.recv()).await {
                Err(_) => self.catch_up().await,
                Ok(None) => return,
                Ok(Some(Rebuild::Edit { game, edits, event, done })) => {
                    let _ = done.send(self.edit(game, edits, &event).await);
                }
                Ok(Some(Rebuild::Reload(done))) => {
                    let reload = async {
                        self.reload(spaces(&self.app, &self.services.store).await.map_err(Error::new)?).await
                    };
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
        let told = self.services.store.announce_reload().await;
        self.seen[Shared::Config as usize] += i64::from(told.is_ok());
        told.inspect_err(|error| tracing::error!(%error, "other nodes will be told of the reload later"))
            .is_ok()
    }

    /// Follows what other nodes have changed. A failure of the store is left for the next poll.
    async fn catch_up(&mut self) {
        let Some(now) = generations(&self.services.store).await.ok().filter(|now| *now != self.seen) else {
            return;
        };
        let stored = match spaces(&self.app, &self.services.store).await {
            Ok(stored) => stored,
            Err(error) => return tracing::error!(%error, "another node's change must wait"),
        };
        let [config, spaces] = std::mem::replace(&mut self.seen, now);
        if config != now[0] && self.reload(stored.clone()).await.inspect_err(report).is_ok() {
            return;
        }
        if spaces != now[1]
            && let Ok(registry) = self.build(&self.current, stored).await.inspect_err(report)
        {
            self.services.registry.send_replace(registry);
        }
    }

    /// Nothing is stored unless the game can be built from it.
    async fn edit(&mut self, game: &'static str, edits: Edits, event: &EventKey) -> Result<Edited, Error> {
        let mut spaces = match spaces(&self.app, &self.services.store).await {
            Ok(spaces) => spaces,
            Err(error) => return Ok(Err(error)),
        };
        apply_edits(spaces.entry(game).or_default(), &edits)?;
        let registry = self.build(&self.current, spaces).await?;
        let stored = self.services.store.edit_game(event, game, edits).await;
        if let Ok(Some(())) = stored {
            self.seen[Shared::Spaces as usize] += 1;
            self.services.registry.send_replace(registry);
        }
        Ok(stored)
    }

    async fn reload(&mut self, spaces: Spaces) -> Result<Reloaded, Error> {
        let app = self.app.clone();
        let read = move || app.read().and_then(|tree| app.adapters(&tree).map(|_| tree));
        let tree = self.threads.run(None, read).await?;
        let warnings_of =
            |tree| self.app.warnings(tree, self.services.connections.iter().map(|it| it.platform));
        let (warnings, known) = (warnings_of(&tree)?, warnings_of(&self.current)?);
        // A new mistake in `admins` could leave nobody who may reload.
        if warnings.iter().any(|warning| !known.contains(warning)) {
            return Err(Error::new(warnings.join("\n")));
        }
        let registry = self.build(&tree, spaces).await?;
        registry.log_notes();
        warnings.iter().for_each(|warning| tracing::warn!("{warning}"));
        let notes = registry.notes.clone();
        self.services.registry.send_replace(registry);
        let fixed = ["storage.url", "http", "log", "proxy", "ca_file"]
            .into_iter()
            .chain(self.app.adapters.iter().map(|kind| kind.section));
        let keys: Vec<_> = fixed.flat_map(|section| self.started.changes(&tree, section)).collect();
        self.current = tree;
        if keys.is_empty() {
            tracing::info!("reloaded the config");
        } else {
            tracing::warn!(keys = keys.join(", "), "reloaded the config, but some keys need a restart");
        }
        Ok(Reloaded { keys, notes, warnings })
    }
}

fn report(error: &Error) {
    tracing::error!(%error, "the config was not reloaded; the old one stays");
}
