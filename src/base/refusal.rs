//! The player's mistake.

use super::i18n::Phrase;

/// The player's mistake. It changes nothing, and is shown in their language, as privately as the
/// platform allows. Keep it under 200 characters, the size of a toast.
#[derive(Clone, Debug, PartialEq)]
pub struct Refusal(pub(crate) Phrase, pub(crate) Vec<Suggestion>);

/// A command that the player may have meant.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Suggestion {
    pub label: Phrase,
    pub line: String,
}

impl Refusal {
    /// A refusal that reads as the translation of `key`.
    pub fn new(key: &'static str) -> Self {
        Phrase::new(key).into()
    }

    /// Fills the variable `$name` of the translation.
    #[must_use]
    pub fn with(self, name: &'static str, value: impl Into<crate::Arg>) -> Self {
        Self(self.0.with(name, value), self.1)
    }

    /// Adds a button that runs a [command](crate::view::Button::command) which the player may have meant. The refusal
    /// is then a message, which a group sees for a minute where it cannot be private. An answer to a secret move, or
    /// one that must fit in a toast, has no buttons.
    #[must_use]
    pub fn suggest(mut self, label: impl Into<Phrase>, line: impl Into<String>) -> Self {
        self.1.push(Suggestion { label: label.into(), line: line.into() });
        self
    }

    /// The translation key, which tells refusals apart in tests.
    pub fn key(&self) -> &str {
        &self.0.key
    }
}

impl From<Phrase> for Refusal {
    fn from(phrase: Phrase) -> Self {
        Self(phrase, Vec::new())
    }
}
