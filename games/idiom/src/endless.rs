//! An endless run: one idiom after another, until one is missed.

use serde::{Deserialize, Serialize};
use teahouse::{Day, PlayerId, game::Rng};

use crate::{
    dictionary::{Dictionary, Level},
    round::Round,
    word::{Characters, Word},
};

/// How many idioms in a row earn a certificate.
pub const SCHOLAR: usize = 5;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Run {
    level: Level,
    /// Gives every idiom a rank, and the run takes them by rank. So it repeats none and lists none,
    /// even if the dictionary changes under it.
    order: u64,
    pub solved: usize,
    /// The last [`SCHOLAR`] idioms, each with its finder.
    pub latest: Vec<(Word, PlayerId)>,
    /// The round that was solved last.
    pub previous: Option<Round>,
    /// When that was.
    pub day: Day,
}

impl Run {
    pub fn new(level: Level, order: u64) -> Self {
        Self { level, order, solved: 0, latest: Vec::new(), previous: None, day: Day::default() }
    }

    /// The idiom that follows `last`. When the pool is used up, it is gone through in a new order.
    pub fn next(&mut self, last: Option<Characters>, dictionary: &Dictionary, rng: &mut Rng) -> Option<Word> {
        let pool = dictionary.pool(self.level).iter().copied();
        let floor = last.map(|key| self.rank(key));
        let later =
            pool.clone().filter(|&key| Some(self.rank(key)) > floor).min_by_key(|&key| self.rank(key));
        dictionary.word(later.or_else(|| {
            self.order = rng.next_u64();
            pool.min_by_key(|&key| (Some(key) == last, self.rank(key)))
        })?)
    }

    fn rank(&self, key: Characters) -> u64 {
        key.into_iter()
            .fold(self.order, |rank, character| Rng::seeded(rank ^ u64::from(character)).next_u64())
    }

    /// Counts a round that `finder` has solved. True if that earns a certificate.
    pub fn count(&mut self, round: Round, finder: PlayerId, day: Day) -> bool {
        self.latest.push((round.answer.clone(), finder));
        self.latest.drain(..self.latest.len().saturating_sub(SCHOLAR));
        (self.solved, self.previous, self.day) = (self.solved + 1, Some(round), day);
        self.solved.is_multiple_of(SCHOLAR)
    }

    /// Those who found the latest idioms, each once.
    pub fn holders(&self) -> Vec<PlayerId> {
        crate::round::distinct(self.latest.iter().map(|(_, finder)| *finder))
    }
}
