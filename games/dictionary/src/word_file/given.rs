//! Decides what becomes of the idiom, the reading and the meaning that one row gives.

use super::cause::{Cause, DAMAGED};
use crate::{Record, built_in, reading, word};

/// Among four characters, one of these shows a label or a sentence, such as `释义：专心`.
const INNER_MARKS: &str = ":：,，、;；.。?？)）]］】";
/// After four characters, one of these shows a heading, such as `【历史故事】` or `== 历史故事 ==`.
const HEADING_MARKS: &str = "】]］〗〕》>)）:：=-—*★☆◆■";
const HEADING: &str = "seems to be a heading; if it is an answer, give it a reading";
pub const SAYING: &str = "seems to be a saying in two parts; put a space between an idiom and its meaning";
const NUMERALS: &str = "一二三四五六七八九十";

/// A usable row.
pub struct Given {
    pub record: Record,
    /// Why the dictionary's reading is used in place of the row's.
    pub replaced: Option<Cause>,
    pub origin: Origin,
    /// Why it may be no answer, unless most of the file's rows are in doubt too.
    pub doubt: Option<&'static str>,
}

/// Where a word's reading comes from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Origin {
    /// It is the dictionary's, whether or not the row gives it too.
    Dictionary,
    /// The row gives another than the dictionary does.
    Overridden,
    /// The dictionary lacks the word, and the row gives its reading.
    File,
    /// The dictionary lacks the word, and the row gives no tones for it.
    Guessed,
}

impl Given {
    /// Adds a reading and a meaning, which may be blank, to the record of the idiom in `cell`.
    pub fn new(bare: Record, cell: &str, reading: &str, meaning: &str) -> Result<Self, Cause> {
        if [cell, reading, meaning].iter().any(|text| text.contains(char::REPLACEMENT_CHARACTER)) {
            return Err(DAMAGED.into());
        }
        let ours =
            built_in::get(bare.key()).map(|word| word.0.map(|tile| tile.syllable.to_string()).join(" "));
        let is_zhuyin = !reading::split_zhuyin(reading).0.is_empty();
        let (record, replaced) = match (bare.clone().with_reading(reading), &ours) {
            (_, Some(_)) if is_zhuyin => (bare, Some("has zhuyin, which is not read".into())),
            (_, None) if is_zhuyin => (bare, None),
            (Ok(record), Some(ours))
                if record.reading().is_some_and(|read| lacks_tone(reading, read, ours)) =>
            {
                (bare, Some("has a syllable without its tone".into()))
            }
            (Ok(record), _) => (record, None),
            (Err(fault), Some(_)) => (bare, Some(fault.into())),
            // The mistake may be in the characters as well as in the reading, and nothing says which.
            (Err(fault), None) => return Err(fault.into()),
        };
        let is_unread = ours.is_none() && record.reading().is_none();
        if is_unread && has_inner_mark(cell) {
            return Err("has punctuation inside its idiom; remove that, or give a reading".into());
        }
        let record = record.with_meaning(meaning);
        let doubt = if is_unread
            && !is_zhuyin
            && record.meaning().is_none_or(is_count)
            && is_heading(cell, &record)
        {
            Some(HEADING)
        } else {
            (is_two_clauses(cell) && !built_in::is_answer(record.key())).then_some(SAYING)
        };
        Ok(Self {
            origin: match (ours.as_deref(), record.reading()) {
                (Some(ours), Some(read)) if ours != read => Origin::Overridden,
                (Some(_), _) => Origin::Dictionary,
                (None, Some(_)) if reading::has_tones(reading) => Origin::File,
                (None, _) => Origin::Guessed,
            },
            doubt,
            record,
            replaced,
        })
    }
}

/// Whether `written`, which was understood as `read`, leaves out a tone that is in `ours`. A missing mark is
/// more often a mistake than the neutral tone, so that needs its digit.
fn lacks_tone(written: &str, read: &str, ours: &str) -> bool {
    let is_toned = |syllable: &str| syllable.ends_with(|last: char| last.is_ascii_digit());
    let is_lost = read.split(' ').zip(ours.split(' ')).any(|(read, ours)| is_toned(ours) && !is_toned(read));
    is_lost && !written.contains(['0', '5']) || !reading::has_tones(written)
}

fn has_inner_mark(cell: &str) -> bool {
    let mut gaps = cell.split(word::is_chinese).skip(1).take(word::LENGTH - 1);
    gaps.any(|gap| gap.contains(|it| INNER_MARKS.contains(it)))
}

fn is_heading(cell: &str, record: &Record) -> bool {
    let after = cell.split(word::is_chinese).nth(word::LENGTH).unwrap_or("");
    record.meaning().is_some_and(is_count)
        || after.contains(|it| HEADING_MARKS.contains(it)) && !after.contains(char::is_numeric)
        || match record.key() {
            ['第', number, ..] => NUMERALS.contains(number),
            key => key.ends_with(&['成', '语']),
        }
}

/// Whether a cell has only Chinese characters around a comma, as `冰冻三尺，非一日之寒` has.
fn is_two_clauses(cell: &str) -> bool {
    let is_clause = |text: &str| !text.is_empty() && text.chars().all(word::is_chinese);
    cell.trim().split_once('，').is_some_and(|(first, second)| is_clause(first) && is_clause(second))
}

/// Whether text says how many rows follow, as `（12个）` does.
fn is_count(text: &str) -> bool {
    let text = text.trim_matches(|it: char| !it.is_alphanumeric()).trim_start_matches('共');
    let number = text.strip_suffix(['个', '個', '条', '條', '则', '則']);
    number.is_some_and(|number| number.trim().parse::<u32>().is_ok())
}
