//! Sets of cards as bits: four to a rank from the aces up, in the order ♣ ♠ ♦ ♥.

use crate::rules::{
    card::{Card, Suit},
    variant::Rules,
};

/// A set of cards. A single card is a set of one.
pub type Cards = u64;

pub const DECK: Cards = (1 << 52) - 1;
pub const ACES: Cards = 0xf;
pub const KINGS: Cards = ACES << (12 * RANK);
/// The shift from a card to the next of its suit.
pub const RANK: u32 = 4;
const CLUBS: Cards = DECK / ACES;
const BLACK: Cards = CLUBS * 0b0011;
const CLUBS_AND_DIAMONDS: Cards = CLUBS * 0b0101;

pub fn bit(card: Card) -> Cards {
    let suit = match card.suit() {
        Suit::Clubs => 0,
        Suit::Spades => 1,
        Suit::Diamonds => 2,
        Suit::Hearts => 3,
    };
    1 << (u32::from(card.rank() - 1) * RANK + suit)
}

pub fn set(cards: &[Card]) -> Cards {
    cards.iter().fold(0, |set, &card| set | bit(card))
}

/// The cards of a set, lowest first.
pub fn each(mut cards: Cards) -> impl Iterator<Item = Cards> {
    std::iter::from_fn(move || {
        let lowest = cards & cards.wrapping_neg();
        cards ^= lowest;
        (lowest != 0).then_some(lowest)
    })
}

/// Cards are of one kind if the columns cannot tell them apart: they have the same rank and, under
/// the classic rules, the same colour. This counts each kind's cards, in that kind's own bits.
pub fn tally(rules: Rules, cards: Cards) -> u64 {
    let pairs = (cards & CLUBS_AND_DIAMONDS) + (cards >> 1 & CLUBS_AND_DIAMONDS);
    match rules {
        Rules::Classic => pairs,
        Rules::Relaxed => (pairs & BLACK) + (pairs >> 2 & BLACK),
    }
}

/// Every card of each kind that has a bit set, in a set or in a tally.
pub fn kinds(rules: Rules, bits: u64) -> Cards {
    let pairs = (bits | bits >> 1) & CLUBS_AND_DIAMONDS;
    match rules {
        Rules::Classic => pairs * 0b11,
        Rules::Relaxed => ((pairs | pairs >> 2) & CLUBS) * 0b1111,
    }
}

/// For each card, one of the kind that it can lie on.
pub fn holder_kinds(cards: Cards) -> Cards {
    recolor(cards) << RANK & DECK
}

/// For each card, one of the kind that can lie on it.
pub fn cover_kinds(cards: Cards) -> Cards {
    recolor(cards) >> RANK
}

fn recolor(cards: Cards) -> Cards {
    (cards & BLACK) << 2 | cards >> 2 & BLACK
}
