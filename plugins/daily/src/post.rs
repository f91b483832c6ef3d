//! The post that a chat gets each day: yesterday's answers and podium, and on Monday the week's champions.

use std::collections::BTreeMap;
use std::time::Duration;

use teahouse::plugin::{CommandError, Context, Period, Schedule};
use teahouse::view::{Text, View};
use teahouse::{Error, Phrase, Refusal, TimeOfDay};

use crate::puzzles;

pub const SCHEDULE: &str = "post";
/// A post that the bot was down for is still made within this long.
const MAY_BE_LATE: Duration = Duration::from_hours(6);
/// An admin is warned of a post that leaves only this many minutes to play.
const SHORT_DAY: i32 = 4 * 60;
const MEDALS: [&str; 3] = ["🥇", "🥈", "🥉"];
/// The most champions that one line names.
const MAX_TIED: usize = 3;

pub fn begin(time: TimeOfDay, cx: &mut Context) -> Result<View, CommandError> {
    if puzzles::games(cx).is_empty() {
        return Err(Refusal::new("no-puzzles").into());
    }
    let first = cx.schedule(SCHEDULE, Schedule::daily(time).skip_if_late(MAY_BE_LATE))?;
    let wait = Phrase::duration(first.duration_since(cx.now()).unwrap_or_default());
    let text = cx.say(puzzles::at("post-on", time, cx).with("wait", wait));
    let change = cx.local_time(cx.puzzle_day_end());
    let minutes = |time: TimeOfDay| i32::from(time.hour()) * 60 + i32::from(time.minute());
    let is_late = (1..=SHORT_DAY).contains(&(minutes(change) - minutes(time)).rem_euclid(24 * 60));
    let warning = is_late.then(|| cx.say(puzzles::at("post-late", change, cx)));
    Ok(View::new(Text::from(text).line(warning.unwrap_or_default())))
}

/// `None` while the chat has no puzzle switched on.
pub async fn view(cx: &Context) -> Result<Option<View>, Error> {
    let (games, today) = (puzzles::games(cx), cx.puzzle_day());
    let heading = Text::new().bold(cx.say(Phrase::new("post-heading").with("date", today.to_string())));
    let mut text = section(heading, cx.say("yesterday"), yesterday(cx).await?);
    if today.weekday() == 1 {
        text = section(text, cx.say("champions"), champions(cx).await?);
    }
    let text = text.plain("\n\n").plain(puzzles::time_left("post-footer", cx));
    Ok((!games.is_empty()).then(|| puzzles::with_buttons(text, &games)))
}

fn section(text: Text, title: String, lines: Text) -> Text {
    if lines.is_empty() { text } else { text.plain("\n\n").bold(title).line(lines) }
}

async fn yesterday(cx: &Context) -> Result<Text, Error> {
    let (records, day, mut text) = (cx.records(), cx.puzzle_day().plus(-1), Text::new());
    for game in puzzles::games(cx) {
        let (answer, results) =
            (records.daily_answer(game.id, day).await?, records.daily_results(game.id, day).await?);
        let winners = results.iter().filter(|result| result.won && result.ranked);
        let podium = MEDALS
            .iter()
            .zip(winners)
            .map(|(medal, it)| format!("{medal} {} {}", it.player.name, puzzles::score(it)));
        let solved = results.iter().filter(|result| result.won).count();
        let count = Phrase::new("solved-by").with("solved", solved).with("played", results.len());
        let count = (results.len() > solved.min(MEDALS.len())).then(|| cx.say(count));
        let title = match answer {
            Some(answer) => cx.say(Phrase::new("answer").with("game", game.title).with("answer", answer)),
            None if results.is_empty() => continue,
            None => game.title,
        };
        text = podium.chain(count).fold(text.line(title), Text::line);
    }
    Ok(text)
}

/// Those who won the most of each game in the chat last week, and those of its players who solved the most puzzles.
async fn champions(cx: &Context) -> Result<Text, Error> {
    let (records, today, mut solved) = (cx.records(), cx.puzzle_day(), BTreeMap::new());
    for (game, days_ago) in
        puzzles::games(cx).iter().flat_map(|game| (1..=7).map(|days| (game.id, days))).collect::<Vec<_>>()
    {
        for result in records.daily_results(game, today.plus(-days_ago)).await? {
            solved.entry(result.player.id).or_insert((result.player.name, 0)).1 +=
                u32::from(result.won && result.ranked);
        }
    }
    let mut text = Text::from(best("champion-dailies", "", solved.into_values().collect(), cx));
    for game in records.games() {
        let leaders = records.leaders(game.id, Period::Week(today.plus(-1))).await?;
        text = text.line(best(
            "champion",
            &game.title,
            leaders.into_iter().map(|it| (it.player.name, it.wins)).collect(),
            cx,
        ));
    }
    Ok(text)
}

/// The line for those with the highest count; empty if nobody has any.
fn best(key: &'static str, game: &str, counts: Vec<(String, u32)>, cx: &Context) -> String {
    let Some(most @ 1..) = counts.iter().map(|(_, count)| *count).max() else { return String::new() };
    let mut names: Vec<_> =
        counts.iter().filter(|(_, count)| *count == most).map(|(name, _)| name.as_str()).collect();
    if names.len() > MAX_TIED {
        names.splice(MAX_TIED.., ["…"]);
    }
    cx.say(
        Phrase::new(key).with("game", game).with("names", names.join(cx.lang().comma())).with("count", most),
    )
}
