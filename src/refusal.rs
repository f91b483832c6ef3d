//! The player's mistake.

use crate::Phrase;

/// The player's mistake. It changes nothing, and is shown in their language, as privately as the
/// platform allows. Keep it under 200 characters, the size of a toast.
#[derive(Clone, Debug, PartialEq)]
pub struct Refusal(pub(crate) Phrase);

impl Refusal {
    /// A refusal that reads as the translation of `key`.
    pub fn new(key: &'static str) -> Self {
        Self(Phrase::new(key))
    }

    /// Fills the variable `$name` of the translation.
    #[must_use]
    pub fn with(self, name: &'static str, value: impl Into<crate::Arg>) -> Self {
        Self(self.0.with(name, value))
    }

    /// The translation key, which tells refusals apart in tests.
    pub fn key(&self) -> &str {
        &self.0.key
    }
}

impl From<Phrase> for Refusal {
    fn from(phrase: Phrase) -> Self {
        Self(phrase)
    }
}
