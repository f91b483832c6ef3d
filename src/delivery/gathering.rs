//! The one message in which a group's results of a private daily puzzle gather.

use std::{fmt, str::FromStr};

use crate::{
    Day, Phrase,
    game::{Manifest, Viewer},
    id::SessionId,
    store::Entrant,
    view::{Button, Emphasis, Text, View},
};

/// The most players that the message names.
const MAX_LINES: usize = 25;

/// The payload of the link that leads from a gathering to the puzzle.
pub(crate) struct Ticket {
    pub gathering: SessionId,
    /// The gathering's random state, without which anyone could write their name into any group.
    pub code: String,
    pub game: String,
}

impl fmt::Display for Ticket {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "d-{}-{}-{}", self.gathering.0, self.code, self.game)
    }
}

impl FromStr for Ticket {
    type Err = ();

    fn from_str(payload: &str) -> Result<Self, ()> {
        let ["d", gathering, code, game] = payload.split('-').collect::<Vec<_>>()[..] else { return Err(()) };
        Ok(Self {
            gathering: SessionId(gathering.parse().map_err(drop)?),
            code: code.into(),
            game: game.into(),
        })
    }
}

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
