//! What each OneBot test starts with.

use std::{cell::Cell, time::Duration};

use super::{ANN, BOB, NapCat, Person, TOKEN};
use crate::bot::{Bot, until};

pub const ANSWER: &str = "足不出户";
pub const ANSWERS: &[(&str, &str)] = &[("answers.txt", ANSWER)];
pub const NEW_BOARD: &str = "10 guesses left";
pub const TEXT_BOARDS: &str = "pictures = false";
pub const LISTEN: &str = "http.listen = '127.0.0.1:0'\n";

/// A running bot and its stand-in, with Ann and Bob in a group.
pub struct Fixture {
    pub bot: Bot,
    pub napcat: NapCat,
    pub ann: Person,
    pub bob: Person,
}

impl Fixture {
    /// The stand-in connects to the bot. `settings` are dotted keys.
    pub async fn start(settings: &str) -> Self {
        Self::start_with(NapCat::client(), settings).await
    }

    /// The bot's only possible idiom is [`ANSWER`].
    pub async fn start_with(napcat: NapCat, settings: &str) -> Self {
        let config = format!("{}{settings}\ngames.idiom.answers_file = 'answers.txt'", napcat.config());
        Self::connect(napcat, &config, ANSWERS).await
    }

    pub async fn connect(napcat: NapCat, config: &str, files: &[(&str, &str)]) -> Self {
        let fixture = Self::unconnected(napcat, config, files);
        fixture.reconnect().await;
        fixture
    }

    pub fn unconnected(napcat: NapCat, config: &str, files: &[(&str, &str)]) -> Self {
        let bot = Bot::start(&format!("{LISTEN}{config}"), files);
        Self { bot, ann: napcat.person(ANN, "Ann"), bob: napcat.person(BOB, "Bob"), napcat }
    }

    /// Connects to the bot, or waits for it to connect.
    pub async fn reconnect(&self) {
        match self.napcat.address {
            Some(_) => self.napcat.connected().await,
            None => self.napcat.connect(&self.bot.address().await).await.unwrap(),
        }
    }

    /// Kills the bot, and connects to a new one.
    pub async fn restart(&mut self) {
        let starts = |bot: &Bot| bot.log().matches("listening address=").count();
        let before = starts(&self.bot);
        self.bot.kill();
        self.napcat.lock().hang_up();
        self.bot.restart();
        until(|| (starts(&self.bot) > before).then_some(())).await;
        self.reconnect().await;
    }

    /// Waits for a line of the log that contains `text`.
    pub async fn logs(&self, text: &str) {
        eprintln!("waits for {text:?} in the log");
        until(|| self.bot.log().contains(text).then_some(())).await;
    }

    /// Waits until a page of the bot's HTTP port contains `text`.
    pub async fn serves(&self, path: &str, text: &str) {
        let found = Cell::new(false);
        let poll = async {
            while !self.bot.get(path).await.contains(text) {
                tokio::time::sleep(Duration::from_millis(20)).await;
            }
            found.set(true);
        };
        eprintln!("waits for {text:?} at {path}");
        tokio::join!(poll, until(|| found.get().then_some(())));
    }
}

/// Every test also checks that the bot broke no rule, did not panic, and logged no secret.
impl Drop for Fixture {
    fn drop(&mut self) {
        let (state, log) = (self.napcat.lock(), self.bot.log());
        if std::thread::panicking() {
            eprintln!("violations: {:#?}", state.violations);
            state.posts.iter().for_each(|post| eprintln!("in {:?}: {:?}", post.place, post.text));
        } else {
            assert_eq!(state.violations, [""; 0]);
            assert!(!log.contains(TOKEN) && !log.contains("panicked"));
        }
    }
}
