//! The board's message and its other pages: their captions and buttons.

use teahouse::{
    Lang, Phrase,
    game::{Hearing, Viewer},
    view::{Button, Emphasis, Text, View},
};

use crate::{
    Move, State,
    dictionary::Dictionary,
    endless::SCHOLAR,
    keepsakes,
    options::Overhear,
    picture,
    round::Round,
    sheet,
    state::{Action, Mode},
    text_board,
    word::Word,
};

const SHEET: &str = "sheet";
/// The round that an endless run has just solved.
pub const SOLVED: &str = "solved";
pub const CERTIFICATE: &str = "certificate";
pub const GRID: &str = "grid";

pub fn view(state: &State, dictionary: &Dictionary, cx: &Viewer) -> View<Move> {
    let board = |round, caption| {
        View::new(caption).picture(picture::board(state, round, cx), text_board::write(round, cx))
    };
    let finished = |round| board(round, result(state, round, dictionary, cx));
    let look_up = |round: &Round| Button::link(cx.say("button-look-up"), link(&round.answer, cx));
    let guess =
        || Button::ask(cx.say("button-guess"), "guess", cx.say("prompt-guess")).emphasis(Emphasis::Primary);
    match (cx.page(), &state.mode) {
        (SOLVED, _) if let Some(round) = state.previous() => finished(round).row([look_up(round)]),
        (CERTIFICATE, Mode::Endless(run)) if run.solved >= SCHOLAR => keepsakes::certificate(run, cx),
        (GRID, &Mode::Daily { day, streak }) if state.round.is_decided() => {
            keepsakes::grid(&state.round, day, streak, cx)
        }
        (_, Mode::Endless(_)) if cx.is_over() => finished(&state.round)
            .row([Button::command(cx.say("play-again"), "handle endless"), look_up(&state.round)]),
        _ if cx.is_over() => finished(&state.round).row([look_up(&state.round)]),
        (SHEET, _) => View::new(progress(state, cx))
            .picture(picture::sheet(state, cx), sheet::text(&state.round, cx))
            .row([guess(), Button::page(cx.say("button-board"), "")]),
        _ => board(&state.round, progress(state, cx)).row([
            guess(),
            Button::play(cx.say("button-hint"), Move(Action::Hint)),
            Button::page(cx.say("button-sheet"), SHEET),
        ]),
    }
}

fn progress(state: &State, cx: &Viewer) -> Text {
    let left = cx.say(Phrase::new("guesses-left").with("count", state.round.guesses_left()));
    let notes = picture::notes(state, &state.round, cx).into_iter();
    let text = notes.fold(Text::new().bold(left), |text, note| text.plain(format!(" · {note}")));
    let text = text.line(cx.say(match cx.hearing() {
        _ if cx.is_private() => "route-private",
        Hearing::Everything if state.terms.overhear != Overhear::Nothing => "route-chat",
        Hearing::Everything | Hearing::Replies => "route-reply",
        _ => "route-command",
    }));
    match state.stop_vote {
        Some(voter) => text.line(cx.say(Phrase::new("stop-asked").with("name", cx.name(voter)))),
        None => text,
    }
}

fn result(state: &State, round: &Round, dictionary: &Dictionary, cx: &Viewer) -> Text {
    let Round { answer, guesses, hints } = round;
    let ending = match round.winner() {
        Some(winner) => Phrase::new("won").with("name", cx.name(winner)).with("count", guesses.len()),
        None if round.is_decided() => Phrase::new("lost"),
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
    match state.run() {
        Some(run) => {
            let key = if round.winner().is_some() { "run-goes-on" } else { "run-over" };
            text.line(cx.say(Phrase::new(key).with("count", run.solved)))
        }
        None => text,
    }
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
