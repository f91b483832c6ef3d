//! A whole bot inside a test, with a clock and a seed that the test controls.
//!
//! Each action returns once the bot has done all that it is going to, so tests read as the chats
//! that they describe. [`conform`] checks any game in one line.
//!
//! The store is a temporary SQLite file or, if `TEST_POSTGRES_URL` names a scratch database, a new schema there.
#![allow(clippy::expect_used, clippy::panic, reason = "a test fails by panicking")]

mod conform;
mod inspect;
mod people;
mod platform;
mod rig;

use std::{
    sync::{Arc, atomic::Ordering},
    time::Duration,
};

pub use conform::{Trial, conform};
pub use people::{Reaction, TestChat, TestUser};
pub use platform::Shown;
use platform::{Platform, World};
pub use rig::Rig;
use tokio::sync::Mutex;

use crate::{
    App,
    adapter::{Chat, Failure, Hearing},
    app::Running,
    clock::{Clock, millis},
    command::Command,
    game::{Game, Rng},
};

/// 2030-01-07, a Monday, at noon UTC.
const EPOCH: i64 = 1_894_017_600_000;

/// A bot that has yet to start.
#[must_use]
pub struct TestSetup {
    app: App,
    seed: u64,
    files: Vec<(String, Vec<u8>)>,
}

/// A running bot, on a platform called `test` that shows pictures, forms and 5 x 5 buttons.
pub struct TestBot {
    app: App,
    folder: tempfile::TempDir,
    clock: Arc<Clock>,
    world: Arc<World>,
    running: Mutex<Option<Running>>,
}

impl TestSetup {
    /// Adds a game.
    pub fn game<G: Game>(mut self) -> Self {
        self.app = self.app.game::<G>();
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
        let clock = Arc::new(Clock { rigged: Some((EPOCH.into(), Rng::seeded(self.seed).into())) });
        let bot = TestBot { app, folder, clock, world: Arc::default(), running: Mutex::default() };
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
        TestSetup { app: App::new(), seed: 0, files: Vec::new() }
    }

    /// A new group, in which the bot hears everything.
    pub fn group(&self) -> TestChat<'_> {
        TestChat { bot: self, chat: Chat::group(format!("group{}", self.world.next_id())) }
    }

    /// Someone in their private chat with the bot. Their account is `test:NAME`.
    pub fn private(&self, name: &str) -> TestUser<'_> {
        TestChat { bot: self, chat: Chat::private(name) }.user(name)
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
        self.settle().await
    }

    /// Stops the bot dead and starts it again on the same store.
    pub async fn restart(&self) -> Reaction {
        self.restart_after(Duration::ZERO).await
    }

    /// As [`restart`](Self::restart), with the bot down for a while.
    pub async fn restart_after(&self, downtime: Duration) -> Reaction {
        if let Some(running) = self.running.lock().await.take() {
            running.halt().await;
        }
        self.pass(downtime);
        self.boot().await.expect("the bot should start again");
        self.settle().await
    }

    async fn boot(&self) -> Result<(), crate::Error> {
        let platform = Box::new(Platform(self.world.clone()));
        let running = Running::start(self.app.clone(), Some(platform), self.clock.clone()).await?;
        for link in &running.house.links {
            let _ = link.status.subscribe().wait_for(|status| status.identity.is_some()).await;
        }
        *self.running.lock().await = Some(running);
        Ok(())
    }

    fn pass(&self, span: Duration) {
        if let Some((now, _)) = &self.clock.rigged {
            now.fetch_add(millis(span), Ordering::SeqCst);
        }
    }

    async fn settle(&self) -> Reaction {
        if let Some(Running { house, bus, .. }) = &*self.running.lock().await {
            house.prune().await.expect("a working store");
            bus.tick().await.expect("a working store");
            house.tasks.idle().await;
        }
        self.reaction()
    }

    fn reaction(&self) -> Reaction {
        Reaction(std::mem::take(&mut self.world.state().fresh))
    }

    fn fail_next(&self, chat: &Chat, failure: Failure) {
        self.world.state().failures.push((chat.id.clone(), failure));
    }
}

/// The platform holds the bot, which holds the platform, and that ring would keep the store open.
impl Drop for TestBot {
    fn drop(&mut self) {
        self.world.state().host = None;
    }
}
