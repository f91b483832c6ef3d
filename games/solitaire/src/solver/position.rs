//! A second copy of the rules, for compact positions that are fast to search.
//!
//! A position does not say which face-up card lies on which. While a card of some kind is uncovered,
//! moving one run uncovers any other of that kind, so it is enough to count them. Tables that differ
//! only by such moves are one position, and all of them are won or all are lost.

use super::cards::{ACES, Cards, DECK, KINGS, RANK, bit, cover_kinds, each, holder_kinds, kinds, set, tally};
use crate::rules::{
    pile::{COLUMNS, Kind, Pile},
    table::Table,
    variant::{Draw, Rules},
};

/// What stays the same throughout a search.
pub struct Layout {
    pub rules: Rules,
    pub draw: Draw,
    /// The talon at the start, in the order that it turns up.
    talon: Vec<Cards>,
    /// For each card's bit, the face-down card that it lay on at the start.
    under: [Cards; 52],
    pub start: Position,
}

/// Any card not listed here is face up in a column, on another face-up card.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Position {
    pub hidden: Cards,
    pub talon: Cards,
    pub home: Cards,
    /// The first face-up card of each column.
    pub bases: Cards,
    flipped: u8,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Move {
    pub card: Cards,
    pub to: Place,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Place {
    Home,
    /// The end of any column that takes the card.
    Run,
    /// An empty column.
    Gap,
}

/// The cards that may go to each place, supposing that those in the talon can be reached.
pub struct Options {
    pub home: Cards,
    pub run: Cards,
    pub gap: Cards,
}

impl Options {
    pub fn to(&self, place: Place) -> Cards {
        match place {
            Place::Home => self.home,
            Place::Run => self.run,
            Place::Gap => self.gap,
        }
    }

    pub fn any(&self) -> Cards {
        self.home | self.run | self.gap
    }
}

impl Position {
    pub fn face_up(&self) -> Cards {
        DECK & !(self.hidden | self.talon | self.home)
    }

    pub fn next_home(&self) -> Cards {
        (self.home << RANK | ACES) & DECK & !self.home
    }

    pub fn home_tops(&self) -> Cards {
        self.home & !(self.home >> RANK)
    }
}

impl Layout {
    /// `None` unless the table has each card once, and its piles are built by the rules.
    pub fn of(table: &Table) -> Option<Self> {
        let (rules, draw) = (table.variant().rules, table.variant().draw);
        let flipped = table.face_up(Pile::WASTE).len() as u8;
        let mut start = Position { talon: set(table.talon()), flipped, ..Position::default() };
        let (mut under, mut cards) = ([0; 52], table.talon().to_vec());
        for pile in Pile::all().filter(|&pile| pile != Pile::WASTE) {
            let (down, up) = (table.hidden(pile), table.face_up(pile));
            cards.extend(down.iter().chain(up));
            let is_built = if let Kind::Foundation(suit) = pile.kind() {
                start.home |= set(up);
                up.iter().zip(1..=u8::MAX).all(|(card, rank)| card.suit() == suit && card.rank() == rank)
            } else {
                start.hidden |= set(down);
                start.bases |= up.first().copied().map_or(0, bit);
                for (&below, &card) in down.iter().zip(down.iter().chain(up).skip(1)) {
                    under[bit(card).trailing_zeros() as usize] = bit(below);
                }
                (down.is_empty() || !up.is_empty())
                    && up
                        .is_sorted_by(|&below, &card| kinds(rules, holder_kinds(bit(card))) & bit(below) != 0)
            };
            is_built.then_some(())?;
        }
        let talon = table.talon().iter().copied().map(bit).collect();
        (cards.len() == 52 && set(&cards) == DECK).then_some(Self { rules, draw, talon, under, start })
    }

    /// Whether Finish is sure to work, because the lowest card left is always within reach.
    pub fn is_won(&self, at: &Position) -> bool {
        at.hidden == 0 && (self.draw == Draw::One || at.talon == 0)
    }

    /// Equal for positions with the same future.
    pub fn key(&self, at: &Position) -> u128 {
        // Flips that are in step with a fresh pass reach the same cards as one.
        let in_step =
            at.flipped.is_multiple_of(self.draw as u8) || u32::from(at.flipped) == at.talon.count_ones();
        let flipped = if in_step { 0 } else { u64::from(at.flipped) };
        // A card that starts face down is never in the talon, so two bits tell where each card is.
        u128::from(at.hidden | at.talon | at.bases) << 64 | u128::from(flipped << 52 | at.home | at.bases)
    }

    /// The kinds that have a card at the end of a column.
    pub fn uncovered(&self, at: &Position) -> Cards {
        let covered = holder_kinds(at.face_up() & !at.bases);
        kinds(self.rules, tally(self.rules, at.face_up()) - tally(self.rules, covered))
    }

    /// The face-down card that moving `card` turns up, if any.
    fn turned_up(&self, at: &Position, card: Cards) -> Cards {
        self.under[card.trailing_zeros() as usize] & at.hidden
    }

    /// Every legal move that changes the position.
    pub fn options(&self, at: &Position) -> Options {
        let uncovered = self.uncovered(at);
        let mut gap = 0;
        if (at.bases.count_ones() as usize) < COLUMNS {
            let kings = each(at.bases & KINGS).filter(|&king| self.turned_up(at, king) != 0).sum::<Cards>();
            let from_home = if self.rules == Rules::Relaxed { DECK } else { KINGS };
            gap = kings | at.talon & KINGS | at.home_tops() & from_home;
        }
        Options {
            home: at.next_home() & (at.talon | at.face_up() & uncovered),
            run: cover_kinds(uncovered) & (at.talon | at.bases | at.home_tops()),
            gap,
        }
    }

    /// Tells `visit` each `playable` card that flips can show, the presses of Next that it takes, and how
    /// many cards are then flipped. A card that shows in two passes is told twice.
    pub fn reach(&self, at: &Position, playable: Cards, mut visit: impl FnMut(Cards, u16, u8)) {
        // The first place stands for no card showing.
        let (mut cards, mut count) = ([0; 54], 0);
        for &card in &self.talon {
            cards[count + 1] = card;
            count += usize::from(at.talon & card != 0);
        }
        let (first, draw) = (usize::from(at.flipped), self.draw as usize);
        let fresh = if first.is_multiple_of(draw) { first } else { count + draw };
        let mut presses = u16::from(cards[first] & playable == 0);
        for flipped in (first..count + draw).step_by(draw).chain((draw..fresh).step_by(draw)) {
            let flipped = flipped.min(count);
            if cards[flipped] & playable != 0 {
                visit(cards[flipped], presses, flipped as u8);
                presses += 1;
            }
        }
    }

    /// The position after a legal move, made with this many cards flipped.
    pub fn play(&self, at: &Position, Move { card, to }: Move, flipped: u8) -> Position {
        let turned_up = self.turned_up(at, card);
        Position {
            hidden: at.hidden & !turned_up,
            talon: at.talon & !card,
            home: at.home & !card | if to == Place::Home { card } else { 0 },
            bases: at.bases & !card | turned_up | if to == Place::Gap { card } else { 0 },
            flipped: if at.talon & card != 0 { flipped - 1 } else { at.flipped },
        }
    }
}
