//! How far each guess of a finished round narrowed the possible answers.

use teahouse_dictionary::{Dictionary, Level, Word};

use super::{round::Round, score::Part};

/// The most other answers that are named for a guess. If more were left, none is.
const MAX_NAMED: usize = 3;

/// What was left after one guess.
#[derive(Debug, PartialEq, Eq)]
pub struct Step {
    /// How many answers fit this guess's marks and all earlier ones. The true answer is among them.
    pub left: usize,
    /// The other answers that fit, if they are few.
    pub others: Vec<Word>,
}

/// A step for each guess. Hints are not counted.
#[derive(Debug)]
pub struct Review {
    /// How many answers there were before the first guess.
    pub answers: usize,
    pub steps: Vec<Step>,
}

impl Review {
    /// The round's answer counts as one of the level's, even if the dictionary has changed since.
    pub fn new(round: &Round, dictionary: &Dictionary, level: Level) -> Self {
        let keys = dictionary.pool(level).iter().filter(|&&key| key != round.answer.key());
        let mut others = Vec::from_iter(keys.filter_map(|&key| dictionary.word(key)));
        let answers = others.len() + 1;
        let steps = round.guesses.iter().map(|guess| {
            let shown = Part::ALL.map(|part| (part, part.score(&guess.word, &round.answer)));
            others.retain(|other| shown.iter().all(|(part, marks)| part.score(&guess.word, other) == *marks));
            let named = if others.len() <= MAX_NAMED { others.clone() } else { Vec::new() };
            Step { left: others.len() + 1, others: named }
        });
        Self { answers, steps: steps.collect() }
    }

    /// How many answers were left before the guess at `index`.
    pub fn before(&self, index: usize) -> usize {
        index.checked_sub(1).and_then(|last| self.steps.get(last)).map_or(self.answers, |step| step.left)
    }

    /// The index of the first guess that left the smallest share of the answers before it, if any ruled one out.
    pub fn best(&self) -> Option<usize> {
        let narrowing = (0..self.steps.len()).filter(|&index| self.steps[index].left < self.before(index));
        let cross = |one: usize, other: usize| self.steps[one].left * self.before(other);
        narrowing.min_by(|&one, &other| cross(one, other).cmp(&cross(other, one)))
    }

    /// The index of the first guess after which only the answer was left.
    pub fn settled(&self) -> Option<usize> {
        self.steps.iter().position(|step| step.left == 1)
    }
}

#[cfg(test)]
mod tests {
    use std::time::SystemTime;

    use teahouse::{Load, PlayerId, game::Rng};

    use super::*;
    use crate::{
        fixtures::read,
        rules::{
            chat_rules::{ChatRules, HintKind, Overhear},
            score::Mark,
        },
    };

    fn played(answer: &Word, guesses: &[Word]) -> Round {
        let (pause, gap, timeout) = Default::default();
        let rules =
            ChatRules { strict: false, hints: HintKind::Known, pause, gap, overhear: Overhear::Any, timeout };
        let (mut round, player): (_, PlayerId) =
            (Round::new(answer.clone()), serde_json::from_str("1").unwrap());
        for guess in guesses {
            round.guess(guess.clone(), player, SystemTime::UNIX_EPOCH, &rules).unwrap();
        }
        round
    }

    /// All that each row of a board shows.
    fn rows(round: &Round) -> Vec<(String, [[Mark; 4]; 5])> {
        let row = |word: &Word| (word.reading(), Part::ALL.map(|part| part.score(word, &round.answer)));
        round.guesses.iter().map(|guess| row(&guess.word)).collect()
    }

    #[test]
    fn the_counts_agree_with_playing_the_guesses_against_every_answer() {
        let (dictionary, mut rng) = (Dictionary::load(None, &Load::new(".")).unwrap(), Rng::seeded(1));
        let mut later_counts_above_one = 0;
        for level in Level::ALL {
            let words =
                Vec::from_iter(dictionary.pool(level).iter().map(|&key| dictionary.word(key).unwrap()));
            for _ in 0..10 {
                let mut pick = || words[rng.below(words.len())].clone();
                // Guesses that repeat a character tell little, so that several steps have something to count.
                let (answer, guesses) =
                    (pick(), [read("嗯嗯嗯嗯"), read("呣呣呣呣"), read("不不不不"), pick()]);
                let round = played(&answer, &guesses);
                let (shown, boards) =
                    (rows(&round), Vec::from_iter(words.iter().map(|it| rows(&played(it, &guesses)))));
                let count = |rows| boards.iter().filter(|board| board[..rows] == shown[..rows]).count();
                let review = Review::new(&round, &dictionary, level);
                let counts = Vec::from_iter(review.steps.iter().map(|step| step.left));
                assert_eq!(
                    (review.answers, counts),
                    (count(0), Vec::from_iter((1..=4).map(count))),
                    "{answer:?}"
                );
                later_counts_above_one += review.steps[2..].iter().filter(|step| step.left > 1).count();
            }
        }
        assert!(later_counts_above_one > 10);
    }

    #[test]
    fn the_best_guess_leaves_the_smallest_share() {
        let review = |counts: &[usize]| Review {
            answers: 100,
            steps: counts.iter().map(|&left| Step { left, others: Vec::new() }).collect(),
        };
        for (counts, best, settled) in
            [(&[20, 2, 1, 1][..], Some(1), Some(2)), (&[10, 1], Some(0), Some(1)), (&[100, 100], None, None)]
        {
            assert_eq!((review(counts).best(), review(counts).settled()), (best, settled));
        }
    }
}
