//! What one sync says of one room, and the events that it leaves out.

use std::{
    collections::HashMap,
    time::{Duration, SystemTime, UNIX_EPOCH},
};

use ruma::{OwnedUserId, RoomId, UserId, api::client::message::get_message_events, uint};
use serde_json::Value;
use teahouse::adapter::Host;

use crate::{
    client::Client,
    event::{Kind, RoomEvent, TYPES},
    failure::patiently,
    json::items,
};

/// An older message is not played, since its sender no longer waits for the answer.
const STALE_AFTER: Duration = Duration::from_secs(3600);
/// The most pages of 100 events that are fetched for one gap.
const MAX_PAGES: usize = 100;

pub struct Timeline {
    /// Oldest first.
    pub events: Vec<RoomEvent>,
    /// The senders' display names, as far as the sync gave them.
    pub names: HashMap<OwnedUserId, Option<String>>,
    /// If earlier events were left out, the token at which they end.
    gap_end: Option<String>,
}

impl Timeline {
    /// Reads a joined room's part of a sync.
    pub fn read(room: &Value, me: &UserId, host: &Host) -> Self {
        let name = |event| match RoomEvent::read(event, me)? {
            RoomEvent { sender, kind: Kind::Named(name), .. } => Some((sender, name)),
            _ => None,
        };
        let timeline = &room["timeline"];
        Self {
            events: read_all(&timeline["events"], me, host),
            names: items(&room["state"]["events"]).iter().filter_map(name).collect(),
            gap_end: timeline["prev_batch"].as_str().filter(|_| timeline["limited"] == true).map(Into::into),
        }
    }

    /// Fetches the events that were left out after the token `since`. It reads backwards, so that it can stop at the
    /// bot's join or at stale events, however long the gap is.
    pub async fn fill_gap(&mut self, client: &Client, room: &RoomId, since: &str, me: &UserId, host: &Host) {
        for _ in 0..MAX_PAGES {
            if self.events.iter().any(is_join) || self.events.first().is_some_and(is_stale) {
                return;
            }
            let Some(from) = self.gap_end.take() else { return };
            let mut request = get_message_events::v3::Request::backward(room.to_owned());
            (request.from, request.to, request.limit) = (Some(from.clone()), Some(since.into()), uint!(100));
            request.filter.types = Some(TYPES.map(Into::into).into());
            match patiently(|| client.call(request.clone())).await {
                Ok(page) => {
                    self.events.splice(..0, read_all(&page["chunk"], me, host).into_iter().rev());
                    self.gap_end = page["end"].as_str().filter(|end| *end != from).map(Into::into);
                }
                Err(error) => return host.warn(format!("cannot fetch a room's missed messages: {error}")),
            }
        }
        host.warn("skipped the oldest of a room's missed messages, because there are too many");
    }
}

fn read_all(events: &Value, me: &UserId, host: &Host) -> Vec<RoomEvent> {
    let read = |event| {
        RoomEvent::read(event, me).or_else(|| {
            host.warn("skipped an event that has no usable id or sender");
            None
        })
    };
    items(events).iter().filter_map(read).collect()
}

/// Drops the events before the bot's join, and those up to the one with the id `settled`.
pub fn drop_history(events: &mut Vec<RoomEvent>, settled: Option<&str>) {
    let join = events.iter().rposition(is_join).unwrap_or(0);
    let has_messages = events.drain(..join).any(|event| matches!(event.kind, Kind::Message(_)));
    if let Some(RoomEvent { kind: Kind::Joined { was_addressed, .. }, .. }) = events.first_mut() {
        *was_addressed = has_messages;
    }
    if let Some(last) = events.iter().position(|event| Some(&*event.id) == settled) {
        events.drain(..=last);
    }
}

fn is_join(event: &RoomEvent) -> bool {
    matches!(event.kind, Kind::Joined { .. })
}

pub fn is_stale(event: &RoomEvent) -> bool {
    let now = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default();
    event.sent_at.is_some_and(|sent_at| now.saturating_sub(Duration::from_millis(sent_at)) > STALE_AFTER)
}

#[cfg(test)]
mod tests {
    use ruma::owned_user_id;

    use super::*;

    fn event(id: char) -> RoomEvent {
        let kind =
            if id == 'J' { Kind::Joined { is_direct: false, was_addressed: false } } else { Kind::Other };
        RoomEvent { id: id.into(), sender: owned_user_id!("@ann:a"), sent_at: None, kind }
    }

    #[test]
    fn play_starts_at_the_last_join_or_after_what_is_settled() {
        for (all, settled, left) in [
            ("abc", None, "abc"),
            ("aJbJc", None, "Jc"),
            ("aJbc", Some("a"), "Jbc"),
            ("aJbc", Some("b"), "c"),
            ("abc", Some("x"), "abc"),
        ] {
            let mut events = all.chars().map(event).collect();
            drop_history(&mut events, settled);
            assert_eq!(events.into_iter().map(|event| event.id).collect::<String>(), left);
        }
    }

    #[test]
    fn only_an_event_that_is_known_to_be_old_is_stale() {
        let stale =
            [Some(0), None, Some(u64::MAX)].map(|sent_at| is_stale(&RoomEvent { sent_at, ..event('a') }));
        assert_eq!(stale, [true, false, false]);
    }
}
