//! A bot on Telegram and Discord at once, with a store that a test can write to.

use std::time::{SystemTime, UNIX_EPOCH};

use serde_json::json;

use super::{
    database::Database,
    play::{ADMIN, ANSWERS, config, person},
};
use crate::{
    bot::{Bot, until},
    discord::stand_in::{self, ANN, CAI, Place, Post, StandIn},
    telegram::{Person, SUPERGROUP, Server},
};

pub const SQLITE: &str = "sqlite://teahouse.db";

pub struct TwoPlatforms {
    pub bot: Bot,
    pub telegram: Server,
    pub discord: StandIn,
    store: String,
}

/// The current time in milliseconds, as the store keeps it.
pub fn now() -> u128 {
    SystemTime::now().duration_since(UNIX_EPOCH).unwrap().as_millis()
}

impl TwoPlatforms {
    pub async fn start(more: &str) -> Self {
        Self::start_on(SQLITE, more, &[]).await
    }

    pub async fn start_on(store: &str, more: &str, env: &[(&str, &str)]) -> Self {
        let (telegram, discord) = (Server::start().await, StandIn::start().await);
        let config = Self::config_of(&telegram, &discord, store, more);
        let fixture =
            Self { bot: Bot::start_with_env(&config, ANSWERS, env), telegram, discord, store: store.into() };
        until(|| fixture.discord.state().commands.first().map(drop)).await;
        fixture
    }

    fn config_of(telegram: &Server, discord: &StandIn, store: &str, more: &str) -> String {
        let (token, address) = (stand_in::TOKEN, discord.state().address.clone());
        config(
            telegram,
            store,
            &format!("discord = {{ token = '{token}', api_url = 'http://{address}' }}\n{more}"),
        )
    }

    pub fn config(&self, more: &str) -> String {
        Self::config_of(&self.telegram, &self.discord, &self.store, more)
    }

    pub async fn database(&self) -> Database {
        match self.store.as_str() {
            SQLITE => Database::at(&format!("sqlite://{}/teahouse.db", self.bot.folder().display())).await,
            url => Database::at(url).await,
        }
    }

    /// Someone in their private chat on Telegram.
    pub fn person(&self, id: i64, name: &'static str) -> Person {
        person(&self.telegram, id, name)
    }

    /// The bot's admin.
    pub fn bot_admin(&self) -> Person {
        self.person(ADMIN, "Root")
    }

    /// Adds an admin to the Telegram supergroup, and returns that person in the group.
    pub fn group_admin(&self) -> Person {
        self.telegram.lock().admins.insert((SUPERGROUP, 9));
        self.person(9, "Boss").at(SUPERGROUP)
    }

    /// Waits for the newest message in a place on Discord that contains `text`, ignoring markup.
    #[track_caller]
    pub fn on_discord(&self, place: Place, text: &str) -> impl Future<Output = Post> {
        let fits = move |post: &&Post| post.content.replace(['\\', '*'], "").contains(text);
        until(move || self.discord.state().shown(place).rfind(fits).cloned())
    }

    /// Ann starts an idiom game on Discord.
    pub async fn start_idiom_on_discord(&self, place: Place) {
        self.discord.state().slash(ANN, place, "handle", &[]);
        self.on_discord(place, "10 guesses left").await;
    }

    /// Brings a Discord channel into the game of someone on Telegram.
    pub async fn share(&self, host: &Person, place: Place) {
        let code = invite(host).await;
        self.discord.state().slash(CAI, place, "join", &[json!(code)]);
        host.sees("has brought another chat").await;
    }

    #[track_caller]
    pub fn logs(&self, text: &str) -> impl Future<Output = ()> {
        until(move || self.bot.log().contains(text).then_some(()))
    }

    /// Waits until the bot has confirmed every Telegram update.
    #[track_caller]
    pub fn confirmed(&self) -> impl Future<Output = ()> {
        until(|| self.telegram.lock().unconfirmed.is_empty().then_some(()))
    }

    /// The value of a series, such as `online{platform="discord"}`.
    pub async fn metric(&self, series: &str) -> u64 {
        let (metrics, start) = (self.bot.get("/metrics").await, format!("teahouse_{series} "));
        metrics.lines().find_map(|line| line.strip_prefix(&start)).unwrap().parse().unwrap()
    }
}

/// Sends `/invite` as the host, and returns the invitation's code.
pub async fn invite(host: &Person) -> String {
    host.say("/invite");
    host.sees("/join ").await.content.text.split_once("/join ").unwrap().1.trim().to_owned()
}
