//! The wording of what is wrong with one row.

use crate::{BadRecord, reading::BadReading, word::Malformed};

/// What is wrong with a row that has U+FFFD, which stands for bytes that were no character.
pub const DAMAGED: &str = "has a damaged character; retype it and save the file as UTF-8 text";

/// What is wrong with a row and how to mend it, as the end of a sentence about that row.
pub struct Cause(pub String);

impl From<&str> for Cause {
    fn from(cause: &str) -> Self {
        Self(cause.into())
    }
}

impl From<BadRecord> for Cause {
    fn from(fault: BadRecord) -> Self {
        const FIX: &str = "give a four-character idiom, or take the row out";
        Self(match fault {
            BadRecord::StopWord => "is the command that stops a game; remove it".into(),
            BadRecord::Word(Malformed::Length(count)) => {
                format!("has {count} Chinese characters as its idiom; {FIX}")
            }
            BadRecord::Word(Malformed::NotChinese(letter)) => {
                format!("has {letter:?} in its idiom, not a Chinese character; {FIX}")
            }
            BadRecord::Word(Malformed::NoReading(character)) => {
                format!("has {character:?}, which has no known reading; remove it")
            }
            BadRecord::Reading(BadReading::Count) => {
                "has a reading that is not four syllables of pinyin; write it as yi1 xin1 yi1 yi4".into()
            }
            BadRecord::Reading(BadReading::Syllable { character, syllable, known }) => {
                format!("reads {character} as {syllable:?}; it can be read {known}")
            }
        })
    }
}
