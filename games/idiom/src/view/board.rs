//! The board's message and its other pages: their captions and buttons.

use teahouse::{
    Lang, Phrase,
    game::{Hearing, Viewer},
    view::{Button, Emphasis, Text, View},
};
use teahouse_dictionary::{Dictionary, Word};

use super::labels;
use crate::{
    Move, State,
    input::moves::Action,
    rules::{
        chat_rules::Overhear,
        endless::CERTIFICATE_IDIOMS,
        round::{Round, distinct},
        state::Mode,
    },
    view::{example, notation::Notation, picture, review, share_posts, sheet, text_board},
};

const SHEET: &str = "sheet";
const HOW_TO_PLAY: &str = "how";
/// Followed by how many idioms an endless run had solved before the round; 0 in the other modes.
const REVIEW: &str = "review ";
/// The round that an endless run has just solved.
pub const SOLVED: &str = "solved";
pub const CERTIFICATE: &str = "certificate";
pub const GRID: &str = "grid";

/// The message for the page that the viewer asks for.
pub fn view(state: &State, dictionary: &Dictionary, cx: &Viewer) -> View<Move> {
    let board = |round: &Round, caption| {
        View::new(caption).picture(picture::board(state, round, cx), text_board::write(round, cx))
    };
    let finished = |round: &Round| {
        let look_up = Button::link(cx.say("button-look-up"), link(&round.answer, cx));
        let page = format!("{REVIEW}{}", round_number(state, round));
        let review = can_review(state, round, cx).then(|| Button::page_apart(cx.say("button-review"), page));
        board(round, result(state, round, dictionary, cx)).row(review.into_iter().chain([look_up]))
    };
    // Only the last button differs between pages, so that no second tap on it can land on Hint.
    let controls = |last| {
        let guess = Button::ask(cx.say("button-guess"), "guess", cx.say("prompt-guess"));
        [
            guess.emphasis(Emphasis::Primary),
            Button::play(cx.say("button-hint"), Move(Action::HintButton)),
            last,
        ]
    };
    match (cx.page(), &state.mode) {
        (SOLVED, _) if let Some(round) = state.previous() => finished(round),
        (page, _)
            if let Some(number) = page.strip_prefix(REVIEW)
                && (cx.is_over() || state.previous().is_some()) =>
        {
            let mut ended = state.previous().into_iter().chain(cx.is_over().then_some(&state.round));
            match ended.find(|round| {
                round_number(state, round).to_string() == number && can_review(state, round, cx)
            }) {
                Some(round) => review::view(round, dictionary, state.level().unwrap_or_default(), cx),
                None => View::new(cx.say("review-gone")),
            }
        }
        (HOW_TO_PLAY, _) => example::view(cx),
        (CERTIFICATE, Mode::Endless(run)) if run.solved >= CERTIFICATE_IDIOMS => {
            share_posts::certificate(run, cx)
        }
        (GRID, &Mode::Daily { day, streak }) if state.round.is_decided() => {
            share_posts::grid(&state.round, day, streak, cx)
        }
        _ if cx.is_over() => finished(&state.round),
        (SHEET, _) => View::new(status(state, cx))
            .picture(picture::sheet(state, cx), sheet::text(&state.round, cx))
            .row(controls(Button::page(cx.say("button-board"), ""))),
        _ => {
            let open = if cx.is_private() { Button::page } else { Button::page_apart };
            let is_first = state.round.guesses.is_empty() && state.previous().is_none();
            board(&state.round, progress(state, dictionary, cx))
                .row(controls(open(cx.say("button-sheet"), SHEET)))
                .row(is_first.then(|| Button::page_apart(cx.say("button-how"), HOW_TO_PLAY)))
        }
    }
}

/// How many idioms an endless run had solved before this round.
fn round_number(state: &State, round: &Round) -> usize {
    let is_previous = state.previous().is_some_and(|previous| std::ptr::eq(previous, round));
    state.run().map_or(0, |run| run.solved.saturating_sub(usize::from(is_previous)))
}

/// Whether a finished round has a review here. That of a daily puzzle would spoil it for a group.
fn can_review(state: &State, round: &Round, cx: &Viewer) -> bool {
    !round.guesses.is_empty() && (cx.is_private() || !matches!(state.mode, Mode::Daily { .. }))
}

/// The meaning, if it was taken as a hint. One from an operator's file may quote the idiom, which is hidden.
fn meaning_hint(round: &Round, dictionary: &Dictionary, cx: &Viewer) -> Option<String> {
    let meaning = dictionary.meaning(&round.answer, cx.lang()).filter(|_| round.hints.shows_meaning())?;
    let hide = |text: String, script| text.replace(&round.answer.text(script), "□□□□");
    let meaning = [Lang::ZhCn, Lang::ZhTw].into_iter().fold(cx.say(meaning), hide);
    Some(cx.say(Phrase::new("hint-meaning").with("meaning", meaning)))
}

fn status(state: &State, cx: &Viewer) -> Text {
    let left = cx.say(Phrase::new("guesses-left").with("count", state.round.guesses_left()));
    let notes = labels::notes(state, &state.round, "strict-note", cx).into_iter();
    notes.fold(Text::new().bold(left), |text, note| text.plain(format!(" · {note}")))
}

fn progress(state: &State, dictionary: &Dictionary, cx: &Viewer) -> Text {
    let meaning = meaning_hint(&state.round, dictionary, cx).unwrap_or_default();
    let text = status(state, cx).line(labels::hints(&state.round, cx)).line(meaning).line(cx.say(
        match cx.hearing() {
            _ if cx.is_private() => "route-private",
            Hearing::Everything if state.rules.overhear != Overhear::Nothing => "route-chat",
            Hearing::Everything | Hearing::Replies => "route-reply",
            _ => "route-command",
        },
    ));
    match state.stop_vote {
        Some(voter) => text.line(cx.say(Phrase::new("stop-asked").with("name", cx.name(voter)))),
        None => text,
    }
}

fn result(state: &State, round: &Round, dictionary: &Dictionary, cx: &Viewer) -> Text {
    let Round { answer, guesses, .. } = round;
    let ending = match round.winner() {
        Some(winner) => Phrase::new("won").with("name", cx.name(winner)).with("count", guesses.len()),
        None if round.is_decided() => Phrase::new("lost"),
        None if state.timed_out => Phrase::new("timed-out"),
        None => Phrase::new("stopped"),
    };
    let idiom =
        Text::new().bold(answer.text(cx.lang())).plain(format!(" {}", Notation::of(cx).reading(answer)));
    let mut text = Text::from(cx.say(ending)).line(idiom);
    if let Some(meaning) = dictionary.meaning(answer, cx.lang()) {
        text = text.line(cx.say(meaning));
    }
    let helpers: Vec<_> = distinct(round.helpers().into_iter()).into_iter().map(|it| cx.name(it)).collect();
    if !helpers.is_empty() {
        text = text.line(cx.say(Phrase::new("helped").with("names", helpers.join(cx.lang().comma()))));
    }
    text = text.line(labels::hints(round, cx));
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
