//! The moves, and their text form in buttons.

use std::{fmt, str::FromStr};

use teahouse::Refusal;

/// An answer, or a request for a hint.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Move(pub(crate) Action);

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Action {
    /// The player's text, not yet checked.
    Answer(String),
    Hint,
}

impl fmt::Display for Move {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match &self.0 {
            Action::Answer(text) => write!(out, "guess {text}"),
            Action::Hint => out.write_str("hint"),
        }
    }
}

impl FromStr for Move {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self, Refusal> {
        match text.strip_prefix("guess ") {
            Some(answer) => Ok(Self(Action::Answer(answer.into()))),
            None if text == "hint" => Ok(Self(Action::Hint)),
            None => Err(Refusal::new("bad-move")),
        }
    }
}
