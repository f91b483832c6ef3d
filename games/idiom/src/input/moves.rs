//! The moves, and their text form in buttons.

use std::{fmt, str::FromStr};

use teahouse::Refusal;

/// A guess, or a request for a hint.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Move(pub(crate) Action);

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Action {
    /// The player's text, not yet checked.
    Guess(String),
    /// The Hint button, which a finger can hit twice.
    HintButton,
    /// The command or its bare word.
    TypedHint,
}

impl fmt::Display for Move {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match &self.0 {
            Action::Guess(text) => write!(out, "guess {text}"),
            Action::HintButton => out.write_str("hint"),
            Action::TypedHint => out.write_str("typed hint"),
        }
    }
}

impl FromStr for Move {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self, Refusal> {
        match text.strip_prefix("guess ") {
            Some(guess) => Ok(Self(Action::Guess(guess.into()))),
            None if text == "hint" => Ok(Self(Action::HintButton)),
            None if text == "typed hint" => Ok(Self(Action::TypedHint)),
            None => Err(Refusal::new("bad-move")),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn moves_survive_as_text() {
        let guesses = ["一心 一意", "hint"].map(|text| Action::Guess(text.into()));
        for action in guesses.into_iter().chain([Action::HintButton, Action::TypedHint]) {
            assert_eq!(Move(action.clone()).to_string().parse(), Ok(Move(action)));
        }
        assert!("win".parse::<Move>().is_err());
    }
}
