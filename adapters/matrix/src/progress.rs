//! Each room's queue of updates, and the place from which a restart would lose none of them.
//!
//! One sync token covers all rooms, so the stored token stays at the oldest sync that is unfinished. The other rooms
//! go on meanwhile. Each one's last settled event is stored beside the token, so that a restart skips what they did.

use std::collections::{BTreeMap, BTreeSet, HashMap, VecDeque};

use ruma::{OwnedRoomId, RoomId};
use serde::{Deserialize, Serialize};

/// It is stored as JSON, so keep the names of the fields.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Position {
    /// The token to sync from.
    pub since: String,
    /// The rooms that have got further than the token, each with the id of its last settled event.
    pub settled: BTreeMap<OwnedRoomId, String>,
    /// The invitations that have not been accepted yet. A sync gives each only once.
    pub invitations: BTreeSet<OwnedRoomId>,
}

/// A request for a sync, numbered in order.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Batch {
    number: u64,
    since: String,
}

pub struct Progress<T> {
    /// The sync that has not been answered yet.
    next: Batch,
    /// The first update of each queue is being handled, and has been taken out of its place.
    queues: HashMap<OwnedRoomId, VecDeque<(Batch, Option<T>)>>,
    /// Each room's last settled event, with the number of its batch.
    settled: HashMap<OwnedRoomId, (u64, String)>,
    /// They hold back no token, as a join can wait for a long time.
    pub invitations: BTreeSet<OwnedRoomId>,
}

/// An update that is to be handled now.
pub struct Turn<T> {
    pub update: T,
    /// The token that it was fetched from.
    pub since: String,
    /// The id of the room's last settled event.
    pub settled: Option<String>,
}

impl<T> Progress<T> {
    pub fn new(Position { since, settled, invitations }: Position) -> Self {
        let settled = settled.into_iter().map(|(room, event)| (room, (0, event))).collect();
        Self { next: Batch { number: 0, since }, queues: HashMap::new(), settled, invitations }
    }

    /// Queues the updates of one sync. Returns the rooms that had none, which now need a task to handle them.
    pub fn add(&mut self, updates: Vec<(OwnedRoomId, T)>, next_token: String) -> Vec<OwnedRoomId> {
        let mut idle = Vec::new();
        for (room, update) in updates {
            idle.extend((!self.queues.contains_key(&room)).then(|| room.clone()));
            self.queues.entry(room).or_default().push_back((self.next.clone(), Some(update)));
        }
        self.next = Batch { number: self.next.number + 1, since: next_token };
        let oldest = self.oldest().number;
        self.settled.retain(|_, (batch, _)| *batch >= oldest);
        idle
    }

    /// Finishes the update that a room has taken, if any, and takes its next. After `None`, the room's task must end.
    pub fn take(&mut self, room: &RoomId) -> Option<Turn<T>> {
        let queue = self.queues.get_mut(room)?;
        queue.pop_front_if(|(_, update)| update.is_none());
        let Some((batch, update)) = queue.front_mut() else {
            self.queues.remove(room);
            return None;
        };
        let settled = self.settled.get(room).map(|(_, event)| event.clone());
        Some(Turn { update: update.take()?, since: batch.since.clone(), settled })
    }

    /// Notes that an event of the update that a room has taken is settled, with all before it.
    pub fn settle(&mut self, room: &RoomId, event: String) {
        if let Some((batch, _)) = self.queues.get(room).and_then(VecDeque::front) {
            self.settled.insert(room.to_owned(), (batch.number, event));
        }
    }

    /// How many updates are unfinished.
    pub fn unfinished(&self) -> usize {
        self.queues.values().map(VecDeque::len).sum()
    }

    pub fn position(&self) -> Position {
        let oldest = self.oldest();
        let ahead = self.settled.iter().filter(|(_, (batch, _))| *batch >= oldest.number);
        let settled = ahead.map(|(room, (_, event))| (room.clone(), event.clone())).collect();
        Position { since: oldest.since.clone(), settled, invitations: self.invitations.clone() }
    }

    fn oldest(&self) -> &Batch {
        self.queues.values().filter_map(VecDeque::front).map(|(batch, _)| batch).min().unwrap_or(&self.next)
    }
}

#[cfg(test)]
mod tests {
    use ruma::owned_room_id;

    use super::*;

    fn position(since: &str, settled: &[(&OwnedRoomId, &str)]) -> Position {
        let settled = settled.iter().map(|&(room, event)| (room.clone(), event.into())).collect();
        Position { since: since.into(), settled, ..Position::default() }
    }

    #[test]
    fn a_slow_room_holds_back_the_token_but_no_other_room() {
        let (slow, quick) = (owned_room_id!("!slow:a"), owned_room_id!("!quick:a"));
        let mut progress = Progress::new(position("s0", &[]));
        assert_eq!(progress.add(vec![(slow.clone(), 1)], "s1".into()), [&*slow]);
        assert_eq!(progress.take(&slow).unwrap().update, 1);
        assert_eq!(progress.add(vec![(slow.clone(), 2), (quick.clone(), 3)], "s2".into()), [&*quick]);

        assert_eq!(progress.take(&quick).unwrap().since, "s1");
        progress.settle(&quick, "$3".into());
        assert!(progress.take(&quick).is_none());
        assert_eq!(progress.position(), position("s0", &[(&quick, "$3")]));

        progress.settle(&slow, "$1".into());
        assert_eq!(progress.take(&slow).unwrap().update, 2);
        assert_eq!(progress.position(), position("s1", &[(&quick, "$3")]));
        assert!(progress.take(&slow).is_none());
        assert_eq!((progress.position(), progress.unfinished()), (position("s2", &[]), 0));
    }

    #[test]
    fn what_was_settled_before_a_restart_is_kept_until_the_token_passes_it() {
        let room = owned_room_id!("!room:a");
        let stored = position("s0", &[(&room, "$3")]);
        let mut progress = Progress::new(stored.clone());
        progress.add(vec![(room.clone(), ())], "s5".into());
        assert_eq!(progress.take(&room).unwrap().settled.unwrap(), "$3");
        assert_eq!(progress.position(), stored);
        progress.take(&room);
        assert_eq!(progress.position(), position("s5", &[]));
    }
}
