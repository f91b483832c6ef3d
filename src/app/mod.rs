//! Assembling a bot from games, commands and adapters.

mod connect;
mod running;

use std::{path::PathBuf, sync::Arc};

pub(crate) use running::Running;

use crate::{
    Error,
    adapter::{Adapter, Configured},
    command::Command,
    config::{Config, Source, Tree},
    game::Game,
    registry::{GameKind, Registry},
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
    games: Vec<GameKind>,
    commands: Vec<Arc<dyn Command>>,
    adapters: Vec<AdapterKind>,
}

type Built = Result<Option<Box<dyn Adapter>>, Error>;

#[derive(Clone)]
struct AdapterKind {
    section: &'static str,
    shape: serde_json::Value,
    build: fn(&Tree) -> Built,
}

/// One reading of the config, and what was built from it.
struct Loaded {
    tree: Tree,
    registry: Registry,
    adapters: Vec<Box<dyn Adapter>>,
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
        Self { source, games: Vec::new(), commands: Vec::new(), adapters: Vec::new() }
    }

    /// Reads this config file, which must exist.
    pub fn config(mut self, file: impl Into<PathBuf>) -> Self {
        self.source.file = Some(file.into());
        self
    }

    /// Adds a game. A bare `/start` begins the first, unless the config's `start` names another.
    pub fn game<G: Game>(mut self) -> Self {
        self.games.push(GameKind::of::<G>());
        self
    }

    /// Adds a command that is not a move.
    pub fn command(mut self, command: impl Command) -> Self {
        self.commands.push(Arc::new(command));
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
        blocking(move || Ok(self.load(true)?.adapters.iter().map(|adapter| adapter.platform()).collect()))
            .await
    }

    /// Blocks on files. Adapters are built, but never connected, and only if `with_adapters`.
    fn load(&self, with_adapters: bool) -> Result<Loaded, Error> {
        let mut shape = serde_json::to_value(Config::default()).map_err(Error::new)?;
        shape["games"] = self.games.iter().map(|game| (game.manifest.id, game.shape.clone())).collect();
        for adapter in &self.adapters {
            shape[adapter.section] = adapter.shape.clone();
        }
        let tree = Tree::read(&self.source, &shape)?;
        let config = Config::read(&tree)?;
        Store::locate(&config.storage.url).map_err(|cause| tree.error("storage.url", cause))?;
        let registry = Registry::build(&tree, config, &self.games, &self.commands)?;
        let kinds = self.adapters.iter().filter(|_| with_adapters);
        let adapters = kinds.filter_map(|kind| (kind.build)(&tree).transpose()).collect::<Result<_, _>>()?;
        Ok(Loaded { tree, registry, adapters })
    }
}
