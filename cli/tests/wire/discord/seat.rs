//! The shared scenarios, on Discord.

use serde_json::json;

use super::{
    World,
    stand_in::{ANN, DM, GENERAL, Place, StandIn, TOKEN},
};
use crate::seat::{Seat, Shown, Social};

struct Discord {
    world: World,
    place: Place,
}

impl Seat for Discord {
    async fn open(settings: &str, files: &[(&str, &str)]) -> Self {
        let world = World::launch_with(StandIn::start().await, TOKEN, settings, files);
        world.until(|discord| !discord.commands.is_empty()).await;
        Self { world, place: DM }
    }

    /// A command's words fill in its published form: a subcommand, a flag, or else its text.
    fn say(&self, text: &str) {
        let mut discord = self.world.discord();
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
        let mut discord = self.world.discord();
        let mut post = discord.post(message.id).clone();
        post.buttons.drain(..button);
        discord.press(ANN, self.place, &post, &message.buttons[button]);
    }

    fn screen(&self) -> Vec<Shown> {
        let discord = self.world.discord();
        let shown = discord.shown(self.place).map(|post| Shown {
            id: post.id,
            text: post.content.replace("**", "").replace(['\\', '\u{200b}'], ""),
            buttons: post.buttons.iter().map(|button| button["label"].as_str().unwrap().into()).collect(),
            picture: post.files.first().map(|(png, _)| png.clone()),
        });
        shown.collect()
    }

    async fn finish(self) {
        self.world.finish().await;
    }
}

impl Social for Discord {
    fn go(&mut self, to_group: bool) {
        self.place = if to_group { GENERAL } else { DM };
    }
}

crate::scenarios::in_private!(Discord);
crate::scenarios::in_groups!(Discord);
