//! The pages of a game's message, and their names in buttons.

use crate::{
    input::moves::{Action, GiveUp, split_row},
    rules::card::{Card, Notation},
};

/// The board, or a question asked under it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Page {
    /// The board, with this page of its move buttons.
    Board(u8),
    /// The board after a press in this row above the controls. The row then offers nothing to a second tap.
    After(u8, Pressed),
    /// The question whether to give up.
    Ask(GiveUp),
    /// The question of where this card should go, when it has several places.
    Places(Card),
}

/// A button above the controls.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pressed {
    Action(Action),
    /// The one that leads to this page of moves.
    More(u8),
    KeepPlaying,
}

impl Page {
    pub fn named(name: &str) -> Self {
        match split_row(name) {
            (Some(row), rest) => {
                let pressed = rest.parse().map(Pressed::More).or_else(|_| rest.parse().map(Pressed::Action));
                Self::After(row, pressed.unwrap_or(Pressed::KeepPlaying))
            }
            _ if let Ok(Action::GiveUp(way)) = name.parse() => Self::Ask(way),
            _ => Card::parse(name).map_or(Self::Board(name.parse().unwrap_or(0)), Self::Places),
        }
    }
}

impl From<Page> for String {
    fn from(page: Page) -> Self {
        match page {
            Page::Board(0) => Self::new(),
            Page::Board(page) => page.to_string(),
            Page::After(row, Pressed::Action(action)) => format!("{row}/{action}"),
            Page::After(row, Pressed::More(page)) => format!("{row}/{page}"),
            Page::After(row, Pressed::KeepPlaying) => format!("{row}/"),
            Page::Ask(way) => Action::GiveUp(way).to_string(),
            Page::Places(card) => Notation::Text.card(card),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_page_is_read_back_from_its_name() {
        let actions = ["7h 8", "flip", "restart"].map(|it| Pressed::Action(it.parse().unwrap()));
        let pressed = actions.into_iter().chain([Pressed::More(0), Pressed::KeepPlaying]);
        let pages = pressed.map(|it| Page::After(1, it)).chain([Page::Board(0), Page::Board(1)]);
        for page in Card::deck().map(Page::Places).chain(pages) {
            assert_eq!(Page::named(&String::from(page)), page);
        }
        for (name, way) in [("restart", GiveUp::Restart), ("replay", GiveUp::Replay), ("stop", GiveUp::Stop)]
        {
            assert_eq!((Page::named(name), String::from(Page::Ask(way))), (Page::Ask(way), name.into()));
        }
        assert_eq!(Page::named("forged"), Page::Board(0));
    }
}
