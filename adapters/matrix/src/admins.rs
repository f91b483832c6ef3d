//! Who moderates a room.

use ruma::{
    RoomId,
    api::client::state::get_state_event_for_key::v3::{Request, StateEventFormat},
};
use serde_json::Value;

use crate::{
    client::Client,
    failure::CallResult,
    json::{fields, items},
};

/// The power level that clients call Moderator.
pub const MODERATOR: i64 = 50;
/// From this room version on, creators outrank every power level, and are not listed with the others.
const PRIVILEGED_CREATORS: u32 = 12;

pub struct Admins {
    /// The room's whole create event.
    create: Value,
    /// The content of its power levels, or null.
    levels: Value,
}

impl Admins {
    pub async fn read(client: &Client, room: &RoomId) -> CallResult<Self> {
        let mut create = Request::new(room.to_owned(), "m.room.create".into(), String::new());
        // This came with room version 12. An older server ignores it, and then no creator is found.
        create.format = StateEventFormat::Event;
        let (create, levels) =
            tokio::try_join!(client.call(create), client.state(room, "m.room.power_levels", ""))?;
        Ok(Self { create, levels })
    }

    pub fn contains(&self, user: &str) -> bool {
        let level = level(&self.levels["users"][user]).or_else(|| level(&self.levels["users_default"]));
        level.is_some_and(|level| level >= MODERATOR) || self.creators().any(|creator| creator == user)
    }

    /// The admins that the room names.
    pub fn named(&self) -> impl Iterator<Item = &str> {
        let listed = fields(&self.levels["users"]).map(|(user, _)| user.as_str());
        self.creators().chain(listed.filter(|user| self.contains(user)))
    }

    /// The creators, if they are admins for that reason.
    fn creators(&self) -> impl Iterator<Item = &str> {
        let content = &self.create["content"];
        let version = content["room_version"].as_str().and_then(|version| version.parse::<u32>().ok());
        let are_privileged = version.is_some_and(|version| version >= PRIVILEGED_CREATORS);
        let first = (are_privileged || self.levels.is_null()).then(|| &self.create["sender"]);
        let more = items(&content["additional_creators"]).iter().filter(move |_| are_privileged);
        first.into_iter().chain(more).filter_map(Value::as_str)
    }
}

/// Rooms before version 10 can have a level as a string.
fn level(value: &Value) -> Option<i64> {
    value.as_i64().or_else(|| value.as_str()?.trim().parse().ok())
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn admins(version: &str, levels: Value) -> String {
        let create =
            json!({"sender": "a", "content": {"room_version": version, "additional_creators": ["b"]}});
        let admins = Admins { create, levels };
        ["a", "b", "c", "d"].into_iter().filter(|user| admins.contains(user)).collect()
    }

    #[test]
    fn moderators_count_and_so_do_the_creators_of_a_new_room() {
        assert_eq!(admins("12", json!({"users": {"c": 50, "d": 49}})), "abc");
        assert_eq!(admins("9", json!({"users": {"c": "50", "d": 100}})), "cd");
        assert_eq!(admins("11", json!({"users": {"a": 0}, "users_default": 50})), "bcd");
        assert_eq!(admins("11", Value::Null), "a");
    }
}
