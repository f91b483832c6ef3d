//! How a computer chooses its idiom.

use std::collections::HashSet;

use serde::{Deserialize, Serialize};
use teahouse::game::Rng;
use teahouse_dictionary::{Characters, Word};

use super::{
    idioms::{Idioms, Rarity},
    matching::Matching,
};

/// How many of its idioms a computer compares.
const CANDIDATES: usize = 40;

/// How many idioms a computer knows, and how it chooses among them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Strength {
    /// It knows the common idioms, and leaves the most common followers.
    Easy,
    /// It also knows the uncommon ones, and chooses at random.
    Normal,
    /// It knows them all, and seeks dead ends.
    Hard,
}

impl Strength {
    pub const ALL: [Self; 3] = [Self::Easy, Self::Normal, Self::Hard];

    /// Its name in the config and in a chat's settings.
    pub fn name(self) -> &'static str {
        ["easy", "normal", "hard"][self as usize]
    }
}

/// The idiom with which a computer follows `last`, if it knows one.
pub fn choose(
    idioms: &Idioms,
    last: &Word,
    matching: Matching,
    used: &HashSet<Characters>,
    strength: Strength,
    rng: &mut Rng,
) -> Option<Characters> {
    let rarest = [Rarity::Common, Rarity::Uncommon, Rarity::Rare][strength as usize];
    let known = idioms.followers(last, matching, used).filter(|(_, rarity)| *rarity <= rarest);
    let mut known = Vec::from_iter(known.map(|(key, _)| key));
    rng.shuffle(&mut known);
    let mut candidates = known.into_iter().take(CANDIDATES).filter_map(|key| idioms.dictionary.word(key));
    // How many common followers an idiom leaves, and how many in all.
    let leaves = |word: &Word| {
        let count = |(common, all), (_, rarity)| (common + usize::from(rarity == Rarity::Common), all + 1);
        idioms.followers(word, matching, used).fold((0, 0_usize), count)
    };
    let chosen = match strength {
        // It compares only a few, or every game would come back to the same sounds.
        Strength::Easy => candidates.take(3).max_by_key(leaves),
        Strength::Normal => candidates.next(),
        Strength::Hard => candidates.min_by_key(leaves),
    };
    chosen.as_ref().map(Word::key)
}
