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
    Cards(Order),
    /// Deals again, with no more questions.
    Restart,
    /// Ends the game, likewise.
    Stop,
}

impl fmt::Display for Move {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self.0 {
            Action::Flip => out.write_str("flip"),
            Action::Cards(order) => order.fmt(out),
            Action::Restart => out.write_str("restart"),
            Action::Stop => out.write_str("stop"),
        }
    }
}

impl FromStr for Move {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self, Refusal> {
        Ok(Self(match text {
            "flip" => Action::Flip,
            "restart" => Action::Restart,
            "stop" => Action::Stop,
            _ => Action::Cards(text.parse::<Order>().map_err(|foul| foul.refusal(Notation::Text))?),
        }))
    }
}

/// The board, or a question asked under it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Page {
    Board,
    Restart,
    Stop,
    /// Which of its places should this card go to?
    Places(Card),
}

impl Page {
    pub fn named(name: &str) -> Self {
        match name {
            "restart" => Self::Restart,
            "stop" => Self::Stop,
            _ => Card::parse(name).map_or(Self::Board, Self::Places),
        }
    }
}

impl From<Page> for String {
    fn from(page: Page) -> Self {
        match page {
            Page::Board => Self::new(),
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
        for mv in orders.map(Action::Cards).chain([Action::Flip, Action::Restart, Action::Stop]).map(Move) {
            assert_eq!(mv.to_string().parse(), Ok(mv));
        }
        for page in Card::deck().map(Page::Places).chain([Page::Board, Page::Restart, Page::Stop]) {
            assert_eq!(Page::named(&String::from(page)), page);
        }
        assert_eq!(Page::named("forged"), Page::Board);
    }
}
