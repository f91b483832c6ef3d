//! What is stored of a game, and the moves that change it.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};
use teahouse::{Day, PlayerId, Refusal};

use crate::{endless::Run, options::Terms, round::Round};

/// One game, with the rules that it started under.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct State {
    pub(crate) terms: Terms,
    pub(crate) mode: Mode,
    pub(crate) round: Round,
    /// A participant who has asked to stop, and needs a second.
    pub(crate) stop_vote: Option<PlayerId>,
    pub(crate) timed_out: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Mode {
    Single,
    Endless(Box<Run>),
    /// With the player's streak up to the day before.
    Daily {
        day: Day,
        streak: u32,
    },
}

impl State {
    pub(crate) fn run(&self) -> Option<&Run> {
        if let Mode::Endless(run) = &self.mode { Some(run) } else { None }
    }

    /// The round of an endless run that was solved last.
    pub(crate) fn previous(&self) -> Option<&Round> {
        self.run()?.previous.as_ref()
    }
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
