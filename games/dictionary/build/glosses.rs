//! Shortens CC-CEDICT's definitions (<https://cc-cedict.org/wiki/>, CC BY-SA 4.0).

use haoxue_dict::DICTIONARY as CEDICT;

/// Senses after the first are kept while the meaning stays within this many bytes.
const MEANING_BYTES: usize = 160;
const SEE: [&str; 5] = ["see ", "variant of ", "same as ", "erroneous variant of ", "abbr. for "];
const NOTES: [&str; 7] = ["also written", "also pr.", "Taiwan pr.", "cf ", "cf. ", "CL:", "abbr. to"];

/// The word's own senses, or else those of the word that it refers to.
pub fn meaning(word: &str) -> Option<String> {
    let referred = || {
        let target = senses(word).find_map(|sense| SEE.iter().find_map(|see| sense.strip_prefix(see)))?;
        gloss(target.split('[').next()?.rsplit('|').next()?)
    };
    gloss(word).or_else(referred)
}

fn senses(word: &str) -> impl Iterator<Item = &'static str> {
    let entries = CEDICT.lookup_entries(word).filter(move |entry| entry.simplified() == word);
    entries.flat_map(|entry| entry.definitions())
}

fn gloss(word: &str) -> Option<String> {
    let is_pointer = |sense: &str| {
        NOTES.iter().any(|note| sense.starts_with(note))
            || !sense.is_ascii() && SEE.iter().any(|see| sense.starts_with(see))
    };
    let mut kept: Vec<String> = Vec::new();
    for sense in senses(word).filter(|sense| !is_pointer(sense)).map(tidy) {
        // A literal sense alone would mislead, so the figurative one stays whatever its length.
        let needed = kept.is_empty() || kept.len() == 1 && sense.contains("fig.");
        let fits = kept.iter().map(String::len).sum::<usize>() + sense.len() <= MEANING_BYTES;
        if !sense.is_empty() && !kept.contains(&sense) && (needed || fits) {
            kept.push(sense);
        }
    }
    (!kept.is_empty()).then(|| kept.join("; "))
}

/// Drops the idiom tag, and makes `劉邦|刘邦[Liu2 Bang1]` plain `刘邦`.
fn tidy(sense: &str) -> String {
    let sense = sense.replace(" (idiom)", "").replace("(idiom)", "");
    let mut tidy = String::new();
    let mut characters = sense.trim().chars();
    while let Some(character) = characters.next() {
        match character {
            '[' => _ = characters.find(|&next| next == ']'),
            '|' => tidy.truncate(tidy.trim_end_matches(|last: char| !last.is_ascii()).len()),
            _ => tidy.push(character),
        }
    }
    tidy.replace("(idiom, ", "(").replace("(idiom from", "(from")
}
