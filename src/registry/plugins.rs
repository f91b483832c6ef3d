//! The plug-ins that are compiled in, and a plug-in once it is loaded.

use std::sync::{Arc, OnceLock};

use async_trait::async_trait;
use tokio::runtime::{Builder, Runtime};
use tokio::task::JoinSet;
use tokio::time::timeout;

use super::games::switched_shape;
use crate::base::{Catalog, fold};
use crate::config::Tree;
use crate::game::Choice;
use crate::plugin::{Arguments, CommandError, Context, Effects, Event, Manifest, Outcome, Plugin};
use crate::{Error, Load};

/// What a plug-in is called for.
#[derive(Clone)]
pub(crate) enum Occasion {
    Command(Arguments),
    Event(Event),
}

/// A plug-in without its type.
#[async_trait]
trait Erased: Send + Sync {
    async fn handle(&self, occasion: &Occasion, cx: &mut Context) -> Outcome;
    fn declared(&self) -> (Vec<Choice>, Vec<String>);
}

#[async_trait]
impl<P: Plugin> Erased for P {
    async fn handle(&self, occasion: &Occasion, cx: &mut Context) -> Outcome {
        match occasion {
            Occasion::Command(args) => self.command(args, cx).await,
            Occasion::Event(event) => self.event(event, cx).await,
        }
    }

    fn declared(&self) -> (Vec<Choice>, Vec<String>) {
        (self.options(), self.listens_for())
    }
}

/// A runtime for one plug-in's code, started by its first call. Code that blocks there delays nothing else.
#[derive(Default)]
struct OwnRuntime(OnceLock<Result<Runtime, Error>>);

impl Drop for OwnRuntime {
    fn drop(&mut self) {
        if let Some(Ok(runtime)) = self.0.take() {
            runtime.shutdown_background();
        }
    }
}

type Build = fn(&Tree, &str, &Load) -> Result<Arc<dyn Erased>, Error>;

/// A plug-in that is compiled in, and may be switched on.
#[derive(Clone)]
pub(crate) struct PluginKind {
    pub manifest: Manifest,
    /// Its table of the config, with the defaults.
    pub shape: serde_json::Value,
    build: Build,
    /// It outlasts a reload, so that a plug-in that hangs gets no new threads from one.
    runtime: Arc<OwnRuntime>,
}

impl PluginKind {
    pub fn of<P: Plugin>() -> Self {
        Self {
            manifest: P::manifest(),
            shape: switched_shape::<P::Settings>(),
            runtime: Arc::default(),
            build: |tree, path, load| {
                let plugin = P::new(tree.get_without(path, "enabled")?, load);
                Ok(Arc::new(plugin.map_err(|cause| tree.error(path, cause))?))
            },
        }
    }

    pub(super) fn load(
        &self,
        tree: &Tree,
        path: &str,
        load: &Load,
        framework: &Arc<Catalog>,
    ) -> Result<LoadedPlugin, Error> {
        let (code, manifest) = ((self.build)(tree, path, load)?, self.manifest.clone());
        let catalog = Catalog::new(&manifest.texts, Some(framework.clone()));
        let catalog = Arc::new(catalog.map_err(|cause| Error::new(format!("{}: {cause}", manifest.id)))?);
        let (options, wanted) = code.declared();
        let wanted = wanted.iter().map(|text| fold(text).to_lowercase()).collect();
        Ok(LoadedPlugin { manifest, catalog, options, wanted, code, runtime: self.runtime.clone() })
    }
}

pub(crate) struct LoadedPlugin {
    pub manifest: Manifest,
    pub catalog: Arc<Catalog>,
    pub options: Vec<Choice>,
    /// The texts that it listens for, in lower case.
    wanted: Vec<String>,
    code: Arc<dyn Erased>,
    runtime: Arc<OwnRuntime>,
}

impl LoadedPlugin {
    pub fn listens(&self) -> bool {
        !self.wanted.is_empty()
    }

    pub fn listens_for(&self, text: &str) -> bool {
        self.listens() && {
            let text = text.to_lowercase();
            self.wanted.iter().any(|wanted| text.contains(wanted))
        }
    }

    /// Whether a chat has anything to set for it. One that can speak unasked can be switched off there.
    pub fn has_settings(&self) -> bool {
        !self.options.is_empty() || self.listens() || self.manifest.hears_endings
    }

    /// Runs the plug-in's code on its own threads, within its time limit. A panic becomes an error.
    pub async fn call(&self, occasion: Occasion, mut cx: Context) -> Result<Effects, CommandError> {
        let start =
            || Builder::new_multi_thread().worker_threads(2).thread_name("plug-in").enable_all().build();
        let runtime =
            self.runtime.0.get_or_init(|| start().map_err(Error::new)).as_ref().map_err(Error::clone)?;
        // Dropping the set ends the call.
        let (mut call, code, limit) = (JoinSet::new(), self.code.clone(), self.manifest.time_limit);
        call.spawn_on(
            async move { code.handle(&occasion, &mut cx).await.map(|()| cx.effects) },
            runtime.handle(),
        );
        match timeout(limit, call.join_next()).await {
            Ok(Some(Ok(outcome))) => outcome,
            Ok(_) => Err(Error::new("it panicked").into()),
            Err(_) => Err(Error::new(format!("it did not return within {limit:?}")).into()),
        }
    }
}
