//! The words: which can be guessed, which are answers and in what order, and what they mean.

use std::{collections::BTreeMap, sync::LazyLock};

use teahouse::game::Rng;

use crate::rules::word::Word;

/// In alphabetical order.
static GUESSES: LazyLock<Vec<Word>> =
    LazyLock::new(|| include_str!("../data/guesses.txt").lines().flat_map(str::parse).collect());

/// Each with its meaning, which may be empty.
static ANSWERS: LazyLock<BTreeMap<Word, &str>> = LazyLock::new(|| {
    let rows =
        include_str!("../data/answers.tsv").lines().map(|row| row.split_once('\t').unwrap_or((row, "")));
    rows.filter_map(|(word, meaning)| Some((word.parse().ok()?, meaning))).collect()
});

/// The words of one bot.
#[derive(Debug)]
pub struct Dictionary {
    /// In alphabetical order, and never empty.
    answers: Vec<Word>,
}

impl Dictionary {
    /// With the operator's answers, or the built-in ones if there are none.
    pub fn new(mut answers: Vec<Word>) -> Self {
        if answers.is_empty() {
            answers.extend(ANSWERS.keys());
        }
        answers.sort();
        answers.dedup();
        Self { answers }
    }

    pub fn has(&self, word: Word) -> bool {
        GUESSES.binary_search(&word).is_ok() || self.answers.binary_search(&word).is_ok()
    }

    /// The answer at `place` in the order that `rng` gives. The order repeats only after every answer.
    pub fn answer(&self, rng: &mut Rng, place: usize) -> Word {
        let mut order = self.answers.clone();
        rng.shuffle(&mut order);
        order[place % order.len()]
    }

    /// A chat's next answer and its new memory. That holds the seed of the chat's order and its place in it.
    pub fn next_answer(&self, memory: &str, rng: &mut Rng) -> (Word, String) {
        let stored =
            memory.split_once(' ').and_then(|(seed, place)| seed.parse().ok().zip(place.parse().ok()));
        let (seed, place) = stored.unwrap_or_else(|| (rng.next_u64(), 0));
        let next = (place % self.answers.len()) + 1;
        (self.answer(&mut Rng::seeded(seed), place), format!("{seed} {next}"))
    }
}

pub fn meaning(word: Word) -> Option<&'static str> {
    ANSWERS.get(&word).copied().filter(|meaning| !meaning.is_empty())
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn every_line_is_read_and_every_answer_can_be_guessed() {
        assert_eq!(GUESSES.len(), include_str!("../data/guesses.txt").lines().count());
        assert_eq!(ANSWERS.len(), include_str!("../data/answers.tsv").lines().count());
        assert!(GUESSES.is_sorted());
        assert!(ANSWERS.keys().all(|word| GUESSES.binary_search(word).is_ok()));
    }

    #[test]
    fn excluded_words_and_inflections_are_guesses_but_never_answers() {
        let rows = include_str!("../data/excluded.tsv").lines().filter_map(|row| row.split_once('\t'));
        for text in rows.flat_map(|(_, words)| words.split(' ')).chain(["cakes", "boxes", "baked", "tried"]) {
            let word = text.parse().unwrap();
            assert!(GUESSES.binary_search(&word).is_ok() && !ANSWERS.contains_key(&word), "{word}");
        }
    }

    #[test]
    fn a_chat_meets_every_answer_before_any_comes_again() {
        let (dictionary, mut rng) = (Dictionary::new(Vec::new()), Rng::seeded(1));
        let (mut memory, mut seen) = ("damaged memory".to_owned(), BTreeSet::new());
        for _ in 0..ANSWERS.len() {
            let answer;
            (answer, memory) = dictionary.next_answer(&memory, &mut rng);
            assert!(seen.insert(answer), "{answer}");
        }
    }
}
