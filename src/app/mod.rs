//! Assembling a bot from games, commands and adapters.

mod connect;
mod http;
mod log;
mod rebuild;
mod running;

use std::{path::PathBuf, sync::Arc};

pub(crate) use running::Running;

use crate::{
    Error, Load,
    adapter::{Adapter, Configured},
    builtins,
    command::Command,
    config::{Config, Source, Tree},
    game::Game,
    house::request,
    registry::{GameKind, Parts, Registry},
    store::Location,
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
    build: fn(&Tree, &Load) -> Built,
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
            build: |tree, load| {
                let adapter = A::new(tree.get(A::SECTION)?, load);
                Ok(adapter.map_err(|cause| tree.error(A::SECTION, cause))?.map(|it| Box::new(it) as _))
            },
        });
        self
    }

    /// Serves every platform that is switched on, until SIGINT or SIGTERM. SIGHUP reloads the config.
    /// It logs to standard error, unless the program has set a `tracing` subscriber of its own.
    ///
    /// # Errors
    /// If the config, a token or the database is bad, no platform is on, or all have failed for good.
    pub async fn run(self) -> Result<(), Error> {
        Running::start(self, None, Arc::default()).await?.serve().await
    }

    /// As [`run`](Self::run), but serves this adapter alone, with no HTTP port, until its input ends.
    ///
    /// # Errors
    /// If the config or the database is bad, or the adapter fails for good.
    pub async fn run_on(self, adapter: impl Adapter) -> Result<(), Error> {
        Running::start(self, Some(Box::new(adapter)), Arc::default()).await?.serve().await
    }

    /// Reads the config, every file that it names and an SQLite store, and changes nothing. Returns a
    /// report for the operator.
    ///
    /// # Errors
    /// With the first fault found.
    pub async fn check(self) -> Result<String, Error> {
        self.examine(false).await
    }

    /// As [`check`](Self::check), and also tries a database server and each platform's credentials.
    ///
    /// # Errors
    /// With the first fault found.
    pub async fn check_online(self) -> Result<String, Error> {
        self.examine(true).await
    }

    async fn examine(self, online: bool) -> Result<String, Error> {
        let (store, adapters) = blocking(move || {
            let tree = self.read()?;
            let (registry, adapters) =
                (Registry::build(&tree, &self.parts, Default::default())?, self.adapters(&tree)?);
            Ok((Location::parse(&registry.config.storage.url)?.inspect(online)?, adapters))
        })
        .await?;
        let platforms: Vec<_> = adapters.iter().map(|adapter| adapter.platform()).collect();
        let platforms = if platforms.is_empty() { "none".into() } else { platforms.join(", ") };

        let mut report = format!("The config is good. Platforms: {platforms}.\nThe database {store}\n");
        for adapter in adapters.iter().filter(|_| online) {
            let platform = adapter.platform();
            let lines = request(adapter.diagnose())
                .await
                .map_err(|cause| Error::new(format!("{platform}: {cause}")))?;
            report.extend(lines.iter().map(|line| format!("{platform}: {line}\n")));
        }
        Ok(report)
    }

    /// Copies the SQLite store to a new file, as it stands at one moment. The bot may be running.
    ///
    /// # Errors
    /// If the config or the database is bad, or the file exists or cannot be written.
    pub async fn back_up(self, file: impl Into<PathBuf>) -> Result<(), Error> {
        let file = file.into();
        blocking(move || self.store()?.back_up(&file)).await
    }

    /// Copies the whole SQLite store into the empty PostgreSQL database at `url`, and gives `progress` a line
    /// for each batch of rows. The SQLite file keeps its data.
    ///
    /// # Errors
    /// If either database is bad, a bot is using the first, or the second is not empty. Nothing is then copied.
    pub async fn copy_store_to(
        self,
        url: &str,
        progress: impl FnMut(&str) + Send + 'static,
    ) -> Result<(), Error> {
        let to =
            Location::parse(url).map_err(|cause| Error::new(format!("the new database's URL {cause}")))?;
        blocking(move || self.store()?.transfer(&to, progress)).await
    }

    /// Blocks on the config file.
    fn store(&self) -> Result<Location, Error> {
        Location::parse(&Config::read(&self.read()?)?.storage.url)
    }

    /// Reads the config, and checks the framework's own keys. Blocks on the file.
    fn read(&self) -> Result<Tree, Error> {
        let mut shape = serde_json::to_value(Config::default()).map_err(Error::new)?;
        shape["games"] = self.parts.games.iter().map(|game| (game.manifest.id, game.shape.clone())).collect();
        for adapter in &self.adapters {
            shape[adapter.section] = adapter.shape.clone();
        }
        let tree = Tree::read(&self.source, &shape)?;
        Location::parse(&Config::read(&tree)?.storage.url)
            .map_err(|cause| tree.error("storage.url", cause))?;
        Ok(tree)
    }

    /// Builds the adapters that are switched on, without connecting them. Blocks on token files.
    fn adapters(&self, tree: &Tree) -> Result<Vec<Box<dyn Adapter>>, Error> {
        let (mut adapters, mut load) = (Vec::new(), tree.load());
        load.proxy = Config::read(tree)?.proxy;
        for kind in &self.adapters {
            load.has_platform = !adapters.is_empty();
            adapters.extend((kind.build)(tree, &load)?);
        }
        Ok(adapters)
    }
}
