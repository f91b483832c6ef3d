//! What is stored of a game, and the moves that change it.

use std::{fmt, str::FromStr, time::Duration};

use serde::{Deserialize, Serialize};
use teahouse::{PlayerId, Refusal};

use crate::round::Round;

/// One game, with the rules that it started under.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct State {
    pub(crate) strict: bool,
    pub(crate) timeout: Duration,
    pub(crate) round: Round,
    /// A participant who has asked to stop, and needs a second.
    pub(crate) stop_vote: Option<PlayerId>,
    pub(crate) timed_out: bool,
}

/// A guess, or a request for a hint.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Move(pub(crate) Action);

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Action {
    /// The player's text, not yet checked.
    Guess(String),
    Hint,
}

impl fmt::Display for Move {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match &self.0 {
            Action::Guess(text) => write!(out, "guess {text}"),
            Action::Hint => out.write_str("hint"),
        }
    }
}

impl FromStr for Move {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self, Refusal> {
        match text.strip_prefix("guess ") {
            Some(guess) => Ok(Self(Action::Guess(guess.into()))),
            None if text == "hint" => Ok(Self(Action::Hint)),
            None => Err(Refusal::new("bad-move")),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn moves_survive_as_text() {
        for action in [Action::Hint, Action::Guess("一心 一意".into()), Action::Guess("hint".into())] {
            assert_eq!(Move(action.clone()).to_string().parse(), Ok(Move(action)));
        }
        assert!("win".parse::<Move>().is_err());
    }
}
