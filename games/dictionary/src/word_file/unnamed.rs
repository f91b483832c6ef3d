//! Finds the idiom, the reading and the meaning among cells that no header names.

use super::{
    cause::Cause,
    given::{Given, SAYING},
};
use crate::{Entry, Record, built_in, reading, record::after_separators, word};

const ADD_HEADER: &str = "or name the columns in a header such as word,pinyin,meaning";

/// The idiom comes first, then a reading and a meaning in either order. Numbers, such as ranks and
/// frequencies, are passed over.
pub fn row(cells: &[&str]) -> Result<Given, Cause> {
    let mut cells = cells.iter().copied().filter(|cell| has_words(cell));
    let first = unnumbered(cells.next().unwrap_or(""));
    // A meaning can start with four characters and a comma, and must not be mistaken for the idiom.
    if word::characters(first).is_err() && cells.clone().any(is_idiom_only) {
        return Err(Cause(format!(
            "does not start with a four-character idiom; put that first, {ADD_HEADER}"
        )));
    }
    if is_saying(first, cells.clone().next().unwrap_or("")) {
        return Err(SAYING.into());
    }
    let (record, mut reading, rest) = Record::split_line(first)?;
    let (mut zhuyin, mut meaning) = ("", "");
    for cell in [rest].into_iter().chain(cells) {
        let (opening, mut cell) = reading::split_zhuyin(cell);
        if !opening.is_empty() {
            (zhuyin, cell) = (opening, after_separators(cell));
        }
        // The line's own pinyin has been split off, unless zhuyin came before it.
        if reading.is_empty() && cell != rest {
            (reading, cell) = split_reading(cell, record.entry());
        }
        // A cell may repeat the idiom, in the other script.
        if !has_words(cell) || Record::new(cell).is_ok_and(|other| other.key() == record.key()) {
            continue;
        }
        if !meaning.is_empty() {
            return Err(Cause(format!(
                "has two cells that could be its meaning; quote it as one, {ADD_HEADER}"
            )));
        }
        if record.clone().with_meaning(cell).meaning().is_some() || cell.contains(char::REPLACEMENT_CHARACTER)
        {
            meaning = cell;
        }
    }
    let has_colon = meaning == rest && first.contains([':', '：']);
    if !has_colon
        && is_more_idioms(meaning)
        && zhuyin.is_empty()
        && reading::parse(reading, record.entry()).is_err()
    {
        return Err(Cause(format!(
            "seems to have several idioms, or a saying; write one idiom a line, {ADD_HEADER}"
        )));
    }
    Given::new(record, first, if reading.is_empty() { zhuyin } else { reading }, meaning)
}

/// Splits a cell into its reading and the rest. The back of a flash card often has a reading and then a meaning.
fn split_reading(cell: &str, entry: Entry) -> (&str, &str) {
    let (reading, rest) = reading::split(cell, entry);
    let is_line = rest.trim_start_matches(' ').starts_with(['\r', '\n']);
    let goes_on = rest.split_whitespace().next().is_some_and(reading::has_tones);
    if !goes_on && (is_line || reading::parse(reading, entry).is_ok()) {
        (reading, after_separators(rest))
    } else if reading::is_attempt(cell, entry) {
        (cell, "")
    } else {
        ("", cell)
    }
}

/// An editor that cannot encode a character saves a question mark or U+FFFD, so those count.
pub fn has_words(text: &str) -> bool {
    text.contains(is_word_part)
}

fn is_word_part(character: char) -> bool {
    character.is_alphabetic() || matches!(character, '?' | char::REPLACEMENT_CHARACTER)
}

/// Whether a cell is four characters and nothing else, and no column's name.
pub fn is_idiom_only(cell: &str) -> bool {
    let cell = cell.trim();
    cell.chars().all(word::is_chinese)
        && cell.chars().count() == word::LENGTH
        && !["成语", "成語", "拼音", "注音", "释义", "釋義"].iter().any(|name| cell.contains(name))
}

/// The cell without the number of a numbered list.
fn unnumbered(cell: &str) -> &str {
    let rest = cell.trim_start_matches(|first| !is_word_part(first));
    let number = &cell[..cell.len() - rest.len()];
    if number.ends_with(|last: char| last.is_ascii_digit()) { cell } else { rest }
}

/// Whether a row opens with a saying in two parts, and not with an idiom and its meaning. The second part is four
/// characters before a meaning, as in `一言既出，驷马难追：说话算数`, or it comes before a long reading.
fn is_saying(cell: &str, next_cell: &str) -> bool {
    let Some((_, rest)) = cell.split_once('，').filter(|(first, _)| is_idiom_only(first)) else {
        return false;
    };
    let (second, after) = rest.split_at(rest.find(|it| !word::is_chinese(it)).unwrap_or(rest.len()));
    let pinyin =
        if after.is_empty() { next_cell } else { after }.split(word::is_chinese).next().unwrap_or("");
    let is_long_reading = reading::has_tones(pinyin) && pinyin.split_whitespace().count() > word::LENGTH;
    is_idiom_only(second) && after.starts_with([' ', '\u{3000}', ':', '：', '(', '（', '】'])
        || !second.is_empty() && is_long_reading
}

fn is_more_idioms(meaning: &str) -> bool {
    let pieces = meaning.split([' ', ',', ';', '/', '、', '，', '；']).filter(|piece| !piece.is_empty());
    let idioms: Option<Vec<_>> = pieces
        .map(|piece| word::characters(piece).ok().filter(|_| piece.chars().all(word::is_chinese)))
        .collect();
    idioms.is_some_and(|all| all.len() == 1 || all.iter().any(|&it| built_in::look_up(it).is_some()))
}
