//! Best-first search, which finds short wins and, if it runs out of positions, proves that there is none.

use std::{
    cmp::Reverse,
    collections::{BinaryHeap, HashSet},
};

use super::{
    cards::{Cards, DECK, KINGS, each},
    position::{Layout, Move, Place, Position},
};
use crate::rules::variant::Draw;

pub enum Outcome {
    Won(Vec<Move>),
    Lost,
    OutOfBudget,
}

struct Node {
    position: Position,
    presses: u16,
    /// The node before this one, and the move from there.
    origin: Option<(u32, Move)>,
}

/// Visits about `budget` positions at most. The order does not depend on the budget, so a larger one
/// finds whatever a smaller one does.
pub fn search(layout: &Layout, budget: usize) -> Outcome {
    let mut nodes = vec![Node { position: layout.start, presses: 0, origin: None }];
    let mut seen = HashSet::with_capacity(budget.min(512));
    seen.insert(layout.key(&layout.start));
    let mut queue = BinaryHeap::from([(Reverse(0), 0)]);
    while let Some((_, index)) = queue.pop() {
        let Node { position: at, presses, .. } = nodes[index as usize];
        if layout.is_won(&at) {
            return Outcome::Won(line_to(&nodes, index));
        }
        if nodes.len() > budget {
            return Outcome::OutOfBudget;
        }
        let options = layout.options(&at);
        let worthwhile = layout.prune(&at, &options);
        let mut try_card = |card: Cards, nexts: u16, flipped: u8| {
            for to in [Place::Home, Place::Run, Place::Gap] {
                if worthwhile.to(to) & card == 0 {
                    continue;
                }
                let position = layout.play(&at, Move { card, to }, flipped);
                let presses = presses.saturating_add(nexts + 1);
                if seen.insert(layout.key(&position)) {
                    queue.push((Reverse(estimate(layout, &position, presses)), nodes.len() as u32));
                    nodes.push(Node { position, presses, origin: Some((index, Move { card, to })) });
                }
            }
        };
        each(worthwhile.any() & !at.talon).for_each(|card| try_card(card, 0, 0));
        if worthwhile.any() & at.talon != 0 {
            layout.reach(&at, options.any(), try_card);
        }
    }
    Outcome::Lost
}

/// The presses so far, plus an estimate of the rest. The estimate is high, so that the search goes deeper
/// instead of trying every order of the same moves. Lower weights save a few presses a game, but solve fewer
/// deals.
fn estimate(layout: &Layout, at: &Position, presses: u16) -> u32 {
    let stuck_in_talon = if layout.draw == Draw::Three { at.talon } else { 0 };
    let to_move = stuck_in_talon | at.bases & !KINGS;
    u32::from(presses)
        + 10 * at.hidden.count_ones()
        + 4 * to_move.count_ones()
        + (DECK & !at.home).count_ones()
}

fn line_to(nodes: &[Node], index: u32) -> Vec<Move> {
    let origin = |index: u32| nodes[index as usize].origin;
    let mut line: Vec<_> =
        std::iter::successors(origin(index), |&(parent, _)| origin(parent)).map(|(_, mv)| mv).collect();
    line.reverse();
    line
}
