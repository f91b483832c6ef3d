//! The bot and the player that most tests start with.

use super::account::Account;
use crate::bot::{Bot, until};

pub const ANSWER: &str = "足不出户";
pub const ANSWERS: &[(&str, &str)] = &[("answers.txt", ANSWER)];
pub const TEXT_BOARDS: &str = "pictures = false";
pub const NEW_BOARD: &str = "10 guesses left";

pub struct Fixture {
    pub bot: Bot,
    /// The bot's account.
    pub tea: Account,
    pub ann: Account,
}

impl Fixture {
    /// Starts a bot that has no rate limits. `settings` are dotted keys.
    pub async fn start(settings: &str) -> Self {
        let tea = Account::register("Tea").await;
        Self::start_as(&tea, &config(settings, &tea.unpaced_config())).await
    }

    /// Starts a bot that has the server's default rate limits, and its own default pacing.
    pub async fn start_limited(settings: &str) -> Self {
        let tea = Account::register_limited("Tea").await;
        Self::start_as(&tea, &config(settings, &tea.config())).await
    }

    pub async fn start_as(tea: &Account, config: &str) -> Self {
        let fixture =
            Self { bot: Bot::start(config, ANSWERS), tea: tea.clone(), ann: Account::register("Ann").await };
        fixture.has_connected(1).await;
        fixture
    }

    /// How many times the bot has gone online.
    pub fn connections(&self) -> usize {
        self.bot.log().lines().filter(|line| line.contains(" online ")).count()
    }

    pub async fn has_connected(&self, times: usize) {
        until(|| (self.connections() >= times).then_some(())).await;
    }

    /// The value of the platform's counter with this name, which is 0 until it first counts.
    pub async fn metric(&self, name: &str) -> u64 {
        let (metrics, start) =
            (self.bot.get("/metrics").await, format!("teahouse_{name}_total{{platform=\"matrix\"}} "));
        metrics.lines().find_map(|line| line.strip_prefix(&start)).map_or(0, |count| count.parse().unwrap())
    }

    /// Checks that the bot has logged no problem, and not its token.
    pub fn finish(self) {
        let log = self.bot.log();
        assert!(["WARN", "ERROR", "panicked", &self.tea.token].iter().all(|word| !log.contains(word)));
    }
}

/// A config in which the only idiom to guess is [`ANSWER`]. `table` is the `[matrix]` table.
pub fn config(settings: &str, table: &str) -> String {
    format!(
        "http.listen = '127.0.0.1:0'\nlimits.actions_per_minute = 0\ngames.idiom.answers_file = 'answers.txt'\n\
         {settings}\n{table}"
    )
}

/// The dictionary's idioms of four characters, each with its reading, such as `yi1 xin1 yi1 yi4`.
pub fn idioms() -> impl Iterator<Item = (&'static str, &'static str)> {
    let rows = include_str!("../../../../games/dictionary/data/idioms.tsv").lines();
    let rows = rows.filter_map(|row| Some((row.split('\t').next()?, row.split('\t').nth(2)?)));
    rows.filter(|(idiom, _)| idiom.chars().count() == 4 && *idiom != ANSWER)
}
