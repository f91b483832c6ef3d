//! The shared scenarios, on Telegram.

use super::{
    Person, Server, TOKEN,
    fixture::{Fixture, SUPERGROUP, bare_config},
};
use crate::{
    bot::Bot,
    client::{Client, GroupClient, Shown},
};

struct Telegram {
    fixture: Fixture,
    ann: Person,
}

impl Client for Telegram {
    async fn open(settings: &str, files: &[(&str, &str)]) -> Self {
        let server = Server::start().await;
        let fixture =
            Fixture::with_bot(Bot::start(&bare_config(&server.url, TOKEN, settings), files), server);
        Self { ann: fixture.ann.clone(), fixture }
    }

    fn say(&self, text: &str) {
        self.ann.say(text);
    }

    async fn press(&self, message: &Shown, button: usize) {
        let post = self.ann.finds(|post| post.id.unsigned_abs() == message.id).await;
        let button = post.content.buttons().nth(button).unwrap();
        if let Some(url) = button["url"].as_str() {
            let payload = url.strip_prefix("https://t.me/tea_bot?start=").unwrap();
            let legal = |byte: u8| byte.is_ascii_alphanumeric() || b"_-".contains(&byte);
            assert!((1..=64).contains(&payload.len()) && payload.bytes().all(legal), "{url}");
            self.fixture.ann.say(&format!("/start {payload}"));
        } else {
            self.ann.press_raw(post.to_json(), button["callback_data"].as_str().unwrap()).await;
        }
    }

    fn screen(&self) -> Vec<Shown> {
        let shown = self.ann.posts().into_iter().map(|post| Shown {
            id: post.id.unsigned_abs(),
            buttons: post.content.buttons().map(|button| button["text"].as_str().unwrap().into()).collect(),
            text: post.content.text,
            picture: post.content.photo,
        });
        shown.collect()
    }

    async fn finish(self) {
        self.fixture.confirmed().await;
    }
}

impl GroupClient for Telegram {
    fn switch_chat(&mut self, to_group: bool) {
        self.ann = self.ann.at(if to_group { SUPERGROUP } else { self.ann.id });
    }
}

crate::scenarios::private_chat_tests!(Telegram);
crate::scenarios::group_tests!(Telegram);
