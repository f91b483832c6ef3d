//! Turns a room's events into the framework's.

use std::{collections::HashMap, sync::Arc};

use ruma::{OwnedUserId, RoomId, UserId};
use teahouse::adapter::{Chat, Event, Host, Input, MessageId, Receipt, Sender};

use crate::{
    client::Client,
    direct::DirectRooms,
    encrypted,
    event::{Kind, RoomEvent, Written, display_name},
    failure::{CallResult, patiently},
    room::RoomState,
    timeline::is_stale,
};

/// All that is needed to handle an event.
pub struct Inbox {
    pub client: Arc<Client>,
    pub direct: Arc<DirectRooms>,
    pub host: Host,
    pub me: OwnedUserId,
}

/// Handles the events of one timeline, and remembers what it had to ask the homeserver for them.
pub struct Reader<'a> {
    inbox: &'a Inbox,
    room: &'a RoomId,
    names: HashMap<OwnedUserId, Option<String>>,
    /// The player whose private chat this is, once that has been asked.
    player: Option<Option<OwnedUserId>>,
    has_explained_encryption: bool,
}

impl Inbox {
    pub fn reader<'a>(&'a self, room: &'a RoomId, names: HashMap<OwnedUserId, Option<String>>) -> Reader<'a> {
        Reader { inbox: self, room, names, player: None, has_explained_encryption: false }
    }
}

impl Reader<'_> {
    /// Does what an event calls for. There is a receipt if the framework has a part in that.
    pub async fn submit(&mut self, event: &RoomEvent) -> Option<Receipt> {
        let host = &self.inbox.host;
        let read = match &event.kind {
            Kind::Message(_) if is_stale(event) => {
                host.warn("skipped a message that is over an hour old");
                return None;
            }
            Kind::Message(written) => self.message(event, written).await.map(Some),
            Kind::Joined { is_direct, was_addressed } => self.joined(event, *is_direct, *was_addressed).await,
            Kind::Encrypted => self.encrypted(event).await,
            Kind::Named(name) => {
                self.names.insert(event.sender.clone(), name.clone());
                return None;
            }
            Kind::Other => return None,
        };
        let read = read.inspect_err(|error| host.warn(format!("cannot handle an event: {error}")));
        Some(host.submit(read.ok()??))
    }

    async fn message(&mut self, event: &RoomEvent, written: &Written) -> CallResult<Event> {
        let (Inbox { client, direct, me, .. }, room) = (self.inbox, self.room);
        if self.player.is_none() {
            self.player = Some(patiently(|| direct.written_in(room)).await?);
        }
        // A private chat can move to another room, where its threads would not exist.
        let chat = match self.player.iter().flatten().find(|player| **player == event.sender) {
            Some(player) => Chat::private(player),
            None => Chat::group(room).topic(written.thread.as_ref()),
        };
        let mut reply_to = None;
        if let Some(id) = &written.reply_to {
            let quoted = patiently(|| client.event(room, id)).await.unwrap_or_default();
            reply_to = (quoted["sender"] == me.as_str()).then(|| MessageId::new(id));
        }
        let (sender, input) = (self.sender(&event.sender).await, Input::Text(written.text.clone()));
        Ok(Event::new(&event.id, chat, sender, input)
            .message(Some(MessageId::new(&event.id)))
            .reply_to(reply_to))
    }

    async fn sender(&mut self, user: &UserId) -> Sender {
        let (client, room) = (&self.inbox.client, self.room);
        if !self.names.contains_key(user) {
            let member = patiently(|| client.state(room, "m.room.member", user.as_str())).await;
            self.names.insert(user.to_owned(), display_name(&member.unwrap_or_default()));
        }
        let name = self.names.get(user).and_then(Option::as_deref).unwrap_or(user.localpart());
        // A display name can be meant for one room only, so other chats are shown the user name.
        Sender::new(user, name).account_name(user.localpart()).handle(user.as_str().strip_prefix('@'))
    }

    async fn joined(
        &mut self,
        join: &RoomEvent,
        is_direct: bool,
        was_addressed: bool,
    ) -> CallResult<Option<Event>> {
        let (Inbox { client, direct, me, .. }, room) = (self.inbox, self.room);
        let Some(state) = patiently(|| RoomState::read(client, room)).await? else { return Ok(None) };
        if state.is_own {
            return Ok(None);
        }
        if state.is_encrypted {
            return self.encrypted(join).await;
        }
        let Some(player) = state.only_other_member().filter(|_| is_direct) else {
            return Ok(Some(added(&join.id, room, me)));
        };
        patiently(|| direct.make_current(player, room)).await?;
        // Some clients create a direct room with its first message. That is history, but it should get an answer.
        if !was_addressed {
            return Ok(None);
        }
        let help = Input::Text("/help".into());
        Ok(Some(Event::new(&join.id, Chat::private(player), self.sender(player).await, help)))
    }

    async fn encrypted(&mut self, event: &RoomEvent) -> CallResult<Option<Event>> {
        let (Inbox { client, direct, me, .. }, room) = (self.inbox, self.room);
        if std::mem::replace(&mut self.has_explained_encryption, true) {
            return Ok(None);
        }
        let offered = patiently(|| encrypted::explain(client, direct, room)).await?;
        Ok(offered.map(|group| added(&event.id, &group, me)))
    }
}

fn added(id: &str, room: &RoomId, me: &UserId) -> Event {
    Event::new(id, Chat::group(room), Sender::new(me, me.localpart()), Input::Added)
}
