//! Cards, and the ways that they are written.

use serde::{Deserialize, Serialize};

/// A suit, in the order of the foundations.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Suit {
    Clubs,
    Diamonds,
    Hearts,
    Spades,
}

impl Suit {
    pub const ALL: [Self; 4] = [Self::Clubs, Self::Diamonds, Self::Hearts, Self::Spades];

    pub fn is_red(self) -> bool {
        matches!(self, Self::Diamonds | Self::Hearts)
    }

    /// The suit with this name, in lower case.
    pub fn parse(word: &str) -> Option<Self> {
        match word {
            "c" | "♣" | "♧" | "梅花" | "草花" => Some(Self::Clubs),
            "d" | "♦" | "♢" | "方块" | "方塊" | "方片" => Some(Self::Diamonds),
            "h" | "♥" | "♡" | "❤" | "红桃" | "紅桃" | "红心" | "紅心" => Some(Self::Hearts),
            "s" | "♠" | "♤" | "黑桃" => Some(Self::Spades),
            _ => None,
        }
    }
}

pub const ACE: u8 = 1;
pub const JACK: u8 = 11;
pub const QUEEN: u8 = 12;
pub const KING: u8 = 13;

/// One of the 52 cards, stored as its place in a deck sorted by suit and then rank.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "u8")]
pub struct Card(u8);

impl Card {
    /// `None` unless `rank` is 1 to 13.
    pub fn new(suit: Suit, rank: u8) -> Option<Self> {
        (ACE..=KING).contains(&rank).then(|| Self(suit as u8 * KING + rank - 1))
    }

    pub fn deck() -> impl Iterator<Item = Self> {
        (0..52).map(Self)
    }

    pub fn suit(self) -> Suit {
        Suit::ALL[usize::from(self.0 / KING)]
    }

    pub fn rank(self) -> u8 {
        self.0 % KING + 1
    }

    /// The card that a suit and a rank name, in either order and in lower case: `♥7`, `7h`, `qs`.
    pub fn parse(word: &str) -> Option<Self> {
        let card = |suit, rank: &str| {
            let rank = match rank {
                "a" => ACE,
                "j" => JACK,
                "q" => QUEEN,
                "k" => KING,
                digits => digits.parse().ok()?,
            };
            Self::new(Suit::parse(suit)?, rank)
        };
        let mut halves = word.char_indices().map(|(at, _)| word.split_at(at));
        halves.find_map(|(left, right)| card(left, right).or_else(|| card(right, left)))
    }
}

impl TryFrom<u8> for Card {
    type Error = &'static str;

    fn try_from(index: u8) -> Result<Self, Self::Error> {
        if index < 52 { Ok(Self(index)) } else { Err("a card is a number below 52") }
    }
}

/// How a board writes cards. Buttons and refusals follow the board that the player sees.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Notation {
    /// `♥Q`
    Picture,
    /// `❤12`
    Text,
}

impl Notation {
    pub fn suit(self, suit: Suit) -> char {
        match (suit, self) {
            (Suit::Clubs, _) => '♣',
            (Suit::Diamonds, _) => '♦',
            (Suit::Hearts, Self::Picture) => '♥',
            (Suit::Hearts, Self::Text) => '❤',
            (Suit::Spades, _) => '♠',
        }
    }

    /// The letter that stands for `rank`, if one does.
    pub fn letter(self, rank: u8) -> Option<char> {
        let letters = [(ACE, 'A'), (JACK, 'J'), (QUEEN, 'Q'), (KING, 'K')];
        letters.into_iter().find(|&(of, _)| of == rank && self == Self::Picture).map(|(_, letter)| letter)
    }

    pub fn rank(self, rank: u8) -> String {
        self.letter(rank).map_or_else(|| rank.to_string(), String::from)
    }

    pub fn card(self, card: Card) -> String {
        format!("{}{}", self.suit(card.suit()), self.rank(card.rank()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_card_is_read_back_from_either_board() {
        for card in Card::deck() {
            for notation in [Notation::Picture, Notation::Text] {
                assert_eq!(Card::parse(&notation.card(card).to_lowercase()), Some(card));
            }
        }
    }

    #[test]
    fn a_card_has_many_spellings_and_a_near_miss_has_none() {
        for word in ["♥q", "❤12", "qh", "h12", "12♡", "红桃q", "紅心12"] {
            assert_eq!(Card::parse(word), Card::new(Suit::Hearts, QUEEN), "{word}");
        }
        for word in ["", "h", "7", "0h", "14h", "-1h", "7x", "hh", "h7h", "263h"] {
            assert_eq!(Card::parse(word), None, "{word}");
        }
    }
}
