//! A bounded cache of answers that can be had again.

use std::{hash::Hash, time::Duration};

use dashmap::DashMap;
use tokio::time::Instant;

const CAPACITY: usize = 16_384;

/// Answers, each with the time at which it expires.
pub struct TtlCache<K, V = bool>(DashMap<K, (V, Instant)>);

impl<K: Eq + Hash, V: Clone + Default> TtlCache<K, V> {
    pub fn new() -> Self {
        Self(DashMap::new())
    }

    pub fn get(&self, key: &K) -> Option<V> {
        let (answer, expires) = self.0.get(key)?.clone();
        (Instant::now() < expires).then_some(answer)
    }

    pub fn put(&self, key: K, answer: V, life: Duration) {
        self.update(key, life, |old| *old = answer);
    }

    /// Changes the last answer, or else the default one, and gives it a new life.
    pub fn update(&self, key: K, life: Duration, change: impl FnOnce(&mut V)) {
        if self.0.len() >= CAPACITY {
            // Dropping half keeps sweeps rare, and spares Telegram every chat asking again at once.
            let mut keep = false;
            self.0.retain(|_, _| {
                keep = !keep;
                keep
            });
        }
        let mut entry = self.0.entry(key).or_insert_with(|| (V::default(), Instant::now()));
        change(&mut entry.0);
        entry.1 = Instant::now() + life;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn answers_expire_and_their_number_is_bounded() {
        let cache = TtlCache::new();
        for key in 0..3 * CAPACITY {
            cache.put(key, true, Duration::from_secs(3600));
            assert_eq!(cache.get(&key), Some(true));
        }
        assert!(cache.0.len() <= CAPACITY);
        cache.put(0, true, Duration::ZERO);
        assert_eq!(cache.get(&0), None);
    }
}
