//! Plain lists and delimited tables, with or without a title and a header.

use std::io::Read;

use csv::{ByteRecord, ReaderBuilder, StringRecord};

use super::{
    anki::Anki,
    field::Fields,
    limits,
    list::List,
    unnamed::{self, has_words, is_idiom_only},
};
use crate::{built_in, word};

const DELIMITERS: [u8; 4] = *b"\t,;|";
/// How many rows decide the delimiter, and how far down a header can follow a title.
const SAMPLE_ROWS: usize = 50;
/// A line above the first idiom that has one of these is a title.
const TITLE_WORDS: &str = "成语 成語 词语 詞語 词库 詞庫 词表 詞表 题库 題庫 列表 清单 清單 答案 导出 匯出";

struct Row<'a> {
    /// The offset of its first byte.
    at: usize,
    raw: &'a str,
    cells: StringRecord,
}

/// Adds every idiom in the list's text.
pub fn read(list: &mut List) -> Result<(), String> {
    if list.line(list.text.trim_end_matches('\n').len()) > limits::LINES {
        return Err(format!("it has over {} lines; use fewer", limits::LINES));
    }
    let anki = Anki::read(list.text);
    let delimiter = anki.separator.unwrap_or_else(|| delimiter(list.text, &anki));
    let sample: Vec<_> = rows(list.text, delimiter, &anki).take(SAMPLE_ROWS).collect();
    let mut above = sample.iter().take_while(|row| row.is_comment() || !row.has_known_idiom());
    let start = above.find(|row| row.header().is_some()).map_or(0, |row| row.at).max(anki.end);
    let mut header = anki.header(delimiter);
    for row in rows(list.text, delimiter, &anki) {
        if row.is_too_long() {
            return Err(list.error(row.at, limits::LONG_ROW));
        }
        if row.at < start {
            continue;
        }
        let cells = row.cells();
        if row.has_open_quote(delimiter) {
            let lost = row.raw.lines().filter(|line| has_words(line)).count();
            let cause = format!("opens a quotation that takes in {lost} rows; close it");
            list.skip(row.at, lost, |_| cause)?;
            continue;
        }
        // Files that were joined together repeat their headers.
        if let Some(fields) = row.header() {
            header = Some((fields, cells.len()));
            list.report.has_more_lists |=
                cells.iter().filter(|&name| Some(name) == cells.get(fields.idiom)).count() > 1;
            continue;
        }
        let cell = |place: usize| cells.get(place).copied().unwrap_or("");
        let is_numbered =
            header.is_some_and(|(it, _)| it.idiom > 0 && word::characters(cell(it.idiom)).is_ok());
        if row.is_comment() && !is_numbered || header.is_none() && list.records.is_empty() && row.is_title() {
            continue;
        }
        let given = match header {
            Some((_, width)) if cells.iter().skip(width).any(|cell| !cell.is_empty()) => {
                Err("has more cells than the header; quote a cell that holds the delimiter".into())
            }
            Some((fields, _)) => fields.row(|place| Ok(cell(place))),
            None => unnamed::row(&cells),
        };
        // A fault is quoted from the idiom on, because a long cell may come before it.
        let before = header.and_then(|(fields, _)| row.raw.find(cell(fields.idiom))).unwrap_or(0);
        list.add(row.at + before, given)?;
    }
    Ok(())
}

/// The delimiter that gives a header, or else the one that separates the most idioms. The default is a tab.
fn delimiter(text: &str, anki: &Anki) -> u8 {
    let is_known = |cell: &&str| {
        is_idiom_only(cell) && word::characters(cell).ok().and_then(built_in::look_up).is_some()
    };
    let score = |delimiter: &u8| -> usize {
        let points = |row: Row| match row.cells() {
            _ if row.header().is_some() => SAMPLE_ROWS,
            cells => usize::from(cells.len() > 1 && (row.idiom().is_some() || cells.iter().any(is_known))),
        };
        rows(text, *delimiter, anki).take(SAMPLE_ROWS).map(points).sum()
    };
    DELIMITERS.into_iter().rev().max_by_key(score).unwrap_or(b'\t')
}

/// The rows that have words. If one is too long, it is cut a little past the limit, and is the last.
fn rows<'a>(text: &'a str, delimiter: u8, anki: &Anki) -> impl Iterator<Item = Row<'a>> {
    let mut reader = ReaderBuilder::new()
        .delimiter(delimiter)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes().take(0));
    let mut next = Some(0);
    std::iter::from_fn(move || {
        let rest = text.get(next?..)?.trim_start_matches('\n');
        let (at, mut cells) = (text.len() - rest.len(), ByteRecord::new());
        // The reader skips blank lines by itself. The limit may end in the middle of a character.
        reader.get_mut().set_limit((at - next? + limits::ROW_BYTES + char::MAX_LEN_UTF8) as u64);
        // This cannot fail, because the text is in memory and rows may have any width.
        reader.read_byte_record(&mut cells).ok().filter(|&found| found)?;
        let end = text.floor_char_boundary(usize::try_from(reader.position().byte()).ok()?);
        let cells = anki.plain(&StringRecord::from_byte_record_lossy(cells), char::from(delimiter));
        let row = Row { at, raw: text.get(at..end)?, cells };
        next = (!row.is_too_long()).then_some(end);
        Some(row)
    })
    .filter(|row| row.is_too_long() || has_words(row.raw))
}

impl Row<'_> {
    fn is_too_long(&self) -> bool {
        self.raw.len() > limits::ROW_BYTES
    }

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
        self.idiom().and_then(built_in::look_up).is_some()
    }

    /// The columns that this row names, if it is a header. A row with only one name is a title instead.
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

    /// Whether this row is a title. The test is strict, because a mistyped first idiom must be reported.
    fn is_title(&self) -> bool {
        let text = self.cells().join(" ");
        let mut words = text.split(|it: char| !it.is_alphabetic()).filter(|word| !word.is_empty());
        if !text.contains(word::is_chinese) {
            return !text.contains("??") && !text.contains(char::REPLACEMENT_CHARACTER);
        }
        let first = words.clone().find(|word| word.contains(word::is_chinese)).unwrap_or("");
        let is_named = |text: &str| TITLE_WORDS.split(' ').any(|title| text.contains(title));
        let is_row = || unnamed::row(&self.cells()).is_ok_and(|given| given.record.reading().is_some());
        is_named(first) && !is_row()
            || word::characters(first).is_err() && words.any(|word| Fields::find([word]).is_some())
    }

    /// Whether an unclosed quotation mark has made the rows below part of this one.
    fn has_open_quote(&self, delimiter: u8) -> bool {
        let is_row = |line: &str| {
            line.split(char::from(delimiter)).find(|cell| has_words(cell)).is_some_and(is_idiom_only)
        };
        let mut later = self.raw.trim_end().lines().skip(1).peekable();
        later.peek().is_some() && (self.raw.matches('"').count() % 2 == 1 || later.any(is_row))
    }
}
