//! Four characters with their readings, and how they are picked out of what someone wrote.

use serde::{Deserialize, Serialize};
use teahouse::Lang;

use crate::{forms::ordinary, syllable::Syllable};

/// The number of characters in an idiom.
pub const LENGTH: usize = 4;

/// A word as it was written, in either script.
pub type Characters = [char; LENGTH];

/// One character of a word.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tile {
    /// Its simplified form.
    pub simplified: char,
    /// Its traditional form in this word.
    pub traditional: char,
    /// Its reading in this word.
    pub syllable: Syllable,
}

impl Tile {
    /// The character as readers of `lang` write it.
    pub fn character(&self, lang: Lang) -> char {
        if lang == Lang::ZhTw { self.traditional } else { self.simplified }
    }
}

/// An answer or a guess. It is stored as its tiles, each as `举舉jü3`, with spaces between.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Word(pub [Tile; LENGTH]);

impl Word {
    /// `None` unless there is a syllable for each character.
    pub fn new(
        simplified: Characters,
        traditional: Characters,
        reading: impl IntoIterator<Item = Syllable>,
    ) -> Option<Self> {
        let tile = |((simplified, traditional), syllable)| Tile { simplified, traditional, syllable };
        let tiles: Vec<_> = simplified.into_iter().zip(traditional).zip(reading).map(tile).collect();
        tiles.try_into().ok().map(Self)
    }

    /// The simplified characters, by which words are told apart.
    pub fn key(&self) -> Characters {
        self.0.each_ref().map(|tile| tile.simplified)
    }

    /// The characters as readers of `lang` write them.
    pub fn text(&self, lang: Lang) -> String {
        self.0.iter().map(|tile| tile.character(lang)).collect()
    }

    /// The syllables as books spell them, with tone digits and with spaces between.
    pub fn reading(&self) -> String {
        self.0.each_ref().map(|tile| tile.syllable.as_in_books()).join(" ")
    }
}

impl From<Word> for String {
    fn from(word: Word) -> Self {
        word.0.map(|tile| format!("{}{}{}", tile.simplified, tile.traditional, tile.syllable)).join(" ")
    }
}

impl TryFrom<String> for Word {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let tile = |text: &str| {
            let mut rest = text.chars();
            Some(Tile {
                simplified: rest.next()?,
                traditional: rest.next()?,
                syllable: Syllable::new(rest.as_str()),
            })
        };
        let tiles: Option<Vec<_>> = text.split(' ').map(tile).collect();
        tiles.and_then(|tiles| tiles.try_into().ok()).map(Self).ok_or("a word is four tiles")
    }
}

/// Why some text is not a word.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Malformed {
    /// It has this letter or digit.
    NotChinese(char),
    /// It has this many characters.
    Length(usize),
    /// Nothing says how this character is read.
    NoReading(char),
}

/// The four Chinese characters of `text`. Spaces, punctuation and symbols are ignored.
pub fn characters(text: &str) -> Result<Characters, Malformed> {
    let letters: Vec<char> =
        text.chars().map(ordinary).filter(|character| character.is_alphanumeric()).collect();
    match letters.iter().find(|&&letter| !is_chinese(letter)) {
        Some(&letter) => Err(Malformed::NotChinese(letter)),
        None => letters.try_into().map_err(|letters: Vec<char>| Malformed::Length(letters.len())),
    }
}

/// Whether this is a Chinese character, in either script.
pub fn is_chinese(character: char) -> bool {
    matches!(character, '〇' | '\u{3400}'..='\u{9fff}' | '\u{f900}'..='\u{faff}' | '\u{20000}'..='\u{3ffff}')
}
