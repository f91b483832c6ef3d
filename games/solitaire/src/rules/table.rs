//! The rules of Klondike, as a plain value that knows nothing of chats.

use serde::{Deserialize, Serialize};
use teahouse::game::Rng;

use super::variant::{Rules, Variant};
use crate::rules::{
    card::{Card, KING, Suit},
    illegal_move::IllegalMove,
    pile::{COLUMNS, Kind, Pile},
};

/// A legal move of `card`, with any cards on top of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "(Card, Pile, Pile)", into = "(Card, Pile, Pile)")]
pub struct CardMove {
    pub card: Card,
    pub from: Pile,
    pub to: Pile,
}

impl From<(Card, Pile, Pile)> for CardMove {
    fn from((card, from, to): (Card, Pile, Pile)) -> Self {
        Self { card, from, to }
    }
}

impl From<CardMove> for (Card, Pile, Pile) {
    fn from(CardMove { card, from, to }: CardMove) -> Self {
        (card, from, to)
    }
}

/// Where all 52 cards lie. Every list of cards ends with the one on top.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Table {
    variant: Variant,
    foundations: [Vec<Card>; 4],
    /// The flipped cards and then the stock, in the order that they turn up, which never changes.
    talon: Vec<Card>,
    flipped: usize,
    columns: [Column; COLUMNS],
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
struct Column {
    down: Vec<Card>,
    up: Vec<Card>,
}

impl Table {
    /// The deal with this number, which is the same in every release.
    pub fn deal(number: u32, variant: Variant) -> Self {
        let mut deck: Vec<_> = Card::deck().collect();
        Rng::seeded(number.into()).shuffle(&mut deck);
        let mut deck = deck.into_iter();
        let columns = std::array::from_fn(|index| Column {
            down: deck.by_ref().take(index).collect(),
            up: deck.by_ref().take(1).collect(),
        });
        Self { variant, foundations: Default::default(), talon: deck.collect(), flipped: 0, columns }
    }

    pub fn variant(&self) -> Variant {
        self.variant
    }

    /// The flipped cards and then the stock, in the order that they turn up.
    pub fn talon(&self) -> &[Card] {
        &self.talon
    }

    /// How many cards are left to flip.
    pub fn stock(&self) -> usize {
        self.talon.len().saturating_sub(self.flipped)
    }

    /// A pile's face-down cards, which the solver may see and the player may not.
    pub fn hidden(&self, pile: Pile) -> &[Card] {
        match pile.kind() {
            Kind::Column(index) => &self.columns[index].down,
            _ => &[],
        }
    }

    pub fn face_down(&self, pile: Pile) -> usize {
        self.hidden(pile).len()
    }

    pub fn face_up(&self, pile: Pile) -> &[Card] {
        match pile.kind() {
            Kind::Foundation(suit) => &self.foundations[suit as usize],
            Kind::Waste => self.talon.get(..self.flipped).unwrap_or_default(),
            Kind::Column(index) => &self.columns[index].up,
        }
    }

    pub fn top(&self, pile: Pile) -> Option<Card> {
        self.face_up(pile).last().copied()
    }

    /// The cards that may be picked up: a column's whole run, or another pile's top card.
    pub fn playable(&self, pile: Pile) -> &[Card] {
        let cards = self.face_up(pile);
        match pile.kind() {
            Kind::Column(_) => cards,
            _ => &cards[cards.len().saturating_sub(1)..],
        }
    }

    /// The pile that `card` can be picked up from.
    pub fn find(&self, card: Card) -> Result<Pile, IllegalMove> {
        Pile::all().find(|&pile| self.playable(pile).contains(&card)).ok_or(IllegalMove::OutOfReach(card))
    }

    pub fn is_won(&self) -> bool {
        self.foundations.iter().all(|cards| cards.len() == usize::from(KING))
    }

    /// The move of `card` to pile `to`, if the rules allow it.
    pub fn check(&self, card: Card, to: Pile) -> Result<CardMove, IllegalMove> {
        let from = self.find(card)?;
        let from_home = matches!(from.kind(), Kind::Foundation(_));
        let classic = self.variant.rules == Rules::Classic;
        let illegal = match (to.kind(), self.top(to)) {
            _ if from == to => Some(IllegalMove::SamePile),
            (Kind::Waste, _) => Some(IllegalMove::OntoWaste),
            (Kind::Foundation(suit), _) if suit != card.suit() => Some(IllegalMove::WrongSuit(card)),
            (Kind::Foundation(suit), top) => match next_home(suit, top) {
                Some(next) if next != card => Some(IllegalMove::NotNext { card, next }),
                _ => (self.top(from) != Some(card)).then_some(IllegalMove::RunHome(card)),
            },
            (Kind::Column(_), None) => {
                (card.rank() != KING && (classic || !from_home)).then_some(IllegalMove::NotKing(card))
            }
            (Kind::Column(_), Some(_)) if card.rank() == KING => Some(IllegalMove::KingOnCard(card)),
            (Kind::Column(_), Some(top)) if top.rank() != card.rank() + 1 => {
                Some(IllegalMove::WrongRank(card))
            }
            (Kind::Column(_), Some(top)) => (classic && top.suit().is_red() == card.suit().is_red())
                .then_some(IllegalMove::WrongColor(card)),
        };
        illegal.map_or(Ok(CardMove { card, from, to }), Err)
    }

    /// The different moves that `card` has. Empty columns are all alike, so only the first counts,
    /// and none does for a card that is already at the foot of a column.
    pub fn places(&self, card: Card) -> Vec<CardMove> {
        let is_gap = |pile: Pile| matches!(pile.kind(), Kind::Column(_)) && self.top(pile).is_none();
        let at_foot = self.columns.iter().any(|it| it.down.is_empty() && it.up.first() == Some(&card));
        let gap = Pile::all().find(|&pile| is_gap(pile) && !at_foot);
        let targets = Pile::all().filter(|&pile| !is_gap(pile) || Some(pile) == gap);
        targets.filter_map(|to| self.check(card, to).ok()).collect()
    }

    /// Moves `card` to pile `to`, and turns up the card that this uncovers.
    pub fn move_card(&mut self, card: Card, to: Pile) -> Result<(), IllegalMove> {
        let from = self.check(card, to)?.from;
        let staying = self.face_up(from).iter().take_while(|&&under| under != card).count();
        let cards = match from.kind() {
            Kind::Foundation(suit) => self.foundations[suit as usize].split_off(staying),
            Kind::Waste => {
                self.flipped = staying;
                vec![self.talon.remove(staying)]
            }
            Kind::Column(index) => {
                let Column { down, up } = &mut self.columns[index];
                let run = up.split_off(staying);
                if up.is_empty() {
                    up.extend(down.pop());
                }
                run
            }
        };
        match to.kind() {
            Kind::Column(index) => self.columns[index].up.extend(cards),
            _ => self.foundations[card.suit() as usize].extend(cards),
        }
        Ok(())
    }

    /// Turns over the next stock cards or, if there is none, turns the flipped ones back.
    pub fn flip(&mut self) -> Result<(), IllegalMove> {
        if self.talon.is_empty() {
            return Err(IllegalMove::NothingToFlip);
        }
        self.flipped =
            if self.stock() == 0 { 0 } else { self.flipped + self.stock().min(self.variant.draw as usize) };
        Ok(())
    }
}

/// The card that goes on a foundation's `top`.
fn next_home(suit: Suit, top: Option<Card>) -> Option<Card> {
    Card::new(suit, top.map_or(0, Card::rank) + 1)
}

#[cfg(test)]
mod tests;
