//! A bounded cache of answers that can be had again.

use std::{hash::Hash, time::Duration};

use dashmap::DashMap;
use tokio::time::Instant;

const CAPACITY: usize = 16_384;

/// Yes-or-no answers, each with the time at which it lapses.
pub struct Memo<K>(DashMap<K, (bool, Instant)>);

impl<K: Eq + Hash> Memo<K> {
    pub fn new() -> Self {
        Self(DashMap::new())
    }

    pub fn get(&self, key: &K) -> Option<bool> {
        let (answer, lapses) = *self.0.get(key)?;
        (Instant::now() < lapses).then_some(answer)
    }

    pub fn put(&self, key: K, answer: bool, life: Duration) {
        if self.0.len() >= CAPACITY {
            // Shedding half keeps sweeps rare, and spares Telegram every chat asking again at once.
            let mut keep = false;
            self.0.retain(|_, _| {
                keep = !keep;
                keep
            });
        }
        self.0.insert(key, (answer, Instant::now() + life));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn answers_lapse_and_their_number_is_bounded() {
        let memo = Memo::new();
        for key in 0..3 * CAPACITY {
            memo.put(key, true, Duration::from_secs(3600));
            assert_eq!(memo.get(&key), Some(true));
        }
        assert!(memo.0.len() <= CAPACITY);
        memo.put(0, true, Duration::ZERO);
        assert_eq!(memo.get(&0), None);
    }
}
