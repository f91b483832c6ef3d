//! The dictionary, searched by how its idioms begin.

use std::{
    collections::{HashMap, HashSet},
    sync::OnceLock,
};

use teahouse::game::Rng;
use teahouse_dictionary::{Characters, Dictionary, Level, Recent, Tile, Word};

use super::matching::Matching;

/// How many common idioms must be able to follow an opener.
const OPENER_FOLLOWERS: usize = 4;

/// How well known an idiom is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rarity {
    Common,
    /// An answer of the idiom game, at its standard or hard level.
    Uncommon,
    Rare,
}

/// The idioms that begin with one character, read in one way.
#[derive(Debug)]
struct Group {
    start: Tile,
    idioms: Vec<(Characters, Rarity)>,
}

/// Every known idiom.
#[derive(Debug)]
pub struct Idioms {
    pub dictionary: Dictionary,
    /// Built at the first game, so that a bot where nobody plays starts no slower.
    groups: OnceLock<Vec<Group>>,
}

impl Idioms {
    pub fn new(dictionary: Dictionary) -> Self {
        Self { dictionary, groups: OnceLock::new() }
    }

    fn groups(&self) -> &[Group] {
        self.groups.get_or_init(|| {
            let (mut groups, mut places) = (Vec::new(), HashMap::new());
            for word in self.dictionary.words() {
                let (key, Word([start, ..])) = (word.key(), word);
                let place = *places.entry((key[0], start.syllable.to_string())).or_insert(groups.len());
                if place == groups.len() {
                    groups.push(Group { start, idioms: Vec::new() });
                }
                groups[place].idioms.push((key, self.rarity(key)));
            }
            groups
        })
    }

    fn rarity(&self, key: Characters) -> Rarity {
        let is_in = |&level: &Level| self.dictionary.pool(level).binary_search(&key).is_ok();
        match Level::ALL.into_iter().find(is_in) {
            Some(Level::Beginner | Level::Common) => Rarity::Common,
            Some(_) => Rarity::Uncommon,
            None => Rarity::Rare,
        }
    }

    /// The idioms that can follow `last`, other than itself and those that are `used`.
    pub fn followers<'a>(
        &'a self,
        last: &'a Word,
        matching: Matching,
        used: &'a HashSet<Characters>,
    ) -> impl Iterator<Item = (Characters, Rarity)> + 'a {
        let groups = self.groups().iter().filter(move |group| matching.joins(&last.0[3], &group.start));
        let idioms = groups.flat_map(|group| &group.idioms).copied();
        idioms.filter(|(key, _)| *key != last.key() && !used.contains(key))
    }

    /// The followers of `last` that are the best known.
    pub fn easiest(&self, last: &Word, matching: Matching, used: &HashSet<Characters>) -> Vec<Characters> {
        let followers = Vec::from_iter(self.followers(last, matching, used));
        let best = followers.iter().map(|(_, rarity)| *rarity).min();
        followers.into_iter().filter(|(_, rarity)| Some(*rarity) == best).map(|(key, _)| key).collect()
    }

    /// A common idiom with several common followers. Those that the chat has had lately come last.
    pub fn opener(
        &self,
        matching: Matching,
        used: &HashSet<Characters>,
        recent: &Recent,
        rng: &mut Rng,
    ) -> Option<Word> {
        let mut pool = self.dictionary.pool(Level::Common).to_vec();
        rng.shuffle(&mut pool);
        pool.sort_by_cached_key(recent.recency());
        pool.into_iter().filter(|key| !used.contains(key)).filter_map(|key| self.dictionary.word(key)).find(
            |word| {
                let mut common = self.followers(word, matching, used).filter(|it| it.1 == Rarity::Common);
                common.nth(OPENER_FOLLOWERS - 1).is_some()
            },
        )
    }
}
