//! Simplified and traditional characters, for words that the dictionary does not have.
//!
//! This searches OpenCC's tables in place, where `hanconv`'s converters would first copy 50,000
//! phrases into a trie.

use hanconv::RawDictionary::{STCharacters, STPhrases, TSCharacters, TSPhrases, TWVariants};

use crate::{sorted_lines::SortedLines, word::Characters};

const TO_SIMPLIFIED: [SortedLines; 2] = [SortedLines(TSPhrases.text()), SortedLines(TSCharacters.text())];
const TO_TRADITIONAL: [SortedLines; 2] = [SortedLines(STPhrases.text()), SortedLines(STCharacters.text())];
const TO_TAIWAN: SortedLines = SortedLines(TWVariants.text());

/// The word in simplified characters. Simplified text stays as it is.
pub fn simplified(word: Characters) -> Characters {
    if convert(word, &TO_SIMPLIFIED) == word { word } else { simplified_from_taiwan(word) }
}

/// As [`simplified`], but taking characters that both scripts use, such as 著, in Taiwan's sense.
pub fn simplified_from_taiwan(word: Characters) -> Characters {
    let standard = |character| {
        let variant = TWVariants.iter().find(|(_, taiwan)| taiwan.starts_with(character));
        variant.and_then(|(standard, _)| standard.chars().next()).unwrap_or(character)
    };
    convert(word.map(standard), &TO_SIMPLIFIED)
}

/// The word in traditional characters, as Taiwan writes them.
pub fn traditional(word: Characters) -> Characters {
    convert(convert(word, &TO_TRADITIONAL), &[TO_TAIWAN])
}

/// Replaces the longest phrase at each place with its first conversion, which is as long.
fn convert(mut word: Characters, tables: &[SortedLines]) -> Characters {
    let mut start = 0;
    while start < word.len() {
        let longest = (start + 1..=word.len()).rev().find_map(|end| {
            let phrase = String::from_iter(&word[start..end]);
            Some((end, tables.iter().find_map(|table| table.get(&phrase))?))
        });
        let (end, converted) = longest.unwrap_or((start + 1, ""));
        word[start..end].iter_mut().zip(converted.chars()).for_each(|(old, new)| *old = new);
        start = end;
    }
    word
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::word::characters;

    #[test]
    fn the_tables_are_sorted() {
        TO_SIMPLIFIED
            .into_iter()
            .chain(TO_TRADITIONAL)
            .chain([TO_TAIWAN])
            .for_each(SortedLines::assert_searchable);
    }

    #[test]
    fn phrases_choose_between_a_characters_forms() {
        for pair in [
            ["皇后驾到", "皇后駕到"],
            ["头发很长", "頭髮很長"],
            ["乾隆万岁", "乾隆萬歲"],
            ["看着这里", "看著這裡"],
        ] {
            let [simple, other] = pair.map(|word| characters(word).unwrap());
            assert_eq!((simplified(other), traditional(simple)), (simple, other));
        }
    }

    #[test]
    fn simplified_text_is_left_alone() {
        for word in ["著名作家", "什么东西", "乾坤未定"].map(|word| characters(word).unwrap()) {
            assert_eq!(simplified(word), word);
        }
    }
}
