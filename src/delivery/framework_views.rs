//! The boards, posts and buttons that the framework draws itself, such as a group's daily results.

use super::queue::Destination;
use crate::base::{StartLink, zone_name};
use crate::game::{Manifest, Viewer};
use crate::store::{BoardKind, BoardSnapshot, Content, DailyLine, Scope, StoreError};
use crate::view::{Action, Button, Emphasis, Text, View};
use crate::{Day, Phrase, TimeOfDay};

/// The most players that a group's daily results name.
const MAX_LINES: usize = 25;

/// `None` if the game draws it.
pub(super) async fn framework_view(
    to: &Destination,
    game: &Manifest,
    snapshot: &BoardSnapshot,
    cx: &Viewer,
) -> Result<Option<View<String>>, StoreError> {
    Ok(match &snapshot.content {
        Content::Game(_) => None,
        Content::Left => Some(View::new(cx.say("left"))),
        Content::Joined(player) => {
            Some(View::new(cx.say(Phrase::new("joined").with("name", cx.name(*player)))))
        }
        Content::GroupDaily(day, code) => {
            let link = StartLink::Daily { group: snapshot.session, code: code.clone(), game: game.id.into() };
            let mut members =
                to.services.store.daily_results(game.id, *day, &snapshot.chat_row, Scope::Chat).await?;
            members.retain(|member| cx.edits || member.result.is_some());
            let label = cx.say("gathering-play");
            let play = match to.connection.adapter.deep_link(&link.to_string()) {
                Some(url) => Button::link(label, url),
                None => Button::command(label, format!("{} {}", game.start.name, Manifest::DAILY)),
            };
            Some(View::new(daily_results(*day, &members, cx)).row([play.emphasis(Emphasis::Primary)]))
        }
    })
}

/// Adds "Play again" to a finished board, unless it has a button that starts the game.
pub(super) fn offer_to_play_again(view: &mut View<String>, game: &Manifest, cx: &Viewer) {
    let starts = |button: &Button<String>| matches!(&button.action, Action::Command(line) if line.split(' ').next() == Some(game.start.name));
    if cx.over && cx.page.is_empty() && !view.rows.iter().flatten().any(starts) {
        let again = Button::new(cx.say("play-again"), Action::Again(game.start.name.into()));
        view.rows.insert(0, vec![again.emphasis(Emphasis::Primary)]);
    }
}

/// What the finished board of a daily puzzle gets besides the game's own view: when the next comes, or that this one
/// ran out, and a row with its leaderboard or with the new puzzle.
pub(super) fn daily_ending(
    to: &Destination,
    game: &Manifest,
    snapshot: &BoardSnapshot,
    cx: &Viewer,
) -> Option<View<String>> {
    let Content::Game(BoardKind::Daily(day)) = snapshot.content else { return None };
    let registry = to.services.registry();
    let (end, zone) = (registry.config.end_of(day), registry.chat_zone(&snapshot.chat_row));
    if !snapshot.over || snapshot.is_post {
        return None;
    } else if snapshot.updated_at >= end {
        let play =
            Button::command(cx.say("gathering-play"), format!("{} {}", game.start.name, Manifest::DAILY));
        return Some(
            View::new(cx.say(Phrase::new("daily-ran-out").with("date", day.to_string()))).row([play]),
        );
    }
    let next = Phrase::new("daily-next")
        .with("wait", Phrase::span(end - to.services.clock.now()))
        .with("time", TimeOfDay::at(end, &zone).to_string())
        .with("zone", zone_name(&zone));
    let top = format!("top {} daily{}", game.id, if cx.is_private() { " global" } else { "" });
    let has_top = !registry.named("top").is_empty();
    Some(View::new(cx.say(next)).row(has_top.then(|| Button::command(cx.say("top-button"), top))))
}

/// The game's own rows stay at the bottom, where its controls were.
pub(super) fn add_daily_ending(view: &mut View<String>, ending: View<String>) {
    view.text = std::mem::take(&mut view.text).line(ending.text);
    view.rows.splice(..0, ending.rows);
}

fn daily_results(day: Day, members: &[DailyLine], cx: &Viewer) -> Text {
    let heading = Phrase::new("gathering").with("game", Phrase::new("title")).with("date", day.to_string());
    let mut text = Text::new().bold(cx.say(heading));
    for (place, member) in members.iter().take(MAX_LINES).enumerate() {
        let (mark, summary) = match &member.result {
            Some(result) if result.won => {
                (["🥇", "🥈", "🥉"].get(place).copied().unwrap_or("✅"), result.summary.as_str())
            }
            Some(result) => ("❌", result.summary.as_str()),
            None => ("⏳", ""),
        };
        text = text.line(format!("{mark} {} {summary}", member.player.name).trim_end());
    }
    if let Some(more @ 1..) = members.len().checked_sub(MAX_LINES) {
        text = text.line(cx.say(Phrase::new("gathering-more").with("count", more)));
    }
    text.line(cx.say("gathering-note"))
}
