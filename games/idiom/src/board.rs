//! The board's message: its caption, its buttons, and the text that stands in for its picture.

use teahouse::{
    Lang, Phrase,
    game::{Hearing, Viewer},
    view::{Button, Emphasis, Style, Text, View},
};

use crate::{
    Move, State,
    dictionary::Dictionary,
    picture::{self, NO_INITIAL, Palette},
    round::{Guess, Round},
    score::{Mark, Part},
    state::Action,
    word::Word,
};

pub fn view(state: &State, dictionary: &Dictionary, palette: &Palette, cx: &Viewer) -> View<Move> {
    let (caption, buttons) = if cx.is_over() {
        (
            result(state, dictionary, cx),
            vec![Button::link(cx.say("button-look-up"), link(&state.round.answer, cx))],
        )
    } else {
        let guess = Button::ask(cx.say("button-guess"), "guess", cx.say("prompt-guess"));
        let hint = Button::play(cx.say("button-hint"), Move(Action::Hint));
        (progress(state, cx), vec![guess.emphasis(Emphasis::Primary), hint])
    };
    let equivalent = text_board(&state.round, palette, cx);
    View::new(caption).picture(picture::draw(state, palette, cx), equivalent).row(buttons)
}

fn progress(state: &State, cx: &Viewer) -> Text {
    let mut text =
        Text::new().bold(cx.say(Phrase::new("guesses-left").with("count", state.round.guesses_left())));
    if state.strict {
        text = text.plain(" · ").plain(cx.say("strict-note"));
    }
    text = text.line(cx.say(match cx.hearing() {
        _ if cx.is_private() => "route-private",
        Hearing::Everything => "route-chat",
        Hearing::Replies => "route-reply",
        _ => "route-command",
    }));
    match state.stop_vote {
        Some(voter) => text.line(cx.say(Phrase::new("stop-asked").with("name", cx.name(voter)))),
        None => text,
    }
}

fn result(state: &State, dictionary: &Dictionary, cx: &Viewer) -> Text {
    let Round { answer, guesses, hints } = &state.round;
    let ending = match state.round.winner() {
        Some(winner) => Phrase::new("won").with("name", cx.name(winner)).with("count", guesses.len()),
        None if state.round.is_decided() => Phrase::new("lost"),
        None if state.timed_out => Phrase::new("timed-out"),
        None => Phrase::new("stopped"),
    };
    let idiom = Text::new().bold(answer.text(cx.lang())).plain(format!(" {}", answer.reading()));
    let mut text = Text::from(cx.say(ending)).line(idiom);
    if let Some(meaning) = dictionary.meaning(answer, cx.lang()) {
        text = text.line(cx.say(meaning));
    }
    if hints.taken() > 0 {
        text = text.line(cx.say(Phrase::new("hints-taken").with("count", hints.taken())));
    }
    text
}

/// The word's page in an online dictionary for the board's readers.
fn link(word: &Word, cx: &Viewer) -> String {
    let site = match cx.lang() {
        Lang::ZhCn => "https://www.zdic.net/hans/",
        Lang::ZhTw => "https://www.zdic.net/hant/",
        _ => "https://www.mdbg.net/chinese/dictionary?wdqb=",
    };
    word.text(cx.lang()).bytes().fold(site.to_owned(), |link, byte| format!("{link}%{byte:02X}"))
}

fn text_board(round: &Round, palette: &Palette, cx: &Viewer) -> Text {
    if round.guesses.is_empty() {
        return Text::new().bold(cx.say("title")).line(cx.say("text-opening")).line(cx.say("text-legend"));
    }
    let rows =
        (1..).zip(&round.guesses).map(|(number, guess)| row(number, guess, &round.answer, palette, cx));
    let text = rows.fold(Text::new(), Text::line);
    if round.hints.taken() > 0 && !cx.is_over() { text.line(hint_row(round, cx)) } else { text }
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
        text = text
            .plain(" ")
            .styled(tile.syllable.initial(), tint(Part::Initial, place))
            .styled(tile.syllable.rime(), tint(Part::Final, place))
            .styled(tile.syllable.tone(), tint(Part::Tone, place));
    }
    let labels = ["part-character", "part-initial", "part-final", "part-tone", "part-syllable"];
    let squares =
        labels.into_iter().zip(marks).map(|(label, marks)| cx.say(label) + &marks.map(square).concat());
    text.plain(format!(" · {}", cx.name(guess.player))).line(squares.collect::<Vec<_>>().join(" "))
}

fn square(mark: Mark) -> &'static str {
    match mark {
        Mark::InPlace => "🟩",
        Mark::Elsewhere => "🟧",
        Mark::Absent => "⬜",
    }
}

/// As `Hint: ?不?户 ?u2 bu4 ??? hu4`, with one `?` for each hidden part.
fn hint_row(round: &Round, cx: &Viewer) -> String {
    let (mut characters, mut reading) = (String::new(), String::new());
    for (place, tile) in round.answer.0.iter().enumerate() {
        let shown = |part, text| if round.hints.shows(place, part) { text } else { "?" };
        let (character, syllable) = (tile.character(cx.lang()).to_string(), &tile.syllable);
        let initial = if syllable.initial().is_empty() { NO_INITIAL } else { syllable.initial() };
        characters += shown(Part::Character, &character);
        reading.extend([" ", shown(Part::Initial, initial), shown(Part::Final, syllable.rime())]);
        reading += shown(Part::Tone, syllable.tone());
    }
    cx.say(Phrase::new("text-hint").with("row", characters + &reading))
}
