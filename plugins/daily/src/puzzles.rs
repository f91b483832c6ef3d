//! What all the plug-in's messages say of today's puzzles.

use teahouse::plugin::{Context, GameResult, GameSummary};
use teahouse::view::{Emphasis, Text, View};
use teahouse::{Phrase, TimeOfDay};

/// The games with a daily puzzle that are on in this chat.
pub fn games(cx: &Context) -> Vec<GameSummary> {
    cx.records().games().into_iter().filter(|game| game.has_daily).collect()
}

/// A view with a button for each of these puzzles.
pub fn with_buttons(text: Text, games: &[GameSummary]) -> View {
    let button =
        |game: &GameSummary| game.daily_button(format!("▶ {}", game.title)).emphasis(Emphasis::Primary);
    games
        .chunks(games.len().div_ceil(4).max(2))
        .fold(View::new(text), |view, row| view.row(row.iter().map(button)))
}

/// The phrase with this key, with the time until the next puzzles as `$wait`.
pub fn time_left(key: &'static str, cx: &Context) -> String {
    let left = cx.puzzle_day_end().duration_since(cx.now()).unwrap_or_default();
    cx.say(Phrase::new(key).with("wait", Phrase::duration(left)))
}

/// The phrase with this key, with a time and the chat's zone as `$time` and `$zone`.
pub fn at(key: &'static str, time: TimeOfDay, cx: &Context) -> Phrase {
    Phrase::new(key).with("time", time.to_string()).with("zone", cx.time_zone())
}

/// A result in a few characters.
pub fn score(result: &GameResult) -> String {
    match result.tries {
        Some(tries) if result.summary.is_empty() && result.won => format!("({tries})"),
        _ => result.summary.clone(),
    }
}
