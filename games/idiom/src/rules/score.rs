//! How close a guess is, part by part.

use teahouse_dictionary::{LENGTH, Tile, Word};

/// One of the five things that a tile is scored on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    Character,
    Initial,
    Final,
    Tone,
    Syllable,
}

impl Part {
    /// In the order of the text board.
    pub const ALL: [Self; 5] = [Self::Character, Self::Initial, Self::Final, Self::Tone, Self::Syllable];
    /// The parts that a tile spells out. The syllable is only the initial and the final together.
    pub const WRITTEN: [Self; 4] = [Self::Character, Self::Initial, Self::Final, Self::Tone];

    /// Whether two tiles agree in this part.
    pub fn matches(self, one: &Tile, other: &Tile) -> bool {
        let (this, that) = (&one.syllable, &other.syllable);
        match self {
            Self::Character => one.simplified == other.simplified,
            Self::Initial => this.initial() == that.initial(),
            Self::Final => this.rime() == that.rime(),
            Self::Tone => this.tone() == that.tone(),
            Self::Syllable => this.toneless() == that.toneless(),
        }
    }

    /// Marks this part across a guess: first every match in place, then, from the left, matches
    /// elsewhere while the answer has unclaimed copies.
    pub fn score(self, guess: &Word, answer: &Word) -> [Mark; LENGTH] {
        let matches = |here: usize, there: usize| self.matches(&guess.0[here], &answer.0[there]);
        let mut claimed: [bool; LENGTH] = std::array::from_fn(|place| matches(place, place));
        std::array::from_fn(|here| {
            if matches(here, here) {
                return Mark::InPlace;
            }
            let Some(there) = (0..LENGTH).find(|&there| !claimed[there] && matches(here, there)) else {
                return Mark::Absent;
            };
            claimed[there] = true;
            Mark::Elsewhere
        })
    }
}

/// Where the answer has a part of a guess.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    InPlace,
    Elsewhere,
    Absent,
}

impl Mark {
    /// Its sign in text.
    pub fn square(self) -> &'static str {
        ["🟩", "🟧", "⬜"][self as usize]
    }
}

#[cfg(test)]
pub mod tests {
    use proptest::prelude::*;
    use teahouse_dictionary::{Syllable, characters_in};

    use super::*;
    use crate::fixtures::{read, seeded};

    /// Words from so few characters that their parts often repeat.
    pub fn words() -> impl Strategy<Value = Word> {
        "[足不出户素举安爱的心新]{4}".prop_map(|text| read(&text))
    }

    fn marks(guess: &Word, answer: &Word) -> [String; 5] {
        let letter = |mark| ['g', 'y', '-'][mark as usize];
        Part::ALL.map(|part| part.score(guess, answer).map(letter).iter().collect())
    }

    #[test]
    fn a_thousand_known_scores_come_out_right() {
        let word = |text, reading: &str| {
            let text = characters_in(text).unwrap();
            Word::new(text, text, reading.split(' ').map(Syllable::new)).unwrap()
        };
        let rows: Vec<_> = include_str!("../../tests/data/scores.tsv").lines().skip(1).collect();
        assert_eq!(rows.len(), 1000);
        for row in rows {
            let cells: Vec<_> = row.split('\t').collect();
            assert_eq!(marks(&word(cells[2], cells[3]), &word(cells[0], cells[1])), cells[4..], "{row}");
        }
    }

    #[test]
    fn words_score_by_the_games_own_readings() {
        for (answer, guess, expected) in [
            ("足不出户", "呼天天天", "---- y--- g--- --g- y---"),
            ("足不出户", "户户素素", "y--- y--- gggg -g-g y---"),
            ("足不出户", "举足轻重", "-y-- -y-- -g-- -ygg -y--"),
            ("心想事成", "新年快乐", "---- g--- g--- gyg- g---"),
            ("安居乐业", "爱不释手", "---- g--- ---- y-g- ----"),
        ] {
            assert_eq!(marks(&read(guess), &read(answer)).join(" "), expected, "{guess}");
        }
    }

    proptest! {
        #![proptest_config(seeded())]

        #[test]
        fn marks_never_outnumber_the_answers_copies_and_miss_none(guess in words(), answer in words()) {
            for part in Part::ALL {
                let marks = part.score(&guess, &answer);
                for (place, tile) in guess.0.iter().enumerate() {
                    let copies = |word: &Word| word.0.iter().filter(|other| part.matches(tile, other)).count();
                    let marked = |&at: &usize| part.matches(tile, &guess.0[at]) && marks[at] != Mark::Absent;
                    prop_assert_eq!((0..LENGTH).filter(marked).count(), copies(&answer).min(copies(&guess)));
                    prop_assert_eq!(marks[place] == Mark::InPlace, part.matches(tile, &answer.0[place]));
                }
            }
        }
    }
}
