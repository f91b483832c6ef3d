//! The games that are compiled in, and a game once it is loaded.

use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::base::{Catalog, Subject, Threads};

use crate::config::Tree;
use crate::engine::{Engine, Erased, Rules};
use crate::game::{Choice, Game, Manifest, Options};
use crate::store::ChatRow;
use crate::{Error, Load};

/// The longest that one call into a game may take, with the drawing of its picture.
const CALL_LIMIT: Duration = Duration::from_secs(10);

/// A game that is compiled in, and may be switched on.
#[derive(Clone)]
pub(crate) struct GameKind {
    pub manifest: Manifest,
    /// Its table of the config, with the defaults.
    pub shape: serde_json::Value,
    pub(super) build: Build,
    /// They outlast a reload, so that a game that hangs gets no new ones from it.
    pub(super) threads: Arc<Threads>,
}

/// Builds a game from the table at a path of the config, to store states of this version.
type Build = fn(&Tree, &str, &Load, u32) -> Result<Box<dyn Rules>, Error>;

#[derive(Serialize, Deserialize, Default)]
pub(super) struct Switch {
    pub enabled: Option<bool>,
}

/// The keys of a game's or a plug-in's table, with their defaults.
pub(super) fn switched_shape<S: Serialize + Default>() -> serde_json::Value {
    let defaults = serde_json::to_value(S::default()).ok();
    let mut shape = defaults.and_then(|shape| shape.as_object().cloned()).unwrap_or_default();
    shape.insert("enabled".into(), true.into());
    shape.into()
}

impl GameKind {
    pub fn of<G: Game>() -> Self {
        Self {
            manifest: G::manifest(),
            shape: switched_shape::<G::Settings>(),
            threads: Arc::new(Threads::new(CALL_LIMIT)),
            build: |tree, path, load, version| {
                let game = G::new(tree.get_without(path, "enabled")?, load);
                Ok(Box::new(Erased { game: game.map_err(|cause| tree.error(path, cause))?, version }))
            },
        }
    }
}

pub(crate) struct LoadedGame {
    pub manifest: Manifest,
    pub rules: Box<dyn Rules>,
    pub options: Vec<Choice>,
    pub(super) threads: Arc<Threads>,
    pub catalog: Arc<Catalog>,
}

impl LoadedGame {
    pub fn engine(&self) -> Engine<'_> {
        Engine { game: &*self.rules, manifest: &self.manifest }
    }

    /// Runs the game's code on one of its own threads, within the time limit.
    pub async fn call<T: Send + 'static>(
        self: &Arc<Self>,
        subject: Subject,
        work: impl FnOnce(&Self) -> Result<T, Error> + Send + 'static,
    ) -> Result<T, Error> {
        let (game, id) = (self.clone(), self.manifest.id);
        let result = self.threads.run(Some(subject), move || work(&game)).await;
        result.map_err(|cause| Error::new(format!("{id}: {cause}")))
    }

    pub fn options_in(&self, chat_row: &ChatRow) -> Options {
        chat_row.settings.options_of(self.manifest.id, &self.options)
    }
}
