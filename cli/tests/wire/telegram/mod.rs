//! The binary against a stand-in for Telegram.

pub mod content;
mod courier;
mod person;
pub mod server;
pub mod service;

mod check;
mod connection;
mod groups;
mod play;
mod recovery;
mod seat;
mod webhook;

pub use courier::{WEBHOOK_KEYS, WEBHOOK_SECRET, post_webhook};
pub use person::Person;
use server::SECRET;
pub use server::{Call, Server, TOKEN};
pub use service::{Post, Refusal, Service};

use crate::bot::{Bot, until};

const ANSWER: &str = "足不出户";
const ANSWERS: &[(&str, &str)] = &[("answers.txt", ANSWER)];
pub const SUPERGROUP: i64 = -1_002_000_000_001;
const PICTURES: &str = "pictures = true";
const TEXT: &str = "pictures = false";

/// A config for the server at `url`, after the top-level keys in `more`.
fn config(url: &str, token: &str, more: &str) -> String {
    bare_config(url, token, &format!("{more}\ngames.idiom.answers_file = 'answers.txt'"))
}

fn bare_config(url: &str, token: &str, more: &str) -> String {
    format!("{more}\nhttp.listen = '127.0.0.1:0'\n[telegram]\ntoken = '{token}'\napi_url = '{url}'\n")
}

/// A bot and its Telegram, with Ann and Bob each in their private chat.
struct World {
    bot: Bot,
    server: Server,
    ann: Person,
    bob: Person,
}

impl World {
    async fn start(more: &str) -> Self {
        let server = Server::start().await;
        Self::around(Bot::start(&config(&server.url, TOKEN, more), ANSWERS), server)
    }

    fn around(bot: Bot, server: Server) -> Self {
        let person = |id, name| Person { server: server.clone(), id, name, chat: id, topic: None };
        Self { ann: person(5_000_000_001, "Ann"), bob: person(5_000_000_002, "<b>Bob"), bot, server }
    }

    /// Ann and Bob in one supergroup.
    fn group(&self) -> (Person, Person) {
        (self.ann.at(SUPERGROUP), self.bob.at(SUPERGROUP))
    }

    /// Waits until the bot has confirmed every update.
    async fn confirmed(&self) {
        until(|| self.server.lock().unconfirmed.is_empty().then_some(())).await;
    }
}

/// Every test also checks that the bot broke no rule, did not panic, and kept its token to itself.
impl Drop for World {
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
