//! Names, words and headings as they are shown, and the room that a message has for them.

use teahouse::{
    Lang, Phrase,
    game::Viewer,
    view::{Scene, Text, View},
};

use crate::rules::{
    state::{Phase, Side, State},
    words::Word,
};

/// The UTF-16 units that a game with seats has for a text, and for a caption.
pub const TEXT_ROOM: usize = 1800;
const CAPTION_ROOM: usize = 824;
/// The UTF-16 units of a name where many must fit.
pub const SHORT_NAME: usize = 16;

pub fn units(text: &Text) -> usize {
    text.to_string().encode_utf16().count()
}

pub fn shortened(text: &str, most: usize) -> String {
    Text::from(text).truncated(most).to_string()
}

/// A view that does without its picture if the text is too long for a caption.
pub fn with_picture<M>(text: Text, scene: Scene, equivalent: String) -> View<M> {
    if units(&text) <= CAPTION_ROOM { View::new(text).picture(scene, equivalent) } else { View::new(text) }
}

pub fn name(seat: usize, cx: &Viewer) -> String {
    cx.seats().get(seat).map(|&player| cx.name(player)).unwrap_or_default()
}

/// A name of at most `most` units, with its seat's number if another player's would look the same.
pub fn distinct_name(seat: usize, most: usize, cx: &Viewer) -> String {
    let short = |seat| shortened(&name(seat, cx), most);
    let own = short(seat);
    let is_shared = (0..cx.seats().len()).any(|other| other != seat && short(other) == own);
    if is_shared { format!("{}. {own}", seat + 1) } else { own }
}

pub fn names(seats: impl IntoIterator<Item = usize>, cx: &Viewer) -> String {
    let names: Vec<_> = seats.into_iter().map(|seat| distinct_name(seat, SHORT_NAME, cx)).collect();
    names.join(cx.lang().comma())
}

/// A word in the reader's script.
pub fn word<'a>(state: &State, word: &'a Word, cx: &Viewer) -> &'a str {
    let is_traditional = cx.lang() == Lang::ZhTw || cx.lang() != Lang::ZhCn && state.is_traditional;
    if is_traditional { &word.traditional } else { &word.text }
}

pub fn side(side: Side, cx: &Viewer) -> String {
    cx.say(Phrase::new(format!("team-{}", side.name())))
}

/// What the game is doing, or how it ended.
pub fn heading(state: &State, cx: &Viewer) -> String {
    let key = match (state.phase, state.tied.is_empty()) {
        (Phase::Over { winner: Some(Side::Civilian) }, _) => "civilians-win",
        (Phase::Over { winner: Some(_) }, _) => "undercovers-win",
        (Phase::Over { winner: None }, _) => "nobody-wins",
        _ if cx.is_over() => "stopped",
        (Phase::Clue { .. }, true) => "heading-clues",
        (Phase::Clue { .. }, false) => "heading-tie",
        (Phase::Vote, true) => "heading-vote",
        (Phase::Vote, false) => "heading-second-vote",
    };
    let undercovers = state.seats_of(Side::Undercover).count();
    cx.say(Phrase::new(key).with("round", state.round).with("count", undercovers))
}

/// The sides that were dealt, which everyone may know.
pub fn line_up(state: &State, cx: &Viewer) -> String {
    let count = |side| state.seats_of(side).count();
    let key = if count(Side::Blank) == 0 { "line-up" } else { "line-up-blank" };
    cx.say(Phrase::new(key).with("players", state.players.len()).with("count", count(Side::Undercover)))
}
