//! One player's game, as it is stored.

use std::time::SystemTime;

use serde::{Deserialize, Serialize};
use teahouse::{PlayerId, game::Rng};

use crate::table::{Rules, Shift, Table};

/// Deal numbers have at most nine digits.
const DEALS: usize = 1_000_000_000;

/// A game of solitaire.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct State {
    pub(crate) owner: PlayerId,
    /// The number that [`Table::deal`] was given.
    deal: u32,
    pub(crate) table: Table,
    pub(crate) last: Option<Step>,
    /// Moves of cards; flips do not count.
    pub(crate) moves: u32,
    /// The time of the deal, in Unix seconds.
    dealt_at: u64,
    /// Seconds from the deal to the last step.
    pub(crate) seconds: u64,
}

/// A change that was made to the table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Step {
    Flip,
    Shift(Shift),
}

impl State {
    pub(crate) fn deal(owner: PlayerId, rules: Rules, now: SystemTime, rng: &mut Rng) -> Self {
        let deal = rng.below(DEALS) as u32;
        let table = Table::deal(deal, rules);
        Self { owner, deal, table, last: None, moves: 0, dealt_at: unix(now), seconds: 0 }
    }

    pub(crate) fn record(&mut self, step: Step, now: SystemTime) {
        self.last = Some(step);
        self.moves = self.moves.saturating_add((step != Step::Flip).into());
        self.seconds = unix(now).saturating_sub(self.dealt_at);
    }

    /// Whether throwing this game away would lose any work.
    pub(crate) fn is_begun(&self) -> bool {
        self.moves > 0
    }
}

fn unix(time: SystemTime) -> u64 {
    time.duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default().as_secs()
}
