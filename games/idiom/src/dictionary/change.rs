//! What bot admins have changed: a layer over the built-in idioms and the operator's file.

use serde::{Deserialize, Serialize};
use teahouse::{Error, Load};

use super::{Dictionary, Level, Record};
use crate::word::Characters;

/// All that has been changed about one idiom. It is stored as JSON, under the idiom's key.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Change {
    pub standing: Standing,
    /// Its reading and meaning, where given, replace any other.
    pub record: Record,
}

/// Whether a changed idiom is known, and an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Standing {
    /// Whatever it would be without the change.
    Kept,
    /// An answer at every level.
    Added,
    /// Neither known nor an answer.
    Removed,
}

impl Dictionary {
    /// The dictionary with the changes in the game's stored space.
    pub fn with_changes(mut self, cx: &Load) -> Result<Self, Error> {
        for (key, json) in cx.stored() {
            let change: Change = serde_json::from_str(json).map_err(|cause| {
                Error::new(format!("the stored change to {key} does not parse: {cause}; run a newer build"))
            })?;
            self.changes.insert(change.record.key(), change);
        }
        let changes = &mut self.changes;
        for pool in &mut self.pools {
            pool.extend(changes.iter().filter(|(_, it)| it.standing == Standing::Added).map(|(key, _)| key));
            pool.sort();
            pool.dedup();
            // A new file may hold only removed idioms. Refusing it would stop the bot from starting,
            // and only a running bot can undo a removal.
            if pool.iter().all(|key| changes.get(key).is_some_and(Change::removes)) {
                pool.iter().for_each(|key| _ = changes.remove(key));
            }
        }
        for pool in &mut self.pools {
            pool.retain(|key| !changes.get(key).is_some_and(Change::removes));
        }
        Ok(self)
    }

    /// What has been changed about the idiom with this key.
    pub fn change(&self, key: Characters) -> Option<&Change> {
        self.changes.get(&key)
    }

    /// How many idioms have been changed.
    pub fn changed(&self) -> usize {
        self.changes.len()
    }

    /// The levels at which the idiom with this key is an answer.
    pub fn levels(&self, key: Characters) -> Vec<Level> {
        Level::ALL.into_iter().filter(|&level| self.pool(level).binary_search(&key).is_ok()).collect()
    }
}

impl Change {
    /// Whether it takes the idiom out of the dictionary.
    pub fn removes(&self) -> bool {
        self.standing == Standing::Removed
    }
}
