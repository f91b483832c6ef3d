//! What the operator is told about a file that was accepted.

use std::path::Path;

use super::given::Origin;
use crate::Record;

/// How many examples of each kind are shown. The whole report should fit in one chat message.
const EXAMPLES: usize = 3;
/// How much of the sample row's meaning is shown.
const MEANING_CHARACTERS: usize = 40;

/// What happened to a file's rows.
#[derive(Debug, Default)]
pub struct Report {
    /// How many there are, counting repeats and skipped rows.
    pub rows: usize,
    pub skipped: Tally,
    /// The rows whose reading gave way to the dictionary's.
    pub replaced: Tally,
    /// For each record, where its reading comes from.
    pub origins: Vec<Origin>,
    /// Whether a header has several idiom columns of one name, as a sheet with lists side by side has.
    pub has_more_lists: bool,
}

/// A number of rows, and what was wrong with the first few.
#[derive(Debug, Default)]
pub struct Tally {
    pub count: usize,
    pub first: Vec<String>,
}

impl Tally {
    /// Whether another example is wanted.
    pub fn has_room(&self) -> bool {
        self.first.len() < EXAMPLES
    }

    pub fn add(&mut self, rows: usize, example: Option<String>) {
        self.count += rows;
        self.first.extend(example);
    }
}

impl Report {
    /// The report on the file at `path`, which gave these records.
    pub fn lines(&self, path: &Path, records: &[Record]) -> Vec<String> {
        let Self { rows, skipped, replaced, origins, has_more_lists } = self;
        let mut lines = vec![format!(
            "answers_file {}: rows: {rows}, idioms: {}, repeats: {}, skipped: {}",
            path.display(),
            records.len(),
            rows - records.len() - skipped.count,
            skipped.count,
        )];
        lines.push(format!(
            "readings from the file: {}, replaced by the dictionary's: {}, meanings from the file: {}",
            records.iter().filter_map(Record::reading).count(),
            replaced.count,
            records.iter().filter_map(Record::meaning).count(),
        ));
        if *has_more_lists {
            lines.push("the header has several idiom columns, and only the first is read; put the lists one under another".into());
        }
        let fullest = records.iter().min_by_key(|it| (it.meaning().is_none(), it.reading().is_none()));
        lines.extend(fullest.map(sample));
        lines.extend(skipped.first.iter().map(|row| format!("skipped {row}")));
        lines.extend(replaced.first.iter().map(|row| format!("replaced the reading on {row}")));

        let from = |wanted: &'static [Origin]| {
            records
                .iter()
                .zip(origins)
                .filter_map(|(record, origin)| wanted.contains(origin).then_some(record))
        };
        lines.extend(listed(
            "readings kept that differ from the dictionary's",
            from(&[Origin::Overridden]),
            read,
        ));
        lines.extend(listed(
            "words that the dictionary lacks",
            from(&[Origin::File, Origin::Guessed]),
            Record::written,
        ));
        lines.extend(listed("readings guessed, which may be wrong", from(&[Origin::Guessed]), read));
        lines
    }
}

fn sample(record: &Record) -> String {
    let meaning = record.meaning().map_or("no meaning".into(), |meaning| {
        let start: String = meaning.chars().take(MEANING_CHARACTERS).collect();
        format!("the meaning \"{start}{}\"", if start == meaning { "" } else { "…" })
    });
    format!("one row as read: {}, with {meaning}", read(record))
}

/// The idiom with the reading that it has in a game.
fn read(record: &Record) -> String {
    format!("{} {}", record.written(), record.word().map(|word| word.reading()).unwrap_or_default())
}

/// A line with the number of records and the first few, unless there are none.
fn listed<'a>(
    what: &str,
    mut records: impl Iterator<Item = &'a Record>,
    show: fn(&Record) -> String,
) -> Option<String> {
    let first: Vec<_> = records.by_ref().take(EXAMPLES).map(show).collect();
    let more = records.count();
    let (count, ending) = (first.len() + more, if more > 0 { ", …" } else { "" });
    (count > 0).then(|| format!("{what}: {count} ({}{ending})", first.join(", ")))
}
