//! A word in either script, before its reading is looked up.

use super::{
    built_in, script,
    syllable::Syllable,
    word::{Characters, Malformed, Word},
};

/// The word with these characters, whether or not it is an idiom.
pub fn read(written: Characters) -> Result<Word, Malformed> {
    Entry::new(written)?.word().ok_or(Malformed::NoReading(written[0]))
}

/// A word that can be an answer. Its reading is worked out only when it is needed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Entry {
    /// The simplified characters, which identify the word.
    pub(super) key: Characters,
    pub(super) written: Characters,
}

impl Entry {
    /// The entry for a word in either script, if it can be read.
    pub fn new(written: Characters) -> Result<Self, Malformed> {
        let key = built_in::simplified_by_character(written)
            .unwrap_or_else(|| built_in::simplified_by_word(written));
        let entry = Self { key, written };
        match (0..written.len()).find(|&place| entry.syllable(place).is_none()) {
            Some(place) if built_in::get(entry.key).is_none() => Err(Malformed::NoReading(written[place])),
            _ => Ok(entry),
        }
    }

    /// Some rare characters have a known reading only in their traditional form.
    fn syllable(self, place: usize) -> Option<Syllable> {
        Syllable::of(self.key[place]).or_else(|| Syllable::of(self.written[place]))
    }

    /// The word: from the dictionary if it is there, else read character by character.
    pub fn word(self) -> Option<Word> {
        built_in::get(self.key).or_else(|| {
            // A traditional form that the writer chose is kept, even if the converter prefers another.
            let mut traditional = script::traditional(self.key);
            for (place, written) in self.written.into_iter().enumerate() {
                if written != self.key[place] {
                    traditional[place] = written;
                }
            }
            Word::new(self.key, traditional, (0..self.key.len()).filter_map(|place| self.syllable(place)))
        })
    }
}
