//! A change that a bot admin has made to one idiom.

use serde::{Deserialize, Serialize};

use super::Record;

/// All that has been changed about one idiom. It is stored as JSON, under the idiom's key.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Change {
    #[serde(rename = "standing")]
    pub status: Status,
    /// Its reading and meaning, where given, replace any other.
    pub record: Record,
}

/// Whether a changed idiom is known, and an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    /// The change does not affect whether it is known or an answer.
    Kept,
    /// An answer at every level.
    Added,
    /// Neither known nor an answer.
    Removed,
}

impl Change {
    /// Whether it takes the idiom out of the dictionary.
    pub fn removes(&self) -> bool {
        self.status == Status::Removed
    }
}
