//! Telling an encrypted room, once, that the bot cannot read it, and offering a room that it can.

use ruma::{
    OwnedRoomId, RoomId,
    api::client::config::{get_room_account_data, set_room_account_data},
};
use serde_json::{Value, json};
use teahouse::{
    Lang,
    view::{Style, Text},
};

use crate::{
    admins::{Admins, MODERATOR},
    client::Client,
    content,
    direct::DirectRooms,
    failure::{CallError, CallResult, optional},
    json::{field, raw},
    outbox,
    room::{self, RoomState},
};

/// The type of the room's account data that records how far this has got. It has `offered`, the id of the room that
/// was made for a group, and at the end `told`. The notice's transaction id is the same text.
const RECORD: &str = "teahouse.encrypted";

/// Returns the room that it has made for a group, when it first tells of it. Every step is safe to repeat.
pub async fn explain(
    client: &Client,
    direct: &DirectRooms,
    room: &RoomId,
) -> CallResult<Option<OwnedRoomId>> {
    let me = client.me().await?;
    let request = get_room_account_data::v3::Request::new(me.into(), room.into(), RECORD.into());
    let record = optional(client.call(request).await)?.unwrap_or_default();
    if record["told"] == true {
        return Ok(None);
    }
    // Anyone can send an encrypted message to a room that is not encrypted.
    if client.state(room, "m.room.encryption", "").await?.is_null() {
        return Ok(None);
    }
    let Some(state) = RoomState::read(client, room).await? else { return Ok(None) };
    let player = state.only_other_member().filter(|_| state.is_direct);
    let offered = match player {
        // Otherwise a server that encrypts every room would have the bot create them without end.
        _ if state.is_own => Ok(None),
        Some(player) => direct.open(player).await.map(Some),
        None => group_room(client, room, &state, &record).await.map(Some),
    };
    // The room is told even if the server lets the bot create no other.
    let offered = if let Err(CallError::Refused { .. }) = offered { None } else { offered? };

    let link = offered.as_ref().map(|room| room.matrix_to_uri_via([me.server_name()]).to_string());
    let sent = outbox::send_event(client, room, RECORD, &content::text(&notice(link), "m.text")).await;
    // A room in which the bot may not write is not tried again.
    optional(sent)?;
    save(client, room, &json!({"told": true})).await?;
    Ok(offered.filter(|_| player.is_none()))
}

/// A room with the same name and moderators, which the members of the encrypted one can join.
async fn group_room(
    client: &Client,
    room: &RoomId,
    state: &RoomState,
    record: &Value,
) -> CallResult<OwnedRoomId> {
    let offered = match field(record, "offered") {
        Ok(offered) => offered,
        Err(_) => {
            let rule =
                json!({"join_rule": "restricted", "allow": [{"type": "m.room_membership", "room_id": room}]});
            let name = state.name.as_deref().unwrap_or("Teahouse").chars().take(60).collect::<String>();
            let offered = room::create(client, Some(format!("{name} 🎲")), "m.room.join_rules", rule).await?;
            save(client, room, &json!({"offered": offered})).await?;
            offered
        }
    };
    let (me, admins) = (client.me().await?, Admins::read(client, room).await?);
    let mut levels = client.state(&offered, "m.room.power_levels", "").await?;
    let before = levels.clone();
    if let Some(users) = levels.get_mut("users").and_then(Value::as_object_mut) {
        users.extend(
            admins.named().filter(|user| *user != me.as_str()).map(|user| (user.into(), MODERATOR.into())),
        );
    }
    if levels != before {
        room::set_state(client, &offered, "m.room.power_levels", "", &levels).await?;
    }
    Ok(offered)
}

async fn save(client: &Client, room: &RoomId, record: &Value) -> CallResult {
    let me = client.me().await?.to_owned();
    let request = set_room_account_data::v3::Request::new_raw(me, room.into(), RECORD.into(), raw(record)?);
    client.call(request).await.map(drop)
}

/// The bot cannot know what language the room speaks, so it uses them all.
fn notice(link: Option<String>) -> Text {
    let lines = Lang::ALL.iter().map(|lang| {
        let (problem, offer, advice) = match lang {
            Lang::ZhCn => (
                "这个房间已加密，我读不到这里的消息。",
                "请到下面这个未加密的房间来玩。",
                "请邀请我加入未加密的房间。",
            ),
            Lang::ZhTw => (
                "這個聊天室已加密，我讀不到這裡的訊息。",
                "請到下面這個未加密的聊天室來玩。",
                "請邀請我加入未加密的聊天室。",
            ),
            _ => (
                "This room is encrypted, so I cannot read it. ",
                "Come and play in the unencrypted room below.",
                "Invite me to an unencrypted room.",
            ),
        };
        format!("{problem}{}", if link.is_some() { offer } else { advice })
    });
    let text = lines.fold(Text::new(), Text::line);
    link.into_iter().fold(text, |text, link| text.line(Text::new().styled(link.clone(), Style::Link(link))))
}
