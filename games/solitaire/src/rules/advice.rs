//! What the solver has to tell the player.

use serde::{Deserialize, Serialize};

use crate::{
    rules::{step::Step, table::Table},
    solver::{self, Verdict},
};

/// What the board tells the player about winning from here.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Advice {
    #[default]
    Silent,
    /// The presses that win. They are stored, because a new search after each step could repeat positions.
    Line(Vec<Step>),
    /// The game cannot be won. If the player `asked` for a hint, Undo is marked, and a new hint follows it.
    Lost { asked: bool },
    /// The search for a hint reached its limit without an answer.
    Unknown,
}

impl Advice {
    /// The answer to Hint.
    pub fn hint(table: &Table) -> Self {
        match solver::solve(table) {
            Verdict::Win(line) => Self::Line(line),
            Verdict::Lost => Self::Lost { asked: true },
            Verdict::Unknown => Self::Unknown,
        }
    }

    /// The advice after a move, when no hint was asked for. It only warns of a lost game.
    pub fn quick_check(table: &Table) -> Self {
        if solver::is_lost(table) { Self::Lost { asked: false } } else { Self::Silent }
    }

    /// The next step of a hint, whose button is marked.
    pub fn marked(&self) -> Option<Step> {
        if let Self::Line(line) = self { line.first().copied() } else { None }
    }

    /// Updates the advice after a step that has led to `table`. `None` means an undo.
    pub fn follow(&mut self, step: Option<Step>, table: &Table) {
        match (&mut *self, step) {
            (Self::Line(line), Some(step)) if line.first() == Some(&step) => drop(line.remove(0)),
            (Self::Lost { asked: true }, None) => *self = Self::hint(table),
            (Self::Lost { asked }, Some(_)) => *asked = false,
            _ => *self = Self::quick_check(table),
        }
    }
}
