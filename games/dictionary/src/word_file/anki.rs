//! The `#key:value` lines at the top of an Anki export, which say how to read its rows.

use csv::StringRecord;

use super::{field::Fields, limits};
use crate::word;

const SEPARATORS: [(&str, u8); 6] =
    [("tab", b'\t'), ("comma", b','), ("semicolon", b';'), ("space", b' '), ("pipe", b'|'), ("colon", b':')];
/// The columns that hold Anki's own data about a note.
const OWN_COLUMNS: [&str; 4] = ["tags", "deck", "notetype", "guid"];

/// What a file declares. Most files declare nothing.
#[derive(Default)]
pub struct Anki<'a> {
    /// The offset just after the last declaration.
    pub end: usize,
    pub separator: Option<u8>,
    is_html: Option<bool>,
    /// The columns' names, with separators between.
    names: &'a str,
    /// The place of each of the [`OWN_COLUMNS`].
    own_places: [Option<usize>; OWN_COLUMNS.len()],
}

impl<'a> Anki<'a> {
    /// The declarations above the first row of `text`.
    pub fn read(text: &'a str) -> Self {
        let (mut anki, mut end) = (Self::default(), 0);
        for line in text[..text.floor_char_boundary(limits::ROW_BYTES)].split_inclusive('\n') {
            end += line.len();
            // A spreadsheet may quote these lines, and pad them with separators.
            let line = line.trim_start_matches([' ', '"']).trim_end_matches('\n');
            if !line.starts_with('#') && line.contains(word::is_chinese) {
                break;
            }
            if let Some((key, value)) = line.strip_prefix('#').and_then(|rest| rest.split_once(':'))
                && anki.declare(&key.trim().to_lowercase(), value).is_some()
            {
                anki.end = end;
            }
        }
        // A spreadsheet may have saved the rows with another separator, and left the declaration as it was.
        anki.separator = anki.separator.filter(|byte| text.as_bytes()[anki.end..].contains(byte));
        anki
    }

    /// `None` if the line is only a comment.
    fn declare(&mut self, key: &str, value: &'a str) -> Option<()> {
        let plain = value.trim_matches(|it: char| !it.is_alphanumeric()).to_lowercase();
        match key {
            "separator" => {
                let symbol = value.trim_start_matches(' ').bytes().next().unwrap_or(b' ');
                let is_meant =
                    |&(name, byte): &(&str, u8)| name == plain || plain.is_empty() && byte == symbol;
                self.separator = Some(SEPARATORS.into_iter().find(is_meant)?.1);
            }
            "html" => self.is_html = Some(plain.parse().ok()?),
            "columns" => self.names = value,
            _ => {
                let own = OWN_COLUMNS.iter().position(|&name| Some(name) == key.strip_suffix(" column"))?;
                self.own_places[own] = plain.parse::<usize>().ok()?.checked_sub(1);
            }
        }
        Some(())
    }

    /// The fields that `#columns` names, and how many columns there are. A card's back may hold anything, so
    /// with that name the cells are told apart by their contents.
    pub fn header(&self, delimiter: u8) -> Option<(Fields, usize)> {
        let names = self.names.split(char::from(delimiter)).map(str::trim);
        let has_back = names.clone().any(|name| name.eq_ignore_ascii_case("back") || name == "背面");
        Some((Fields::find(names.clone()).filter(|_| !has_back)?, names.count()))
    }

    /// The cells as plain text, with Anki's own columns emptied. Older exports have HTML without saying so.
    pub fn plain(&self, cells: &StringRecord, delimiter: char) -> StringRecord {
        let mut names = self.names.split(delimiter).map(str::trim);
        let plain = |(place, cell): (usize, &str)| {
            let name = names.next().unwrap_or("");
            if self.own_places.contains(&Some(place))
                || OWN_COLUMNS.iter().any(|it| it.eq_ignore_ascii_case(name))
            {
                String::new()
            } else if self
                .is_html
                .unwrap_or_else(|| ["</", "<br", "&nbsp;"].iter().any(|it| cell.contains(it)))
            {
                without_sounds(&nanohtml2text::html2text(cell))
            } else {
                without_sounds(cell)
            }
        };
        cells.iter().enumerate().map(plain).collect()
    }
}

/// The text without references such as `[sound:word.mp3]`.
fn without_sounds(text: &str) -> String {
    let mut parts = text.split("[sound:");
    let first = parts.next();
    first.into_iter().chain(parts.map(|part| part.split_once(']').map_or("", |(_, rest)| rest))).collect()
}
