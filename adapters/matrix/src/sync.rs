//! Long polling that loses nothing. Each room with updates has a task of its own, so none waits for another.

use std::{
    collections::VecDeque,
    convert::Infallible,
    sync::Arc,
    time::{Duration, SystemTime, UNIX_EPOCH},
};

use ruma::{
    OwnedRoomId, RoomId,
    api::client::{
        membership::join_room_by_id,
        sync::sync_events::v3::{Filter, Request},
    },
};
use serde_json::{Value, json};
use teahouse::adapter::{Failure, Identity};
use tokio::{sync::watch, task::JoinSet, time::sleep};

use crate::{
    event::TYPES,
    failure::{CallError, CallResult, patiently, while_connecting},
    inbox::Inbox,
    json::{field, fields},
    progress::{Position, Progress, Turn},
    timeline::{Timeline, drop_history},
};

/// How long the homeserver holds a sync that has nothing to return.
const LONG_POLL: Duration = Duration::from_secs(30);
/// The most events of one room in one sync. Any more are fetched as a gap.
const TIMELINE_LIMIT: usize = 50;
/// Syncing pauses while this many updates are unfinished, as they are when the store is down.
const MAX_UNFINISHED: usize = 10_000;
/// The most invitations that wait to be accepted.
const MAX_INVITATIONS: usize = 1000;
/// The most events of one room that are submitted and not settled. The framework refuses a much longer queue.
const MAX_SUBMITTED: usize = 64;
/// The pause after a write to the store fails.
const STORE_RETRY: Duration = Duration::from_secs(1);

struct Session {
    inbox: Inbox,
    /// The key of the stored [`Position`].
    key: String,
    progress: watch::Sender<Progress<Timeline>>,
}

/// Syncs from the stored position until a request fails.
pub async fn run(inbox: Inbox) -> Result<Infallible, Failure> {
    let key = format!("sync/{}", inbox.me);
    let (start, answer) = connect(&inbox, &key).await?;
    let session =
        Arc::new(Session { inbox, key, progress: watch::Sender::new(Progress::new(start.clone())) });
    tokio::select! {
        failed = session.poll(answer) => failed.map_err(while_connecting),
        never = session.keep_stored(start) => match never {},
    }
}

/// Returns the stored position, and what has happened after it. The first start stores the present as its position.
async fn connect(inbox: &Inbox, key: &str) -> Result<(Position, Value), Failure> {
    let store_failed = |error| Failure::Transient(format!("cannot load or store the sync token: {error}"));
    let stored = inbox.host.stored().await.map_err(store_failed)?;
    if let Some(start) = stored.get(key).and_then(|json| serde_json::from_str::<Position>(json).ok()) {
        match sync(inbox, Some(&start.since), Duration::ZERO).await {
            Err(CallError::Refused { status: 400, .. }) => {
                inbox
                    .host
                    .warn("the homeserver no longer knows the stored sync token, so play goes on from now");
            }
            answer => return Ok((start, answer.map_err(while_connecting)?)),
        }
    }
    let history = sync(inbox, None, Duration::ZERO).await.map_err(while_connecting)?;
    let since = field(&history, "next_batch")?;
    let start = Position { since, invitations: invitations(&history).collect(), ..Position::default() };
    inbox.host.store(key, Some(json!(start).to_string())).await.map_err(store_failed)?;
    let nothing_new = json!({"next_batch": start.since});
    Ok((start, nothing_new))
}

fn invitations(answer: &Value) -> impl Iterator<Item = OwnedRoomId> {
    fields(&answer["rooms"]["invite"]).filter_map(|(id, _)| id.parse().ok())
}

/// Asks for what has happened after the token `since`, or else for how things stand.
async fn sync(inbox: &Inbox, since: Option<&str>, timeout: Duration) -> CallResult<Value> {
    let nothing = json!({"not_types": ["*"]});
    let mut timeline = json!({"types": TYPES, "limit": if since.is_none() { 1 } else { TIMELINE_LIMIT }});
    if timeout.is_zero() {
        // Synapse answers a repeated sync from a cache, but a connection's first answer must reach up to the present.
        let now = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default();
        timeline["not_types"] = json!([format!("teahouse.connected.{}", now.as_millis())]);
    }
    let state =
        json!({"types": ["m.room.member"], "lazy_load_members": true, "include_redundant_members": true});
    let room = json!({"timeline": timeline, "state": state, "ephemeral": nothing, "account_data": nothing});
    let filter = json!({"room": room, "presence": nothing, "account_data": nothing});

    let mut request = Request::new();
    // The parameter holds either a filter's id or its JSON.
    request.filter = Some(Filter::FilterId(filter.to_string()));
    (request.since, request.timeout) = (since.map(Into::into), Some(timeout));
    inbox.client.call(request).await
}

impl Session {
    async fn poll(self: &Arc<Self>, mut answer: Value) -> CallResult<Infallible> {
        let (Inbox { host, me, .. }, mut tasks) = (&self.inbox, JoinSet::new());
        host.online(Identity::new(me, me.as_str().trim_start_matches('@')));
        let mut invited: Vec<_> = self.progress.borrow().invitations.iter().cloned().collect();
        loop {
            let (since, mut idle): (String, _) = (field(&answer, "next_batch")?, Vec::new());
            let timelines = fields(&answer["rooms"]["join"])
                .filter_map(|(id, room)| Some((id.parse().ok()?, Timeline::read(room, me, host))))
                .collect();
            self.progress.send_modify(|progress| {
                for room in invitations(&answer) {
                    if progress.invitations.len() >= MAX_INVITATIONS {
                        host.warn("ignored an invitation, because too many are waiting");
                    } else if progress.invitations.insert(room.clone()) {
                        invited.push(room);
                    }
                }
                idle = progress.add(timelines, since.clone());
            });
            for room in invited.drain(..) {
                tasks.spawn(self.clone().join(room));
            }
            for room in idle {
                tasks.spawn(self.clone().handle_all(room));
            }
            while tasks.try_join_next().is_some() {}
            // The sender is `self`'s, so this cannot fail.
            drop(self.progress.subscribe().wait_for(|progress| progress.unfinished() < MAX_UNFINISHED).await);
            answer = sync(&self.inbox, Some(&since), LONG_POLL).await?;
        }
    }

    async fn join(self: Arc<Self>, room: OwnedRoomId) {
        let join = || self.inbox.client.call(join_room_by_id::v3::Request::new(room.clone()));
        if let Err(error) = patiently(join).await {
            self.inbox.host.warn(format!("cannot accept an invitation: {error}"));
        }
        self.progress.send_if_modified(|progress| progress.invitations.remove(&room));
    }

    async fn handle_all(self: Arc<Self>, room: OwnedRoomId) {
        let Inbox { client, host, me, .. } = &self.inbox;
        while let Some(Turn { update: mut timeline, since, settled }) = self.take(&room) {
            timeline.fill_gap(client, &room, &since, me, host).await;
            drop_history(&mut timeline.events, settled.as_deref());
            if !self.submit_all(&room, timeline).await {
                return;
            }
        }
    }

    fn take(&self, room: &RoomId) -> Option<Turn<Timeline>> {
        let mut turn = None;
        self.progress.send_modify(|progress| turn = progress.take(room));
        turn
    }

    /// Returns once all the events are settled, or false if the bot is stopping.
    async fn submit_all(&self, room: &RoomId, timeline: Timeline) -> bool {
        let mut reader = self.inbox.reader(room, timeline.names);
        let (mut events, mut submitted) = (timeline.events.into_iter(), VecDeque::new());
        loop {
            while submitted.len() < MAX_SUBMITTED
                && let Some(event) = events.next()
            {
                submitted.push_back((reader.submit(&event).await, event.id));
            }
            let Some((receipt, id)) = submitted.pop_front() else { return true };
            if let Some(receipt) = receipt
                && !receipt.settled().await
            {
                return false;
            }
            self.progress.send_modify(|progress| progress.settle(room, id));
        }
    }

    async fn keep_stored(&self, mut stored: Position) -> Infallible {
        let (host, mut progress) = (&self.inbox.host, self.progress.subscribe());
        loop {
            let position = progress.borrow_and_update().position();
            if position == stored {
                // The sender is `self`'s, so this cannot fail.
                let _ = progress.changed().await;
            } else if let Err(error) = host.store(&self.key, Some(json!(position).to_string())).await {
                host.warn(format!("cannot store the sync token: {error}"));
                sleep(STORE_RETRY).await;
            } else {
                stored = position;
            }
        }
    }
}
