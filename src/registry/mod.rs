//! The loaded config, games and commands. A reload builds a whole new one and swaps it in.

mod entries;
mod rules;
mod seated;

use std::{collections::HashMap, sync::Arc};

pub(crate) use entries::{Entry, Target};
#[cfg(feature = "testing")]
pub(crate) use rules::MAX_STATE_BYTES;
pub(crate) use rules::{Act, Outcome, Rules};
pub(crate) use seated::JOIN;
use serde::{Deserialize, Serialize};
use tokio::sync::Semaphore;

use crate::{
    Error, Lang, Load,
    command::{Command, Directory, Spec},
    config::{Config, Tree},
    game::{Choice, Game, Manifest, Options},
    i18n::Catalog,
    load::Space,
    store::Room,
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
type Build = fn(&Tree, &str, &Load, u32) -> Result<Box<dyn Rules>, Error>;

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
            build: |tree, path, load, version| {
                let game = G::new(tree.get_without(path, "enabled")?, load);
                Ok(Box::new(rules::Erased { game: game.map_err(|cause| tree.error(path, cause))?, version }))
            },
        }
    }
}

pub(crate) struct LoadedGame {
    pub manifest: Manifest,
    pub rules: Box<dyn Rules>,
    pub options: Vec<Choice>,
    /// Each call takes a thread. The count is by game, so that one that hangs holds up no other.
    pub calls: Semaphore,
    pub catalog: Arc<Catalog>,
}

impl LoadedGame {
    /// The values of its options in a chat. One that is no longer offered gives way to the default.
    pub fn options_in(&self, room: &Room) -> Options {
        let chosen = room.settings.options.get(self.manifest.id);
        let value = |choice: &Choice| choice.find(chosen.filter(|_| !choice.locked)?.get(choice.name)?);
        Options(
            self.options
                .iter()
                .map(|choice| (choice.name, value(choice).unwrap_or(choice.default)))
                .collect(),
        )
    }
}

/// All that is compiled in.
#[derive(Clone, Default)]
pub(crate) struct Parts {
    pub games: Vec<GameKind>,
    pub commands: Vec<Arc<dyn Command>>,
    pub builtins: Vec<Spec>,
}

pub(crate) struct Registry {
    pub config: Config,
    pub catalog: Arc<Catalog>,
    pub games: Vec<Arc<LoadedGame>>,
    pub entries: Vec<Arc<Entry>>,
    pub directory: Arc<Directory>,
}

impl Registry {
    /// Blocks on the files that games read. `spaces` holds what each game has stored, by its id.
    pub fn build(tree: &Tree, parts: &Parts, mut spaces: HashMap<&str, Space>) -> Result<Self, Error> {
        let config = Config::read(tree)?;
        let catalog = Arc::new(Catalog::framework()?);
        let mut games = Vec::new();
        for GameKind { manifest, build, .. } in &parts.games {
            let path = format!("games.{}", manifest.id);
            if tree.get::<Switch>(&path)?.enabled == Some(false) {
                continue;
            }
            let texts = Catalog::new(&manifest.texts, Some(catalog.clone()));
            let mut load = tree.load();
            load.space = spaces.remove(manifest.id).unwrap_or_default();
            let mut rules = build(tree, &path, &load, manifest.state_version)?;
            if let Manifest { seats: Some(seats), turn_time, private_views, state_version: version, .. } =
                manifest.clone()
            {
                if seats.is_empty() || manifest.per_player || manifest.daily {
                    let cause = "a game with seats needs some, and can be neither per player nor daily";
                    return Err(Error::new(format!("{}: {cause}", manifest.id)));
                }
                rules = Box::new(seated::Seated { game: rules, seats, turn_time, private_views, version });
            }
            games.push(Arc::new(LoadedGame {
                catalog: Arc::new(texts.map_err(|cause| Error::new(format!("{}: {cause}", manifest.id)))?),
                options: rules.options(),
                calls: Semaphore::new(crate::tasks::parallel_jobs()),
                rules,
                manifest: manifest.clone(),
            }));
        }
        let entries = entries::gather(&catalog, &games, parts)?;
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

    /// The language of what a whole chat sees, given that of the player who asked for it.
    pub fn chat_lang(&self, room: &Room, player: Option<Lang>) -> Lang {
        let locale = self.config.locale();
        room.settings
            .lang()
            .or(if room.private { player.or(locale) } else { locale.or(player) })
            .unwrap_or_default()
    }

    /// The entries that a name or alias means: one command, or one verb of several games.
    pub fn named(&self, word: &str) -> Vec<Arc<Entry>> {
        self.entries.iter().filter(|entry| entry.spec.words().any(|known| known == word)).cloned().collect()
    }
}
