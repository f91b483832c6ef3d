//! An idiom as an operator or a bot admin gives it: with or without a reading and a meaning.

use serde::{Deserialize, Serialize};

use super::{
    Entry,
    reading::{self, BadReading},
};
use crate::{
    stop_words::is_stop_word,
    syllable::Syllable,
    word::{self, Characters, LENGTH, Malformed, Word},
};

/// Meanings are cut to this many characters, so that a result fits in a picture's caption.
const MEANING_CHARACTERS: usize = 300;
/// What may stand between an idiom, its reading and its meaning.
const SEPARATORS: &str = ",，、;；:：|｜=-–—.。)）]】》」』”";

/// A checked idiom, with its reading and meaning if they were given.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Record {
    key: Characters,
    written: Characters,
    /// Four syllables, with spaces between.
    reading: Option<Box<str>>,
    meaning: Option<Box<str>>,
}

/// Why some text is not a valid [`Record`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum BadRecord {
    Word(Malformed),
    Reading(BadReading),
    /// The word stops a game, so it could never be guessed.
    StopWord,
}

impl From<Malformed> for BadRecord {
    fn from(malformed: Malformed) -> Self {
        Self::Word(malformed)
    }
}

impl From<Entry> for Record {
    fn from(Entry { key, written }: Entry) -> Self {
        Self { key, written, reading: None, meaning: None }
    }
}

impl Record {
    /// The record of an idiom alone.
    pub fn new(idiom: &str) -> Result<Self, BadRecord> {
        let written = word::characters(idiom)?;
        if is_stop_word(written) {
            return Err(BadRecord::StopWord);
        }
        Ok(Entry::new(written)?.into())
    }

    /// Reads a line such as `一心一意 yi1 xin1 yi1 yi4 wholeheartedly`, where only the idiom is needed.
    pub fn from_line(line: &str) -> Result<Self, BadRecord> {
        let (record, reading, meaning) = Self::split_line(line)?;
        Ok(record.with_reading(reading)?.with_meaning(meaning))
    }

    /// The record of a line's idiom alone, then the line's unchecked reading and its meaning, which may be empty.
    pub fn split_line(line: &str) -> Result<(Self, &str, &str), BadRecord> {
        let start = line.trim_start_matches(|first: char| !first.is_alphanumeric());
        let (idiom, rest) = start.split_at(start.find(|next| !word::is_chinese(next)).unwrap_or(start.len()));
        if idiom.chars().count() != LENGTH || !rest.contains(char::is_alphanumeric) {
            // If the idiom is alone on its line, there may be spaces or punctuation between its characters.
            let record =
                Self::new(line).or_else(|fault| if idiom.is_empty() { Err(fault) } else { Self::new(idiom) });
            return Ok((record?, "", ""));
        }
        let record = Self::new(idiom)?;
        let (reading, meaning) = reading::split(rest, record.entry());
        if reading.is_empty() && rest.starts_with(char::is_alphanumeric) {
            return Ok((Self::new(line)?, "", ""));
        }
        Ok((record, reading, after_separators(meaning)))
    }

    /// The record with this reading, unless that is blank.
    pub fn with_reading(mut self, text: &str) -> Result<Self, BadRecord> {
        if !is_blank(text) {
            let syllables = reading::parse(text, self.entry()).map_err(BadRecord::Reading)?;
            self.reading = Some(Vec::from_iter(syllables.iter().map(Syllable::to_string)).join(" ").into());
        }
        Ok(self)
    }

    /// The record with this meaning, on one line, unless that is blank.
    pub fn with_meaning(mut self, text: &str) -> Self {
        if !is_blank(text) {
            let words = text.split(|next: char| next.is_whitespace() || next.is_control());
            let mut meaning = Vec::from_iter(words.filter(|word| !word.is_empty())).join(" ");
            if meaning.chars().count() > MEANING_CHARACTERS {
                meaning = meaning.chars().take(MEANING_CHARACTERS - 1).chain(['…']).collect();
            }
            self.meaning = Some(meaning.into());
        }
        self
    }

    /// Takes from `other` the reading and the meaning, where this has none.
    pub fn fill_from(&mut self, other: &Self) {
        self.reading = self.reading.take().or_else(|| other.reading.clone());
        self.meaning = self.meaning.take().or_else(|| other.meaning.clone());
    }

    /// Replaces the reading with that of `other`.
    pub fn copy_reading(&mut self, other: &Self) {
        self.reading.clone_from(&other.reading);
    }

    /// The idiom alone.
    pub fn entry(&self) -> Entry {
        Entry { key: self.key, written: self.written }
    }

    /// The simplified characters, by which idioms are told apart.
    pub fn key(&self) -> Characters {
        self.key
    }

    /// The characters as they were given.
    pub fn written(&self) -> String {
        String::from_iter(self.written)
    }

    /// The reading, if one was given.
    pub fn reading(&self) -> Option<&str> {
        self.reading.as_deref()
    }

    /// The meaning, if one was given.
    pub fn meaning(&self) -> Option<&str> {
        self.meaning.as_deref()
    }

    /// The word, with the given reading or else the usual one.
    pub fn word(&self) -> Option<Word> {
        self.apply_reading(self.entry().word()?)
    }

    /// `word` with the given reading, if there is one.
    pub fn apply_reading(&self, word: Word) -> Option<Word> {
        let Some(reading) = self.reading() else { return Some(word) };
        let traditional = word.0.each_ref().map(|tile| tile.traditional);
        Word::new(word.key(), traditional, reading.split(' ').map(Syllable::new))
    }
}

/// The text without the spaces and punctuation that part it from an idiom or a reading.
pub fn after_separators(text: &str) -> &str {
    text.trim_start_matches(|first: char| first.is_whitespace() || SEPARATORS.contains(first))
}

/// Whether text has no words, or only an export's mark for a missing value.
fn is_blank(text: &str) -> bool {
    let text = text.trim();
    !text.contains(char::is_alphanumeric)
        || ["NULL", "null", "None", "NaN", "nan", "NA", "N/A", "n/a", "#N/A", "\\N", "无", "無"]
            .contains(&text)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_parts_into_idiom_reading_and_meaning() {
        const READING: Option<&str> = Some("yi1 xin1 yi1 yi4");
        for (line, reading, meaning) in [
            ("“一心 一意”", None, None),
            ("一心一意 yi1 xin1 yi1 yi4", READING, None),
            ("一心一意yīxīn-yíyì专心。", READING, Some("专心。")),
            ("【一心一意】（yī xīn yī yì）：专心。", READING, Some("专心。")),
            ("一心一意 yi xin yi yi with all one's heart", READING, Some("with all one's heart")),
            ("一心一意 yīxīnyīyì a whole heart", READING, Some("a whole heart")),
            ("一心一意 (of a person)  devoted", None, Some("(of a person) devoted")),
            ("一心一意 naïve devotion, 100%", None, Some("naïve devotion, 100%")),
            ("一心一意 | yī means one", None, Some("yī means one")),
        ] {
            let record = Record::from_line(line).unwrap();
            assert_eq!(
                (&*record.written(), record.reading(), record.meaning()),
                ("一心一意", reading, meaning)
            );
        }
    }

    #[test]
    fn a_long_meaning_is_cut() {
        let record = Record::new("一心一意").unwrap().with_meaning(&"长".repeat(301));
        assert_eq!(record.meaning().unwrap(), "长".repeat(299) + "…");
    }
}
