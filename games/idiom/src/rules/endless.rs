//! An endless run: one idiom after another, until one is missed.

use serde::{Deserialize, Serialize};
use teahouse::{Day, PlayerId, game::Rng};
use teahouse_dictionary::{Characters, Dictionary, Level, Recent, Word};

use crate::rules::round::Round;

/// How many idioms in a row earn a certificate.
pub const CERTIFICATE_IDIOMS: usize = 5;

/// The progress of an endless run.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Run {
    pub level: Level,
    /// Gives every idiom a random rank. The run takes the idioms by rank, so it repeats none and needs no
    /// list of used ones, even if the dictionary changes.
    #[serde(rename = "order")]
    shuffle_seed: u64,
    /// The idioms that the chat had had lately when the ranks were given. They come after all the others.
    #[serde(default)]
    postponed: Recent,
    /// The chat's memory, which a move can write but cannot read.
    #[serde(default)]
    pub recent: Recent,
    pub solved: usize,
    /// The last [`CERTIFICATE_IDIOMS`] idioms, each with the player who found it.
    pub latest: Vec<(Word, PlayerId)>,
    /// The round that was solved last.
    pub previous: Option<Round>,
    /// The day on which the last round was solved.
    pub day: Day,
}

impl Run {
    pub fn new(level: Level, recent: Recent, dictionary: &Dictionary, rng: &mut Rng) -> Self {
        Self {
            level,
            shuffle_seed: rng.next_u64(),
            postponed: recent.among(dictionary.pool(level)),
            recent,
            solved: 0,
            latest: Vec::new(),
            previous: None,
            day: Day::default(),
        }
    }

    /// The idiom that follows `last`. When all the answers have been used, they are shuffled again.
    pub fn next(&mut self, last: Option<Characters>, dictionary: &Dictionary, rng: &mut Rng) -> Option<Word> {
        let pool = dictionary.pool(self.level);
        let key = self.first_after(last, pool).or_else(|| {
            // A run that the first release stored has not remembered its idiom.
            last.into_iter().for_each(|key| self.recent.push(key));
            (self.shuffle_seed, self.postponed) = (rng.next_u64(), self.recent.among(pool));
            self.first_after(None, pool)
        })?;
        self.recent.push(key);
        dictionary.word(key)
    }

    fn first_after(&self, last: Option<Characters>, pool: &[Characters]) -> Option<Characters> {
        let recency = self.postponed.recency();
        let rank = |key: Characters| {
            let mix = |rank, character| Rng::seeded(rank ^ u64::from(character)).next_u64();
            (recency(&key), key.into_iter().fold(self.shuffle_seed, mix))
        };
        let last_rank = last.map(rank);
        let ranked = pool.iter().map(|&key| (rank(key), key));
        ranked.filter(|(rank, _)| Some(*rank) > last_rank).min().map(|(_, key)| key)
    }

    /// Counts a round that `finder` has solved. True if that earns a certificate.
    pub fn add_solved(&mut self, round: Round, finder: PlayerId, day: Day) -> bool {
        self.latest.push((round.answer.clone(), finder));
        self.latest.drain(..self.latest.len().saturating_sub(CERTIFICATE_IDIOMS));
        (self.solved, self.previous, self.day) = (self.solved + 1, Some(round), day);
        self.solved.is_multiple_of(CERTIFICATE_IDIOMS)
    }

    /// Those who found the latest idioms, each once.
    pub fn holders(&self) -> Vec<PlayerId> {
        crate::rules::round::distinct(self.latest.iter().map(|(_, finder)| *finder))
    }
}
