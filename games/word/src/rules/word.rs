//! A word of five letters.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};
use teahouse::Refusal;

/// The letters in a word.
pub const LENGTH: usize = 5;

/// Five capital letters from A to Z. It is stored as a string.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Word([u8; LENGTH]);

impl Word {
    pub fn letters(self) -> [char; LENGTH] {
        self.0.map(char::from)
    }
}

impl FromStr for Word {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self, Refusal> {
        if !text.bytes().all(|byte| byte.is_ascii_alphabetic()) {
            return Err(Refusal::new("guess-not-letters"));
        }
        match <[u8; LENGTH]>::try_from(text.as_bytes()) {
            Ok(letters) => Ok(Self(letters.map(|letter| letter.to_ascii_uppercase()))),
            Err(_) if text.is_empty() => Err(Refusal::new("guess-empty")),
            Err(_) => Err(Refusal::new("guess-length").with("count", text.len())),
        }
    }
}

impl fmt::Display for Word {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&String::from_iter(self.letters()))
    }
}

impl TryFrom<String> for Word {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse().map_err(|_| format!("{text:?} is not five letters from A to Z"))
    }
}

impl From<Word> for String {
    fn from(word: Word) -> Self {
        word.to_string()
    }
}
