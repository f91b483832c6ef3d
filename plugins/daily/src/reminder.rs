//! The private reminder of a streak that is about to lapse.

use std::time::Duration;

use teahouse::plugin::{Attempt, CommandError, Context, Schedule};
use teahouse::view::{Button, Text, View};
use teahouse::{Error, Phrase, Refusal, TimeOfDay};

use crate::puzzles;

pub const SCHEDULE: &str = "reminder";
/// How long before the puzzles change it comes, unless the player gives a time.
const NOTICE: Duration = Duration::from_hours(3);
/// One that the bot was down for is still sent within this long.
const MAY_BE_LATE: Duration = Duration::from_hours(2);

fn check_is_private(cx: &Context) -> Result<(), Refusal> {
    if cx.chat().private { Ok(()) } else { Err(Refusal::new("remind-in-private")) }
}

pub fn begin(time: Option<TimeOfDay>, cx: &mut Context) -> Result<View, CommandError> {
    check_is_private(cx)?;
    let time = time.unwrap_or_else(|| cx.local_time(cx.puzzle_day_end() - NOTICE));
    cx.schedule(SCHEDULE, Schedule::daily(time).skip_if_late(MAY_BE_LATE))?;
    Ok(View::new(cx.say(puzzles::at("reminder-on", time, cx))))
}

pub fn end(cx: &mut Context) -> Result<View, CommandError> {
    check_is_private(cx)?;
    cx.cancel(SCHEDULE)?;
    Ok(View::new(cx.say("reminder-off")))
}

/// `None` unless a streak needs today's puzzle.
pub async fn view(cx: &Context) -> Result<Option<View>, Error> {
    let (Some(player), records) = (cx.chat_owner(), cx.records()) else { return Ok(None) };
    let (mut text, mut at_risk) = (Text::new().bold(puzzles::time_left("reminder", cx)), Vec::new());
    for game in puzzles::games(cx) {
        let days = records.daily_record(player, game.id).await?.streak;
        if days > 0
            && !matches!(
                records.attempt(player, game.id, cx.puzzle_day()).await?,
                Attempt::Finished(_) | Attempt::EndedWithoutResult
            )
        {
            text =
                text.line(format!("{} · {}", game.title, cx.say(Phrase::new("streak").with("days", days))));
            at_risk.push(game);
        }
    }
    let stop = Button::command(cx.say("button-no-reminders"), "daily remind off");
    Ok((!at_risk.is_empty()).then(|| puzzles::with_buttons(text, &at_risk).row([stop])))
}
