//! What the solver has to tell the player.

use serde::{Deserialize, Serialize};

use crate::{
    solver::{self, Verdict},
    step::Step,
    table::Table,
};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Guide {
    #[default]
    Silent,
    /// The presses that win. They are stored, since a new search at each step could go in circles.
    Line(Vec<Step>),
    /// No win is left. If a hint `asked`, Undo is the marked button, and hints go on after it.
    Lost { asked: bool },
    /// A hint's search ran out.
    Unknown,
}

impl Guide {
    /// The answer to Hint.
    pub fn hint(table: &Table) -> Self {
        match solver::solve(table) {
            Verdict::Win(line) => Self::Line(line),
            Verdict::Lost => Self::Lost { asked: true },
            Verdict::Unknown => Self::Unknown,
        }
    }

    /// What is said unasked.
    pub fn glance(table: &Table) -> Self {
        if solver::is_lost(table) { Self::Lost { asked: false } } else { Self::Silent }
    }

    pub fn marked(&self) -> Option<Step> {
        if let Self::Line(line) = self { line.first().copied() } else { None }
    }

    /// Keeps up with a step that has led to `table`, or with `None` an undo.
    pub fn follow(&mut self, step: Option<Step>, table: &Table) {
        match (&mut *self, step) {
            (Self::Line(line), Some(step)) if line.first() == Some(&step) => drop(line.remove(0)),
            (Self::Lost { asked: true }, None) => *self = Self::hint(table),
            (Self::Lost { asked }, Some(_)) => *asked = false,
            _ => *self = Self::glance(table),
        }
    }
}
