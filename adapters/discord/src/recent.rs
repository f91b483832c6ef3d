//! A map of limited size, which forgets the entries that have not been used for longest.

use std::{collections::HashMap, hash::Hash};

/// At least this many entries are kept, and at most twice as many.
const KEPT: usize = 1 << 13;

pub(crate) struct Recent<K, V> {
    newer: HashMap<K, V>,
    older: HashMap<K, V>,
}

impl<K, V> Default for Recent<K, V> {
    fn default() -> Self {
        Self { newer: HashMap::new(), older: HashMap::new() }
    }
}

impl<K: Eq + Hash, V: Default> Recent<K, V> {
    pub fn get(&mut self, key: &K) -> Option<&mut V> {
        self.newer.get_mut(key).or_else(|| self.older.get_mut(key))
    }

    /// The value for `key`, which is added if there is none. This is what counts as using an entry.
    pub fn entry(&mut self, key: K) -> &mut V {
        let value = self.remove(&key).unwrap_or_default();
        if self.newer.len() >= KEPT {
            self.older = std::mem::take(&mut self.newer);
        }
        self.newer.entry(key).or_insert(value)
    }

    pub fn remove(&mut self, key: &K) -> Option<V> {
        self.newer.remove(key).or_else(|| self.older.remove(key))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_entry_in_use_outlasts_any_number_of_others() {
        let mut recent = Recent::<usize, usize>::default();
        for key in 1..=5 * KEPT {
            *recent.entry(0) += 1;
            recent.entry(key);
        }
        assert_eq!(recent.get(&0).copied(), Some(5 * KEPT));
        assert!(recent.get(&1).is_none() && recent.newer.len() + recent.older.len() <= 2 * KEPT);
    }
}
