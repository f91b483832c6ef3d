//! What one press of a button does to a table.

use serde::{Deserialize, Serialize};

use crate::rules::{
    card::Card,
    illegal_move::IllegalMove,
    pile::{Kind, Pile},
    table::{CardMove, Table},
};

/// One press that changes the table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Step {
    Flip,
    /// Flips until a card shows that can be played.
    Next,
    /// Plays every card home, that is, to its foundation.
    Finish,
    #[serde(untagged)]
    CardMove(CardMove),
}

impl Table {
    /// Takes a step, and returns how many moves of cards it made. A refused step changes nothing.
    pub fn take(&mut self, step: Step) -> Result<u32, IllegalMove> {
        match step {
            Step::Flip => self.flip()?,
            Step::Next => *self = self.next().ok_or(IllegalMove::NothingNext)?,
            Step::CardMove(CardMove { card, to, .. }) => return self.move_card(card, to).map(|()| 1),
            Step::Finish => {
                let away = 52 - self.home_count();
                *self = self.finished().ok_or(IllegalMove::NotCertain)?;
                return Ok(away as u32);
            }
        }
        Ok(0)
    }

    /// Every different legal move, pile by pile.
    pub fn moves(&self) -> Vec<CardMove> {
        Pile::all().flat_map(|pile| self.playable(pile)).flat_map(|&card| self.places(card)).collect()
    }

    /// How many cards are home.
    pub fn home_count(&self) -> usize {
        Pile::all().take(4).map(|pile| self.face_up(pile).len()).sum()
    }

    /// The most flips that can bring up a new card: the rest of this pass, and all of the next.
    fn two_passes(&self) -> usize {
        2 * (self.talon().len() + 1)
    }

    /// The table at the next flip that shows another card that can be played.
    fn next(&self) -> Option<Self> {
        let (mut table, showing) = (self.clone(), self.top(Pile::WASTE));
        let is_new_and_playable =
            |table: &Self, card: Card| Some(card) != showing && !table.places(card).is_empty();
        for _ in 0..self.two_passes() {
            table.flip().ok()?;
            if table.top(Pile::WASTE).is_some_and(|card| is_new_and_playable(&table, card)) {
                return Some(table);
            }
        }
        None
    }

    /// The table after Finish. `None` if a card is face down, or if flips and moves home are not enough to
    /// win.
    pub fn finished(&self) -> Option<Self> {
        if Pile::all().any(|pile| self.face_down(pile) > 0) {
            return None;
        }
        let (mut table, mut idle) = (self.clone(), 0);
        while !table.is_won() {
            let away = Pile::all().filter(|pile| !matches!(pile.kind(), Kind::Foundation(_)));
            let home = |card: Card| table.check(card, Pile::foundation(card.suit())).ok();
            idle = match away.filter_map(|pile| table.top(pile)).find_map(home) {
                Some(CardMove { card, to, .. }) => table.move_card(card, to).ok().map(|()| 0)?,
                None if idle < table.two_passes() => table.flip().ok().map(|()| idle + 1)?,
                None => return None,
            };
        }
        Some(table)
    }
}
