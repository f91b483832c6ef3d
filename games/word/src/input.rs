//! Reads guesses, and decides which messages are guesses.

use std::{fmt, str::FromStr};

use teahouse::{
    Refusal,
    game::{Heard, Manner},
};

use crate::rules::{state::State, word::Word};

/// A guess of five letters, which may not be a word.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move(pub(crate) Word);

impl fmt::Display for Move {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(out)
    }
}

impl FromStr for Move {
    type Err = Refusal;

    /// Ignores the punctuation and emoji around the word. `@name`, `#tag`, `/verb` and `:emoji:` are not words.
    fn from_str(text: &str) -> Result<Self, Refusal> {
        let word = text.trim_matches(|it: char| !it.is_alphanumeric() && !"@#/:".contains(it));
        word.parse().map(Self)
    }
}

/// Whether five letters that were sent without a command are meant for this game. Anything else passes, so that
/// other games in the chat can read it.
pub fn is_guess(state: &State, heard: &Heard, is_known: bool) -> bool {
    heard.manner() != Manner::Aside || (state.rules.overhear && is_known)
}
