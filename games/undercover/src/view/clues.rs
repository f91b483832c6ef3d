//! The list of clues. It is always text, because a clue can have scripts and emoji that a picture cannot draw.

use teahouse::{
    Phrase,
    game::Viewer,
    view::{Button, Text},
};

use super::labels::{self, SHORT_NAME, shortened, units};
use crate::rules::state::State;

/// How many of the longest clues always fit in one message.
const PER_PAGE: usize = 4;
/// The UTF-16 units of the longest clue.
const LONGEST: usize = 240;
/// A page of whole clues. Its number follows.
const PAGE: &str = "clues ";

/// One player's line.
pub struct Line {
    pub mark: &'static str,
    pub seat: usize,
    pub clue: String,
}

/// The lines within `room` units, and whether a clue was shortened for that. Names are shortened first, and then the
/// longest clues.
pub fn list(lines: &[Line], room: usize, cx: &Viewer) -> (Text, bool) {
    let write = |name_room: usize, clue_room: usize| {
        lines.iter().fold(Text::new(), |text, Line { mark, seat, clue }| {
            let name = shortened(&labels::name(*seat, cx), name_room);
            let line = Text::from(format!("{mark}{}. ", seat + 1)).bold(name);
            let colon = if clue.is_empty() { "" } else { ": " };
            text.line(line.plain(colon).plain(shortened(clue, clue_room)))
        })
    };
    let whole = write(LONGEST, LONGEST);
    if units(&whole) <= room {
        return (whole, false);
    }
    let lengths: Vec<_> = (1..=LONGEST).collect();
    let clue_room = lengths.partition_point(|&length| units(&write(SHORT_NAME, length)) <= room);
    (write(SHORT_NAME, clue_room), lines.iter().any(|line| line.clue.encode_utf16().count() > clue_room))
}

fn given(state: &State) -> Vec<Line> {
    state
        .playing()
        .filter_map(|seat| Some(Line { mark: "", seat, clue: state.players[seat].clue.clone()? }))
        .collect()
}

/// The buttons that show the whole of the clues.
pub fn buttons<M>(state: &State, cx: &Viewer) -> Vec<Button<M>> {
    let pages = given(state).len().div_ceil(PER_PAGE);
    let label =
        |page: usize| cx.say(Phrase::new("button-in-full").with("page", page + 1).with("pages", pages));
    (0..pages).map(|page| Button::page_apart(label(page), format!("{PAGE}{page}"))).collect()
}

/// The page that one of those buttons names.
pub fn in_full(state: &State, page: &str, cx: &Viewer) -> Option<Text> {
    let number = page.strip_prefix(PAGE)?.parse().ok()?;
    Some(list(given(state).chunks(PER_PAGE).nth(number)?, labels::TEXT_ROOM, cx).0)
}
