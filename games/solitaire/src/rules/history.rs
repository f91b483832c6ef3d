//! The table and the steps that led to it, so that steps can be undone.

use serde::{Deserialize, Serialize};

use crate::rules::{illegal_move::IllegalMove, step::Step, table::Table};

/// How many steps can be taken back.
const DEPTH: usize = 500;

/// The current table, and the steps that can be undone.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct History {
    /// The table before `steps`.
    base: Table,
    steps: Vec<Step>,
    table: Table,
    /// Moves of cards; flips do not count.
    moves: u32,
}

impl History {
    pub fn new(table: Table) -> Self {
        Self { base: table.clone(), steps: Vec::new(), table, moves: 0 }
    }

    pub fn table(&self) -> &Table {
        &self.table
    }

    pub fn moves(&self) -> u32 {
        self.moves
    }

    pub fn last(&self) -> Option<Step> {
        self.steps.last().copied()
    }

    pub fn take(&mut self, step: Step) -> Result<(), IllegalMove> {
        self.moves = self.moves.saturating_add(self.table.take(step)?);
        self.steps.push(step);
        if self.steps.len() > DEPTH {
            self.base.take(self.steps.remove(0))?;
        }
        Ok(())
    }

    pub fn undo(&mut self) -> Result<(), IllegalMove> {
        let undone = self.steps.pop().ok_or(IllegalMove::NothingToUndo)?;
        self.table = self.base.clone();
        for &step in &self.steps {
            self.table.take(step)?;
        }
        self.moves = self.moves.saturating_sub(self.table.clone().take(undone)?);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use proptest::{prop_assert, prop_assert_eq, proptest};
    use teahouse::game::Rng;

    use super::*;
    use crate::fixtures::{any_step, seeded, variant};

    proptest! {
        #![proptest_config(seeded(24))]

        #[test]
        fn undo_restores_every_earlier_state_exactly(deal: u32, which: u8, seed: u64) {
            let (mut history, mut rng) = (History::new(Table::deal(deal, variant(which))), Rng::seeded(seed));
            let mut earlier = Vec::new();
            for _ in 0..150 {
                let before = history.clone();
                if rng.below(3) == 0 {
                    prop_assert_eq!(history.undo().is_ok(), !earlier.is_empty());
                    prop_assert_eq!(&history, &earlier.pop().unwrap_or(before));
                } else if history.take(any_step(history.table(), &mut rng)).is_ok() {
                    earlier.push(before);
                } else {
                    prop_assert!(history == before);
                }
            }
        }
    }

    #[test]
    fn the_last_five_hundred_steps_are_kept_and_no_more() {
        let (mut history, mut rng) = (History::new(Table::deal(1, variant(0))), Rng::seeded(1));
        let mut tables = vec![history.table.clone()];
        while tables.len() <= 2_000 {
            if history.take(any_step(history.table(), &mut rng)).is_ok() {
                tables.push(history.table.clone());
            }
        }
        let json = serde_json::to_string(&history).unwrap();
        assert!(json.len() < 7_000, "{}", json.len());
        history = serde_json::from_str(&json).unwrap();
        for table in tables.iter().rev().skip(1).take(DEPTH) {
            history.undo().unwrap();
            assert_eq!(history.table(), table);
        }
        assert_eq!(history.undo(), Err(IllegalMove::NothingToUndo));
    }
}
