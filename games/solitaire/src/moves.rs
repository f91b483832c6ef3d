//! What travels in buttons: moves, and the names of pages.

use std::{fmt, str::FromStr};

use teahouse::Refusal;

use crate::{
    card::{Card, Notation},
    order::Order,
};

/// Something that a player does in a game of solitaire.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move(pub(crate) Action);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Flip,
    Next,
    Undo,
    Hint,
    Finish,
    Cards(Order),
    /// Deals again, with no more questions.
    Restart,
    /// Goes back to the same deal, likewise.
    Replay,
    /// Ends the game, likewise.
    Stop,
}

const WORDS: [(&str, Action); 8] = [
    ("flip", Action::Flip),
    ("next", Action::Next),
    ("undo", Action::Undo),
    ("hint", Action::Hint),
    ("finish", Action::Finish),
    ("restart", Action::Restart),
    ("replay", Action::Replay),
    ("stop", Action::Stop),
];

impl fmt::Display for Move {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self.0 {
            Action::Cards(order) => order.fmt(out),
            action => out.write_str(WORDS.iter().find(|it| it.1 == action).map_or("", |it| it.0)),
        }
    }
}

impl FromStr for Move {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self, Refusal> {
        Ok(Self(match WORDS.iter().find(|it| it.0 == text) {
            Some(&(_, action)) => action,
            None => Action::Cards(text.parse::<Order>().map_err(|foul| foul.refusal(Notation::Text))?),
        }))
    }
}

/// The board, or a question asked under it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Page {
    /// With this page of its move buttons.
    Board(u8),
    Restart,
    Replay,
    Stop,
    /// Which of its places should this card go to?
    Places(Card),
}

impl Page {
    pub fn named(name: &str) -> Self {
        match name {
            "restart" => Self::Restart,
            "replay" => Self::Replay,
            "stop" => Self::Stop,
            _ => Card::parse(name).map_or(Self::Board(name.parse().unwrap_or(0)), Self::Places),
        }
    }
}

impl From<Page> for String {
    fn from(page: Page) -> Self {
        match page {
            Page::Board(0) => Self::new(),
            Page::Board(page) => page.to_string(),
            Page::Replay => "replay".into(),
            Page::Restart => "restart".into(),
            Page::Stop => "stop".into(),
            Page::Places(card) => Notation::Text.card(card),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pile::Pile;

    #[test]
    fn every_button_survives_its_trip_through_the_chat() {
        let orders = Card::deck().flat_map(|card| Pile::all().map(move |to| Order::CardTo { card, to }));
        for mv in orders.map(Action::Cards).chain(WORDS.map(|it| it.1)).map(Move) {
            assert_eq!(mv.to_string().parse(), Ok(mv));
        }
        for page in Card::deck().map(Page::Places).chain([
            Page::Board(0),
            Page::Board(1),
            Page::Replay,
            Page::Restart,
            Page::Stop,
        ]) {
            assert_eq!(Page::named(&String::from(page)), page);
        }
        assert_eq!(Page::named("forged"), Page::Board(0));
    }
}
