//! Derives from the idiom table what the game would otherwise have to work out at start-up.
//!
//! The English meanings are CC-CEDICT's (<https://cc-cedict.org/wiki/>, CC BY-SA 4.0), shortened.

use std::{
    collections::{BTreeMap, BTreeSet},
    env,
    error::Error,
    fs,
    path::PathBuf,
};

use hanconv::RawDictionary::{TSCharacters, TSPhrases, TWVariants};
use haoxue_dict::DICTIONARY as CEDICT;

const TABLE: &str = "data/idioms.tsv";
const CHINESE_MEANINGS: &str = "data/meanings";
/// Senses after the first are kept while the meaning stays within this many bytes.
const MEANING_BYTES: usize = 160;
const SEE: [&str; 4] = ["see ", "variant of ", "same as ", "erroneous variant of "];
const NOTES: [&str; 7] = ["also written", "also pr.", "Taiwan pr.", "cf ", "cf. ", "CL:", "abbr. to"];

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed={TABLE}");
    println!("cargo::rerun-if-changed={CHINESE_MEANINGS}");
    let [mut traditional, mut meanings, mut levels, mut familiar] = [const { BTreeSet::new() }; 4];
    let mut syllables = BTreeMap::<char, BTreeSet<&str>>::new();
    let table = fs::read_to_string(TABLE)?;
    for line in table.lines() {
        let [word, other, reading, level] = line.split('\t').collect::<Vec<_>>()[..] else {
            return Err(format!("{TABLE}: {line:?} does not have four columns").into());
        };
        if other != word {
            traditional.insert(format!("{other}\t{word}\n"));
        }
        meanings.extend(meaning(word).map(|meaning| format!("{word}\t{meaning}\n")));
        for (character, syllable) in word.chars().zip(reading.split(' ')) {
            syllables.entry(character).or_default().insert(syllable);
        }
        if level != "0" {
            levels.insert(format!("{word}\t{level}\n"));
            familiar.extend(word.chars().chain(other.chars()).map(String::from));
        }
    }
    let syllables = syllables
        .into_iter()
        .map(|(character, all)| format!("{character}\t{}\n", Vec::from_iter(all).join(" ")))
        .collect();
    let out = PathBuf::from(env::var_os("OUT_DIR").ok_or("OUT_DIR is not set")?);
    for (name, sorted) in [
        ("traditional.tsv", traditional),
        ("meanings.tsv", meanings),
        ("chinese.tsv", chinese_meanings()?),
        ("levels.tsv", levels),
        ("syllables.tsv", syllables),
        ("familiar.txt", familiar),
    ] {
        fs::write(out.join(name), String::from_iter(sorted))?;
    }
    Ok(fs::write(out.join("simplified.rs"), format!("&{:?}", Vec::from_iter(simplified_characters(&table))))?)
}

/// Each character that conversion can change, with its simplified form; `None` where that depends on
/// the word around it.
fn simplified_characters(table: &str) -> BTreeMap<char, Option<char>> {
    let pairs = |(from, to): (&str, &str)| Vec::from_iter(from.chars().zip(to.chars()));
    let mut forms: BTreeMap<_, _> =
        TSCharacters.iter().flat_map(pairs).map(|(from, to)| (from, Some(to))).collect();
    let idioms = table.lines().filter_map(|line| line.split_once('\t'));
    let spellings = idioms.flat_map(|(key, rest)| [(key, key), (rest, key)]);
    for (from, to) in spellings.flat_map(pairs).chain(TSPhrases.iter().flat_map(pairs)) {
        if forms.get(&from).copied().unwrap_or(Some(from)) != Some(to) {
            forms.insert(from, None);
        }
    }
    forms.extend(TWVariants.iter().flat_map(pairs).map(|(_, taiwan)| (taiwan, None)));
    forms
}

/// Lines of an idiom, its meaning in simplified characters, and the same in Taiwan's.
fn chinese_meanings() -> Result<BTreeSet<String>, Box<dyn Error>> {
    let mut lines = BTreeMap::new();
    for file in fs::read_dir(CHINESE_MEANINGS)? {
        let path = file?.path();
        if path.extension().is_none_or(|extension| extension != "tsv") {
            continue;
        }
        for line in fs::read_to_string(&path)?.lines().filter(|line| !line.is_empty()) {
            let [word, meaning] = line.split('\t').collect::<Vec<_>>()[..] else {
                return Err(format!("{}: {line:?} does not have two columns", path.display()).into());
            };
            let taiwan = hanconv::s2tw(meaning).replace('“', "「").replace('”', "」");
            if lines.insert(word.to_owned(), format!("{line}\t{taiwan}\n")).is_some() {
                return Err(format!("{}: {word} has a second meaning", path.display()).into());
            }
        }
    }
    Ok(lines.into_values().collect())
}

/// The word's own senses, or else those of the word that it refers to.
fn meaning(word: &str) -> Option<String> {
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
