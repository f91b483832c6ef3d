//! Which parts of the answer the players have been told, and what a hint adds.

use serde::{Deserialize, Serialize};
use teahouse::Refusal;
use teahouse_dictionary::{LENGTH, Word};

use super::chat_rules::HintKind;

use crate::rules::score::Part;

const SYLLABLE: [Part; 2] = [Part::Initial, Part::Final];

/// A set of the answer's parts, each in its true place.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
struct Parts(u32);

impl Parts {
    fn bit(place: usize, part: Part) -> u32 {
        1 << (part as usize * LENGTH + place)
    }

    fn has(self, place: usize, part: Part) -> bool {
        self.0 & Self::bit(place, part) != 0
    }

    fn add(&mut self, place: usize, part: Part) {
        self.0 |= Self::bit(place, part);
    }
}

/// What the players of a round know about its answer.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Hints {
    /// What has appeared anywhere in any guess.
    seen: Parts,
    /// What a guess has had in place, or a hint has shown.
    told: Parts,
    taken: usize,
    given_away: usize,
    /// Whether the first hint was the meaning.
    #[serde(default)]
    meaning: bool,
}

impl Hints {
    /// Remembers which parts of the answer a guess has found.
    pub fn add_guess(&mut self, guess: &Word, answer: &Word) {
        for (place, right) in answer.0.iter().enumerate() {
            for part in Part::WRITTEN {
                if guess.0.iter().any(|tile| part.matches(tile, right)) {
                    self.seen.add(place, part);
                }
                if part.matches(&guess.0[place], right) {
                    self.told.add(place, part);
                }
            }
        }
    }

    /// Shows the right place of every part that a guess has had. If that is nothing new, a generous hint
    /// reveals a syllable.
    pub fn take(&mut self, guesses: usize, kind: HintKind) -> Result<(), Refusal> {
        if self.seen.0 & !self.told.0 == 0 {
            if kind == HintKind::Known {
                return Err(Refusal::new("hint-nothing-new"));
            }
            self.give_away(guesses)?;
        }
        self.told.0 |= self.seen.0;
        self.taken += 1;
        Ok(())
    }

    /// Takes the answer's meaning as a hint.
    pub fn take_meaning(&mut self) {
        self.meaning = true;
        self.taken += 1;
    }

    pub fn shows_meaning(&self) -> bool {
        self.meaning
    }

    /// Whether a hint has shown parts of the answer, so that the board has a row for them.
    pub fn has_row(&self) -> bool {
        self.taken > usize::from(self.meaning)
    }

    fn give_away(&mut self, guesses: usize) -> Result<(), Refusal> {
        let [place, _, ..] = self.hidden_syllables()[..] else {
            return Err(Refusal::new("hint-spent"));
        };
        if self.given_away >= guesses {
            return Err(Refusal::new(if guesses == 0 { "hint-too-soon" } else { "hint-needs-guess" }));
        }
        SYLLABLE.into_iter().for_each(|part| self.told.add(place, part));
        self.given_away += 1;
        Ok(())
    }

    fn hidden_syllables(&self) -> Vec<usize> {
        (0..LENGTH).filter(|&place| !SYLLABLE.iter().all(|&part| self.shows(place, part))).collect()
    }

    /// Whether the hint row has this part of the answer, rather than `?`.
    pub fn shows(&self, place: usize, part: Part) -> bool {
        self.told.has(place, part)
    }

    /// How many hints have been taken.
    pub fn taken(&self) -> usize {
        self.taken
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::{
        fixtures::{read, seeded},
        rules::score::tests::words,
    };

    proptest! {
        #![proptest_config(seeded())]

        #[test]
        fn hints_always_tell_something_and_never_too_much(
            guesses in prop::collection::vec((words(), 0..5), 0..6),
            answer in prop::sample::select(vec!["足不出户", "心想事成", "安居乐业", "龙飞凤舞"]),
        ) {
            let (answer, mut hints) = (read(answer), Hints::default());
            for (row, (guess, presses)) in guesses.iter().enumerate() {
                hints.add_guess(guess, &answer);
                for _ in 0..*presses {
                    let before = hints.clone();
                    prop_assert_eq!(hints.take(row + 1, HintKind::Generous).is_ok(), hints.told != before.told);
                    prop_assert!(hints.given_away <= row + 1);
                    prop_assert!(hints.given_away == before.given_away || !hints.hidden_syllables().is_empty());
                    for (place, right) in answer.0.iter().enumerate() {
                        for part in [Part::Character, Part::Tone] {
                            let mut tiles = guesses[..=row].iter().flat_map(|(guess, _)| &guess.0);
                            prop_assert_eq!(hints.shows(place, part), tiles.any(|tile| part.matches(tile, right)));
                        }
                    }
                }
            }
        }
    }
}
