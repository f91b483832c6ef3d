//! Building the registry: at start-up, on a reload, and when a game's stored space changes.

use std::sync::Arc;

use tokio::sync::mpsc;

use super::App;
use crate::{
    Error,
    config::Tree,
    house::{House, Rebuild},
    registry::Registry,
    store::{self, Edits, Store},
    tasks::blocking,
};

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
}

impl Rebuilder {
    pub async fn serve(mut self, mut requests: mpsc::Receiver<Rebuild>) {
        while let Some(Rebuild { edits, done }) = requests.recv().await {
            let _ = done.send(match edits {
                Some(edits) => self.edit(&edits).await.map(|()| Vec::new()),
                None => self.reload().await.inspect_err(|error| {
                    tracing::error!(%error, "the config was not reloaded; the old one stays");
                }),
            });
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
