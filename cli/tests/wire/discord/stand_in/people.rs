//! The people, servers and channels that the stand-in knows.

use serde_json::{Value, json};

#[derive(Clone, Copy)]
pub struct Person {
    pub id: u64,
    pub name: &'static str,
    pub locale: &'static str,
}

pub const ANN: Person = Person { id: 1, name: "Ann", locale: "en-GB" };
pub const BOB: Person = Person { id: 2, name: "**Bob** @everyone", locale: "en-US" };
/// Cai has a role with the Manage Server permission.
pub const CAI: Person = Person { id: 3, name: "Cai", locale: "zh-TW" };

/// The ids from this one up are people in a crowd.
pub(super) const FIRST_GUEST: u64 = 1000;

impl Person {
    pub fn guest(number: usize) -> Self {
        Self { id: FIRST_GUEST + number as u64, name: "Guest", locale: "en-US" }
    }
}

pub const MANAGER_ROLE: &str = "70";
pub const EVERYONE_PERMISSIONS: u64 = 1 << 10 | 1 << 11;
/// The permissions that the bot's invite link asks for.
pub const BOT_PERMISSIONS: u64 = 274_878_024_704;
pub const MANAGE_GUILD: u64 = 1 << 5;

#[derive(Clone, Copy, PartialEq)]
pub struct Place {
    pub channel: u64,
    pub guild: Option<u64>,
}

/// Ann's private chat with the bot.
pub const DM: Place = Place { channel: 100, guild: None };
pub const GENERAL: Place = Place { channel: 200, guild: Some(2 << 22) };
/// A thread of [`GENERAL`].
pub const THREAD: Place = Place { channel: 201, ..GENERAL };
/// A channel in another server. With two shards, that server belongs to the second.
pub const OTHER_SERVER: Place = Place { channel: 300, guild: Some(3 << 22) };
/// A channel of a server that has not added the app. Its members have added it to their own accounts.
pub const USER_INSTALL: Place = Place { channel: 400, guild: Some(4 << 22) };
/// A channel of a server that has added the app's commands, but not its bot.
pub const NO_BOT_USER: Place = Place { channel: 500, guild: Some(6 << 22) };
/// A group DM that Ann owns.
pub const GROUP_DM: Place = Place { channel: 600, guild: None };

pub fn has_bot(channel: u64) -> bool {
    [USER_INSTALL, NO_BOT_USER, GROUP_DM].iter().all(|place| place.channel != channel)
}

pub fn place(channel: u64) -> Option<Place> {
    [DM, GENERAL, THREAD, OTHER_SERVER].into_iter().find(|place| place.channel == channel)
}

pub fn channel(id: u64) -> Value {
    let place = place(id).unwrap();
    json!({ "id": id.to_string(), "guild_id": place.guild.map(|guild| guild.to_string()) })
}

pub fn channel_type(place: Place) -> u8 {
    match place.guild {
        None if place == GROUP_DM => 3,
        None => 1,
        Some(_) if place.channel == THREAD.channel => 11,
        Some(_) => 0,
    }
}

pub fn guild(id: u64) -> Value {
    let everyone = json!({ "id": id.to_string(), "permissions": EVERYONE_PERMISSIONS.to_string() });
    json!({ "owner_id": "4", "roles": [everyone, { "id": MANAGER_ROLE, "permissions": MANAGE_GUILD.to_string() }] })
}
