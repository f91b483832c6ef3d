//! Assembling a bot from games, commands and adapters.

mod connect;
mod rebuild;
mod running;

use std::{path::PathBuf, sync::Arc};

pub(crate) use running::Running;

use crate::{
    Error,
    adapter::{Adapter, Configured},
    builtins,
    command::Command,
    config::{Config, Source, Tree},
    game::Game,
    registry::{GameKind, Parts, Registry},
    store::Store,
    tasks::blocking,
};

/// A bot: its games, commands and platforms, and where its config is.
///
/// Settings come from the config file, overridden by `TEAHOUSE_SECTION__KEY` variables.
#[derive(Clone)]
#[must_use]
pub struct App {
    pub(crate) source: Source,
    parts: Parts,
    adapters: Vec<AdapterKind>,
}

type Built = Result<Option<Box<dyn Adapter>>, Error>;

#[derive(Clone)]
struct AdapterKind {
    section: &'static str,
    shape: serde_json::Value,
    build: fn(&Tree) -> Built,
}

impl Default for App {
    fn default() -> Self {
        Self::new()
    }
}

impl App {
    /// A bot with no games and no platforms, which reads `config/teahouse.toml` if that exists.
    pub fn new() -> Self {
        let source = Source { file: None, env: Source::process_env() };
        let builtins = builtins::all().iter().map(|builtin| builtin.spec()).collect();
        Self { source, parts: Parts { builtins, ..Parts::default() }, adapters: Vec::new() }
    }

    /// Reads this config file, which must exist.
    pub fn config(mut self, file: impl Into<PathBuf>) -> Self {
        self.source.file = Some(file.into());
        self
    }

    /// Adds a game. A bare `/start` begins the first, unless the config's `start` names another.
    pub fn game<G: Game>(mut self) -> Self {
        self.parts.games.push(GameKind::of::<G>());
        self
    }

    /// Adds a command that is not a move.
    pub fn command(mut self, command: impl Command) -> Self {
        self.parts.commands.push(Arc::new(command));
        self
    }

    /// Adds a platform, which runs if its table of the config switches it on.
    pub fn adapter<A: Configured>(mut self) -> Self {
        self.adapters.push(AdapterKind {
            section: A::SECTION,
            shape: serde_json::to_value(A::Settings::default()).unwrap_or_default(),
            build: |tree| {
                let adapter = A::new(tree.get(A::SECTION)?, &tree.load());
                Ok(adapter.map_err(|cause| tree.error(A::SECTION, cause))?.map(|it| Box::new(it) as _))
            },
        });
        self
    }

    /// Serves every platform that is switched on, until SIGINT or SIGTERM. SIGHUP reloads the config.
    ///
    /// # Errors
    /// If the config, a token or the database is bad, no platform is on, or all have failed for good.
    pub async fn run(self) -> Result<(), Error> {
        Running::start(self, None, Arc::default()).await?.serve().await
    }

    /// As [`run`](Self::run), but serves this adapter alone, until its input ends.
    ///
    /// # Errors
    /// If the config or the database is bad, or the adapter fails for good.
    pub async fn run_on(self, adapter: impl Adapter) -> Result<(), Error> {
        Running::start(self, Some(Box::new(adapter)), Arc::default()).await?.serve().await
    }

    /// Reads the config and every file that it names, without connecting to anything or opening the
    /// store. Returns the platforms that are switched on.
    ///
    /// # Errors
    /// With the first fault found.
    pub async fn check(self) -> Result<Vec<&'static str>, Error> {
        blocking(move || {
            let tree = self.read()?;
            Registry::build(&tree, &self.parts, Default::default())?;
            Ok(self.adapters(&tree)?.iter().map(|adapter| adapter.platform()).collect())
        })
        .await
    }

    /// Reads the config, and checks the framework's own keys. Blocks on the file.
    fn read(&self) -> Result<Tree, Error> {
        let mut shape = serde_json::to_value(Config::default()).map_err(Error::new)?;
        shape["games"] = self.parts.games.iter().map(|game| (game.manifest.id, game.shape.clone())).collect();
        for adapter in &self.adapters {
            shape[adapter.section] = adapter.shape.clone();
        }
        let tree = Tree::read(&self.source, &shape)?;
        Store::locate(&Config::read(&tree)?.storage.url).map_err(|cause| tree.error("storage.url", cause))?;
        Ok(tree)
    }

    /// Builds the adapters that are switched on, without connecting them. Blocks on token files.
    fn adapters(&self, tree: &Tree) -> Result<Vec<Box<dyn Adapter>>, Error> {
        self.adapters.iter().filter_map(|kind| (kind.build)(tree).transpose()).collect()
    }
}
