//! When one idiom follows another.

use serde::{Deserialize, Serialize};
use teahouse::Lang;
use teahouse_dictionary::{Tile, Word};

/// What an idiom's first character must share with the last character of the one before.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Matching {
    Syllable,
    Tone,
    Character,
}

impl Matching {
    pub const ALL: [Self; 3] = [Self::Syllable, Self::Tone, Self::Character];

    /// Its name in the config and in a chat's settings.
    pub fn name(self) -> &'static str {
        ["syllable", "tone", "character"][self as usize]
    }

    /// Whether `next` can follow `last`.
    pub fn allows(self, last: &Word, next: &Word) -> bool {
        self.joins(&last.0[3], &next.0[0])
    }

    /// The same character always counts, and a neutral tone matches any.
    pub fn joins(self, end: &Tile, start: &Tile) -> bool {
        let tones = [end.syllable.tone(), start.syllable.tone()];
        let is_same_syllable = end.syllable.toneless() == start.syllable.toneless();
        end.simplified == start.simplified
            || match self {
                Self::Syllable => is_same_syllable,
                Self::Tone => is_same_syllable && (tones[0] == tones[1] || tones.contains(&"")),
                Self::Character => false,
            }
    }

    /// The sound of a character, with its tone unless that never counts.
    pub fn sound(self, tile: &Tile) -> String {
        let tone = if self == Self::Syllable { "" } else { tile.syllable.tone() };
        [tile.syllable.initial(), &tile.syllable.rime_as_in_books(), tone].concat()
    }

    /// What `next` starts with, and what it would have to start with to follow `last`.
    pub fn difference(self, last: &Word, next: &Word, is_traditional: bool) -> (String, String) {
        let script = if is_traditional { Lang::ZhTw } else { Lang::ZhCn };
        let part = |tile: &Tile| match self {
            Self::Character => tile.character(script).into(),
            Self::Syllable | Self::Tone => self.sound(tile),
        };
        (part(&next.0[0]), part(&last.0[3]))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_same_character_always_counts_and_a_neutral_tone_matches_any() {
        let tile = |(character, pinyin)| Tile {
            simplified: character,
            traditional: character,
            syllable: teahouse_dictionary::Syllable::new(pinyin),
        };
        for (end, start, expected) in [
            (('意', "yi4"), ('意', "yi4"), [true, true, true]),
            (('长', "chang2"), ('长', "zhang3"), [true, true, true]),
            (('意', "yi4"), ('异', "yi4"), [true, true, false]),
            (('意', "yi4"), ('一', "yi1"), [true, false, false]),
            (('子', "zi"), ('自', "zi4"), [true, true, false]),
            (('路', "lu4"), ('绿', "lü4"), [false, false, false]),
            (('心', "xin1"), ('兴', "xing1"), [false, false, false]),
        ] {
            assert_eq!(Matching::ALL.map(|it| it.joins(&tile(end), &tile(start))), expected, "{start:?}");
        }
    }
}
