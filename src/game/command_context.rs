//! The context of a game's commands that are not moves.

use std::sync::Arc;

use super::options::Options;
use crate::base::Catalog;
use crate::command::Call;
use crate::{Lang, Phrase};

/// The context of [`Game::answer`](super::Game::answer). `Inquiry` is another name for it.
pub struct CommandContext {
    pub(crate) call: Call,
    pub(crate) lang: Lang,
    pub(crate) options: Options,
    pub(crate) catalog: Arc<Catalog>,
    pub(crate) edits: Vec<(String, Option<String>)>,
}

impl CommandContext {
    /// What was asked.
    pub fn call(&self) -> &Call {
        &self.call
    }

    /// The language to answer in.
    pub fn lang(&self) -> Lang {
        self.lang
    }

    /// A key or a [`Phrase`], in that language.
    pub fn say(&self, phrase: impl Into<Phrase>) -> String {
        self.catalog.say(self.lang, &phrase.into())
    }

    /// This chat's value of one of the game's [options](super::Game::options).
    pub fn option(&self, name: &str) -> &str {
        self.options.get(name)
    }

    /// Sets a key of the game's stored space, or with `None` removes it. Before the answer is shown,
    /// the game is built again from [the space](crate::Load::stored); if that fails, nothing is stored.
    /// A space holds 10,000 entries of up to 4,096 bytes.
    pub fn store(&mut self, key: impl Into<String>, value: Option<String>) {
        self.edits.push((key.into(), value));
    }
}
