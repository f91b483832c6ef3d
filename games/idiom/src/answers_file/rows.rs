//! Plain lists and delimited tables, with or without a title and a header.

use csv::{ReaderBuilder, StringRecord};

use super::{Cause, List, field::Fields};
use crate::{
    dictionary::{self, Record, reading},
    word,
};

const DELIMITERS: [u8; 4] = *b"\t,;|";
/// How many rows decide the delimiter, and how far down a header can follow a title.
const SAMPLE_ROWS: usize = 50;
/// A line above the first idiom that has one of these is a title.
const TITLE_WORDS: &str = "成语 成語 词语 詞語 词库 詞庫 词表 詞表 题库 題庫 列表 清单 清單 答案 导出 匯出";
const ADD_HEADER: &str = "or name the columns in a header such as word,pinyin,meaning";

struct Row<'a> {
    /// The offset of its first byte.
    at: usize,
    raw: &'a str,
    cells: StringRecord,
}

/// Adds every idiom in the list's text.
pub fn read(list: &mut List) -> Result<(), String> {
    let delimiter = delimiter(list.text);
    let sample: Vec<_> = rows(list.text, delimiter).take(SAMPLE_ROWS).collect();
    let mut above = sample.iter().take_while(|row| row.is_comment() || !row.has_known_idiom());
    let start = above.find(|row| row.header().is_some()).map_or(0, |row| row.at);
    let mut header: Option<(Fields, usize)> = None;
    for row in rows(list.text, delimiter).skip_while(|row| row.at < start) {
        let cells = row.cells();
        if row.has_open_quote(delimiter) {
            return Err(list.error(row.at, "opens a quotation that runs into later rows; close it"));
        }
        // Files that were joined together repeat their headers.
        if let Some(fields) = row.header() {
            header = Some((fields, cells.len()));
            continue;
        }
        let cell = |place: usize| cells.get(place).copied().unwrap_or("");
        let is_numbered =
            header.is_some_and(|(it, _)| it.idiom > 0 && word::characters(cell(it.idiom)).is_ok());
        if row.is_comment() && !is_numbered || header.is_none() && list.rows == 0 && row.is_title() {
            continue;
        }
        let record = match header {
            Some((_, width)) if cells.iter().skip(width).any(|cell| !cell.is_empty()) => {
                Err("has more cells than the header; quote a cell that holds the delimiter".into())
            }
            Some((fields, _)) => fields.record(|place| Ok(cell(place))),
            None => unnamed(&cells),
        };
        list.add(row.at, record)?;
    }
    Ok(())
}

/// The record in cells that no header names: the idiom, then a reading and a meaning in either order.
/// Numbers, such as ranks and frequencies, are passed over.
pub fn unnamed(cells: &[&str]) -> Result<Record, Cause> {
    let mut cells = cells.iter().filter(|cell| has_words(cell));
    let first = unnumbered(cells.next().unwrap_or(&""));
    // A meaning can open with four characters and a comma, and must not pass for the idiom.
    if word::characters(first).is_err() && cells.clone().any(|cell| is_idiom_only(cell)) {
        return Err(Cause(format!(
            "does not start with a four-character idiom; put that first, {ADD_HEADER}"
        )));
    }
    let mut record = Record::from_line(first)?;
    if record.meaning().is_some_and(|meaning| !has_words(meaning)) {
        record = Record::from(record.entry()).with_reading(record.reading().unwrap_or(""))?;
    }
    for cell in cells {
        if record.reading().is_none() && reading::is_attempt(cell, record.entry()) {
            record = record.with_reading(cell)?;
        } else if Record::new(cell).is_ok_and(|other| other.key() == record.key()) {
            // The same idiom, in the other script.
        } else if record.meaning().is_none() {
            record = record.with_meaning(cell);
        } else {
            return Err(Cause(format!(
                "has two cells that could be its meaning; quote it as one, {ADD_HEADER}"
            )));
        }
    }
    if record.reading().is_none() && record.meaning().is_some_and(is_more_idioms) {
        return Err(Cause(format!("seems to have several idioms; write one a line, {ADD_HEADER}")));
    }
    Ok(record)
}

/// An editor that cannot encode a character saves a question mark, so those count.
fn has_words(text: &str) -> bool {
    text.contains(|character: char| character.is_alphabetic() || character == '?')
}

/// The cell without the number of a numbered list.
fn unnumbered(cell: &str) -> &str {
    let rest = cell.trim_start_matches(|first: char| !first.is_alphabetic() && first != '?');
    let number = &cell[..cell.len() - rest.len()];
    if number.ends_with(|last: char| last.is_ascii_digit()) { cell } else { rest }
}

fn is_more_idioms(meaning: &str) -> bool {
    let pieces = meaning.split([' ', ',', ';', '/', '、', '，', '；']).filter(|piece| !piece.is_empty());
    let idioms: Option<Vec<_>> = pieces
        .map(|piece| word::characters(piece).ok().filter(|_| piece.chars().all(word::is_chinese)))
        .collect();
    idioms.is_some_and(|all| all.len() == 1 || all.iter().any(|&it| dictionary::look_up(it).is_some()))
}

/// The delimiter that yields a header, or else that sets the most idioms apart. A tab if none does.
fn delimiter(text: &str) -> u8 {
    let is_known = |cell: &&str| {
        is_idiom_only(cell) && word::characters(cell).ok().and_then(dictionary::look_up).is_some()
    };
    let score = |delimiter: &u8| -> usize {
        let points = |row: Row| match row.cells() {
            _ if row.header().is_some() => SAMPLE_ROWS,
            cells => usize::from(cells.len() > 1 && (row.idiom().is_some() || cells.iter().any(is_known))),
        };
        rows(text, *delimiter).take(SAMPLE_ROWS).map(points).sum()
    };
    DELIMITERS.into_iter().rev().max_by_key(score).unwrap_or(b'\t')
}

/// The rows that have words.
fn rows(text: &str, delimiter: u8) -> impl Iterator<Item = Row<'_>> {
    let mut reader = ReaderBuilder::new()
        .delimiter(delimiter)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes());
    let mut end = 0;
    std::iter::from_fn(move || {
        let mut cells = StringRecord::new();
        // Rows of any length, read from text in memory, leave no way to fail.
        reader.read_record(&mut cells).ok().filter(|&found| found)?;
        let start = std::mem::replace(&mut end, usize::try_from(reader.position().byte()).ok()?);
        let raw = text.get(start..end)?.trim_start_matches('\n');
        Some(Row { at: end - raw.len(), raw, cells })
    })
    .filter(|row| has_words(row.raw))
}

impl Row<'_> {
    fn cells(&self) -> Vec<&str> {
        self.cells.iter().map(str::trim).collect()
    }

    fn is_comment(&self) -> bool {
        let start = self.cells.get(0).unwrap_or("").trim_start();
        start.starts_with(['#', '＃']) || start.starts_with("//")
    }

    /// The first cell with words, if it is four characters.
    fn idiom(&self) -> Option<word::Characters> {
        word::characters(self.cells.iter().find(|cell| has_words(cell))?).ok()
    }

    fn has_known_idiom(&self) -> bool {
        self.idiom().and_then(dictionary::look_up).is_some()
    }

    /// One name alone says nothing of the columns, and is taken as a title.
    fn header(&self) -> Option<Fields> {
        let mut names = self.cells.iter().filter(|cell| !cell.trim().is_empty());
        if names.clone().count() < 2 || names.find(|cell| has_words(cell)).is_some_and(is_idiom_only) {
            return None;
        }
        let fields = Fields::find(&self.cells)?;
        let is_full = fields.reading.or(fields.meaning).is_some();
        let has_idiom = self.cells.iter().any(is_idiom_only);
        (is_full || !has_idiom && (fields.idiom > 0 || !self.is_comment())).then_some(fields)
    }

    /// A first row that is merely mistyped must be reported, so a title has to look like one.
    fn is_title(&self) -> bool {
        let mut words = self.raw.split(|it: char| !it.is_alphabetic()).filter(|word| !word.is_empty());
        if !self.raw.contains(word::is_chinese) {
            return !self.raw.contains("??");
        }
        let first = words.clone().find(|word| word.contains(word::is_chinese)).unwrap_or("");
        let is_named = |text: &str| TITLE_WORDS.split(' ').any(|title| text.contains(title));
        let is_row = || unnamed(&self.cells()).is_ok_and(|record| record.reading().is_some());
        is_named(first) && !is_row()
            || word::characters(first).is_err() && words.any(|word| Fields::find([word]).is_some())
    }

    /// Whether a stray quotation mark has swallowed the rows below it.
    fn has_open_quote(&self, delimiter: u8) -> bool {
        let is_row = |line: &str| {
            line.split(char::from(delimiter)).find(|cell| has_words(cell)).is_some_and(is_idiom_only)
        };
        let mut later = self.raw.trim_end().lines().skip(1).peekable();
        later.peek().is_some() && (self.raw.matches('"').count() % 2 == 1 || later.any(is_row))
    }
}

/// Whether a cell is four characters and nothing else, and no column's name.
fn is_idiom_only(cell: &str) -> bool {
    let cell = cell.trim();
    cell.chars().all(word::is_chinese)
        && cell.chars().count() == word::LENGTH
        && !["成语", "成語", "拼音", "释义", "釋義"].iter().any(|name| cell.contains(name))
}
