//! Searches for wins. A search is limited by the number of positions, not by time, so it always gives the
//! same result.

mod cards;
mod line;
mod position;
mod prune;
mod search;

use teahouse::game::Rng;

use self::{
    position::Layout,
    search::{Outcome, search},
};
use crate::rules::{
    step::Step,
    table::Table,
    variant::{Draw, Variant},
};

/// Deal numbers have at most nine digits.
pub const DEALS: u32 = 1_000_000_000;

const HINT_BUDGET: usize = 50_000;
const QUICK_CHECK_BUDGET: usize = 300;
const DRAW_ONE_BUDGET: usize = 5_000;
const DRAW_THREE_BUDGET: usize = 30_000;
// A hint repeats the search that accepted the deal, and must get as far.
const _: () = assert!(DRAW_ONE_BUDGET <= HINT_BUDGET && DRAW_THREE_BUDGET <= HINT_BUDGET);

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// These presses win.
    Win(Vec<Step>),
    /// No sequence of legal moves wins.
    Lost,
    /// The budget ran out, or no deal could lead to this table.
    Unknown,
}

/// Looks for a win, seeing the face-down cards. It finds one for every fresh [`winnable`] deal.
pub fn solve(table: &Table) -> Verdict {
    let Some(layout) = Layout::of(table) else { return Verdict::Unknown };
    match search(&layout, HINT_BUDGET) {
        Outcome::Won(moves) => {
            line::presses(table, &line::shorten(&layout, moves)).map_or(Verdict::Unknown, Verdict::Win)
        }
        Outcome::Lost => Verdict::Lost,
        Outcome::OutOfBudget => Verdict::Unknown,
    }
}

/// Whether a short search proves that the game is lost. It is fast enough to run after every move.
pub fn is_lost(table: &Table) -> bool {
    Layout::of(table).is_some_and(|layout| matches!(search(&layout, QUICK_CHECK_BUDGET), Outcome::Lost))
}

/// Draws deal numbers until one is proved winnable.
pub fn winnable(variant: Variant, rng: &mut Rng) -> u32 {
    let budget = match variant.draw {
        Draw::One => DRAW_ONE_BUDGET,
        Draw::Three => DRAW_THREE_BUDGET,
    };
    loop {
        let number = rng.below(DEALS as usize) as u32;
        let layout = Layout::of(&Table::deal(number, variant));
        if layout.is_some_and(|layout| matches!(search(&layout, budget), Outcome::Won(_))) {
            return number;
        }
    }
}

#[cfg(test)]
mod tests;
