//! What people do on Discord, and the events that the bot receives for it.

use std::time::Instant;

use serde_json::{Value, json};

use super::{
    json::list,
    people::{
        ANN, BOB, BOT_PERMISSIONS, CAI, EVERYONE_PERMISSIONS, FIRST_GUEST, GROUP_DM, MANAGE_GUILD,
        MANAGER_ROLE, Person, Place, USER_INSTALL, channel_type, has_bot, place,
    },
    session::{DIRECT_MESSAGES, GUILD_MESSAGES, MESSAGE_CONTENT},
    state::{APPLICATION, ATTACH_FILES, BOT, INTERACTION_TOKEN, Interaction, Post, State},
};

impl State {
    /// Gives someone a nickname in the server of a place.
    pub fn set_nickname(&mut self, who: Person, place: Place, nickname: &str) {
        self.nicknames.insert((place.guild.unwrap(), who.id), nickname.into());
    }

    pub(super) fn user(&self, id: u64) -> Value {
        let name = [ANN, BOB, CAI].iter().find(|person| person.id == id).map(|person| person.name);
        let name = name.or((id >= FIRST_GUEST).then_some("Guest"));
        let mut user = json!({ "id": id.to_string(), "username": format!("user{id}"), "global_name": name, "bot": name.is_none() });
        self.profile.iter().for_each(|(field, value)| user[field] = value.clone());
        user
    }

    pub(super) fn member(&self, guild: u64, id: u64) -> Value {
        let roles = if id == CAI.id { vec![MANAGER_ROLE] } else { vec![] };
        json!({ "user": self.user(id), "nick": self.nicknames.get(&(guild, id)), "roles": roles })
    }

    fn message(&self, id: u64, author: u64, place: Place, content: &str) -> Value {
        json!({
            "id": id.to_string(), "type": 0, "author": self.user(author), "content": content,
            "channel_id": place.channel.to_string(), "guild_id": place.guild.map(|guild| guild.to_string()),
            "timestamp": "2026-01-01T00:00:00Z", "tts": false, "pinned": false, "mention_everyone": false,
            "mentions": [], "mention_roles": [], "attachments": [], "embeds": [],
        })
    }

    pub(super) fn add_post(&mut self, post: Post) {
        self.announce("MESSAGE_CREATE", &post);
        self.posts.push(post);
    }

    fn own_message(&self, post: &Post, place: Place) -> Value {
        let mut message = self.message(post.id, BOT, place, &post.content);
        message["components"] =
            post.buttons.chunks(5).map(|row| json!({ "type": 1, "components": row })).collect();
        message
    }

    /// The bot hears of its own public messages, as of anyone's.
    pub(super) fn announce(&mut self, kind: &str, post: &Post) {
        let Some(place) = place(post.channel).filter(|_| !post.is_private()) else { return };
        let event = self.own_message(post, place);
        if let Some(session) = self.newest_session(place) {
            session.dispatch(kind, &event);
        }
    }

    /// Adds the bot to the server whose system channel is `place`, and returns the event. `time` is in RFC 3339.
    pub fn join(&mut self, place: Place, time: &str, locale: &str) -> Value {
        let guild = json!({
            "id": place.guild.unwrap().to_string(), "joined_at": time, "preferred_locale": locale,
            "system_channel_id": place.channel.to_string(),
        });
        if let Some(session) = self.newest_session(place) {
            session.dispatch("GUILD_CREATE", &guild);
        }
        self.guilds.push(guild.clone());
        guild
    }

    /// Sends a message as a person, and returns the event. The bot receives only what its intents allow.
    pub fn say(&mut self, who: Person, place: Place, text: &str) -> Value {
        self.write(who, place, text, None)
    }

    pub fn write(&mut self, who: Person, place: Place, text: &str, reply_to: Option<&Post>) -> Value {
        let intents = self.session(place).intents;
        let readable =
            place.guild.is_none() || intents & MESSAGE_CONTENT != 0 || text.contains(&format!("<@{BOT}>"));
        let id = self.next_id();
        let mut event = self.message(id, who.id, place, if readable { text } else { "" });
        if let Some(guild) = place.guild {
            event["member"] = self.member(guild, who.id);
        }
        if let Some(post) = reply_to {
            event["type"] = json!(19);
            event["message_reference"] =
                json!({ "message_id": post.id.to_string(), "channel_id": event["channel_id"] });
            event["referenced_message"] = self.message(post.id, BOT, place, &post.content);
        }
        if has_bot(place.channel)
            && intents & if place.guild.is_some() { GUILD_MESSAGES } else { DIRECT_MESSAGES } != 0
        {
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
        let is_user_install = [USER_INSTALL, GROUP_DM].contains(&place);
        assert!(
            !is_user_install || list(&command["integration_types"]).contains(&json!(1)),
            "/{name} is not offered"
        );
        assert!(
            place != GROUP_DM || list(&command["contexts"]).contains(&json!(2)),
            "/{name} is not offered"
        );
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

    /// Types `text` into the first option of a command, which asks for choices. Returns the interaction's index.
    pub fn start_typing(&mut self, who: Person, place: Place, name: &str, text: &str) -> usize {
        let declared = self.command(name)["options"][0].clone();
        assert_eq!(declared["autocomplete"], true, "/{name} has no autocomplete");
        let option = json!({ "name": declared["name"], "type": 3, "value": text, "focused": true });
        self.interact(who, place, 4, &json!({ "name": name, "type": 1, "options": [option] }), &Value::Null)
    }

    pub fn press(&mut self, who: Person, place: Place, post: &Post, label: &str) -> usize {
        let data = json!({ "component_type": 2, "custom_id": post.button(label).unwrap()["custom_id"] });
        let mut pressed = self.own_message(post, place);
        pressed["flags"] = json!(post.flags);
        self.interact(who, place, 3, &data, &pressed)
    }

    /// Fills in the modal that answered the interaction `opener`.
    pub fn submit(&mut self, who: Person, place: Place, opener: usize, text: &str) -> usize {
        let Interaction { response: modal, payload, .. } = self.interactions[opener].clone();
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
            "channel": { "id": place.channel.to_string(), "type": channel_type(place) },
            "channel_id": place.channel.to_string(), "guild_id": place.guild.map(|guild| guild.to_string()),
        });
        let (user, guild) = (who.id.to_string(), place.guild.unwrap_or(0).to_string());
        let (context, owners) = match place {
            GROUP_DM => (2, json!({ "1": user })),
            USER_INSTALL => (0, json!({ "1": user })),
            _ => (u8::from(place.guild.is_none()), json!({ "0": guild })),
        };
        (payload["context"], payload["authorizing_integration_owners"]) = (json!(context), owners);
        if place == GROUP_DM {
            payload["channel"]["owner_id"] = json!(ANN.id.to_string());
        }
        if let Some(guild) = place.guild {
            let granted = BOT_PERMISSIONS & !self.denied.get(&place.channel).unwrap_or(&0);
            let granted = if place == USER_INSTALL { ATTACH_FILES } else { granted };
            payload["app_permissions"] = json!(granted.to_string());
            let permissions = EVERYONE_PERMISSIONS | if who.id == CAI.id { MANAGE_GUILD } else { 0 };
            payload["member"] = self.member(guild, who.id);
            payload["member"]["permissions"] = json!(permissions.to_string());
        } else {
            payload["user"] = self.user(who.id);
        }
        self.session(place).dispatch("INTERACTION_CREATE", &payload);
        self.interactions.push(Interaction {
            id,
            payload,
            callback: None,
            response: Value::Null,
            follow_ups: Vec::new(),
            expired: false,
            original: None,
            created: Instant::now(),
            missed: false,
            answered_by: None,
            before_restart: false,
        });
        self.interactions.len() - 1
    }
}
