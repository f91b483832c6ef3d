//! Who can read a room, and the making of new rooms.

use ruma::{
    OwnedRoomId, RoomId, UserId,
    api::client::{
        membership::leave_room,
        room::create_room::{self, v3::RoomPreset},
        state::{get_state_events, send_state_event},
    },
};
use serde_json::{Value, json};

use crate::{
    client::Client,
    failure::{CallError, CallResult, optional},
    json::{field, items, raw},
};

/// A room as it is now.
#[derive(Default)]
pub struct RoomState {
    pub is_encrypted: bool,
    /// Whether the bot created it.
    pub is_own: bool,
    /// Whether the bot's invitation said that it is a direct room.
    pub is_direct: bool,
    pub name: Option<String>,
    is_joined: bool,
    /// Whether people can read it without joining.
    is_world_readable: bool,
    /// Everyone but the bot who has ever been a member or been invited, and whether they still are.
    others: Vec<(String, bool)>,
}

/// Whether a room can be one player's private chat.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Privacy {
    /// The player has joined it or is invited, and nobody else has ever been.
    Private,
    /// Only the bot has ever been in it.
    Empty,
    Unusable,
}

impl RoomState {
    /// `None` if the bot is not in the room.
    pub async fn read(client: &Client, room: &RoomId) -> CallResult<Option<Self>> {
        let events = optional(client.call(get_state_events::v3::Request::new(room.to_owned())).await)?;
        let state = Self::from_events(&events.unwrap_or_default(), client.me().await?);
        Ok(state.is_joined.then_some(state))
    }

    fn from_events(events: &Value, me: &UserId) -> Self {
        let mut state = Self::default();
        for event in items(events) {
            let (content, key) = (&event["content"], event["state_key"].as_str().unwrap_or_default());
            match (event["type"].as_str().unwrap_or_default(), key) {
                ("m.room.create", "") => state.is_own = event["sender"] == me.as_str(),
                ("m.room.name", "") => state.name = content["name"].as_str().map(Into::into),
                ("m.room.encryption", "") => state.is_encrypted = true,
                ("m.room.history_visibility", "") => {
                    state.is_world_readable = content["history_visibility"] == "world_readable";
                }
                ("m.room.member", user) if user == me.as_str() => {
                    state.is_joined = content["membership"] == "join";
                    state.is_direct = event["unsigned"]["prev_content"]["is_direct"] == true;
                }
                ("m.room.member", user) => {
                    let is_in = content["membership"] == "join" || content["membership"] == "invite";
                    state.others.push((user.into(), is_in));
                }
                _ => {}
            }
        }
        state
    }

    /// The one person besides the bot, if nobody else can read the room or ever could.
    pub fn only_other_member(&self) -> Option<&UserId> {
        match &self.others[..] {
            [(user, true)] if !self.is_world_readable => user.as_str().try_into().ok(),
            _ => None,
        }
    }

    pub fn privacy(&self, player: &UserId) -> Privacy {
        match self.only_other_member() {
            _ if self.is_encrypted => Privacy::Unusable,
            Some(member) if member == player => Privacy::Private,
            _ if self.is_own && self.others.is_empty() => Privacy::Empty,
            _ => Privacy::Unusable,
        }
    }
}

/// Creates an unencrypted room with only the bot in it, and with one state event besides the usual ones.
///
/// This request has no transaction id. So the caller records the room before telling anyone of it, and a room that a
/// kill leaves unrecorded is seen by nobody.
pub async fn create(
    client: &Client,
    name: Option<String>,
    kind: &str,
    content: Value,
) -> CallResult<OwnedRoomId> {
    let mut request = create_room::v3::Request::new();
    (request.name, request.preset) = (name, Some(RoomPreset::PrivateChat));
    request.initial_state = vec![raw(&json!({"type": kind, "state_key": "", "content": content}))?];
    let room: OwnedRoomId = field(&client.call(request).await?, "room_id")?;
    if client.state(&room, "m.room.encryption", "").await?.is_null() {
        return Ok(room);
    }
    client.call(leave_room::v3::Request::new(room)).await?;
    Err(CallError::invalid("it encrypts every new room, and the bot cannot read those"))
}

/// Sets one of a room's state events.
pub async fn set_state(client: &Client, room: &RoomId, kind: &str, key: &str, content: &Value) -> CallResult {
    let request =
        send_state_event::v3::Request::new_raw(room.to_owned(), kind.into(), key.into(), raw(content)?);
    client.call(request).await.map(drop)
}

#[cfg(test)]
mod tests {
    use ruma::user_id;

    use super::*;

    fn member(user: &str, membership: &str) -> Value {
        json!({"type": "m.room.member", "state_key": user, "content": {"membership": membership}})
    }

    fn privacy(events: &[Value]) -> Privacy {
        let create = json!({"type": "m.room.create", "state_key": "", "sender": "@tea:a"});
        let events = [&[create, member("@tea:a", "join")], events].concat().into();
        RoomState::from_events(&events, user_id!("@tea:a")).privacy(user_id!("@ann:a"))
    }

    #[test]
    fn a_room_is_private_only_while_nobody_but_its_player_could_read_it() {
        assert_eq!(privacy(&[]), Privacy::Empty);
        assert_eq!(privacy(&[member("@ann:a", "invite")]), Privacy::Private);
        assert_eq!(privacy(&[member("@ann:a", "join")]), Privacy::Private);
        assert_eq!(privacy(&[member("@ann:a", "leave")]), Privacy::Unusable);
        assert_eq!(privacy(&[member("@bob:a", "join")]), Privacy::Unusable);
        for other in [
            member("@bob:a", "invite"),
            member("@bob:a", "leave"),
            member("not an id", "join"),
            json!({"type": "m.room.encryption", "state_key": ""}),
            json!({"type": "m.room.history_visibility", "content": {"history_visibility": "world_readable"}}),
        ] {
            assert_eq!(privacy(&[member("@ann:a", "join"), other]), Privacy::Unusable);
        }
    }
}
