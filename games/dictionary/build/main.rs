//! Derives from the list of idioms what the game would otherwise have to compute at start-up.

mod characters;
mod glosses;

use std::{
    collections::{BTreeMap, BTreeSet},
    env,
    error::Error,
    fmt::Debug,
    fs,
    path::PathBuf,
};

const IDIOMS: &str = "data/idioms.tsv";
const MEANINGS: &str = "data/meanings.tsv";

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed={IDIOMS}");
    println!("cargo::rerun-if-changed={MEANINGS}");
    let [mut traditional, mut glosses, mut levels] = [const { BTreeSet::new() }; 3];
    let (mut syllables, mut by_pinyin) = (BTreeMap::new(), BTreeMap::new());
    let (rows, meanings) = (fs::read_to_string(IDIOMS)?, meanings()?);
    for line in rows.lines() {
        let [word, other, reading, level] = line.split('\t').collect::<Vec<_>>()[..] else {
            return Err(format!("{IDIOMS}: {line:?} does not have four columns").into());
        };
        if other != word {
            traditional.insert(format!("{other}\t{word}\n"));
        }
        if !meanings.contains_key(word) {
            glosses.extend(glosses::meaning(word).map(|gloss| format!("{word}\t{gloss}\n")));
        }
        for (character, syllable) in word.chars().zip(reading.split(' ')) {
            syllables.entry(character.to_string()).or_insert_with(BTreeSet::new).insert(syllable);
        }
        let letters = reading.replace('ü', "u").replace(|it: char| !it.is_ascii_lowercase(), "");
        by_pinyin.entry(letters).or_insert_with(BTreeSet::new).insert(word);
        if level != "0" {
            levels.insert(format!("{word}\t{level}\n"));
        }
    }
    let variants = characters::variants();
    let out = PathBuf::from(env::var_os("OUT_DIR").ok_or("OUT_DIR is not set")?);
    for (name, text) in [
        ("traditional.tsv", String::from_iter(traditional)),
        ("glosses.tsv", String::from_iter(glosses)),
        ("meanings.tsv", meanings.into_values().collect()),
        ("levels.tsv", String::from_iter(levels)),
        ("syllables.tsv", lists(syllables)),
        ("pinyin.tsv", lists(by_pinyin)),
        ("simplified.rs", slice(characters::simplified(&rows, &variants))),
        ("variants.rs", slice(variants)),
        ("radicals.rs", slice(characters::radicals())),
    ] {
        fs::write(out.join(name), text)?;
    }
    Ok(())
}

/// A line for each key, with spaces between its values.
fn lists(map: BTreeMap<String, BTreeSet<&str>>) -> String {
    map.into_iter().map(|(key, values)| format!("{key}\t{}\n", Vec::from_iter(values).join(" "))).collect()
}

/// The Rust source of a sorted slice of pairs.
fn slice(map: BTreeMap<char, impl Debug>) -> String {
    format!("&{:?}", Vec::from_iter(map))
}

/// Each idiom's line of meanings, with the Chinese one again in Taiwan's characters at its end.
fn meanings() -> Result<BTreeMap<String, String>, Box<dyn Error>> {
    let mut lines = BTreeMap::new();
    for line in fs::read_to_string(MEANINGS)?.lines() {
        let [word, chinese, _] = line.split('\t').collect::<Vec<_>>()[..] else {
            return Err(format!("{MEANINGS}: {line:?} does not have three columns").into());
        };
        let taiwan = hanconv::s2tw(chinese).replace('“', "「").replace('”', "」");
        if lines.insert(word.to_owned(), format!("{line}\t{taiwan}\n")).is_some() {
            return Err(format!("{MEANINGS}: {word} has a second line").into());
        }
    }
    Ok(lines)
}
