//! The board's caption and buttons, and a daily puzzle's grid.

use teahouse::{
    Phrase,
    game::{Hearing, Viewer},
    view::{Button, Emphasis, Text, View},
};

use super::{picture, text_board};
use crate::{Move, State, dictionary, rules::state::Daily};

/// The page with a daily result that can be shared.
pub const GRID: &str = "grid";

/// The message for the page that the viewer asks for.
pub fn view(state: &State, cx: &Viewer) -> View<Move> {
    let board = |caption| View::new(caption).picture(picture::draw(state, cx), text_board::write(state, cx));
    match state.daily {
        Some(daily) if cx.page() == GRID && state.is_decided() => View::new(grid(state, daily, cx)),
        _ if cx.is_over() => {
            let link = format!("https://en.wiktionary.org/wiki/{}", state.answer.to_string().to_lowercase());
            board(result(state, cx)).row([Button::link(cx.say("button-look-up"), link)])
        }
        _ => {
            let guess = Button::ask(cx.say("button-guess"), "guess", cx.say("prompt-guess"));
            board(progress(state, cx)).row([guess.emphasis(Emphasis::Primary)])
        }
    }
}

fn progress(state: &State, cx: &Viewer) -> Text {
    let mut text = Text::new().bold(cx.say(Phrase::new("guesses-left").with("count", state.guesses_left())));
    if let Some(Daily { day, .. }) = state.daily {
        text = text.plain(" · ").plain(cx.say(Phrase::new("daily-note").with("date", day.to_string())));
    }
    if state.rules.hard {
        text = text.plain(" · ").plain(cx.say("hard-note"));
    }
    text = text.line(cx.say(match cx.hearing() {
        _ if cx.is_private() => "route-private",
        Hearing::Everything if state.rules.overhear => "route-chat",
        Hearing::Everything | Hearing::Replies => "route-reply",
        _ => "route-command",
    }));
    match state.stop_vote {
        Some(voter) => text.line(cx.say(Phrase::new("stop-asked").with("name", cx.name(voter)))),
        None => text,
    }
}

fn result(state: &State, cx: &Viewer) -> Text {
    let ending = match state.winner() {
        Some(winner) => Phrase::new("won").with("name", cx.name(winner)).with("count", state.guesses.len()),
        None if state.is_decided() => Phrase::new("lost"),
        None if state.timed_out => Phrase::new("timed-out"),
        None => Phrase::new("stopped"),
    };
    let answer = cx.say(Phrase::new("answer").with("word", state.answer.to_string()));
    let meaning =
        dictionary::meaning(state.answer).map(|it| cx.say(Phrase::new("meaning").with("meaning", it)));
    let helpers = state.helpers();
    let names: Vec<_> =
        state.players().into_iter().filter(|it| helpers.contains(it)).map(|it| cx.name(it)).collect();
    let helped = (!names.is_empty())
        .then(|| cx.say(Phrase::new("helped").with("names", names.join(cx.lang().comma()))));
    Text::from(cx.say(ending))
        .line(Text::new().bold(answer))
        .line(meaning.unwrap_or_default())
        .line(helped.unwrap_or_default())
}

/// The marks of each guess, with nothing of the word.
fn grid(state: &State, daily: Daily, cx: &Viewer) -> Text {
    let heading =
        Phrase::new("grid-heading").with("date", daily.day.to_string()).with("score", state.summary());
    let rows = state.guesses.iter().map(|guess| text_board::squares(state, guess));
    let streak = state.winner().map(|_| cx.say(Phrase::new("grid-streak").with("count", daily.streak + 1)));
    rows.chain(streak).fold(Text::new().bold(cx.say(heading)), Text::line).line(cx.share_link())
}
