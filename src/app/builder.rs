//! Assembling a bot from games, commands and adapters, and reading its config.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::Arc;

use crate::adapter::{Adapter, Configured};
use crate::base::MAX_CREDENTIAL_BYTES;
use crate::builtins::BUILTINS;
use crate::command::Command;
use crate::config::{Config, Platform, Source, Tree};
use crate::game::Game;
use crate::plugin::Plugin;
use crate::registry::{GameKind, Parts, PluginKind};
use crate::store::Location;
use crate::{Error, Load};

/// The platform of a chat in the terminal, which shares the config but has no table in it.
const TERMINAL: &str = "terminal";

/// A bot: its games, commands and platforms, and where its config is.
///
/// Settings come from the config file, overridden by `TEAHOUSE_SECTION__KEY` variables.
#[derive(Clone)]
#[must_use]
pub struct App {
    pub(crate) source: Source,
    pub(super) parts: Parts,
    pub(super) adapters: Vec<AdapterKind>,
}

pub(super) type Adapters = Vec<Box<dyn Adapter>>;
type Built = Result<Option<Box<dyn Adapter>>, Error>;

#[derive(Clone)]
pub(super) struct AdapterKind {
    pub section: &'static str,
    pub shape: serde_json::Value,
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
        let source = Source { env: Source::process_env(), ..Source::default() };
        let builtins = BUILTINS.iter().map(|builtin| builtin.spec()).collect();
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

    /// Adds a plug-in, which runs unless its table of the config switches it off.
    pub fn plugin<P: Plugin>(mut self) -> Self {
        self.parts.plugins.push(PluginKind::of::<P>());
        self
    }

    /// Adds a command that is not a move.
    pub fn command(mut self, command: impl Command) -> Self {
        self.parts.commands.push((std::any::type_name_of_val(&command), Arc::new(command)));
        self
    }

    /// Adds a platform, which runs if its table of the config switches it on.
    pub fn adapter<A: Configured>(mut self) -> Self {
        self.source.platforms.push(Platform {
            name: A::PLATFORM,
            table: A::SECTION,
            has_numeric_ids: A::HAS_NUMERIC_IDS,
        });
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

    /// Reads the config, and checks the framework's own keys. Blocks on the file.
    pub(super) fn read(&self) -> Result<Tree, Error> {
        let mut shape = serde_json::to_value(Config::default()).map_err(Error::new)?;
        shape["games"] = self.parts.games.iter().map(|game| (game.manifest.id, game.shape.clone())).collect();
        if !self.parts.plugins.is_empty() {
            shape["plugins"] =
                self.parts.plugins.iter().map(|it| (it.manifest.id, it.shape.clone())).collect();
        }
        for adapter in &self.adapters {
            shape[adapter.section] = adapter.shape.clone();
        }
        let tree = Tree::read(&self.source, &shape)?;
        Location::parse(&Config::read(&tree)?.storage.url)
            .map_err(|cause| tree.error("storage.url", cause))?;
        Ok(tree)
    }

    /// The mistakes in the config that fail a check, but do not stop the bot. `on` has the platforms that are switched on.
    pub(super) fn warnings(
        &self,
        tree: &Tree,
        on: impl Iterator<Item = &'static str>,
    ) -> Result<Vec<String>, Error> {
        let added = self.source.platforms.iter().map(|platform| platform.name);
        let platforms: BTreeSet<_> = added.chain(on).chain([TERMINAL]).collect();
        Ok(Config::read(tree)?.warnings(tree, &Vec::from_iter(platforms)))
    }

    /// Builds the adapters that are switched on, without connecting them. Blocks on token files.
    pub(super) fn adapters(&self, tree: &Tree) -> Result<Adapters, Error> {
        let (mut adapters, mut load) = (Vec::new(), tree.load());
        let config = Config::read(tree)?;
        load.has_http_port = cfg!(feature = "http") && config.listen().is_some();
        load.proxy = config.proxy;
        if let Some(file) = config.ca_file {
            let pem = load
                .read_at_most(&file, MAX_CREDENTIAL_BYTES)
                .map_err(|cause| tree.error("ca_file", cause))?;
            let text = encoding_rs::UTF_8.decode(&pem).0;
            if !text.contains("-----BEGIN CERTIFICATE-----") {
                let cause = format!("{} holds no certificate; save it in PEM form", file.display());
                return Err(tree.error("ca_file", cause));
            }
            load.certificates = Some(text.as_bytes().to_vec());
        }
        for kind in &self.adapters {
            load.has_platform = !adapters.is_empty();
            adapters.extend((kind.build)(tree, &load)?);
        }
        Ok(adapters)
    }
}
