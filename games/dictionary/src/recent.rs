//! The idioms that a chat has had lately, so that a game can choose others.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};
use teahouse::game::Rng;

use super::word::{Characters, LENGTH};

/// A chat's [memory](teahouse::game::Setup::memory) holds 4,096 bytes. This is 340 idioms, and leaves room for a number.
const MAX_BYTES: usize = 4080;

/// The keys of the latest idioms, oldest first. As text, they follow one another with nothing between.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(from = "String", into = "String")]
pub struct Recent(Vec<Characters>);

impl Recent {
    /// Makes this the latest idiom. The oldest are forgotten when no more fit in a chat's memory.
    pub fn push(&mut self, key: Characters) {
        self.0.retain(|&known| known != key);
        self.0.push(key);
        while self.0.iter().flatten().map(|it| it.len_utf8()).sum::<usize>() > MAX_BYTES {
            self.0.remove(0);
        }
    }

    /// Those that are in a sorted `pool`.
    #[must_use]
    pub fn among(&self, pool: &[Characters]) -> Self {
        Self(self.0.iter().copied().filter(|key| pool.binary_search(key).is_ok()).collect())
    }

    /// How lately each idiom came up: 0 if it is not here, 1 in the older half, 2 in the newer, and 3 for the latest.
    /// The steps are wide so that a short list does not come round in the same order each time.
    pub fn recency(&self) -> impl Fn(&Characters) -> u8 + use<> {
        let count = self.0.len();
        let step = |place| if place + 1 == count { 3 } else { 1 + u8::from(place >= count / 2) };
        let steps: HashMap<_, _> =
            self.0.iter().enumerate().map(|(place, &key)| (key, step(place))).collect();
        move |key| steps.get(key).copied().unwrap_or(0)
    }

    /// Any idiom of a sorted `pool` that has not come up lately or, if all have, one of the older half.
    pub fn pick(&self, pool: &[Characters], rng: &mut Rng) -> Option<Characters> {
        let recency = self.among(pool).recency();
        let least = pool.iter().map(&recency).min()?;
        let candidates = Vec::from_iter(pool.iter().filter(|key| recency(key) == least));
        candidates.get(rng.below(candidates.len())).map(|&&key| key)
    }
}

impl From<String> for Recent {
    fn from(text: String) -> Self {
        Self(Vec::from_iter(text.chars()).as_chunks::<LENGTH>().0.to_vec())
    }
}

impl From<Recent> for String {
    fn from(recent: Recent) -> Self {
        recent.0.into_iter().flatten().collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Dictionary, Level};

    /// The fewest other idioms that come between two picks of the same one.
    fn least_gap(pool: &[Characters]) -> usize {
        let (mut memory, mut rng, mut places) = (String::new(), Rng::seeded(1), HashMap::new());
        let gaps = (0..800).filter_map(|place| {
            let mut recent = Recent::from(memory.clone());
            let key = recent.pick(pool, &mut rng).unwrap();
            recent.push(key);
            memory = recent.into();
            assert!(memory.len() <= MAX_BYTES);
            places.insert(key, place).map(|earlier| place - earlier - 1)
        });
        gaps.min().unwrap()
    }

    #[test]
    fn an_idiom_returns_only_after_all_that_fit_or_half_of_a_short_list() {
        let dictionary = Dictionary::common();
        let gaps = [1, 2, 3, 10, 400].map(|size| least_gap(&dictionary.pool(Level::Common)[..size]));
        assert_eq!(gaps, [0, 1, 2, 5, 340]);
    }

    #[test]
    fn characters_of_four_bytes_fit_too() {
        let mut recent = Recent::default();
        ('\u{20000}'..).take(400).for_each(|character| recent.push([character; LENGTH]));
        assert_eq!(String::from(recent).len(), MAX_BYTES);
    }
}
