//! The board of a running game.

use teahouse::{
    Phrase,
    game::{Hearing, Viewer},
    view::{Button, Emphasis, Text, View},
};

use super::{
    clues::{self, Line},
    labels::{self, TEXT_ROOM, units},
    picture,
};
use crate::{
    input::moves::{CLUE, Move},
    rules::state::{Phase, State},
};

/// The page with a player's own word.
pub const WORD_PAGE: &str = "word";
/// The rows that a vote can have without being paged.
const VOTE_ROWS: usize = 3;
/// The UTF-16 units of the longest name.
const WHOLE_NAME: usize = 64;

pub fn own_word(state: &State, seat: usize, cx: &Viewer) -> String {
    match state.word_of(seat) {
        Some(word) => cx.say(Phrase::new("your-word").with("word", labels::word(state, word, cx))),
        None => cx.say("your-word-blank"),
    }
}

pub fn view(state: &State, cx: &Viewer) -> View<Move> {
    // Without edits, showing who has voted would take a new message for each vote.
    let mut state = state.clone();
    state.players.iter_mut().filter(|_| !cx.has_edits()).for_each(|player| player.vote = None);
    let state = &state;
    // Without buttons, the word is dealt on each player's private board.
    let word = cx.seat().filter(|_| !cx.has_buttons()).map(|seat| own_word(state, seat, cx));
    let heading =
        Text::new().bold(word.unwrap_or_default()).line(Text::new().bold(labels::heading(state, cx)));
    let advice = advice(state, cx);
    let lines: Vec<_> = state.playing().map(|seat| line(state, seat, cx)).collect();
    let taken = units(&heading) + units(&advice) + 3;
    let (list, is_cut) = clues::list(&lines, TEXT_ROOM.saturating_sub(taken), cx);
    let text = heading.line(list).plain("\n").line(advice);
    let view = labels::with_picture(text, picture::draw(state, cx), summary(state, cx).to_string());

    let mut own_row = vec![Button::secret(cx.say("button-word"), WORD_PAGE)];
    let mut votes = Vec::new();
    if state.phase == Phase::Vote {
        let vote = |seat| Button::play(labels::distinct_name(seat, WHOLE_NAME, cx), Move::Vote(seat));
        votes.extend(state.candidates().map(vote));
    } else {
        own_row.push(
            Button::ask(cx.say("button-clue"), CLUE, cx.say("prompt-clue")).emphasis(Emphasis::Primary),
        );
    }
    if is_cut {
        own_row.extend(clues::buttons(state, cx));
    }
    let rows = votes.chunks(votes.len().div_ceil(VOTE_ROWS).max(2));
    rows.fold(view, |view, row| view.row(row.to_vec())).row(own_row)
}

fn line(state: &State, seat: usize, cx: &Viewer) -> Line {
    let player = &state.players[seat];
    let mark = match state.phase {
        Phase::Clue { speaker } if speaker == seat => "🎤 ",
        Phase::Vote if player.vote.is_some() => "✅ ",
        Phase::Vote => "⏳ ",
        _ if player.clue.is_some() || player.was_skipped => "💬 ",
        _ => "▫️ ",
    };
    let silence = || if player.was_skipped { cx.say("no-clue") } else { String::new() };
    Line { mark, seat, clue: player.clue.clone().unwrap_or_else(silence) }
}

/// What to do now.
fn advice(state: &State, cx: &Viewer) -> Text {
    if state.phase == Phase::Vote && !cx.has_edits() {
        return cx.say("how-to-vote-plain").into();
    }
    if state.phase == Phase::Vote {
        let voted = state.playing().filter(|&seat| state.players[seat].vote.is_some()).count();
        let phrase = Phrase::new("how-to-vote").with("voted", voted).with("count", state.playing().count());
        return cx.say(phrase).into();
    }
    let hears_replies = matches!(cx.hearing(), Hearing::Everything | Hearing::Replies);
    let is_opening = state.round == 1 && state.players.iter().all(|player| player.last_heard == 0);
    let begin = if cx.has_buttons() { "how-to-begin" } else { "how-to-begin-private" };
    Text::from(if is_opening && (cx.has_buttons() || cx.seat().is_none()) {
        cx.say(begin)
    } else {
        String::new()
    })
    .line(cx.say(if hears_replies { "how-to-reply" } else { "how-to-command" }))
}

/// What the picture shows that the text does not.
fn summary(state: &State, cx: &Viewer) -> Text {
    let out = labels::names((0..state.players.len()).filter(|&seat| state.players[seat].is_out), cx);
    let text = Text::from(labels::line_up(state, cx));
    if out.is_empty() { text } else { text.line(cx.say(Phrase::new("out-list").with("names", out))) }
}
