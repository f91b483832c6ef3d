//! The moves, and how they travel in buttons.

use std::{fmt, str::FromStr};

/// The command that gives a clue.
pub const CLUE: &str = "clue";

/// What a player can do.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Move {
    /// Describes their word.
    Clue(String),
    /// Votes to put this seat out.
    Vote(usize),
}

impl fmt::Display for Move {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Clue(text) => write!(out, "clue {text}"),
            Self::Vote(seat) => write!(out, "vote {seat}"),
        }
    }
}

impl FromStr for Move {
    type Err = ();

    fn from_str(text: &str) -> Result<Self, ()> {
        match text.split_once(' ') {
            Some(("clue", text)) => Ok(Self::Clue(text.into())),
            Some(("vote", seat)) => seat.parse().map(Self::Vote).map_err(drop),
            _ => Err(()),
        }
    }
}
