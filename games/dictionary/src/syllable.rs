//! Pinyin syllables, and their parts.

use std::fmt;

use pinyin::ToPinyin;
use serde::{Deserialize, Serialize};

/// A syllable as the game spells it: `jü3`, or `de` in the neutral tone.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Syllable(String);

impl Syllable {
    /// Reads pinyin with a tone digit. The `u` after `j`, `q`, `x` and `y` is really `ü`.
    pub fn new(pinyin: &str) -> Self {
        match pinyin.split_once('u') {
            Some((initial @ ("j" | "q" | "x" | "y"), rest)) => Self(format!("{initial}ü{rest}")),
            _ => Self(pinyin.to_owned()),
        }
    }

    /// The commonest reading of a character.
    pub fn of(character: char) -> Option<Self> {
        character.to_pinyin().map(|pinyin| Self::new(pinyin.with_tone_num_end()))
    }

    /// The initial; empty if there is none.
    pub fn initial(&self) -> &str {
        // A hummed syllable, such as the `n` of 嗯, has no vowel and is all final.
        let is_vowel = |letter| matches!(letter, 'a' | 'e' | 'i' | 'o' | 'u' | 'ü' | 'ê');
        &self.0[..self.0.find(is_vowel).unwrap_or(0)]
    }

    /// The final. It has this name because `final` is a reserved word in Rust.
    pub fn rime(&self) -> &str {
        &self.toneless()[self.initial().len()..]
    }

    /// The final as books spell it, with `u` for the `ü` after `j`, `q`, `x` and `y`.
    pub fn rime_as_in_books(&self) -> String {
        if matches!(self.initial(), "l" | "n") { self.rime().into() } else { self.rime().replace('ü', "u") }
    }

    /// The whole syllable as books spell it, as `ju3`.
    pub fn as_in_books(&self) -> String {
        [self.initial(), &self.rime_as_in_books(), self.tone()].concat()
    }

    /// The tone's digit; empty for the neutral tone.
    pub fn tone(&self) -> &str {
        &self.0[self.toneless().len()..]
    }

    /// The initial and the final.
    pub fn toneless(&self) -> &str {
        self.0.trim_end_matches(|last: char| last.is_ascii_digit())
    }
}

impl fmt::Display for Syllable {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn characters_split_into_initial_final_and_tone() {
        for (character, parts) in [
            ('装', ["zh", "uang", "1"]),
            ('举', ["j", "ü", "3"]),
            ('远', ["y", "üan", "3"]),
            ('九', ["j", "iu", "3"]),
            ('绿', ["l", "ü", "4"]),
            ('安', ["", "an", "1"]),
            ('的', ["d", "e", ""]),
            ('嗯', ["", "n", "2"]),
        ] {
            let syllable = Syllable::of(character).unwrap();
            assert_eq!([syllable.initial(), syllable.rime(), syllable.tone()], parts);
        }
    }
}
