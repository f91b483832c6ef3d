//! The board as text, for chats without pictures.

use teahouse::{
    Phrase,
    game::Viewer,
    view::{Style, Text},
};

use super::palette::Palette;
use crate::{
    State,
    rules::{marks::Mark, state::Guess},
};

/// A line for each guess, and then what the picture's keyboard shows.
pub fn write(state: &State, cx: &Viewer) -> Text {
    if state.guesses.is_empty() {
        return Text::new().bold(cx.say("title")).line(cx.say("text-opening")).line(cx.say("text-legend"));
    }
    let rows = (1..).zip(&state.guesses).map(|(number, guess)| row(number, guess, state, cx));
    let mut text = rows.fold(Text::new(), Text::line);
    for (key, mark) in [("text-absent", Some(Mark::Absent)), ("text-untried", None)] {
        let letters: Vec<_> =
            ('A'..='Z').filter(|&it| state.best_mark(it) == mark).map(String::from).collect();
        if !letters.is_empty() && !cx.is_over() {
            text = text.line(cx.say(Phrase::new(key).with("letters", letters.join(" "))));
        }
    }
    text
}

pub fn squares(state: &State, guess: &Guess) -> String {
    state.marks(guess).map(Mark::square).concat()
}

/// As `1. CRANE 🟩⬜🟧⬜⬜ · Ann`.
fn row(number: usize, guess: &Guess, state: &State, cx: &Viewer) -> Text {
    let mut text = Text::from(format!("{number}. "));
    for (letter, mark) in guess.word.letters().into_iter().zip(state.marks(guess)) {
        text = text.styled(letter, Palette::of(cx).tint(mark).map_or(Style::Plain, Style::Tint));
    }
    text.plain(format!(" {} · {}", squares(state, guess), cx.name(guess.player)))
}
