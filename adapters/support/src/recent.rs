//! A map of limited size, which forgets the entries that have not been used for longest.

use std::{collections::HashMap, hash::Hash};

const KEPT: usize = 10_000;

/// A map that keeps at least the 10,000 entries that were last written, and at most twice as many.
pub struct Recent<K, V> {
    newer: HashMap<K, V>,
    older: HashMap<K, V>,
}

impl<K, V> Default for Recent<K, V> {
    fn default() -> Self {
        Self { newer: HashMap::new(), older: HashMap::new() }
    }
}

impl<K: Eq + Hash, V> Recent<K, V> {
    /// The value for `key`. This does not make the entry last any longer.
    pub fn get(&mut self, key: &K) -> Option<&mut V> {
        self.newer.get_mut(key).or_else(|| self.older.get_mut(key))
    }

    /// Adds or replaces an entry, which becomes the newest.
    pub fn insert(&mut self, key: K, value: V) -> &mut V {
        self.remove(&key);
        if self.newer.len() >= KEPT {
            self.older = std::mem::take(&mut self.newer);
        }
        self.newer.entry(key).or_insert(value)
    }

    /// The value for `key`, which is added if there is none. Its entry becomes the newest.
    pub fn entry(&mut self, key: K) -> &mut V
    where
        V: Default,
    {
        let value = self.remove(&key).unwrap_or_default();
        self.insert(key, value)
    }

    /// Removes an entry, and returns its value.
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

    #[test]
    fn the_oldest_entries_go_and_a_removed_one_stays_gone() {
        let mut recent = Recent::default();
        for key in 0..=2 * KEPT {
            recent.insert(key, 'a');
        }
        assert_eq!([0, KEPT].map(|key| recent.get(&key).copied()), [None, Some('a')]);
        recent.insert(KEPT, 'b');
        assert_eq!((recent.remove(&KEPT), recent.get(&KEPT)), (Some('b'), None));
    }
}
