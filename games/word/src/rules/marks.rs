//! How a guess is marked against the answer.

use super::word::{LENGTH, Word};

/// What a guess shows about one of its letters. A greater mark is closer to the answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Mark {
    Absent,
    Elsewhere,
    InPlace,
}

impl Mark {
    pub fn square(self) -> &'static str {
        match self {
            Self::Absent => "⬜",
            Self::Elsewhere => "🟧",
            Self::InPlace => "🟩",
        }
    }
}

/// Each letter of the answer marks at most one letter of the guess: first those in place, then the rest from the left.
pub fn marks(guess: Word, answer: Word) -> [Mark; LENGTH] {
    let (guess, mut unused) = (guess.letters(), answer.letters().map(Some));
    let mut marks = [Mark::Absent; LENGTH];
    for place in 0..LENGTH {
        if unused[place].take_if(|letter| *letter == guess[place]).is_some() {
            marks[place] = Mark::InPlace;
        }
    }
    for (mark, letter) in marks.iter_mut().zip(guess).filter(|(mark, _)| **mark == Mark::Absent) {
        if let Some(found) = unused.iter_mut().find(|it| **it == Some(letter)) {
            (*found, *mark) = (None, Mark::Elsewhere);
        }
    }
    marks
}

/// How many copies of `letter` a guess has shown to be in the answer.
pub fn copies_found(letter: char, guess: Word, answer: Word) -> usize {
    let marked = guess.letters().into_iter().zip(marks(guess, answer));
    marked.filter(|&(it, mark)| it == letter && mark != Mark::Absent).count()
}

#[cfg(test)]
mod tests {
    use proptest::{prelude::*, test_runner::RngSeed};

    use super::*;

    #[test]
    fn repeated_letters_have_their_known_marks() {
        for (guess, answer, squares) in [
            ("crane", "crane", "🟩🟩🟩🟩🟩"),
            ("moist", "crane", "⬜⬜⬜⬜⬜"),
            ("least", "stale", "🟧🟧🟩🟧🟧"),
            ("speed", "abide", "⬜⬜🟧⬜🟧"),
            ("speed", "erase", "🟧⬜🟧🟧⬜"),
            ("speed", "steal", "🟩⬜🟩⬜⬜"),
            ("speed", "crepe", "⬜🟧🟩🟧⬜"),
            ("eerie", "crane", "⬜⬜🟧⬜🟩"),
            ("geese", "these", "⬜⬜🟩🟩🟩"),
            ("babes", "abbey", "🟧🟧🟩🟩⬜"),
            ("lolly", "allow", "🟧🟧🟩⬜⬜"),
        ] {
            let marks = marks(guess.parse().unwrap(), answer.parse().unwrap());
            assert_eq!(marks.map(Mark::square).concat(), squares, "{guess} against {answer}");
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 2000, rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        /// Together these three conditions allow only one marking.
        #[test]
        fn marks_follow_the_law(guess in "[A-D]{5}", answer in "[A-D]{5}") {
            let (tried, hidden): (Word, Word) = (guess.parse().unwrap(), answer.parse().unwrap());
            let marks = marks(tried, hidden);
            for (place, letter) in guess.char_indices() {
                prop_assert_eq!(marks[place] == Mark::InPlace, hidden.letters()[place] == letter);
                let shared = guess.matches(letter).count().min(answer.matches(letter).count());
                prop_assert_eq!(copies_found(letter, tried, hidden), shared);
                let follows_absent = guess[..place].match_indices(letter).any(|(at, _)| marks[at] == Mark::Absent);
                prop_assert!(!(follows_absent && marks[place] == Mark::Elsewhere));
            }
        }
    }
}
