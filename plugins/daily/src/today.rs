//! `/daily`: how one player stands with today's puzzles.

use teahouse::plugin::{Attempt, CommandError, Context, Player};
use teahouse::view::{Button, Text, View};
use teahouse::{Phrase, Refusal};

use crate::{post, puzzles, reminder};

pub async fn view(player: &Player, cx: &mut Context) -> Result<View, CommandError> {
    let (games, day, records, mut open) = (puzzles::games(cx), cx.puzzle_day(), cx.records(), Vec::new());
    if games.is_empty() {
        return Err(Refusal::new("no-puzzles").into());
    }
    let heading = Phrase::new("today").with("name", &player.name).with("date", day.to_string());
    let mut text = Text::new().bold(cx.say(heading));
    for game in games {
        let (mark, note) = match records.attempt(player.id, game.id, day).await? {
            Attempt::Finished(result) => (if result.won { "✅" } else { "❌" }, puzzles::score(&result)),
            Attempt::EndedWithoutResult => ("☑️", String::new()),
            attempt => {
                open.push(game.clone());
                if matches!(attempt, Attempt::Begun) {
                    ("⏳", cx.say("begun"))
                } else {
                    ("▫️", cx.say("not-begun"))
                }
            }
        };
        let streak = Some(records.daily_record(player.id, game.id).await?.streak).filter(|&days| days > 0);
        let streak = streak.map(|days| cx.say(Phrase::new("streak").with("days", days)));
        let parts = [format!("{mark} {}", game.title), note].into_iter().chain(streak);
        text = text.line(parts.filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" · "));
    }
    text = text.line(puzzles::time_left("next-in", cx));
    let (posted_at, reminded_at) =
        (cx.scheduled(post::SCHEDULE).await?, cx.scheduled(reminder::SCHEDULE).await?);
    for (key, next) in [("posted-at", posted_at), ("reminded-at", reminded_at)] {
        text =
            text.line(next.map(|next| cx.say(puzzles::at(key, cx.local_time(next), cx))).unwrap_or_default());
    }
    if !cx.chat().private {
        return Ok(puzzles::with_buttons(
            text.line(if posted_at.is_none() { cx.say("post-hint") } else { String::new() }),
            &open,
        ));
    }
    let remind = reminded_at.is_none().then(|| Button::command(cx.say("button-remind"), "daily remind"));
    Ok(puzzles::with_buttons(text.line(cx.say("shown-in-groups")), &open).row(remind))
}
