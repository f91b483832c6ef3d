//! The operator's own answers: a list, a table or JSON, however their editor saved it.

mod encoding;
mod field;
mod json;
mod rows;
#[cfg(test)]
mod tests;

use std::{
    collections::{HashMap, hash_map},
    path::Path,
};

use teahouse::{Error, Load};

use crate::{
    dictionary::{Fault, Record, reading::Misread},
    word::{Characters, Malformed},
};

/// The most idioms in a file, counting repeats.
const MAX_ROWS: usize = 500_000;
/// How much of a bad row an error quotes.
const QUOTED_CHARACTERS: usize = 24;

/// The answers in the file at `path`; at least one.
pub fn load(path: &Path, cx: &Load) -> Result<Vec<Record>, Error> {
    let bytes = cx.read(path).map_err(|error| Error::new(format!("answers_file: {error}")))?;
    let is_json = path.extension().is_some_and(|it| it.eq_ignore_ascii_case("json"));
    parse(&bytes, is_json, MAX_ROWS)
        .map_err(|cause| Error::new(format!("answers_file {}: {cause}", path.display())))
}

fn parse(bytes: &[u8], is_json: bool, max_rows: usize) -> Result<Vec<Record>, String> {
    let text = encoding::decode(bytes)?;
    let mut list = List { text: &text, max_rows, rows: 0, records: Vec::new(), seen: HashMap::new() };
    if let Some(at) = text.find(char::REPLACEMENT_CHARACTER) {
        let start = text[..at].rfind('\n').map_or(0, |end| end + 1);
        let start = start.max(text.floor_char_boundary(at.saturating_sub(QUOTED_CHARACTERS / 2)));
        return Err(list.error(start, "has a damaged character; retype it and save the file as UTF-8 text"));
    }
    if is_json || json::is_likely(&text) { json::read(&mut list) } else { rows::read(&mut list) }?;
    if list.records.is_empty() {
        return Err("it has no idioms; write one a line, or remove the setting".into());
    }
    Ok(list.records)
}

/// A file's text, and the idioms found in it so far. A row is known by the offset of its first byte.
struct List<'a> {
    text: &'a str,
    max_rows: usize,
    rows: usize,
    records: Vec<Record>,
    /// Each idiom's place among the records, and the row that gave its reading.
    seen: HashMap<Characters, (usize, usize)>,
}

impl List<'_> {
    /// Adds the row at `at`. A repeat supplies only what the earlier rows lacked.
    fn add(&mut self, at: usize, row: Result<Record, Cause>) -> Result<(), String> {
        let record = row.map_err(|cause| self.error(at, &cause.0))?;
        self.rows += 1;
        if self.rows > self.max_rows {
            return Err(self.error(at, &format!("is past the limit of {} idioms; use fewer", self.max_rows)));
        }
        match self.seen.entry(record.key()) {
            hash_map::Entry::Vacant(unseen) => {
                unseen.insert((self.records.len(), at));
                self.records.push(record);
            }
            hash_map::Entry::Occupied(mut seen) => {
                let (place, first_at) = *seen.get();
                match (self.records[place].reading(), record.reading()) {
                    (Some(first), Some(second)) if first != second => {
                        let cause =
                            format!("is read {first} on line {}; keep one reading", self.line(first_at));
                        return Err(self.error(at, &cause));
                    }
                    (None, _) => seen.get_mut().1 = at,
                    _ => {}
                }
                self.records[place].fill_from(&record);
            }
        }
        Ok(())
    }

    fn line(&self, at: usize) -> usize {
        1 + self.text.bytes().take(at).filter(|&byte| byte == b'\n').count()
    }

    /// Names and quotes the row at `at`, which `cause` goes on from.
    fn error(&self, at: usize, cause: &str) -> String {
        let row = self.text.get(at..).and_then(|rest| rest.lines().next()).unwrap_or("");
        let quoted: String = row.trim().chars().take(QUOTED_CHARACTERS).collect();
        format!("line {}: {quoted:?} {cause}", self.line(at))
    }
}

/// What is wrong with a row and how to mend it, as the end of a sentence about that row.
struct Cause(String);

impl From<&str> for Cause {
    fn from(cause: &str) -> Self {
        Self(cause.into())
    }
}

impl From<Fault> for Cause {
    fn from(fault: Fault) -> Self {
        const FIX: &str = "give a four-character idiom, or take the row out";
        Self(match fault {
            Fault::StopWord => "is the command that stops a game; remove it".into(),
            Fault::Word(Malformed::Length(count)) => {
                format!("has {count} Chinese characters as its idiom; {FIX}")
            }
            Fault::Word(Malformed::NotChinese(letter)) => {
                format!("has {letter:?} in its idiom, not a Chinese character; {FIX}")
            }
            Fault::Word(Malformed::NoReading(character)) => {
                format!("has {character:?}, which has no known reading; remove it")
            }
            Fault::Reading(Misread::Count) => {
                "has a reading that is not four syllables of pinyin; write it as yi1 xin1 yi1 yi4".into()
            }
            Fault::Reading(Misread::Syllable { character, syllable, known }) => {
                format!("reads {character} as {syllable:?}; it can be read {known}")
            }
        })
    }
}
