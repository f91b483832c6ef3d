//! The loaded config, games, plug-ins and commands. A reload builds a whole new one and swaps it in.

mod directory;
mod entries;
mod games;
mod parts;
mod plugins;

use std::collections::HashMap;
use std::sync::Arc;

use jiff::tz::TimeZone;

use crate::base::{Catalog, KeyValues};
use crate::command::Directory;
use crate::config::{Config, Tree};
use crate::store::ChatRow;
use crate::{Error, Lang};
use directory::build_directory;
use entries::{all_entries, is_plain_name};
use games::Switch;

pub(crate) use directory::option_info;
pub(crate) use entries::{Entry, Target};
pub(crate) use games::{GameKind, LoadedGame};
pub(crate) use parts::Parts;
pub(crate) use plugins::{LoadedPlugin, Occasion, PluginKind};

pub(crate) struct Registry {
    pub config: Config,
    pub catalog: Arc<Catalog>,
    pub games: Vec<Arc<LoadedGame>>,
    pub plugins: Vec<Arc<LoadedPlugin>>,
    pub entries: Vec<Arc<Entry>>,
    pub directory: Arc<Directory>,
    /// What the games and plug-ins [noted](crate::Load::note) while they were built.
    pub notes: Vec<String>,
}

impl Registry {
    /// Blocks on the files that games read. `spaces` holds what each game has stored, by its id.
    pub fn build(tree: &Tree, parts: &Parts, spaces: HashMap<&str, KeyValues>) -> Result<Self, Error> {
        let config = Config::read(tree)?;
        let catalog = Arc::new(Catalog::framework()?);
        let (mut games, mut notes) = (Vec::new(), Vec::new());
        for GameKind { manifest, build, threads, .. } in &parts.games {
            let path = format!("games.{}", manifest.id);
            if tree.get::<Switch>(&path)?.enabled == Some(false) {
                continue;
            }
            let texts = Catalog::new(&manifest.texts, Some(catalog.clone()));
            let mut load = tree.load();
            load.space = spaces.get(manifest.space).cloned().unwrap_or_default();
            let rules = build(tree, &path, &load, manifest.state_version)?;
            notes.extend(load.notes(&path));
            manifest.check(&rules.options())?;
            games.push(Arc::new(LoadedGame {
                catalog: Arc::new(texts.map_err(|cause| Error::new(format!("{}: {cause}", manifest.id)))?),
                options: rules.options(),
                threads: threads.clone(),
                rules,
                manifest: manifest.clone(),
            }));
        }
        let mut ids: Vec<_> = parts.games.iter().map(|game| game.manifest.id).collect();
        let mut plugins = Vec::new();
        for kind in &parts.plugins {
            let (id, path) = (kind.manifest.id, format!("plugins.{}", kind.manifest.id));
            if ids.contains(&id) || !is_plain_name(id) {
                let rule = "must be 1 to 32 of a-z, 0-9 and _, and no game or other plug-in may have it";
                return Err(Error::new(format!("the plug-in id {id:?} {rule}")));
            }
            ids.push(id);
            if tree.get::<Switch>(&path)?.enabled != Some(false) {
                let load = tree.load();
                plugins.push(Arc::new(kind.load(tree, &path, &load, &catalog)?));
                notes.extend(load.notes(&path));
            }
        }
        let entries = all_entries(&catalog, &games, &plugins, parts)?;
        let has_start = |game: &&Arc<LoadedGame>| {
            entries.iter().any(|entry| matches!(&entry.target, Target::Start(it) if Arc::ptr_eq(it, game)))
        };
        if let Some(game) = games.iter().find(|game| !has_start(game)) {
            return Err(Error::new(format!("{}: its start command cannot give way", game.manifest.id)));
        }
        let directory = Arc::new(build_directory(&catalog, &games, &plugins, &entries));
        let registry = Self { config, catalog, games, plugins, entries, directory, notes };
        if let Some(id) = registry.config.start.as_deref().filter(|id| registry.game(id).is_none()) {
            let ids: Vec<_> = registry.games.iter().map(|game| game.manifest.id).collect();
            return Err(
                tree.error("start", format!("{id:?} is not a game that is on; use {}", ids.join(" or ")))
            );
        }
        Ok(registry)
    }

    pub fn log_notes(&self) {
        self.notes.iter().for_each(|note| tracing::info!("{note}"));
    }

    pub fn game(&self, id: &str) -> Option<&Arc<LoadedGame>> {
        self.games.iter().find(|game| game.manifest.id == id)
    }

    pub fn plugin(&self, id: &str) -> Option<&Arc<LoadedPlugin>> {
        self.plugins.iter().find(|plugin| plugin.manifest.id == id)
    }

    /// The ids of the plug-ins that pass a test.
    pub fn plugins_that(&self, test: impl Fn(&LoadedPlugin) -> bool) -> Vec<&'static str> {
        self.plugins.iter().filter(|plugin| test(plugin)).map(|plugin| plugin.manifest.id).collect()
    }

    /// A chat's time zone, which is the bot's unless it has set one.
    pub fn chat_zone(&self, chat_row: &ChatRow) -> TimeZone {
        let own = chat_row.settings.timezone.as_deref().and_then(|name| TimeZone::get(name).ok());
        own.unwrap_or_else(|| self.config.zone().clone())
    }

    /// The game that a bare `/start` begins: the configured one, else the first.
    pub fn first_game(&self) -> Option<&Arc<LoadedGame>> {
        self.config.start.as_deref().and_then(|id| self.game(id)).or(self.games.first())
    }

    /// The language of what a whole chat sees, given that of the player who asked for it.
    pub fn chat_lang(&self, chat_row: &ChatRow, player: Option<Lang>) -> Lang {
        let locale = self.config.locale();
        let fallback = if chat_row.private { player.or(locale) } else { locale.or(player) };
        chat_row.settings.lang().or(fallback).unwrap_or_default()
    }

    /// The entries that a name or alias means: one command, or one verb of several games.
    pub fn named(&self, word: &str) -> Vec<Arc<Entry>> {
        self.entries.iter().filter(|entry| entry.spec.words().any(|known| known == word)).cloned().collect()
    }
}
