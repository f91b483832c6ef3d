//! The one message in which a group's results of a private daily puzzle gather.

use crate::{
    Day, Phrase,
    game::{Manifest, Viewer},
    store::Entrant,
    view::{Button, Emphasis, Text, View},
};

/// The most players that the message names.
const MAX_LINES: usize = 25;

/// `link` leads to the puzzle; without one, the button asks for it as the command does.
pub(super) fn view(
    game: &Manifest,
    day: Day,
    entrants: &[Entrant],
    link: Option<String>,
    cx: &Viewer,
) -> View<String> {
    let heading = Phrase::new("gathering").with("game", Phrase::new("title")).with("date", day.to_string());
    let mut text = Text::new().bold(cx.say(heading));
    for (place, entrant) in entrants.iter().take(MAX_LINES).enumerate() {
        let (mark, summary) = match &entrant.result {
            Some((true, summary)) => {
                (["🥇", "🥈", "🥉"].get(place).copied().unwrap_or("✅"), summary.as_str())
            }
            Some((false, summary)) => ("❌", summary.as_str()),
            None => ("⏳", ""),
        };
        text = text.line(format!("{mark} {} {summary}", entrant.name).trim_end());
    }
    if let Some(more @ 1..) = entrants.len().checked_sub(MAX_LINES) {
        text = text.line(cx.say(Phrase::new("gathering-more").with("count", more)));
    }
    let label = cx.say("gathering-play");
    let play = match link {
        Some(url) => Button::link(label, url),
        None => Button::command(label, format!("{} {}", game.start.name, Manifest::DAILY)),
    };
    View::new(text.line(cx.say("gathering-note"))).row([play.emphasis(Emphasis::Primary)])
}
