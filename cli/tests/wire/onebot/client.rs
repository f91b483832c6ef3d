//! The shared scenarios, on QQ.

use super::{ANN, NapCat, Person, Post, fixture::Fixture};
use crate::client::{Client, GroupClient, Shown};

struct Qq {
    fixture: Fixture,
    ann: Person,
}

fn shown(post: Post) -> Shown {
    let buttons = post.choices().into_iter().map(|(_, label)| label).collect();
    Shown { id: post.id.cast_unsigned(), text: post.body(), buttons, picture: post.picture }
}

impl Client for Qq {
    const EDITS: bool = false;

    async fn open(settings: &str, files: &[(&str, &str)]) -> Self {
        let (napcat, settings) =
            (NapCat::client(), settings.replace("admins = [", &format!("admins = ['qq:{ANN}', ")));
        let fixture = Fixture::connect(napcat.clone(), &(napcat.config() + &settings), files).await;
        Self { ann: fixture.ann.in_private(), fixture }
    }

    fn say(&self, text: &str) {
        self.ann.say(text);
    }

    async fn press(&self, message: &Shown, button: usize) {
        let post = self.ann.posts().into_iter().find(|post| post.id.cast_unsigned() == message.id).unwrap();
        self.ann.reply(&post, &post.choices()[button].0.to_string());
    }

    fn screen(&self) -> Vec<Shown> {
        self.ann.posts().into_iter().map(shown).collect()
    }

    async fn finish(self) {
        assert_eq!(self.fixture.napcat.lock().count("delete_msg"), 0);
    }
}

impl GroupClient for Qq {
    fn switch_chat(&mut self, to_group: bool) {
        self.ann = if to_group { self.fixture.ann.clone() } else { self.ann.in_private() };
    }
}

crate::scenarios::private_chat_tests!(Qq);
crate::scenarios::group_tests!(Qq);
