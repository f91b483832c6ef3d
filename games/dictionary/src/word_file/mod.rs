//! Reads the operator's word file, which may be a plain list, a table or JSON.

mod anki;
mod cause;
mod decode;
mod field;
mod given;
mod json;
mod limits;
mod list;
mod report;
mod rows;
#[cfg(test)]
mod tests;
mod unnamed;

use std::path::Path;

use encoding_rs::{BIG5, Encoding, GBK, UTF_8, UTF_16BE, UTF_16LE};
use teahouse::{Error, Load};

use self::{list::List, report::Report};
use super::{Record, built_in, ordinary_text};

/// What a file's name says about its format.
#[derive(Clone, Copy, PartialEq)]
enum Format {
    /// The name ends in `.json`, so the file must be JSON.
    Json,
    /// The content decides.
    Any,
}

/// The answers in a file, and what the operator is told about them.
#[derive(Debug)]
struct Parsed {
    records: Vec<Record>,
    report: Report,
}

/// The answers in the file at `path`; at least one. What was understood is [noted](Load::note).
pub fn load(path: &Path, cx: &Load) -> Result<Vec<Record>, Error> {
    let bytes = cx
        .read_at_most(path, limits::FILE_MIB << 20)
        .map_err(|error| Error::new(format!("answers_file: {error}")))?;
    let is_json = path.extension().is_some_and(|it| it.eq_ignore_ascii_case("json"));
    let Parsed { records, report } =
        parse(&bytes, if is_json { Format::Json } else { Format::Any }, limits::ROWS)
            .map_err(|cause| Error::new(format!("answers_file {}: {cause}", path.display())))?;
    report.lines(path, &records).into_iter().for_each(|line| cx.note(line));
    Ok(records)
}

fn parse(bytes: &[u8], format: Format, max_rows: usize) -> Result<Parsed, String> {
    decode::refuse_office(bytes)?;
    let has_bom = Encoding::for_bom(bytes).is_some();
    let read = |encoding| {
        parse_text(
            &ordinary_text(&decode::decode(bytes, encoding)?),
            format,
            max_rows,
            has_bom || encoding == UTF_8,
        )
    };
    let guess = decode::guess(bytes);
    let guessed = read(guess);
    // UTF-16 can pass for UTF-8, but its line breaks have zero bytes.
    let is_utf8 = guess == UTF_8 && (guessed.is_ok() || !bytes.contains(&0));
    if is_utf8 || has_bom || guessed.as_ref().is_ok_and(Parsed::is_confirmed) {
        return guessed;
    }
    // The detector does not know UTF-16, and a few words are too little for it to tell GBK from Big5. Made-up
    // words confirm no encoding, so for them the guess stands unless another encoding makes as much sense.
    let mut is_ambiguous = false;
    for other in [GBK, BIG5, UTF_16LE, UTF_16BE].into_iter().filter(|&other| other != guess) {
        match read(other) {
            Ok(parsed) if parsed.is_confirmed() => return Ok(parsed),
            Ok(parsed) => {
                is_ambiguous |= parsed.is_familiar() || !guessed.as_ref().is_ok_and(Parsed::is_familiar)
            }
            Err(_) => {}
        }
    }
    let cause = match guessed {
        Ok(parsed) if !is_ambiguous && [GBK, BIG5].contains(&guess) => return Ok(parsed),
        Ok(_) => "it has no built-in idiom and no reading to confirm its encoding".into(),
        Err(cause) => cause,
    };
    Err(format!("{cause} (the encoding was guessed to be {}; save the file as UTF-8 text)", guess.name()))
}

impl Parsed {
    /// Whether the encoding was right.
    fn is_confirmed(&self) -> bool {
        self.records.iter().any(is_confirmed)
    }

    /// Whether there are several words, all familiar. A wrong encoding can do that to a word or two by chance.
    fn is_familiar(&self) -> bool {
        self.records.len() > 2 && self.records.iter().all(is_familiar)
    }
}

/// A wrong encoding can turn a word into four other Chinese characters, but not into a known idiom or a word
/// that fits its pinyin.
fn is_confirmed(record: &Record) -> bool {
    record.reading().is_some() || built_in::get(record.key()).is_some()
}

/// Whether the built-in idioms use all of a word's characters.
fn is_familiar(record: &Record) -> bool {
    record.key().iter().all(|character| built_in::SYLLABLES.get(&character.to_string()).is_some())
}

/// `is_certain` says that the text's encoding was not a guess.
fn parse_text(text: &str, format: Format, max_rows: usize, is_certain: bool) -> Result<Parsed, String> {
    let read = if format == Format::Json || json::is_likely(text) { json::read } else { rows::read };
    let mut list = List::new(text, max_rows, true);
    read(&mut list)?;
    // If most rows look like headings or sayings, then that is how this file writes its idioms.
    if list.doubtful > (list.report.rows / 2).max(1) {
        list = List::new(text, max_rows, false);
        read(&mut list)?;
    }
    let damage = list.damage();
    let parsed = Parsed { records: list.records, report: list.report };
    let Parsed { records, report } = &parsed;
    if let Some(fault) = damage.as_ref().or(report.skipped.first.first()) {
        let (skipped, rows) = (report.skipped.count, report.rows);
        if skipped > rows / 2 {
            return Err(format!("{fault} ({skipped} of {rows} rows cannot be used)"));
        }
        // Garbled text has some rows of four characters by chance, and they must not be what is left of it.
        let strange = records.iter().filter(|record| !is_confirmed(record) && !is_familiar(record));
        let is_sound = if parsed.is_confirmed() {
            strange.count() <= records.len() / 2
        } else {
            is_certain && damage.is_none() && strange.count() == 0
        };
        if !is_sound {
            return Err(format!("{fault} (it is not skipped, because the other rows may be garbled)"));
        }
    }
    if records.is_empty() {
        return Err("it has no idioms; write one a line, or remove the setting".into());
    }
    Ok(parsed)
}
