//! Hard mode, in which each guess must use what the earlier ones have found.

use teahouse::Refusal;

use super::{
    marks::{Mark, copies_found, marks},
    word::{LENGTH, Word},
};

/// Refuses a guess that moves a letter that `earlier` had in place, or leaves out one that it found.
pub fn check(guess: Word, earlier: Word, answer: Word) -> Result<(), Refusal> {
    let (letters, known, marks) = (guess.letters(), earlier.letters(), marks(earlier, answer));
    if let Some(place) = (0..LENGTH).find(|&at| marks[at] == Mark::InPlace && letters[at] != known[at]) {
        return Err(Refusal::new("hard-place").with("place", place + 1).with("letter", known[place]));
    }
    for letter in known {
        let count = copies_found(letter, earlier, answer);
        if letters.iter().filter(|&&it| it == letter).count() < count {
            return Err(Refusal::new("hard-letter").with("letter", letter).with("count", count));
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use proptest::{prelude::*, test_runner::RngSeed};

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { cases: 2000, rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        /// So a refusal tells nothing that the board does not, and the answer is never refused.
        #[test]
        fn any_word_that_could_be_the_answer_is_allowed(words in ["[A-C]{5}", "[A-C]{5}", "[A-C]{5}"]) {
            let [guess, earlier, answer] = words.map(|it| it.parse::<Word>().unwrap());
            prop_assert!(check(answer, earlier, answer).is_ok());
            if marks(earlier, guess) == marks(earlier, answer) {
                prop_assert!(check(guess, earlier, answer).is_ok());
            }
        }
    }
}
