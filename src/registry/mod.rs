//! The loaded config, games and commands. A reload builds a whole new one and swaps it in.

mod entries;
mod rules;

use std::sync::Arc;

pub(crate) use entries::{Entry, Target};
pub(crate) use rules::{Act, Outcome, Rules};
use serde::{Deserialize, Serialize};

use crate::{
    Error,
    command::{Command, Directory},
    config::{Config, Tree},
    game::{Game, Manifest},
    i18n::Catalog,
};

/// A game that is compiled in, and may be switched on.
#[derive(Clone)]
pub(crate) struct GameKind {
    pub manifest: Manifest,
    /// Its table of the config, with the defaults.
    pub shape: serde_json::Value,
    build: Build,
}

/// Builds a game from the table at a path of the config, to store states of this version.
type Build = fn(&Tree, &str, u32) -> Result<Box<dyn Rules>, Error>;

#[derive(Serialize, Deserialize, Default)]
struct Switch {
    enabled: Option<bool>,
}

impl GameKind {
    pub fn of<G: Game>() -> Self {
        let defaults = serde_json::to_value(G::Settings::default()).ok();
        let mut shape = defaults.and_then(|shape| shape.as_object().cloned()).unwrap_or_default();
        shape.insert("enabled".into(), true.into());
        Self {
            manifest: G::manifest(),
            shape: shape.into(),
            build: |tree, path, version| {
                let game = G::new(tree.get_without(path, "enabled")?, &tree.load());
                Ok(Box::new(rules::Erased { game: game.map_err(|cause| tree.error(path, cause))?, version }))
            },
        }
    }
}

pub(crate) struct LoadedGame {
    pub manifest: Manifest,
    pub rules: Box<dyn Rules>,
    pub catalog: Arc<Catalog>,
}

pub(crate) struct Registry {
    pub config: Config,
    pub catalog: Arc<Catalog>,
    pub games: Vec<Arc<LoadedGame>>,
    pub entries: Vec<Arc<Entry>>,
    pub directory: Arc<Directory>,
}

impl Registry {
    pub fn build(
        tree: &Tree,
        config: Config,
        kinds: &[GameKind],
        commands: &[Arc<dyn Command>],
    ) -> Result<Self, Error> {
        let catalog = Arc::new(Catalog::framework()?);
        let mut games = Vec::new();
        for GameKind { manifest, build, .. } in kinds {
            let path = format!("games.{}", manifest.id);
            if tree.get::<Switch>(&path)?.enabled == Some(false) {
                continue;
            }
            let texts = Catalog::new(&manifest.texts, Some(catalog.clone()));
            games.push(Arc::new(LoadedGame {
                catalog: Arc::new(texts.map_err(|cause| Error::new(format!("{}: {cause}", manifest.id)))?),
                rules: build(tree, &path, manifest.state_version)?,
                manifest: manifest.clone(),
            }));
        }
        let entries = entries::gather(&catalog, &games, commands)?;
        let directory = Arc::new(entries::directory(&games, &entries));
        let registry = Self { config, catalog, games, entries, directory };
        if let Some(id) = registry.config.start.as_deref().filter(|id| registry.game(id).is_none()) {
            let ids: Vec<_> = registry.games.iter().map(|game| game.manifest.id).collect();
            return Err(
                tree.error("start", format!("{id:?} is not a game that is on; use {}", ids.join(" or ")))
            );
        }
        Ok(registry)
    }

    pub fn game(&self, id: &str) -> Option<&Arc<LoadedGame>> {
        self.games.iter().find(|game| game.manifest.id == id)
    }

    /// The game that a bare `/start` begins: the configured one, else the first.
    pub fn first_game(&self) -> Option<&Arc<LoadedGame>> {
        self.config.start.as_deref().and_then(|id| self.game(id)).or(self.games.first())
    }

    /// The entries that a name or alias means: one command, or one verb of several games.
    pub fn named(&self, word: &str) -> Vec<Arc<Entry>> {
        self.entries.iter().filter(|entry| entry.words().any(|known| known == word)).cloned().collect()
    }
}
