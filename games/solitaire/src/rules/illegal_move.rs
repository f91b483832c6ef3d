//! Every reason to refuse a move, and its wording.

use teahouse::{Arg, Refusal};

use crate::rules::{
    card::{Card, KING, Notation, Suit},
    pile::Pile,
};

/// The most characters of a player's mistake that a refusal repeats.
const QUOTED: usize = 16;

/// Why a move cannot be made.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum IllegalMove {
    /// The request has no words, or the wrong number of them.
    Usage,
    NotACard(String),
    NotAPile(String),
    NotADepth(String),
    SamePile,
    OntoWaste,
    Empty(Pile),
    TopOnly(Pile),
    FaceDown(Pile),
    PastTheEnd {
        pile: Pile,
        cards: usize,
    },
    /// The card is face down, in the stock or covered. The player is not told which.
    OutOfReach(Card),
    WrongSuit(Card),
    NotNext {
        card: Card,
        next: Card,
    },
    RunHome(Card),
    NotKing(Card),
    KingOnCard(Card),
    WrongRank(Card),
    WrongColor(Card),
    NoneFits {
        from: Pile,
        to: Pile,
    },
    NoPlace(Card),
    NothingToFlip,
    NothingNext,
    NotCertain,
    NothingToUndo,
}

impl IllegalMove {
    /// The message for the player.
    pub fn refusal(self, notation: Notation) -> Refusal {
        // As a number, a rank can choose between "a" and "an".
        let rank = |rank: u8| notation.letter(rank).map_or(Arg::from(rank), Arg::from);
        let about = |key, card| Refusal::new(key).with("card", notation.card(card));
        let quoting = |key, word: String| {
            let cut = if word.chars().count() > QUOTED { "…" } else { "" };
            Refusal::new(key).with("word", word.chars().take(QUOTED).collect::<String>() + cut)
        };
        match self {
            Self::Usage => Refusal::new("usage"),
            Self::NotACard(word) => quoting("not-a-card", word),
            Self::NotAPile(word) => quoting("not-a-pile", word),
            Self::NotADepth(word) => quoting("not-a-depth", word),
            Self::SamePile => Refusal::new("same-pile"),
            Self::OntoWaste => Refusal::new("onto-waste"),
            Self::Empty(pile) => Refusal::new("empty-pile").with("pile", pile),
            Self::TopOnly(pile) => Refusal::new("top-only").with("pile", pile),
            Self::FaceDown(pile) => Refusal::new("face-down").with("pile", pile),
            Self::PastTheEnd { pile, cards } => {
                Refusal::new("past-the-end").with("pile", pile).with("cards", cards)
            }
            Self::OutOfReach(card) => about("out-of-reach", card),
            Self::WrongSuit(card) => about("wrong-suit", card).with("pile", Pile::foundation(card.suit())),
            Self::NotNext { card, next } => about("not-next", card).with("next", notation.card(next)),
            Self::RunHome(card) => about("run-home", card),
            Self::NotKing(card) => about("not-king", card).with("rank", rank(KING)),
            Self::KingOnCard(card) => about("king-on-card", card),
            Self::WrongRank(card) => about("wrong-rank", card).with("rank", rank(card.rank() + 1)),
            Self::WrongColor(card) => {
                let [one, other] = match card.suit().is_red() {
                    true => [Suit::Clubs, Suit::Spades],
                    false => [Suit::Diamonds, Suit::Hearts],
                }
                .map(|suit| format!("{}{}", notation.suit(suit), notation.rank(card.rank() + 1)));
                about("wrong-color", card).with("one", one).with("other", other)
            }
            Self::NoneFits { from, to } => Refusal::new("none-fits").with("from", from).with("to", to),
            Self::NoPlace(card) => about("no-place", card),
            Self::NothingToFlip => Refusal::new("nothing-to-flip"),
            Self::NothingNext => Refusal::new("nothing-next"),
            Self::NotCertain => Refusal::new("not-certain"),
            Self::NothingToUndo => Refusal::new("nothing-to-undo"),
        }
    }
}
