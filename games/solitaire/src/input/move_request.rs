//! The ways that a player can ask to move cards, and what each means on a table.

use std::{fmt, str::FromStr};

use crate::rules::{
    card::{Card, Notation, Suit},
    illegal_move::IllegalMove,
    pile::{Kind, Pile},
    table::{CardMove, Table},
};

/// The argument of `/move`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MoveRequest {
    /// `6 2 9`, where `depth` counts from 0 at the exposed end.
    Counted { from: Pile, depth: u8, to: Pile },
    /// `5 8`
    Between { from: Pile, to: Pile },
    /// `7h 8`. Buttons use this, because it can never move any other card.
    CardTo { card: Card, to: Pile },
    /// `7h 8s`
    CardOn { card: Card, on: Card },
    /// `7h`
    Anywhere(Card),
}

/// What a request means on one table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Resolved {
    CardMove(CardMove),
    /// The card has several [places](Table::places), and the player must choose.
    Choice(Card),
}

impl MoveRequest {
    /// Finds the legal move that is meant.
    pub fn resolve(self, table: &Table) -> Result<Resolved, IllegalMove> {
        let card_move = match self {
            Self::Counted { from, to, .. } | Self::Between { from, to } if from == to => {
                Err(IllegalMove::SamePile)
            }
            Self::Counted { from, depth, to } => table.check(card_at(table, from, depth.into())?, to),
            Self::Between { from, to } => between(table, from, to),
            Self::CardTo { card, to } => table.check(card, to),
            Self::CardOn { card, on } => {
                let to = Pile::all().find(|&pile| table.top(pile) == Some(on));
                table.check(card, to.ok_or(IllegalMove::OutOfReach(on))?)
            }
            Self::Anywhere(card) => match table.places(card)[..] {
                [] => table.find(card).and(Err(IllegalMove::NoPlace(card))),
                [only] => Ok(only),
                _ => return Ok(Resolved::Choice(card)),
            },
        };
        card_move.map(Resolved::CardMove)
    }
}

fn card_at(table: &Table, pile: Pile, depth: usize) -> Result<Card, IllegalMove> {
    let cards = table.face_up(pile).len() + table.face_down(pile);
    table.playable(pile).iter().rev().nth(depth).copied().ok_or(match pile.kind() {
        _ if cards == 0 => IllegalMove::Empty(pile),
        Kind::Column(_) if depth < cards => IllegalMove::FaceDown(pile),
        Kind::Column(_) => IllegalMove::PastTheEnd { pile, cards },
        _ => IllegalMove::TopOnly(pile),
    })
}

/// No two cards of a run share a rank, so at most one of them fits.
fn between(table: &Table, from: Pile, to: Pile) -> Result<CardMove, IllegalMove> {
    match (table.playable(from), to.kind()) {
        (run @ [_, _, ..], Kind::Column(_)) => {
            run.iter().find_map(|&card| table.check(card, to).ok()).ok_or(IllegalMove::NoneFits { from, to })
        }
        _ => table.check(card_at(table, from, 0)?, to),
    }
}

/// The words of `text`, in lower case and without the selectors that keyboards add to emoji.
fn words(text: &str) -> Vec<String> {
    let text = text.to_lowercase().replace(['\u{fe0e}', '\u{fe0f}'], "").replace("->", " ");
    let mut pieces =
        text.split(|c: char| c.is_whitespace() || ",、>→".contains(c)).filter(|it| !it.is_empty());
    let mut words: Vec<String> = Vec::new();
    while let Some(piece) = pieces.next() {
        // A keyboard may also put a space between a suit and its rank.
        let alone = Suit::parse(piece).is_some();
        match words.last_mut() {
            Some(rank) if alone && Card::parse(&format!("{rank}{piece}")).is_some() => rank.push_str(piece),
            _ if alone => words.push(format!("{piece}{}", pieces.next().unwrap_or_default())),
            _ => words.push(piece.to_owned()),
        }
    }
    words
}

impl FromStr for MoveRequest {
    type Err = IllegalMove;

    fn from_str(text: &str) -> Result<Self, IllegalMove> {
        let pile = |word: &str| {
            let pile = word.parse::<u8>().ok().and_then(|number| number.try_into().ok());
            pile.ok_or_else(|| IllegalMove::NotAPile(word.into()))
        };
        let card = |word: &str| Card::parse(word).ok_or_else(|| IllegalMove::NotACard(word.into()));
        let is_number = |word: &str| word.chars().all(|c| c.is_ascii_digit() || c == '-');
        match &words(text)[..] {
            [word] if is_number(word) => Err(IllegalMove::Usage),
            [word] => card(word).map(Self::Anywhere),
            [from, to] if is_number(from) => Ok(Self::Between { from: pile(from)?, to: pile(to)? }),
            [word, to] if is_number(to) => Ok(Self::CardTo { card: card(word)?, to: pile(to)? }),
            [word, on] => Ok(Self::CardOn { card: card(word)?, on: card(on)? }),
            [from, depth, to] => Ok(Self::Counted {
                from: pile(from)?,
                depth: depth.parse().map_err(|_| IllegalMove::NotADepth(depth.clone()))?,
                to: pile(to)?,
            }),
            _ => Err(IllegalMove::Usage),
        }
    }
}

impl fmt::Display for MoveRequest {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let name = |card| Notation::Text.card(card);
        match *self {
            Self::Counted { from, depth, to } => write!(out, "{from} {depth} {to}"),
            Self::Between { from, to } => write!(out, "{from} {to}"),
            Self::CardTo { card, to } => write!(out, "{} {to}", name(card)),
            Self::CardOn { card, on } => write!(out, "{} {}", name(card), name(on)),
            Self::Anywhere(card) => out.write_str(&name(card)),
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::fixtures::{card, pile, seeded};

    #[test]
    fn requests_are_read_as_people_type_them() {
        let seven = card("7h");
        for text in ["7H", "♥7", "❤\u{fe0f}7", "♥\u{fe0f} 7", "7 h", "红桃 7"] {
            assert_eq!(text.parse(), Ok(MoveRequest::Anywhere(seven)), "{text}");
        }
        for text in ["♥7→♠8", "7h -> 8s", "♥ 7 ♠ 8", "7 h 8 s"] {
            assert_eq!(text.parse(), Ok(MoveRequest::CardOn { card: seven, on: card("8s") }), "{text}");
        }
        assert_eq!("♥ 1 2".parse(), Ok(MoveRequest::CardTo { card: card("ah"), to: pile(2) }));
        assert_eq!(" 4, 0,10 ".parse(), Ok(MoveRequest::Counted { from: pile(4), depth: 0, to: pile(10) }));
    }

    #[test]
    fn a_bad_request_names_the_wrong_word() {
        for (text, illegal) in [
            ("", IllegalMove::Usage),
            ("5", IllegalMove::Usage),
            ("5 0 6 7", IllegalMove::Usage),
            ("14h", IllegalMove::NotACard("14h".into())),
            ("x y z", IllegalMove::NotAPile("x".into())),
            ("12 0 5", IllegalMove::NotAPile("12".into())),
            ("-5 6", IllegalMove::NotAPile("-5".into())),
            ("7h 261", IllegalMove::NotAPile("261".into())),
            ("5 -1 6", IllegalMove::NotADepth("-1".into())),
            ("5 99999999999999999999 6", IllegalMove::NotADepth("99999999999999999999".into())),
        ] {
            assert_eq!(text.parse::<MoveRequest>(), Err(illegal), "{text}");
        }
    }

    proptest! {
        #![proptest_config(seeded(2000))]

        #[test]
        fn any_text_is_refused_or_survives_a_round_trip(
            text in "\\PC{0,12}|([0-9]|1[0-4]|[-♣♦♥❤♠\u{fe0f}ajqKhsİ]| | ){0,7}",
        ) {
            if let Ok(request) = text.parse::<MoveRequest>() {
                prop_assert_eq!(request.to_string().parse(), Ok(request));
            }
        }
    }
}
