//! The binary against a stand-in for Discord.

mod check;
mod connection;
mod faults;
mod menus;
mod play;
mod seat;
mod shards;
pub mod stand_in;

use std::sync::MutexGuard;

use stand_in::{ANN, INTERACTION_TOKEN, Place, Post, StandIn, State, TOKEN};

use crate::bot::{Bot, until};

const ANSWER: &str = "足不出户";
const TEXT: &str = "pictures = false";

/// A bot and its Discord.
struct World {
    bot: Bot,
    server: StandIn,
}

impl World {
    /// Starts a bot with `settings`, which are dotted keys, and waits until it has published its commands.
    async fn start(settings: &str) -> Self {
        Self::start_on(StandIn::start().await, settings).await
    }

    async fn start_on(server: StandIn, settings: &str) -> Self {
        let world = Self::launch(server, TOKEN, settings);
        world.until(|discord| !discord.commands.is_empty()).await;
        world
    }

    fn launch(server: StandIn, token: &str, settings: &str) -> Self {
        let settings = format!("games.idiom.answers_file = 'answers.txt'\n{settings}");
        Self::launch_with(server, token, &settings, &[("answers.txt", ANSWER)])
    }

    /// Everything is logged, so that `finish` would see a token at any level.
    fn launch_with(server: StandIn, token: &str, settings: &str, files: &[(&str, &str)]) -> Self {
        let address = server.state().address.clone();
        let config = format!(
            "discord.token_file = 'token'\ndiscord.api_url = 'http://{address}'\nhttp.listen = '127.0.0.1:0'\n\
             limits.actions_per_minute = 0\n{settings}"
        );
        let files = [files, &[("token", token)]].concat();
        Self { bot: Bot::start_with_env(&config, &files, &[("RUST_LOG", "trace")]), server }
    }

    fn discord(&self) -> MutexGuard<'_, State> {
        self.server.state()
    }

    #[track_caller]
    fn until(&self, holds: impl Fn(&mut State) -> bool) -> impl Future<Output = ()> {
        until(move || holds(&mut self.discord()).then_some(()))
    }

    /// Waits for a message in a place, and returns the newest that fits.
    #[track_caller]
    fn post(&self, place: Place, fits: impl Fn(&Post) -> bool) -> impl Future<Output = Post> {
        until(move || self.discord().shown(place).rfind(|post| fits(post)).cloned())
    }

    #[track_caller]
    fn showing(&self, place: Place, text: &str) -> impl Future<Output = Post> {
        self.post(place, move |post| post.content.contains(text))
    }

    /// The type of an interaction's first response.
    #[track_caller]
    fn callback(&self, interaction: usize) -> impl Future<Output = u64> {
        until(move || self.discord().interactions[interaction].callback)
    }

    /// Ann starts a game; this is its board.
    async fn begin(&self, place: Place, game: &str) -> Post {
        self.discord().slash(ANN, place, game, &[]);
        self.post(place, |post| !post.buttons.is_empty()).await
    }

    /// Checks what holds for every conversation.
    async fn finish(self) {
        self.until(|discord| discord.is_settled()).await;
        assert_eq!(self.discord().violations.clone(), [""; 0]);
        let log = self.bot.log();
        assert!(!log.contains(TOKEN) && !log.contains(INTERACTION_TOKEN), "a token is in the log");
    }
}
