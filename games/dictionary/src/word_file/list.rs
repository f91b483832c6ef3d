//! Collects the idioms of a file, merges repeats, and gives each fault its line number.

use std::collections::HashMap;

use super::{
    cause::{Cause, DAMAGED},
    given::{Given, Origin},
    report::Report,
};
use crate::{Record, word::Characters};

/// How much of a bad row an error quotes.
pub const QUOTED_CHARACTERS: usize = 24;

/// A file's text, and the idioms found in it so far. A row is known by the offset of its first byte.
pub struct List<'a> {
    pub text: &'a str,
    pub max_rows: usize,
    pub records: Vec<Record>,
    pub report: Report,
    /// How many rows were skipped because they were [in doubt](Given::doubt).
    pub doubtful: usize,
    skips_doubtful: bool,
    /// Each idiom's place among the records, and the row that gave its reading.
    seen: HashMap<Characters, (usize, usize)>,
}

impl<'a> List<'a> {
    /// An empty list for this text.
    pub fn new(text: &'a str, max_rows: usize, skips_doubtful: bool) -> Self {
        let (records, report, seen) = Default::default();
        Self { text, max_rows, records, report, doubtful: 0, skips_doubtful, seen }
    }

    /// Adds the row at `at`, or skips it. A repeat supplies only what the earlier rows lacked. The error is that
    /// there are too many rows.
    pub fn add(&mut self, at: usize, row: Result<Given, Cause>) -> Result<(), String> {
        let Given { record, replaced, origin, .. } = match row {
            Ok(Given { doubt: Some(cause), .. }) if self.skips_doubtful => {
                self.doubtful += 1;
                return self.skip(at, 1, |_| cause.into());
            }
            Ok(given) => given,
            Err(cause) => return self.skip(at, 1, |_| cause.0),
        };
        let (key, written) = (record.key(), record.written());
        match self.seen.get(&key).copied() {
            None => {
                self.seen.insert(key, (self.records.len(), at));
                self.records.push(record);
                self.report.origins.push(origin);
            }
            Some((place, first_at)) => {
                let first = &mut self.records[place];
                let is_settled = first.reading().is_some() && self.report.origins[place] != Origin::Guessed;
                match record.reading().filter(|_| origin != Origin::Guessed) {
                    Some(_) if !is_settled => {
                        first.copy_reading(&record);
                        self.report.origins[place] = origin;
                        self.seen.insert(key, (place, at));
                    }
                    Some(second) if first.reading() != Some(second) => {
                        let cause = |list: &Self| {
                            format!(
                                "has another reading on line {}, which is used; keep one",
                                list.line(first_at)
                            )
                        };
                        return self.skip(at, 1, cause);
                    }
                    _ => {}
                }
                first.fill_from(&record);
            }
        }
        if let Some(Cause(cause)) = replaced {
            let example =
                self.report.replaced.has_room().then(|| format!("line {}: {written} {cause}", self.line(at)));
            self.report.replaced.add(1, example);
        }
        self.count(at, 1)
    }

    /// Skips some rows, which start at `at`. The cause is worded only for the first few.
    pub fn skip(
        &mut self,
        at: usize,
        rows: usize,
        cause: impl FnOnce(&Self) -> String,
    ) -> Result<(), String> {
        let example = self.report.skipped.has_room().then(|| self.error(at, &cause(self)));
        self.report.skipped.add(rows, example);
        self.count(at, rows)
    }

    fn count(&mut self, at: usize, rows: usize) -> Result<(), String> {
        self.report.rows += rows;
        if self.report.rows > self.max_rows {
            return Err(self.error(at, &format!("is past the limit of {} rows; use fewer", self.max_rows)));
        }
        Ok(())
    }

    /// An error about the first damaged character in the text, if it has one.
    pub fn damage(&self) -> Option<String> {
        let at = self.text.find(char::REPLACEMENT_CHARACTER)?;
        let start = self.text[..at].rfind('\n').map_or(0, |end| end + 1);
        let start = start.max(self.text.floor_char_boundary(at.saturating_sub(QUOTED_CHARACTERS / 2)));
        Some(self.error(start, DAMAGED))
    }

    /// The number of the line that has the byte at `at`, counted from 1.
    pub fn line(&self, at: usize) -> usize {
        1 + self.text.bytes().take(at).filter(|&byte| byte == b'\n').count()
    }

    /// An error that gives the line number and the start of the row at `at`, followed by `cause`.
    pub fn error(&self, at: usize, cause: &str) -> String {
        let row = self.text.get(at..).and_then(|rest| rest.lines().next()).unwrap_or("");
        let quoted: String = row.trim().chars().take(QUOTED_CHARACTERS).collect();
        format!("line {}: {quoted:?} {cause}", self.line(at))
    }
}
