//! What each Discord test starts with.

use std::sync::MutexGuard;

use sqlx::{Connection, SqliteConnection};

use super::stand_in::{ANN, INTERACTION_TOKEN, Person, Place, Post, StandIn, State, TOKEN};
use crate::bot::{Bot, until};

pub const ANSWER: &str = "足不出户";
pub const TEXT_BOARDS: &str = "pictures = false";

/// A running bot, and the Discord stand-in that it is connected to.
pub struct Fixture {
    pub bot: Bot,
    pub server: StandIn,
}

impl Fixture {
    /// Starts a bot with `settings`, which are dotted keys, and waits until it has published its commands.
    pub async fn start(settings: &str) -> Self {
        Self::start_on(StandIn::start().await, settings).await
    }

    pub async fn start_on(server: StandIn, settings: &str) -> Self {
        let fixture = Self::launch(server, TOKEN, settings);
        fixture.until(|discord| !discord.commands.is_empty()).await;
        fixture
    }

    pub fn launch(server: StandIn, token: &str, settings: &str) -> Self {
        let settings = format!("games.idiom.answers_file = 'answers.txt'\n{settings}");
        Self::launch_with(server, token, &settings, &[("answers.txt", ANSWER)])
    }

    /// The bot logs at every level, so that `finish` finds a token wherever it leaks.
    pub fn launch_with(server: StandIn, token: &str, settings: &str, files: &[(&str, &str)]) -> Self {
        let address = server.state().address.clone();
        let config = format!(
            "discord.token_file = 'token'\ndiscord.api_url = 'http://{address}'\nhttp.listen = '127.0.0.1:0'\n\
             limits.actions_per_minute = 0\n{settings}"
        );
        let files = [files, &[("token", token)]].concat();
        Self { bot: Bot::start_with_env(&config, &files, &[("RUST_LOG", "trace")]), server }
    }

    pub fn discord(&self) -> MutexGuard<'_, State> {
        self.server.state()
    }

    #[track_caller]
    pub fn until(&self, holds: impl Fn(&mut State) -> bool) -> impl Future<Output = ()> {
        until(move || holds(&mut self.discord()).then_some(()))
    }

    /// Waits for a message in a place, and returns the newest that fits.
    #[track_caller]
    pub fn post(&self, place: Place, fits: impl Fn(&Post) -> bool) -> impl Future<Output = Post> {
        until(move || self.discord().shown(place).rfind(|post| fits(post)).cloned())
    }

    #[track_caller]
    pub fn showing(&self, place: Place, text: &str) -> impl Future<Output = Post> {
        self.post(place, move |post| post.content.contains(text))
    }

    /// Waits for an interaction's first response, and returns its type.
    #[track_caller]
    pub fn callback(&self, interaction: usize) -> impl Future<Output = u64> {
        until(move || self.discord().interactions[interaction].callback)
    }

    /// Ann starts a game. Returns its board.
    pub async fn start_game(&self, place: Place, game: &str) -> Post {
        self.discord().slash(ANN, place, game, &[]);
        self.post(place, |post| !post.buttons.is_empty()).await
    }

    /// Presses a board's Guess button, and fills in the form.
    pub async fn guess_by_form(&self, who: Person, place: Place, board: &Post, guess: &str) {
        let press = self.discord().press(who, place, board, "Guess");
        assert_eq!(self.callback(press).await, 9);
        self.discord().submit(who, place, press, guess);
    }

    /// How many requests have counted towards a ban.
    pub fn refusals(&self) -> usize {
        self.discord().requests.iter().filter(|(_, status)| matches!(status, 401 | 403 | 429)).count()
    }

    #[track_caller]
    pub fn logged(&self, text: &str) -> impl Future<Output = ()> {
        until(move || self.bot.log().contains(text).then_some(()))
    }

    /// How many problems with a platform the metrics have counted.
    pub async fn platform_errors(&self) -> u32 {
        let metrics = self.bot.get("/metrics").await;
        let line = metrics.lines().find(|line| line.contains(r#"errors_total{source="platform"}"#));
        line.map_or(0, |line| line.rsplit(' ').next().unwrap().parse().unwrap())
    }

    pub async fn store(&self) -> SqliteConnection {
        SqliteConnection::connect(&format!("sqlite://{}/teahouse.db", self.bot.folder().display()))
            .await
            .unwrap()
    }

    /// Keeps the bot from writing to its store, until the connection is closed.
    pub async fn lock_store(&self) -> SqliteConnection {
        let mut store = self.store().await;
        sqlx::raw_sql("BEGIN IMMEDIATE").execute(&mut store).await.unwrap();
        store
    }

    /// Checks that every interaction is answered, that no rule was broken, and that no token was logged.
    pub async fn finish(self) {
        self.until(|discord| discord.is_settled()).await;
        assert_eq!(self.discord().violations.clone(), [""; 0]);
        let log = self.bot.log();
        assert!(!log.contains(TOKEN) && !log.contains(INTERACTION_TOKEN), "a token is in the log");
    }
}
