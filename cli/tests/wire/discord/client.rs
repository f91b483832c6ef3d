//! The shared scenarios, on Discord.

use serde_json::json;

use super::{
    fixture::Fixture,
    stand_in::{ANN, DM, GENERAL, Place, StandIn, TOKEN},
};
use crate::client::{Client, GroupClient, Shown};

struct Discord {
    fixture: Fixture,
    place: Place,
}

impl Client for Discord {
    async fn open(settings: &str, files: &[(&str, &str)]) -> Self {
        let fixture = Fixture::launch_with(StandIn::start().await, TOKEN, settings, files);
        fixture.until(|discord| !discord.commands.is_empty()).await;
        Self { fixture, place: DM }
    }

    /// Turns a typed command into a slash command. Its words become a subcommand, a flag or the text option.
    fn say(&self, text: &str) {
        let mut discord = self.fixture.discord();
        let Some(line) = text.strip_prefix('/') else { return drop(discord.say(ANN, self.place, text)) };
        let split = |line| str::split_once(line, ' ').unwrap_or((line, ""));
        let (name, rest) = split(line);
        let (word, argument) = split(rest);
        let command = discord.commands.iter().find(|command| command["name"] == name).unwrap();
        let option = command["options"].as_array().unwrap().iter().find(|option| option["name"] == word);
        let (name, value) = match option.and_then(|option| option["type"].as_u64()) {
            Some(1) => (format!("{name} {word}"), json!(argument)),
            Some(5) => (name.into(), json!({ "flag": word })),
            _ => (name.into(), json!(rest)),
        };
        discord.slash(ANN, self.place, &name, Some(value).filter(|value| value != "").as_slice());
    }

    async fn press(&self, message: &Shown, button: usize) {
        let mut discord = self.fixture.discord();
        let mut post = discord.post(message.id).clone();
        post.buttons.drain(..button);
        discord.press(ANN, self.place, &post, &message.buttons[button]);
    }

    fn screen(&self) -> Vec<Shown> {
        let discord = self.fixture.discord();
        let shown = discord.shown(self.place).map(|post| Shown {
            id: post.id,
            text: without_command_ids(&post.content).replace("**", "").replace(['\\', '\u{200b}'], ""),
            buttons: post.buttons.iter().map(|button| button["label"].as_str().unwrap().into()).collect(),
            picture: post.files.first().map(|(png, _)| png.clone()),
        });
        shown.collect()
    }

    async fn finish(self) {
        self.fixture.finish().await;
    }
}

/// Discord shows `</name:id>` as `/name`.
fn without_command_ids(content: &str) -> String {
    let mut parts = content.split("</");
    let start = parts.next().unwrap().to_owned();
    parts.fold(start, |shown, part| {
        let (mention, rest) = part.split_once('>').unwrap();
        format!("{shown}/{}{rest}", mention.split_once(':').unwrap().0)
    })
}

impl GroupClient for Discord {
    fn switch_chat(&mut self, to_group: bool) {
        self.place = if to_group { GENERAL } else { DM };
    }
}

crate::scenarios::private_chat_tests!(Discord);
crate::scenarios::group_tests!(Discord);
