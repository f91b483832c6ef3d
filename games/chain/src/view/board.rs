//! The board's message. It is text while the game runs, so that it arrives quickly, and ends as a picture.

use teahouse::{
    Phrase, PlayerId,
    game::{Hearing, Viewer},
    view::{Button, Emphasis, Text, View},
};
use teahouse_dictionary::Word;

use super::picture;
use crate::{
    Move, State,
    input::moves::Action,
    rules::{
        idioms::Idioms,
        matching::Matching,
        state::{DEAD_END_BONUS, Ending, Form, Link},
    },
};

/// The most players that a board ranks.
const MAX_PLAYERS: usize = 8;
/// The most idioms that a live board lists.
const MAX_LINKS: usize = 3;

pub fn view(state: &State, idioms: &Idioms, cx: &Viewer) -> View<Move> {
    if cx.is_over() {
        return View::new(result(state, idioms, cx)).picture(picture::draw(state, cx), chain_text(state, cx));
    }
    let mut text = heading(state, cx).line(record(state, cx)).line(scores(state, cx));
    text = latest(state, MAX_LINKS).fold(text, |text, (number, link)| text.line(row(number, link, cx)));
    if let Some(last) = state.last() {
        text = text.line(meaning(last, idioms, cx)).line(news(state, cx)).plain("\n");
        text = text.line(wanted(last, state.rules.matching, cx));
    }
    if let Some(hint) = &state.hint {
        let half: String = hint.text(cx.lang()).chars().take(2).collect();
        text = text.line(format!("💡 {half}□□ {}", meaning(hint, idioms, cx)).trim_end());
    }
    let guess = Button::ask(cx.say("button-guess"), "guess", cx.say("prompt-guess"));
    View::new(text.line(route(state, cx)))
        .row([guess.emphasis(Emphasis::Primary), Button::play(cx.say("button-hint"), Move(Action::Hint))])
}

fn heading(state: &State, cx: &Viewer) -> Text {
    let form = match state.rules.form {
        Form::Race => Phrase::new("form-race").with("target", state.rules.target),
        Form::Turns => Phrase::new("form-turns"),
        Form::Duel => {
            let strength = cx.say(Phrase::new(format!("option-strength-{}", state.rules.strength.name())));
            Phrase::new("form-duel").with("strength", strength)
        }
    };
    Text::new().bold(cx.say("title")).plain(format!(" · {}", cx.say(form)))
}

fn record(state: &State, cx: &Viewer) -> String {
    let has_record = state.rules.form == Form::Duel && state.record > 0;
    if has_record { cx.say(Phrase::new("record").with("count", state.record)) } else { String::new() }
}

/// The points of those who are still in.
fn scores(state: &State, cx: &Viewer) -> String {
    let playing = state.standings(cx.seats()).into_iter().filter(|(player, _)| !state.out.contains(player));
    let scores = playing.map(|(player, _)| format!("{} ({})", cx.name(player), state.points(player)));
    let list = shorten(scores.collect()).join(" · ");
    if list.is_empty() { list } else { format!("🏅 {list}") }
}

fn shorten(mut lines: Vec<String>) -> Vec<String> {
    if let more @ 1.. = lines.len().saturating_sub(MAX_PLAYERS) {
        lines.splice(MAX_PLAYERS.., [format!("+{more}")]);
    }
    lines
}

fn latest(state: &State, count: usize) -> impl Iterator<Item = (u32, &Link)> {
    state.numbered().skip(state.links.len().saturating_sub(count))
}

fn row(number: u32, link: &Link, cx: &Viewer) -> String {
    let word = link.word.text(cx.lang());
    match link.by {
        None => format!("★ {word}"),
        Some(player) if link.is_dead_end => {
            format!("{number}. {word} · {} +{DEAD_END_BONUS}", cx.name(player))
        }
        Some(player) => format!("{number}. {word} · {}", cx.name(player)),
    }
}

fn meaning(word: &Word, idioms: &Idioms, cx: &Viewer) -> String {
    idioms.dictionary.meaning(word, cx.lang()).map(|meaning| cx.say(meaning)).unwrap_or_default()
}

/// A dead end or a missed turn, until the next idiom.
fn news(state: &State, cx: &Viewer) -> Text {
    let named = |key, player| Phrase::new(key).with("name", cx.name(player));
    let dead_end = match &state.links[..] {
        [.., Link { by: Some(maker), word, .. }, Link { by: None, .. }] if !cx.is_over() => {
            cx.say(named("dead-end", *maker).with("word", word.text(cx.lang())).with("bonus", DEAD_END_BONUS))
        }
        _ => String::new(),
    };
    let missed =
        state.missed.map(|it| cx.say(named(if it.is_computer() { "stuck" } else { "too-slow" }, it)));
    Text::from(dead_end).line(missed.unwrap_or_default())
}

fn wanted(last: &Word, matching: Matching, cx: &Viewer) -> Text {
    let end = &last.0[3];
    let (sound, character) = (matching.sound(end), end.character(cx.lang()));
    let (key, start) = match matching {
        Matching::Character => ("wanted-character", format!("{character} {sound}")),
        Matching::Tone if !end.syllable.tone().is_empty() => ("wanted-tone", sound.clone()),
        Matching::Tone | Matching::Syllable => ("wanted-syllable", sound.clone()),
    };
    let rule = cx.say(Phrase::new(key).with("sound", sound).with("character", character));
    Text::from("➡️ ").bold(last.text(cx.lang())).plain(" → ").bold(start).line(rule)
}

/// How to answer in this chat. With seats, the framework adds whose turn it is and the clock.
fn route(state: &State, cx: &Viewer) -> String {
    if cx.awaited().iter().any(|&seat| cx.seats().get(seat).is_some_and(|player| player.is_computer())) {
        return String::new();
    }
    let route = cx.say(match cx.hearing() {
        _ if cx.is_private() => "route-private",
        Hearing::Everything => "route-chat",
        Hearing::Replies => "route-reply",
        _ => "route-command",
    });
    if state.rules.form != Form::Race {
        return route;
    }
    let seconds = state.rules.time.as_secs() as u32;
    format!("{route}\n{}", cx.say(Phrase::new("race-clock").with("count", seconds)))
}

fn result(state: &State, idioms: &Idioms, cx: &Viewer) -> Text {
    let (ending, standings) = (state.ending.unwrap_or(Ending::Stopped), state.standings(cx.seats()));
    let mut text = heading(state, cx).line(news(state, cx)).line(match ending {
        Ending::Decided => String::new(),
        Ending::TimedOut => cx.say("timed-out"),
        Ending::Stopped => cx.say("stopped"),
        Ending::Full => cx.say("full"),
    });
    let was_cut_short = ending != Ending::Full && (ending, state.rules.form) != (Ending::Decided, Form::Race);
    if let Some(last) = state.last().filter(|_| was_cut_short) {
        let easiest =
            || idioms.dictionary.word(*idioms.easiest(last, state.rules.matching, &state.used()).first()?);
        if let Some(next) = state.hint.clone().or_else(easiest) {
            let phrase = Phrase::new("could-follow").with("last", last.text(cx.lang()));
            text = text.line(cx.say(phrase.with("word", next.text(cx.lang()))));
        }
    }
    if state.rules.form == Form::Duel {
        let length = |key| Text::new().bold(cx.say(Phrase::new(key).with("count", state.length())));
        return if state.length() > state.record {
            text.line(length("new-record"))
        } else {
            text.line(length("length")).line(record(state, cx))
        };
    }
    let place = |&(player, place): &(PlayerId, u32)| {
        let phrase = Phrase::new("place").with("place", place).with("name", cx.name(player));
        cx.say(phrase.with("count", state.points(player)))
    };
    text = shorten(standings.iter().map(place).collect()).into_iter().fold(text, Text::line);
    // The framework names the last seat left.
    let is_named = !state.out.is_empty() && state.out.len() + 1 == cx.seats().len();
    let winners = Vec::from_iter(standings.iter().filter(|it| it.1 == 1).map(|it| cx.name(it.0)));
    match &winners[..] {
        _ if ending == Ending::Stopped || is_named => text,
        [] => text,
        [name] => text.line(Text::new().bold(cx.say(Phrase::new("won").with("name", name.as_str())))),
        tied => text.line(Text::new().bold(cx.say(Phrase::new("tied").with("count", tied.len())))),
    }
}

/// The picture's text equivalent.
fn chain_text(state: &State, cx: &Viewer) -> Text {
    let start = Text::from(cx.say(Phrase::new("length").with("count", state.length())));
    let start = start.line(if state.links.len() > picture::MAX_LINKS { "…" } else { "" });
    // Long names could make the message too long, so only the latest rows have one.
    let first_named = state.length().saturating_sub(MAX_PLAYERS as u32);
    latest(state, picture::MAX_LINKS).fold(start, |text, (number, link)| match link.by {
        Some(_) if number <= first_named => text.line(format!("{number}. {}", link.word.text(cx.lang()))),
        _ => text.line(row(number, link, cx)),
    })
}
