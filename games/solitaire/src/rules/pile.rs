//! The twelve piles that players name by number.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::rules::card::Suit;

/// How many columns a table has.
pub const COLUMNS: usize = 7;
const WASTE: u8 = 4;
const FIRST_COLUMN: u8 = 5;
const PILES: u8 = FIRST_COLUMN + COLUMNS as u8;

/// A pile's number, from 0 to 11.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "u8")]
pub struct Pile(u8);

/// What a pile is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Foundation(Suit),
    /// The cards flipped from the stock.
    Waste,
    /// Counted from the left, and always below [`COLUMNS`].
    Column(usize),
}

impl Pile {
    pub const WASTE: Self = Self(WASTE);

    pub fn all() -> impl Iterator<Item = Self> {
        (0..PILES).map(Self)
    }

    pub fn foundation(suit: Suit) -> Self {
        Self(suit as u8)
    }

    pub fn kind(self) -> Kind {
        match self.0 {
            ..WASTE => Kind::Foundation(Suit::ALL[usize::from(self.0)]),
            WASTE => Kind::Waste,
            FIRST_COLUMN.. => Kind::Column(usize::from(self.0 - FIRST_COLUMN)),
        }
    }
}

impl TryFrom<u8> for Pile {
    type Error = &'static str;

    fn try_from(number: u8) -> Result<Self, Self::Error> {
        if number < PILES { Ok(Self(number)) } else { Err("a pile is a number below 12") }
    }
}

impl fmt::Display for Pile {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(out)
    }
}

impl From<Pile> for teahouse::Arg {
    fn from(pile: Pile) -> Self {
        pile.0.into()
    }
}
