//! Other ways to encode or write a character, besides its simplified and traditional forms.

use std::borrow::Cow;

use unicode_normalization::UnicodeNormalization;

/// Variants such as 砲, sorted, each with its usual form.
static VARIANTS: &[(char, char)] = include!(concat!(env!("OUT_DIR"), "/variants.rs"));
/// The radicals that normalisation leaves, sorted, each with the character that it looks like.
static RADICALS: &[(char, char)] = include!(concat!(env!("OUT_DIR"), "/radicals.rs"));

/// The ordinary character for a radical or a compatibility ideograph, which text copied from a PDF often has.
pub fn ordinary(character: char) -> char {
    match character {
        '\u{2e80}'..='\u{2fdf}' | '\u{f900}'..='\u{faff}' | '\u{2f800}'..='\u{2fa1f}' => {
            replace(RADICALS, character.nfkc().next().unwrap_or(character))
        }
        _ => character,
    }
}

/// The text with the ordinary character for each radical and compatibility ideograph.
pub fn ordinary_text(text: &str) -> Cow<'_, str> {
    if text.chars().all(|it| ordinary(it) == it) { text.into() } else { text.chars().map(ordinary).collect() }
}

/// The usual form of a variant.
pub fn usual(character: char) -> char {
    replace(VARIANTS, character)
}

fn replace(table: &[(char, char)], character: char) -> char {
    table.binary_search_by_key(&character, |&(from, _)| from).map_or(character, |place| table[place].1)
}
