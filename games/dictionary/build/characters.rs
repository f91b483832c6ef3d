//! The other forms that characters have.

use std::collections::{BTreeMap, BTreeSet};

use hanconv::RawDictionary::{HKVariants, TSCharacters, TSPhrases, TWVariants};
use haoxue_dict::DICTIONARY as CEDICT;

fn pairs((from, to): (&str, &str)) -> Vec<(char, char)> {
    from.chars().zip(to.chars()).collect()
}

/// Each character that conversion can change, with its simplified form; `None` where that depends on
/// the word around it.
pub fn simplified(rows: &str, variants: &BTreeMap<char, char>) -> BTreeMap<char, Option<char>> {
    let mut forms: BTreeMap<_, _> =
        TSCharacters.iter().flat_map(pairs).map(|(from, to)| (from, Some(to))).collect();
    let idioms = rows.lines().filter_map(|line| line.split_once('\t'));
    let spellings = idioms.flat_map(|(key, rest)| [(key, key), (rest, key)]);
    for (from, to) in spellings.flat_map(pairs).chain(TSPhrases.iter().flat_map(pairs)) {
        if forms.get(&from).copied().unwrap_or(Some(from)) != Some(to) {
            forms.insert(from, None);
        }
    }
    forms.extend(TWVariants.iter().flat_map(pairs).map(|(_, taiwan)| (taiwan, None)));
    forms.extend(variants.keys().map(|&variant| (variant, None)));
    forms
}

/// Each variant that OpenCC does not simplify and that has no sense of its own, with its usual form.
pub fn variants() -> BTreeMap<char, char> {
    let (mut variants, mut usual) = (BTreeMap::new(), BTreeSet::new());
    for character in '\u{3400}'..='\u{9fff}' {
        let text = character.to_string();
        for entry in CEDICT.lookup_entries(&text) {
            let target = entry.definitions().map(variant_of).reduce(Option::and).flatten();
            match target {
                Some(target) if target != character => _ = variants.insert(character, target),
                Some(_) => {}
                None => _ = usual.insert(character),
            }
            variants
                .extend(entry.traditional().chars().filter(|&it| it != character).map(|it| (it, character)));
        }
    }
    for (standard, hong_kong) in HKVariants.iter().flat_map(pairs) {
        variants.entry(hong_kong).or_insert(standard);
    }
    usual.extend(TSCharacters.iter().flat_map(pairs).flat_map(<[char; 2]>::from));
    variants.retain(|variant, _| !usual.contains(variant) && !is_in_gb2312(*variant));
    variants
}

/// Such a character is in everyday use, as 斌 is in names. GBK gives these two bytes from 0xA1 up.
fn is_in_gb2312(character: char) -> bool {
    matches!(*encoding_rs::GBK.encode(&character.to_string()).0, [0xa1..=0xf7, 0xa1..=0xfe])
}

/// The simplified character in a sense such as `old variant of 體|体[ti3]`.
fn variant_of(sense: &str) -> Option<char> {
    let target = sense.split_once("variant of ")?.1.split(['[', ',', ' ']).next()?.rsplit('|').next()?;
    target.parse().ok()
}

/// Each radical that looks like a character, with that character, from Unicode's table of confusables.
pub fn radicals() -> BTreeMap<char, char> {
    let look_alike = |radical: char| unicode_security::skeleton(&radical.to_string()).next();
    let all = ('\u{2e80}'..='\u{2ef3}').filter_map(|radical| Some((radical, look_alike(radical)?)));
    all.filter(|(_, character)| *character >= '\u{3400}').collect()
}
