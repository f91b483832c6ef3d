//! The board of a finished game, with both words and every side.

use teahouse::{
    Phrase,
    game::Viewer,
    view::{Text, View},
};

use super::{ballots, labels, picture};
use crate::rules::state::{Phase, Side, State};

pub fn view<M>(state: &State, cx: &Viewer) -> View<M> {
    let mut text = Text::new();
    if let (Some(count), Phase::Over { .. }) = (&state.last_count, state.phase) {
        text = ballots::result(count, cx).plain("\n");
    }
    text = text.line(Text::new().bold(labels::heading(state, cx)));
    for (side, word) in [Side::Civilian, Side::Undercover].into_iter().zip(&state.words) {
        let phrase =
            Phrase::new(format!("reveal-{}", side.name())).with("word", labels::word(state, word, cx));
        text = text.line(cx.say(phrase.with("names", labels::names(state.seats_of(side), cx))));
    }
    for seat in state.seats_of(Side::Blank) {
        let key = if state.has_won(seat) { "reveal-blank-won" } else { "reveal-blank" };
        text = text.line(cx.say(Phrase::new(key).with("name", labels::names([seat], cx))));
    }
    labels::with_picture(text, picture::draw(state, cx), labels::line_up(state, cx))
}
