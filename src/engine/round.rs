//! The round that a game is in, and when the game must next be woken.

use std::time::{Duration, SystemTime};

use serde::{Deserialize, Serialize};

use super::rules::BoardAge;
use crate::base::{Millis, millis};
use crate::game::Round;

/// A round, as it is stored.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct OpenRound {
    /// The seats that it was opened for, and those of them that have yet to move.
    pub members: Vec<usize>,
    pub awaited: Vec<usize>,
    /// The revision of the first board that shows it.
    pub opened: i64,
    pub time: Option<Millis>,
    pub remind_at: Option<Millis>,
    pub is_discussion: bool,
    pub is_secret: bool,
    pub is_changeable: bool,
    pub is_public: bool,
    pub lasts_full_time: bool,
}

pub(super) fn since_epoch(time: SystemTime) -> Millis {
    millis(time.duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default())
}

pub(super) fn duration(span: Millis) -> Duration {
    Duration::from_millis(span.max(0).unsigned_abs())
}

impl OpenRound {
    pub fn new(round: &Round, playing: impl Iterator<Item = usize>, opened: i64, now: Millis) -> Self {
        let members: Vec<_> = playing.filter(|seat| round.seats.contains(seat)).collect();
        let lead = round.time.zip(round.reminder).and_then(|(time, left)| time.checked_sub(left));
        Self {
            awaited: members.clone(),
            members,
            opened,
            time: round.time.map(millis),
            remind_at: lead.filter(|lead| !lead.is_zero()).map(|lead| now + millis(lead)),
            is_discussion: round.seats.is_empty(),
            is_secret: round.is_secret,
            is_changeable: round.is_changeable,
            is_public: round.is_public,
            lasts_full_time: round.lasts_full_time && round.time.is_some(),
        }
    }

    /// Whether a seat that is still playing may move.
    pub fn admits(&self, seat: usize) -> bool {
        self.is_discussion || if self.is_changeable { &self.members } else { &self.awaited }.contains(&seat)
    }

    /// Whether its players must not see one another's moves.
    pub fn hides_moves(&self) -> bool {
        self.is_secret || self.members.len() > 1 && !self.is_public
    }

    /// Whether a button was drawn in this round.
    pub fn drew(&self, age: BoardAge) -> bool {
        match age {
            BoardAge::Current => true,
            BoardAge::Outdated(revision) => revision.is_some_and(|revision| revision >= self.opened),
        }
    }

    /// Whether it can end before its time is up.
    pub fn is_complete(&self) -> bool {
        self.awaited.is_empty() && !self.is_discussion && !self.lasts_full_time
    }
}
