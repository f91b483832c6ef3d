//! Setting up the test bot, and controlling its clock, its files and its platform.

use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Duration;

use tokio::sync::Mutex;

use super::platform::{PLATFORMS, Platform, World};
use super::reaction::Reaction;
use crate::App;
use crate::adapter::{Abilities, Hearing, Limit};
use crate::app::Running;
use crate::base::{Clock, Rng, millis};
use crate::bus::Bus;
use crate::command::Command;
use crate::game::Game;
use crate::plugin::Plugin;
use crate::services::Services;
use crate::session::start_due_jobs;
use crate::store::TimerKind;

/// 2030-01-07, a Monday, at noon UTC.
pub(super) const EPOCH: i64 = 1_894_017_600_000;

/// A bot that has yet to start.
#[must_use]
pub struct TestSetup {
    app: App,
    seed: u64,
    files: Vec<(String, Vec<u8>)>,
    group_limit: Option<Limit>,
    abilities: [Option<Abilities>; 2],
}

/// A running bot, on a platform called `test` that shows pictures, forms and 5 x 5 buttons.
pub struct TestBot {
    app: App,
    folder: tempfile::TempDir,
    clock: Arc<Clock>,
    pub(super) world: Arc<World>,
    running: Mutex<Option<Running>>,
}

impl TestSetup {
    /// Adds a game.
    pub fn game<G: Game>(mut self) -> Self {
        self.app = self.app.game::<G>();
        self
    }

    /// Adds a plug-in.
    pub fn plugin<P: Plugin>(mut self) -> Self {
        self.app = self.app.plugin::<P>();
        self
    }

    /// Adds a command.
    pub fn command(mut self, command: impl Command) -> Self {
        self.app = self.app.command(command);
        self
    }

    /// Seeds every generator that games are given; 0 unless set.
    pub fn seed(mut self, seed: u64) -> Self {
        self.seed = seed;
        self
    }

    /// Sets the config file's text. The rate limit is off unless this sets it.
    pub fn config(self, toml: &str) -> Self {
        self.file(TestBot::CONFIG, toml)
    }

    /// Has each group take only this many messages a minute, and as many edits and reactions, as on Telegram. A
    /// board near the foot of a group is then edited, and what must wait comes with [`TestBot::advance`].
    pub fn group_messages_per_minute(mut self, count: u32) -> Self {
        self.group_limit = Limit::new(count, Duration::from_secs(60));
        self
    }

    /// Sets what the platform can do, limits included. Without buttons, a [press](super::TestUser::press) is typed as
    /// `/do` and the choice's number.
    pub fn abilities(mut self, abilities: Abilities) -> Self {
        self.abilities[0] = Some(abilities);
        self
    }

    /// The same for the [second platform](super::TestUser::on_other_platform).
    pub fn other_abilities(mut self, abilities: Abilities) -> Self {
        self.abilities[1] = Some(abilities);
        self
    }

    /// Puts a file beside the config file.
    pub fn file(mut self, name: &str, contents: impl AsRef<[u8]>) -> Self {
        self.files.push((name.to_owned(), contents.as_ref().to_vec()));
        self
    }

    /// Starts the bot, and panics if it cannot.
    pub async fn start(self) -> TestBot {
        self.try_start().await.expect("the bot should start")
    }

    /// Starts the bot.
    ///
    /// # Errors
    /// With what an operator would be told.
    pub async fn try_start(self) -> Result<TestBot, crate::Error> {
        let folder = tempfile::tempdir().expect("a temporary folder");
        let mut app = self.app.config(folder.path().join(TestBot::CONFIG));
        let url = match std::env::var("TEST_POSTGRES_URL") {
            Ok(url) if self.files.iter().all(|(name, _)| name != TestBot::STORE) => {
                crate::store::scratch_schema(&url).await?
            }
            _ => format!("sqlite://{}", folder.path().join(TestBot::STORE).display()),
        };
        app.source.env = vec![("TEAHOUSE_STORAGE__URL".into(), url)];
        if !self.files.iter().any(|(_, text)| String::from_utf8_lossy(text).contains("actions_per_minute")) {
            app.source.env.push(("TEAHOUSE_LIMITS__ACTIONS_PER_MINUTE".into(), "0".into()));
        }
        let clock = Arc::new(Clock { simulated: Some((EPOCH.into(), Rng::seeded(self.seed).into())) });
        let bot = TestBot { app, folder, clock, world: Arc::default(), running: Mutex::default() };
        bot.world.state().group_limit = self.group_limit;
        bot.world.state().abilities = self.abilities;
        bot.write(TestBot::CONFIG, "");
        self.files.iter().for_each(|(name, contents)| bot.write(name, contents));
        bot.boot().await?;
        Ok(bot)
    }
}

impl TestBot {
    /// The name of the config file, for [`write`](Self::write).
    pub const CONFIG: &str = "teahouse.toml";

    /// The name of the SQLite file. Give one to [`TestSetup::file`] to start from stored games.
    pub const STORE: &str = "test.db";

    /// Writes a copy of the SQLite store, for a later test to start from.
    pub async fn back_up(&self, file: impl Into<std::path::PathBuf>) {
        self.app.clone().back_up(file).await.expect("a new file in a writable folder");
    }

    /// Begins to set a bot up.
    #[expect(clippy::new_ret_no_self, reason = "it reads as one sentence with `start`")]
    pub fn new() -> TestSetup {
        TestSetup { app: App::new(), seed: 0, files: Vec::new(), group_limit: None, abilities: [None, None] }
    }

    /// Sets what the bot hears in groups, as boards are told it. Messages reach it regardless.
    pub fn set_hearing(&self, hearing: Hearing) {
        self.world.state().hearing = Some(hearing);
    }

    /// Has a press answered with a whole message that only its sender sees, wherever one is due. Otherwise
    /// only short notices are private.
    pub fn allow_whispers(&self) {
        self.world.state().whispers = true;
    }

    /// As [`allow_whispers`](Self::allow_whispers), and each private view then follows its game, as on Discord.
    pub fn allow_live_views(&self) {
        self.allow_whispers();
        self.world.state().live_views = true;
    }

    /// Gives the platform links that lead to the private chat. Otherwise the bot opens that chat itself.
    pub fn allow_deep_links(&self) {
        self.world.state().deep_links = true;
    }

    /// Writes a file beside the config file, or the config file itself.
    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        std::fs::write(self.folder.path().join(name), contents).expect("a writable temporary folder");
    }

    /// Moves the clock on from where it starts, at noon UTC on Monday 2030-01-07, and does all that falls due.
    pub async fn advance(&self, span: Duration) -> Reaction {
        self.pass(span);
        self.catch_up().await
    }

    /// Stops the bot at once and starts it again on the same store.
    pub async fn restart(&self) -> Reaction {
        self.restart_after(Duration::ZERO).await
    }

    /// As [`restart`](Self::restart), with the bot down for a while.
    pub async fn restart_after(&self, downtime: Duration) -> Reaction {
        if let Some(running) = self.running.lock().await.take() {
            running.stop_now().await;
        }
        self.pass(downtime);
        self.boot().await.expect("the bot should start again");
        self.catch_up().await
    }

    async fn boot(&self) -> Result<(), crate::Error> {
        let platforms = PLATFORMS.map(|name| Box::new(Platform(self.world.clone(), name)) as _).into();
        let running = Running::start(self.app.clone(), Some(platforms), self.clock.clone()).await?;
        for connection in &running.services.connections {
            let _ = connection.status.subscribe().wait_for(|status| status.identity.is_some()).await;
        }
        *self.running.lock().await = Some(running);
        Ok(())
    }

    pub(super) fn pass(&self, span: Duration) {
        if let Some((now, _)) = &self.clock.simulated {
            now.fetch_add(millis(span), Ordering::SeqCst);
        }
    }

    async fn parts(&self) -> Option<(Arc<Services>, Arc<Bus>)> {
        self.running.lock().await.as_ref().map(|running| (running.services.clone(), running.bus.clone()))
    }

    /// Waits until the bot is idle, and its plug-ins have had all that is due.
    pub(super) async fn run_jobs(&self) {
        let Some((services, bus)) = self.parts().await else { return };
        let start = async || start_due_jobs(&bus.delivery).await.expect("a working store") > 0;
        services.tasks.idle().await;
        while start().await {
            // A chat with a backlog may have filled the first page.
            start().await;
            services.tasks.idle().await;
        }
    }

    async fn catch_up(&self) -> Reaction {
        if let Some((services, bus)) = self.parts().await {
            services.prune().await.expect("a working store");
            services.prune_limits();
            for kind in [TimerKind::Ordinary, TimerKind::Daily] {
                bus.timers.fire(kind).await.expect("a working store");
            }
            self.run_jobs().await;
            while bus.delivery.sweep().await.expect("a working store") {
                services.tasks.idle().await;
            }
            services.tasks.idle().await;
        }
        self.reaction()
    }

    pub(super) fn reaction(&self) -> Reaction {
        Reaction(std::mem::take(&mut self.world.state().fresh))
    }
}

/// The platform holds the bot, which holds the platform, and that cycle would keep the store open.
impl Drop for TestBot {
    fn drop(&mut self) {
        self.world.state().hosts.clear();
    }
}
