//! A few people and places, and what the people do there.

use std::time::Instant;

use serde_json::{Value, json};

use super::{
    APPLICATION, BOT, INTERACTION_TOKEN, Interaction, Post, State,
    gateway::{DIRECT_MESSAGES, GUILD_MESSAGES, MESSAGE_CONTENT},
    list,
};

#[derive(Clone, Copy)]
pub struct Person {
    pub id: u64,
    pub name: &'static str,
    pub locale: &'static str,
}

pub const ANN: Person = Person { id: 1, name: "Ann", locale: "en-GB" };
pub const BOB: Person = Person { id: 2, name: "**Bob** @everyone", locale: "en-US" };
/// Has a role with Manage Server.
pub const CAI: Person = Person { id: 3, name: "Cai", locale: "zh-TW" };

const MANAGERS: &str = "70";
const EVERYONE_MAY: u64 = 1 << 10 | 1 << 11;
const MANAGE_GUILD: u64 = 1 << 5;

#[derive(Clone, Copy)]
pub struct Place {
    pub channel: u64,
    pub guild: Option<u64>,
}

/// Ann's.
pub const DM: Place = Place { channel: 100, guild: None };
pub const GENERAL: Place = Place { channel: 200, guild: Some(2 << 22) };
/// A thread of [`GENERAL`].
pub const THREAD: Place = Place { channel: 201, ..GENERAL };
/// In a server that falls to the second of two shards.
pub const FAR: Place = Place { channel: 300, guild: Some(3 << 22) };

pub fn user(id: u64) -> Value {
    let name = [ANN, BOB, CAI].iter().find(|person| person.id == id).map(|person| person.name);
    json!({ "id": id.to_string(), "username": format!("user{id}"), "global_name": name, "bot": name.is_none() })
}

pub fn member(id: u64) -> Value {
    json!({ "user": user(id), "roles": if id == CAI.id { vec![MANAGERS] } else { vec![] } })
}

pub fn channel(id: u64) -> Value {
    let place = [DM, GENERAL, THREAD, FAR].into_iter().find(|place| place.channel == id).unwrap();
    json!({ "id": id.to_string(), "guild_id": place.guild.map(|guild| guild.to_string()) })
}

pub fn guild(id: u64) -> Value {
    let everyone = json!({ "id": id.to_string(), "permissions": EVERYONE_MAY.to_string() });
    json!({ "owner_id": "4", "roles": [everyone, { "id": MANAGERS, "permissions": MANAGE_GUILD.to_string() }] })
}

fn message(id: u64, author: u64, place: Place, content: &str) -> Value {
    json!({
        "id": id.to_string(), "type": 0, "author": user(author), "content": content,
        "channel_id": place.channel.to_string(), "guild_id": place.guild.map(|guild| guild.to_string()),
        "timestamp": "2026-01-01T00:00:00Z", "tts": false, "pinned": false, "mention_everyone": false,
        "mentions": [], "mention_roles": [], "attachments": [], "embeds": [],
    })
}

impl State {
    /// Writes a message, of which the bot gets what its intents allow. Returns the event.
    pub fn say(&mut self, who: Person, place: Place, text: &str) -> Value {
        self.write(who, place, text, None)
    }

    pub fn write(&mut self, who: Person, place: Place, text: &str, reply_to: Option<&Post>) -> Value {
        let intents = self.session(place).intents;
        let readable =
            place.guild.is_none() || intents & MESSAGE_CONTENT != 0 || text.contains(&format!("<@{BOT}>"));
        let mut event = message(self.next_id(), who.id, place, if readable { text } else { "" });
        if place.guild.is_some() {
            event["member"] = member(who.id);
        }
        if let Some(post) = reply_to {
            event["type"] = json!(19);
            event["message_reference"] =
                json!({ "message_id": post.id.to_string(), "channel_id": event["channel_id"] });
            event["referenced_message"] = message(post.id, BOT, place, &post.content);
        }
        if intents & if place.guild.is_some() { GUILD_MESSAGES } else { DIRECT_MESSAGES } != 0 {
            self.session(place).dispatch("MESSAGE_CREATE", &event);
        }
        event
    }

    /// Runs a published `command` or `command subcommand`, and returns the interaction's index.
    ///
    /// A value fills the first option of its type, and `{"flag": NAME}` switches that one on.
    pub fn slash(&mut self, who: Person, place: Place, name: &str, values: &[Value]) -> usize {
        let named = |all: &[Value], name: &str| all.iter().find(|it| it["name"] == name).unwrap().clone();
        let (name, subcommand) = name.split_once(' ').map_or((name, None), |(name, sub)| (name, Some(sub)));
        let mut command = named(&self.commands, name);
        assert_eq!(command["options"][0]["type"] == 1, subcommand.is_some(), "the subcommand of /{name}");
        if let Some(subcommand) = subcommand {
            command = named(list(&command["options"]), subcommand);
        }
        let option = |value: &Value| {
            if let Some(flag) = value["flag"].as_str() {
                return json!({ "name": flag, "type": named(list(&command["options"]), flag)["type"], "value": true });
            }
            let kind = if value.is_boolean() { 5 } else { 3 };
            let declared = list(&command["options"]).iter().find(|option| option["type"] == kind).unwrap();
            json!({ "name": declared["name"], "type": kind, "value": value })
        };
        let mut options: Value = values.iter().map(option).collect();
        if let Some(subcommand) = subcommand {
            options = json!([{ "name": subcommand, "type": 1, "options": options }]);
        }
        let data = json!({ "name": name, "type": 1, "options": options });
        self.interact(who, place, 2, &data, &Value::Null)
    }

    pub fn press(&mut self, who: Person, place: Place, post: &Post, label: &str) -> usize {
        let data = json!({ "component_type": 2, "custom_id": post.button(label).unwrap()["custom_id"] });
        let mut pressed = message(post.id, BOT, place, &post.content);
        pressed["flags"] = json!(post.flags);
        self.interact(who, place, 3, &data, &pressed)
    }

    /// Fills in the modal that answered the interaction `opener`.
    pub fn submit(&mut self, who: Person, place: Place, opener: usize, text: &str) -> usize {
        let Interaction { modal, payload, .. } = self.interactions[opener].clone();
        let field = json!({ "type": 4, "custom_id": modal["components"][0]["component"]["custom_id"], "value": text });
        let data =
            json!({ "custom_id": modal["custom_id"], "components": [{ "type": 18, "component": field }] });
        self.interact(who, place, 5, &data, &payload["message"])
    }

    fn interact(&mut self, who: Person, place: Place, kind: u8, data: &Value, message: &Value) -> usize {
        let id = self.next_id();
        let mut payload = json!({
            "id": id.to_string(), "application_id": APPLICATION.to_string(), "type": kind, "data": data,
            "token": format!("{INTERACTION_TOKEN}{id}"), "locale": who.locale, "message": message,
            "channel_id": place.channel.to_string(), "guild_id": place.guild.map(|guild| guild.to_string()),
        });
        if place.guild.is_some() {
            let permissions = EVERYONE_MAY | if who.id == CAI.id { MANAGE_GUILD } else { 0 };
            payload["member"] = member(who.id);
            payload["member"]["permissions"] = json!(permissions.to_string());
        } else {
            payload["user"] = user(who.id);
        }
        self.session(place).dispatch("INTERACTION_CREATE", &payload);
        let (modal, created) = (Value::Null, Instant::now());
        self.interactions.push(Interaction {
            id,
            payload,
            callback: None,
            modal,
            original: None,
            created,
            missed: false,
        });
        self.interactions.len() - 1
    }
}
