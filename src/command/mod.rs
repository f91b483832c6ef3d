//! Declaring commands, and writing the ones that are not moves.

mod spec;

use std::sync::Arc;

use async_trait::async_trait;
pub use spec::{Call, Listing, Parameter, Role, Spec, Translated};

use crate::{Error, Lang, Phrase, Refusal, i18n::Catalog, view::View};

/// A command that is not a move. It runs detached, so it may await whatever it likes.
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

/// Why a [`Command`] has no answer.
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
    pub(crate) shelf: Arc<dyn Shelf>,
}

/// A plug-in's key-value space; a trait, so that this layer need not import the store.
#[async_trait]
pub(crate) trait Shelf: Send + Sync {
    async fn get(&self, key: &str) -> Result<Option<String>, Error>;
    async fn set(&self, key: String, value: Option<String>) -> Result<(), Error>;
}

/// All that the bot offers.
#[derive(Default)]
pub(crate) struct Directory {
    pub commands: Vec<Listing>,
    pub games: Vec<Guide>,
}

impl Directory {
    /// The game with this id, title, or word that starts it.
    pub fn game(&self, word: &str) -> Option<&Guide> {
        let word = word.trim_start_matches('/');
        self.games.iter().find(|game| {
            let titles = Lang::ALL.iter().map(|&lang| game.title.get(lang));
            titles
                .chain([game.id])
                .chain(game.starts.iter().copied())
                .any(|name| name.eq_ignore_ascii_case(word))
        })
    }
}

/// What the built-in commands say of a game.
pub(crate) struct Guide {
    pub id: &'static str,
    pub title: Translated,
    pub rules: Translated,
    pub tries: Translated,
    pub daily: bool,
    /// The names and aliases of the command that starts it; the declared name first.
    pub starts: Vec<&'static str>,
    /// The names of its start command, its verbs and its other commands.
    pub commands: Vec<&'static str>,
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
        self.shelf.get(key).await
    }

    /// Sets a key of this command's stored space, or with `None` removes it.
    ///
    /// # Errors
    /// If the store fails, or the space would pass 10,000 entries of 4,096 bytes.
    pub async fn store(&self, key: impl Into<String>, value: Option<String>) -> Result<(), Error> {
        self.shelf.set(key.into(), value).await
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
