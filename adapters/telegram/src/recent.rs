//! The ids of each group's latest messages, which tell how far a board is from the foot of the chat.

use std::{collections::BTreeMap, time::Duration};

use crate::{limits, place::Place, ttl_cache::TtlCache};

const KEPT_PER_GROUP: usize = 32;
const KEPT_FOR: Duration = Duration::from_secs(3600);

/// By group, and then by message. A message that the bot has deleted is in no place.
pub struct RecentMessages(TtlCache<i64, BTreeMap<i32, Option<Place>>>);

impl RecentMessages {
    pub fn new() -> Self {
        Self(TtlCache::new())
    }

    /// Notes a message of any kind that was seen or sent or, with no `place`, deleted.
    pub fn note(&self, chat: i64, id: i32, place: Option<Place>) {
        if chat < 0 {
            self.0.update(chat, KEPT_FOR, |recent| {
                recent.insert(id, place);
                if recent.len() > KEPT_PER_GROUP {
                    recent.pop_first();
                }
            });
        }
    }

    /// How many messages follow `id` in a `place`. In doubt it counts too many, so that a board is posted again.
    pub fn after(&self, chat: i64, place: Place, id: i32, hears_everything: bool) -> Option<usize> {
        let recent = self.0.get(&chat)?;
        let later = || recent.range(id..).filter(|(other, _)| **other != id);
        let seen = later().filter(|(_, other)| other.is_some_and(|other| place.shows(other))).count();
        if chat >= limits::LOWEST_BASIC_GROUP {
            // The bot's private chats and basic groups share one series of ids, so a gap means nothing.
            return (hears_everything && recent.contains_key(&id)).then_some(seen);
        }
        // A supergroup numbers its own messages, so each gap is a message that the bot was not shown.
        let all = usize::try_from(recent.last_key_value()?.0.checked_sub(id)?).ok()?;
        Some(seen + all - later().count())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SUPERGROUP: i64 = -1_002_000_000_001;
    const BASIC_GROUP: i64 = -4_000_000_001;

    #[test]
    fn a_supergroup_counts_every_id_that_is_not_known_to_be_elsewhere() {
        let recent = RecentMessages::new();
        assert_eq!(recent.after(SUPERGROUP, Place::Main, 10, true), None);
        let places = [Place::Main, Place::Topic(3), Place::Comments(4)];
        for (id, place) in [(11, 0), (12, 1), (13, 1), (14, 2), (15, 0), (17, 0)] {
            recent.note(SUPERGROUP, id, Some(places[place]));
        }
        recent.note(SUPERGROUP, 15, None);
        assert_eq!(places.map(|place| recent.after(SUPERGROUP, place, 10, false)), [4, 3, 2].map(Some));
        assert_eq!([17, 18].map(|id| recent.after(SUPERGROUP, Place::Main, id, false)), [Some(0), None]);
    }

    #[test]
    fn a_basic_group_counts_only_if_every_message_since_was_seen() {
        let recent = RecentMessages::new();
        (1..=40).for_each(|count| recent.note(BASIC_GROUP, count * 100, Some(Place::Main)));
        let after = |id, hears| recent.after(BASIC_GROUP, Place::Main, id, hears);
        assert_eq!([after(3800, true), after(3800, false), after(100, true)], [Some(2), None, None]);
    }
}
