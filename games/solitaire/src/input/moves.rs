//! The moves, and their text form in buttons.

use std::{fmt, str::FromStr};

use teahouse::Refusal;

use crate::{input::move_request::MoveRequest, rules::card::Notation};

/// Something that a player does in a game of solitaire.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    pub(crate) action: Action,
    /// For a button above the controls, its row. The lowest such row is 0.
    pub(crate) row: Option<u8>,
}

/// The kinds of [`Move`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Flip,
    Next,
    Undo,
    Hint,
    Finish,
    Cards(MoveRequest),
    /// Gives up at once.
    GiveUp(GiveUp),
    /// Gives up only if there is nothing to lose, and otherwise asks.
    AskTo(GiveUp),
}

/// The ways to give up the game so far.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GiveUp {
    /// Deals a new game.
    Restart,
    /// Goes back to the start of the same deal.
    Replay,
    /// Ends the game.
    Stop,
}

const WORDS: [(&str, Action); 11] = [
    ("flip", Action::Flip),
    ("next", Action::Next),
    ("undo", Action::Undo),
    ("hint", Action::Hint),
    ("finish", Action::Finish),
    ("restart", Action::GiveUp(GiveUp::Restart)),
    ("replay", Action::GiveUp(GiveUp::Replay)),
    ("stop", Action::GiveUp(GiveUp::Stop)),
    ("restart?", Action::AskTo(GiveUp::Restart)),
    ("replay?", Action::AskTo(GiveUp::Replay)),
    ("stop?", Action::AskTo(GiveUp::Stop)),
];

impl From<Action> for Move {
    fn from(action: Action) -> Self {
        Self { action, row: None }
    }
}

impl fmt::Display for Action {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Cards(request) => request.fmt(out),
            action => out.write_str(WORDS.iter().find(|it| it.1 == *action).map_or("", |it| it.0)),
        }
    }
}

impl FromStr for Action {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self, Refusal> {
        match WORDS.iter().find(|it| it.0 == text) {
            Some(&(_, action)) => Ok(action),
            None => text.parse::<MoveRequest>().map(Self::Cards).map_err(|it| it.refusal(Notation::Text)),
        }
    }
}

impl fmt::Display for Move {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self.row {
            Some(row) => write!(out, "{row}/{}", self.action),
            None => self.action.fmt(out),
        }
    }
}

impl FromStr for Move {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self, Refusal> {
        let (row, action) = split_row(text);
        Ok(Self { action: action.parse()?, row })
    }
}

/// The row that `text` starts with, as in `1/flip`, and the rest.
pub fn split_row(text: &str) -> (Option<u8>, &str) {
    let split = text.split_once('/').and_then(|(row, rest)| Some((Some(row.parse().ok()?), rest)));
    split.unwrap_or((None, text))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::{card::Card, pile::Pile};

    #[test]
    fn every_move_is_read_back_from_its_text() {
        let requests =
            Card::deck().flat_map(|card| Pile::all().map(move |to| MoveRequest::CardTo { card, to }));
        for action in requests.map(Action::Cards).chain(WORDS.map(|it| it.1)) {
            for mv in [None, Some(0), Some(2)].map(|row| Move { action, row }) {
                assert_eq!(mv.to_string().parse(), Ok(mv));
            }
        }
    }
}
