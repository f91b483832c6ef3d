//! Turns the moves of a win into a short list of presses.

use super::{
    cards::bit,
    position::{Layout, Move, Place},
};
use crate::rules::{
    card::Card,
    pile::Kind,
    step::Step,
    table::{CardMove, Table},
};

/// Leaves out moves that the win does not need, such as those that Finish would make anyway.
pub fn shorten(layout: &Layout, mut line: Vec<Move>) -> Vec<Move> {
    let mut best = replay(layout, line.iter()).map_or(0, |(presses, _)| presses);
    for skip in (0..line.len()).rev() {
        let rest = line.iter().take(skip).chain(line.iter().skip(skip + 1));
        if let Some(shorter) = replay(layout, rest).filter(|&(presses, _)| presses <= best) {
            (best, line) = shorter;
        }
    }
    line
}

/// Plays each of `moves` that is legal, and returns the number of presses and the moves made. `None` if they
/// do not win, or if a position repeats.
fn replay<'a>(layout: &Layout, moves: impl Iterator<Item = &'a Move>) -> Option<(usize, Vec<Move>)> {
    let (mut at, mut presses, mut line, mut trail) = (layout.start, 0, Vec::new(), Vec::new());
    for &mv in moves {
        let options = layout.options(&at);
        if layout.is_won(&at) || options.to(mv.to) & mv.card == 0 {
            continue;
        }
        let mut reached = (at.talon & mv.card == 0).then_some((0, 0));
        if reached.is_none() {
            layout.reach(&at, options.any(), |card, nexts, flipped| {
                reached = reached.or((card == mv.card).then_some((nexts, flipped)));
            });
        }
        let Some((nexts, flipped)) = reached else { continue };
        trail.push(at);
        at = layout.play(&at, mv, flipped);
        if trail.contains(&at) {
            return None;
        }
        presses += usize::from(nexts) + 1;
        line.push(mv);
    }
    layout.is_won(&at).then_some((presses, line))
}

/// The presses that play `line` out. Each is taken by the ordinary rules, so they are sure to win.
pub fn presses(table: &Table, line: &[Move]) -> Option<Vec<Step>> {
    let (mut table, mut steps, mut line) = (table.clone(), Vec::new(), line);
    while !table.is_won() {
        let step = if table.finished().is_some() { Step::Finish } else { toward(&table, line)? };
        table.take(step).ok()?;
        steps.push(step);
        if matches!(step, Step::CardMove(card_move) if bit(card_move.card) == line.first()?.card) {
            line = &line[1..];
        }
    }
    Some(steps)
}

/// The press that makes the line's first move, or prepares it.
fn toward(table: &Table, line: &[Move]) -> Option<Step> {
    let (mv, later) = line.split_first()?;
    let card = Card::deck().find(|&card| bit(card) == mv.card)?;
    let Ok(from) = table.find(card) else { return Some(Step::Next) };
    let (card, to) = match table.playable(from).iter().skip_while(|&&under| under != card).nth(1) {
        Some(&cover) if mv.to == Place::Home => (cover, Place::Run),
        _ => (card, mv.to),
    };
    let place = |card_move: &CardMove| match (card_move.to.kind(), table.top(card_move.to)) {
        (Kind::Foundation(_), _) => Place::Home,
        (_, Some(_)) => Place::Run,
        (_, None) => Place::Gap,
    };
    // Covering the card that goes home last saves uncovering it again.
    let stay = |card_move: &CardMove| {
        let leaving = Move { card: table.top(card_move.to).map_or(0, bit), to: Place::Home };
        later.iter().take_while(|&&mv| mv != leaving).count()
    };
    table
        .places(card)
        .into_iter()
        .filter(|card_move| place(card_move) == to)
        .max_by_key(stay)
        .map(Step::CardMove)
}
