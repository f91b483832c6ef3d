//! Declaring commands, and writing the ones that are not moves.

mod argument;
mod directory;
mod listing;
mod role;
mod spec;

use std::sync::Arc;

pub use argument::{Argument, ArgumentKind};
use async_trait::async_trait;
pub use listing::{Description, Listing, Parameter, Suggestion, Translated};
pub use role::Role;
pub use spec::{Call, Spec};

use crate::base::Catalog;
use crate::view::View;
use crate::{Error, Lang, Phrase, Refusal};

pub(crate) use directory::{Directory, GameInfo, OptionInfo};
pub(crate) use listing::squeeze;
pub(crate) use spec::Values;

/// A command that is not a move. It holds up no chat, so it may await whatever it likes, for up to ten minutes.
/// Each call runs at most once: it is not repeated after a crash.
#[async_trait]
pub trait Command: Send + Sync + 'static {
    /// Its declaration.
    fn spec(&self) -> Spec;

    /// Its translations, as Fluent source. The first language stands in for any that is missing.
    fn texts(&self) -> Vec<(Lang, &'static str)> {
        Vec::new()
    }

    /// Answers one call: privately where the platform allows, unless it is [public](Spec::public).
    async fn run(&self, cx: &Request) -> Result<View, CommandError>;
}

/// Why a [`Command`] or a [plug-in](crate::plugin) has no answer.
#[derive(Debug)]
#[non_exhaustive]
pub enum CommandError {
    /// The player's mistake, which they are told.
    Refused(Refusal),
    /// The operator's problem, which is logged.
    Failed(Error),
}

impl From<Refusal> for CommandError {
    fn from(refusal: Refusal) -> Self {
        Self::Refused(refusal)
    }
}

impl From<Error> for CommandError {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

/// One call of a [`Command`].
pub struct Request {
    pub(crate) call: Call,
    pub(crate) account: String,
    pub(crate) lang: Lang,
    pub(crate) is_bot_admin: bool,
    pub(crate) catalog: Arc<Catalog>,
    pub(crate) directory: Arc<Directory>,
    pub(crate) key_values: Arc<dyn KeyValueStore>,
}

/// A plug-in's key-value space; a trait, so that this layer need not import the store.
#[async_trait]
pub(crate) trait KeyValueStore: Send + Sync {
    async fn get(&self, key: &str) -> Result<Option<String>, Error>;
    async fn set(&self, key: String, value: Option<String>) -> Result<(), Error>;
}

impl Request {
    /// What was asked.
    pub fn call(&self) -> &Call {
        &self.call
    }

    /// Who asked, as `platform:id`.
    pub fn account(&self) -> &str {
        &self.account
    }

    /// A value in this command's stored space.
    ///
    /// # Errors
    /// If the store fails.
    pub async fn stored(&self, key: &str) -> Result<Option<String>, Error> {
        self.key_values.get(key).await
    }

    /// Sets a key of this command's stored space, or with `None` removes it.
    ///
    /// # Errors
    /// If the store fails, or the space would pass 10,000 entries of 4,096 bytes.
    pub async fn store(&self, key: impl Into<String>, value: Option<String>) -> Result<(), Error> {
        self.key_values.set(key.into(), value).await
    }

    /// The language to answer in.
    pub fn lang(&self) -> Lang {
        self.lang
    }

    /// A key or a [`Phrase`], in their language.
    pub fn say(&self, phrase: impl Into<Phrase>) -> String {
        self.catalog.say(self.lang, &phrase.into())
    }
}
