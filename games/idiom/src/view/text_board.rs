//! The board as text, for chats without pictures.

use teahouse::{
    Phrase,
    game::Viewer,
    view::{Style, Text},
};
use teahouse_dictionary::Word;

use crate::{
    rules::{
        round::{Guess, Round},
        score::{Mark, Part},
    },
    view::{
        notation::Notation,
        picture::{NO_INITIAL, Palette},
    },
};

/// Two lines for each guess, and the hint row if there is one.
pub fn write(round: &Round, cx: &Viewer) -> Text {
    if round.guesses.is_empty() {
        return Text::new().bold(cx.say("title")).line(cx.say("text-opening")).line(cx.say("text-legend"));
    }
    let rows = (1..)
        .zip(&round.guesses)
        .map(|(number, guess)| row(number, guess, &round.answer, Palette::of(cx), cx));
    let text = rows.fold(Text::new(), Text::line);
    if round.hints.has_row() && !cx.is_over() && !round.is_decided() {
        text.line(hint_row(round, cx))
    } else {
        text
    }
}

fn row(number: usize, guess: &Guess, answer: &Word, palette: &Palette, cx: &Viewer) -> Text {
    let marks = Part::ALL.map(|part| part.score(&guess.word, answer));
    let tint = |part: Part, place: usize| {
        palette.tint(marks[part as usize][place]).map_or(Style::Plain, Style::Tint)
    };
    let mut text = Text::from(format!("{number}. "));
    for (place, tile) in guess.word.0.iter().enumerate() {
        text = text.styled(tile.character(cx.lang()), tint(Part::Character, place));
    }
    for (place, tile) in guess.word.0.iter().enumerate() {
        let syllable = &tile.syllable;
        let [initial, rime, tone] =
            Notation::of(cx).write(syllable.initial(), syllable.rime(), syllable.tone());
        text = text
            .plain(" ")
            .styled(initial, tint(Part::Initial, place))
            .styled(rime, tint(Part::Final, place))
            .styled(tone, tint(Part::Tone, place));
    }
    let labels = ["part-character", "part-initial", "part-final", "part-tone", "part-syllable"];
    let squares =
        labels.into_iter().zip(marks).map(|(label, marks)| cx.say(label) + &marks.map(Mark::square).concat());
    text.plain(format!(" · {}", cx.name(guess.player))).line(squares.collect::<Vec<_>>().join(" "))
}

/// As `Hint: ?不?户 ?u2 bu4 ??? hu4`, with one `?` for each hidden part.
fn hint_row(round: &Round, cx: &Viewer) -> String {
    let (mut characters, mut reading) = (String::new(), String::new());
    for (place, tile) in round.answer.0.iter().enumerate() {
        let shown = |part, text| if round.hints.shows(place, part) { text } else { "?" };
        let (character, syllable) = (tile.character(cx.lang()).to_string(), &tile.syllable);
        let initial = if syllable.initial().is_empty() { NO_INITIAL } else { syllable.initial() };
        characters += shown(Part::Character, &character);
        let parts = Notation::of(cx).write(
            shown(Part::Initial, initial),
            shown(Part::Final, syllable.rime()),
            shown(Part::Tone, syllable.tone()),
        );
        reading += &format!(" {}", parts.concat());
    }
    cx.say(Phrase::new("text-hint").with("row", characters + &reading))
}
