//! What each Telegram test starts with.

use serde_json::Value;

use super::{Person, Server, TOKEN, WEBHOOK_SECRET, server::SECRET};
use crate::bot::{Bot, until};

pub const ANSWER: &str = "足不出户";
pub const ANSWERS: &[(&str, &str)] = &[("answers.txt", ANSWER)];
pub const SUPERGROUP: i64 = -1_002_000_000_001;
pub const BASIC_GROUP: i64 = -4_000_000_001;
pub const PICTURE_BOARDS: &str = "pictures = true";
pub const TEXT_BOARDS: &str = "pictures = false";

/// A config for the server at `url`, after the top-level keys in `more`.
pub fn config(url: &str, token: &str, more: &str) -> String {
    bare_config(url, token, &format!("{more}\ngames.idiom.answers_file = 'answers.txt'"))
}

pub fn bare_config(url: &str, token: &str, more: &str) -> String {
    format!("{more}\nhttp.listen = '127.0.0.1:0'\n[telegram]\ntoken = '{token}'\napi_url = '{url}'\n")
}

/// A running bot and its Telegram stand-in, with Ann and Bob each in their private chat.
pub struct Fixture {
    pub bot: Bot,
    pub server: Server,
    pub ann: Person,
    pub bob: Person,
}

impl Fixture {
    pub async fn start(more: &str) -> Self {
        let server = Server::start().await;
        Self::with_bot(Bot::start(&config(&server.url, TOKEN, more), ANSWERS), server)
    }

    pub fn with_bot(bot: Bot, server: Server) -> Self {
        let person = |id, name| Person { server: server.clone(), id, name, chat: id, topic: None };
        Self { ann: person(5_000_000_001, "Ann"), bob: person(5_000_000_002, "<b>Bob"), bot, server }
    }

    /// Ann and Bob in one supergroup.
    pub fn group(&self) -> (Person, Person) {
        (self.ann.at(SUPERGROUP), self.bob.at(SUPERGROUP))
    }

    /// Waits for a line of the log that contains `text`.
    pub async fn logs(&self, text: &str) {
        until(|| self.bot.log().contains(text).then_some(())).await;
    }

    /// Waits until the bot has confirmed one update.
    pub async fn handled(&self, update: &Value) {
        until(|| (!self.server.lock().unconfirmed.contains(update)).then_some(())).await;
    }

    /// Waits until the bot has confirmed every update.
    pub async fn confirmed(&self) {
        until(|| self.server.lock().unconfirmed.is_empty().then_some(())).await;
    }
}

/// Every test also checks that the bot broke no rule, did not panic, and logged no secret.
impl Drop for Fixture {
    fn drop(&mut self) {
        let (service, log) = (self.server.lock(), self.bot.log());
        if std::thread::panicking() {
            eprintln!("violations: {:#?}", service.violations);
            service.posts.iter().for_each(|post| eprintln!("in {}: {:?}", post.chat, post.content.text));
        } else {
            assert_eq!(service.violations, [""; 0]);
            assert!(!log.contains(SECRET) && !log.contains(WEBHOOK_SECRET) && !log.contains("panicked"));
        }
    }
}
