//! The board and its pages.

mod ballots;
mod board;
mod clues;
mod ending;
mod labels;
mod picture;

use teahouse::{game::Viewer, view::View};

use crate::{
    input::moves::Move,
    rules::{rounds::BALLOTS_PAGE, state::State},
};

/// The page that the viewer asks for, or else the board.
pub fn page(state: &State, cx: &Viewer) -> View<Move> {
    match (cx.page(), cx.seat(), &state.last_count) {
        (board::WORD_PAGE, Some(seat), _) => View::new(board::own_word(state, seat, cx)),
        (BALLOTS_PAGE, _, Some(count)) => View::new(ballots::post(count, cx)),
        _ if cx.is_over() => ending::view(state, cx),
        (page, ..) if let Some(text) = clues::in_full(state, page, cx) => View::new(text),
        _ => board::view(state, cx),
    }
}
