//! Ids, typed by what they identify.

use serde::{Deserialize, Serialize};

/// A player, whatever platform they play from.
///
/// States hold these and never names; [`Viewer::name`](crate::game::Viewer::name) resolves them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct PlayerId(pub(crate) i64);

impl PlayerId {
    /// Whether it is one of a game's [computer players](crate::game::Manifest::computers).
    pub fn is_computer(self) -> bool {
        self.computer_number().is_some()
    }

    /// The computer with this number, from 1. States store ids as numbers, and those of people are above 0.
    pub(crate) fn computer(number: usize) -> Self {
        Self(-(number as i64))
    }

    pub(crate) fn computer_number(self) -> Option<usize> {
        (self.0 < 0).then_some(self.0.unsigned_abs() as usize)
    }
}

/// One game from its start to its end. Never reused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct SessionId(pub i64);

/// The place of one session in one chat.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct BoardId(pub i64);

/// A chat on a platform: the unit that flood limits apply to.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct ChatKey {
    pub platform: String,
    pub chat: String,
}

/// Where a game is played: a chat, and the topic in it (empty for none).
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Address {
    pub chat: ChatKey,
    pub topic: String,
}
