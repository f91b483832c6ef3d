//! Each player's direct rooms, which the homeserver keeps in the account's `m.direct` data.
//!
//! A player's private chat takes place in the last room of their list. A room that is no longer private is taken off
//! the list, and is a group from then on.

use std::{collections::BTreeMap, sync::Arc};

use ruma::{
    OwnedRoomId, OwnedUserId, RoomId, UserId,
    api::client::config::{get_global_account_data, set_global_account_data},
};
use serde_json::json;
use tokio::sync::{Mutex, OnceCell, Semaphore};

use crate::{
    client::Client,
    failure::{CallError, CallResult, optional, patiently},
    json::{fields, items, raw},
    room::{self, Privacy, RoomState},
};

/// The most rooms that are kept for one player. Each is checked before every private message.
const MAX_ROOMS: usize = 4;
/// The most requests to open a room that wait for the rate limit.
const MAX_WAITING: usize = 64;
const VISIBILITY: &str = "m.room.history_visibility";

type Lists = BTreeMap<OwnedUserId, Vec<OwnedRoomId>>;

pub struct DirectRooms {
    client: Arc<Client>,
    /// A copy of `m.direct`. It is locked while a change is saved, as each request replaces the whole.
    lists: OnceCell<Mutex<Lists>>,
    /// Held while a room is opened, so that two requests for one player make one room.
    opening: Mutex<()>,
    waiting: Semaphore,
}

impl DirectRooms {
    pub fn new(client: Arc<Client>) -> Self {
        Self { client, lists: OnceCell::new(), opening: Mutex::new(()), waiting: Semaphore::new(MAX_WAITING) }
    }

    /// Reads the lists again if they have been read, because another node may have changed them since.
    pub async fn reload(&self) -> CallResult {
        if let Some(lists) = self.lists.get() {
            let mut lists = lists.lock().await;
            *lists = self.load().await?.into_inner();
        }
        Ok(())
    }

    /// The room of a player's private chat, without a check that it is still private.
    pub async fn current(&self, player: &UserId) -> CallResult<Option<OwnedRoomId>> {
        Ok(self.rooms(player).await?.pop())
    }

    /// Asks the homeserver whether a player has a room that only they can read.
    pub async fn is_reachable(&self, player: &UserId) -> CallResult<bool> {
        Ok(matches!(self.check(player).await?.pop(), Some((_, Privacy::Private))))
    }

    /// The player whose private chat a message in this room belongs to, if any. Their chat moves to the room.
    pub async fn written_in(&self, room: &RoomId) -> CallResult<Option<OwnedUserId>> {
        let is_listed = |(_, rooms): &(_, &Vec<OwnedRoomId>)| rooms.iter().any(|it| it == room);
        let player =
            self.lists().await?.lock().await.iter().find(is_listed).map(|(player, _)| player.clone());
        let Some(player) = player else { return Ok(None) };
        if !self.check(&player).await?.contains(&(room.to_owned(), Privacy::Private)) {
            return Ok(None);
        }
        self.make_current(&player, room).await?;
        Ok(Some(player))
    }

    /// Returns a player's private room. If they have none, it creates one and invites them. A call that fails or is
    /// cut short is finished by the next.
    pub async fn open(&self, player: &UserId) -> CallResult<OwnedRoomId> {
        let _opening = self.opening.lock().await;
        // Someone who is invited later must not be able to read earlier secrets.
        let visibility = json!({"history_visibility": "invited"});
        let room = match self.check(player).await?.pop() {
            Some((room, Privacy::Private)) => return Ok(room),
            Some((empty, _)) => empty,
            None => {
                let room = room::create(&self.client, None, VISIBILITY, visibility.clone()).await?;
                self.make_current(player, &room).await?;
                room
            }
        };
        // Synapse lets a person be invited only five times in half an hour, and counts even an invitation that it
        // refuses for the limit on messages. Setting a state to what it is tests that limit, and uses none of it.
        room::set_state(&self.client, &room, VISIBILITY, "", &visibility).await?;
        // The endpoint for invitations cannot mark one as direct.
        let invitation = json!({"membership": "invite", "is_direct": true});
        room::set_state(&self.client, &room, "m.room.member", player.as_str(), &invitation).await?;
        Ok(room)
    }

    /// As [`open`](Self::open), but it waits for the rate limit, which a new room and its invitation both count toward.
    /// It goes on if the caller stops waiting, since the player is then told to write to the bot in private.
    pub async fn open_patiently(self: Arc<Self>, player: OwnedUserId) -> CallResult<OwnedRoomId> {
        let task = tokio::spawn(async move {
            match self.waiting.try_acquire() {
                Ok(_permit) => patiently(|| self.open(&player)).await,
                Err(_) => self.open(&player).await,
            }
        });
        task.await.map_err(|error| CallError::Unavailable(error.to_string()))?
    }

    pub async fn make_current(&self, player: &UserId, room: &RoomId) -> CallResult {
        self.change(player, |rooms| {
            rooms.retain(|other| other != room);
            rooms.push(room.to_owned());
            rooms.drain(..rooms.len().saturating_sub(MAX_ROOMS));
        })
        .await
    }

    /// Takes the unusable rooms off a player's list, and returns the rest.
    async fn check(&self, player: &UserId) -> CallResult<Vec<(OwnedRoomId, Privacy)>> {
        let (mut usable, mut unusable) = (Vec::new(), Vec::new());
        for room in self.rooms(player).await? {
            match RoomState::read(&self.client, &room).await?.map(|state| state.privacy(player)) {
                None | Some(Privacy::Unusable) => unusable.push(room),
                Some(privacy) => usable.push((room, privacy)),
            }
        }
        self.change(player, |rooms| rooms.retain(|room| !unusable.contains(room))).await?;
        Ok(usable)
    }

    async fn rooms(&self, player: &UserId) -> CallResult<Vec<OwnedRoomId>> {
        Ok(self.lists().await?.lock().await.get(player).cloned().unwrap_or_default())
    }

    async fn change(&self, player: &UserId, change: impl FnOnce(&mut Vec<OwnedRoomId>)) -> CallResult {
        let mut lists = self.lists().await?.lock().await;
        let before = lists.get(player).map_or(&[][..], Vec::as_slice);
        let mut rooms = before.to_vec();
        change(&mut rooms);
        if rooms == before {
            return Ok(());
        }
        let mut changed = lists.clone();
        changed.insert(player.to_owned(), rooms);
        changed.retain(|_, rooms| !rooms.is_empty());
        let (me, data) = (self.client.me().await?.to_owned(), raw(&json!(changed))?);
        self.client.call(set_global_account_data::v3::Request::new_raw(me, "m.direct".into(), data)).await?;
        *lists = changed;
        Ok(())
    }

    async fn lists(&self) -> CallResult<&Mutex<Lists>> {
        self.lists.get_or_try_init(|| self.load()).await
    }

    async fn load(&self) -> CallResult<Mutex<Lists>> {
        let request =
            get_global_account_data::v3::Request::new(self.client.me().await?.into(), "m.direct".into());
        let data = optional(self.client.call(request).await)?.unwrap_or_default();
        let rooms = |list| items(list).iter().filter_map(|room| room.as_str()?.parse().ok()).collect();
        Ok(Mutex::new(
            fields(&data).filter_map(|(user, list)| Some((user.parse().ok()?, rooms(list)))).collect(),
        ))
    }
}
