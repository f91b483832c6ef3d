//! Which clues are allowed.

use teahouse::Refusal;
use unicode_normalization::UnicodeNormalization;

use crate::rules::words::Word;

/// The most characters in a clue.
const MAX_CHARACTERS: usize = 120;

/// The clue as one line, so that it cannot pass for another player's.
///
/// Only the speaker's own word is looked for. To refuse or hide the other word would tell them what it is.
pub fn check(text: &str, own_word: Option<&Word>) -> Result<String, Refusal> {
    let visible: String = text.chars().filter(|&it| !is_hidden(it)).collect();
    let clue = visible.split_whitespace().collect::<Vec<_>>().join(" ");
    match clue.chars().count() {
        0 => Err(Refusal::new("clue-empty")),
        count if count > MAX_CHARACTERS => {
            Err(Refusal::new("clue-too-long").with("count", count).with("most", MAX_CHARACTERS))
        }
        _ if own_word.is_some_and(|word| says(&clue, word)) => Err(Refusal::new("clue-not-allowed")),
        _ => Ok(clue),
    }
}

/// Control characters, spaces with no width, and marks that turn the rest of a line around.
fn is_hidden(character: char) -> bool {
    character.is_control() && !character.is_whitespace()
        || matches!(character, '\u{200b}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}' | '\u{feff}')
}

/// Whether a clue has the word in it, whatever its case, width, accents, script or spacing.
pub fn says(clue: &str, word: &Word) -> bool {
    let is_kept = |it: &char| !unicode_normalization::char::is_combining_mark(*it);
    let clue = clue.nfkd().filter(is_kept).collect::<String>().to_lowercase();
    if word.text.is_ascii() { says_english(&clue, &word.text) } else { says_chinese(&clue, word) }
}

/// Only whole words count, in the singular or the plural. To refuse "instead" would give away "tea".
fn says_english(clue: &str, word: &str) -> bool {
    let word = word.to_lowercase().replace([' ', '-'], "");
    let is_plural = |many: &str, one: &str| {
        matches!(many.strip_prefix(one), Some("s" | "es"))
            || many.strip_suffix("ies").is_some_and(|stem| one.strip_suffix('y') == Some(stem))
    };
    let parts: Vec<_> = clue.split(|it: char| !it.is_ascii_alphabetic()).collect();
    (0..parts.len()).any(|start| {
        let mut joined = String::new();
        parts[start..].iter().any(|part| {
            joined.push_str(part);
            joined == word || is_plural(&joined, &word) || is_plural(&word, &joined)
        })
    })
}

fn says_chinese(clue: &str, word: &Word) -> bool {
    let clue: Vec<_> = clue.chars().filter(|it| it.is_alphanumeric()).collect();
    let forms: Vec<_> = word.text.chars().zip(word.traditional.chars()).collect();
    let is_word = |run: &[char]| run.iter().zip(&forms).all(|(it, (one, other))| it == one || it == other);
    clue.windows(forms.len().max(1)).any(is_word)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_word_is_found_however_it_is_written() {
        for (word, clue) in [
            ("tea", "I like TEA."),
            ("tea", "two teas"),
            ("tea", "t e a"),
            ("tea", "ｔｅａ"),
            ("tea", "喝téa"),
            ("ice cream", "icecream!"),
            ("cherry", "red cherries"),
            ("socks", "one sock"),
        ] {
            assert!(says(clue, &Word::new(word, word)), "{clue}");
        }
        for clue in ["我有电风扇", "電風扇", "電风扇", "电 风，扇"] {
            assert!(says(clue, &Word::new("电风扇", "電風扇")), "{clue}");
        }
    }

    #[test]
    fn a_part_of_another_word_is_not_the_word() {
        assert!(!says("a team, instead of steam", &Word::new("tea", "tea")));
        assert!(!says("用电，有风", &Word::new("电风扇", "電風扇")));
    }

    #[test]
    fn a_clue_is_one_visible_line() {
        assert_eq!(check(" hot\n2. Bob:\u{202e} cold\0", None).as_deref(), Ok("hot 2. Bob: cold"));
        assert_eq!(check("\u{200b} \n", None), Err(Refusal::new("clue-empty")));
    }
}
