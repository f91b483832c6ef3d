//! Picks four characters out of a message, and leaves its punctuation, emoji and mentions.

use crate::{
    forms::ordinary,
    word::{self, Characters, LENGTH, Malformed, is_chinese},
};

/// The four Chinese characters of a message that is meant as an idiom.
pub fn characters_in(message: &str) -> Result<Characters, Malformed> {
    word::characters(&String::from_iter(letters(message)))
}

/// The four characters of a message that says nothing else, unless it repeats one, as laughter does. This is quick
/// even for a long message.
pub fn lone_word(message: &str) -> Option<Characters> {
    let written = word::characters(&String::from_iter(letters(message).take(LENGTH + 1))).ok()?;
    (written != [written[0]; LENGTH]).then_some(written)
}

/// The letters and digits that `text` itself says. It is read only as far as it is asked for.
fn letters(mut text: &str) -> impl Iterator<Item = char> {
    std::iter::from_fn(move || {
        loop {
            let mut rest = text.chars();
            let (first, rest) = (ordinary(rest.next()?), rest.as_str());
            let skipped = match first {
                '@' => Some(after_name(rest)),
                '<' => after_tag(rest),
                '0'..='9' => rest.trim_start_matches('\u{fe0f}').strip_prefix('\u{20e3}'),
                _ => None,
            };
            text = skipped.unwrap_or(rest);
            if skipped.is_none() && is_letter(first) {
                return Some(first);
            }
        }
    })
}

/// Unicode also counts a few emoji and quotation marks as letters.
fn is_letter(character: char) -> bool {
    character.is_alphanumeric() && !matches!(character, 'ℹ' | 'Ⓜ' | '🅰'..='🆉' | 'ʹ'..='ʿ' | 'ˮ')
}

/// What follows the name in a mention. Chinese needs no space before it, so it ends a name in another script.
fn after_name(text: &str) -> &str {
    if text.starts_with(is_chinese) {
        text.trim_start_matches(|it: char| it.is_alphanumeric() || it == '_')
    } else {
        text.trim_start_matches(|it: char| it.is_alphanumeric() && !is_chinese(it) || "_.-:".contains(it))
    }
}

/// What follows one of Discord's mentions or emoji, such as `<@123>` or `<:tea:123>`, given without its `<`.
fn after_tag(text: &str) -> Option<&str> {
    let inside = ["@!", "@&", "@", "#", ":", "a:"].into_iter().find_map(|mark| text.strip_prefix(mark))?;
    inside.trim_start_matches(|it: char| it.is_ascii_alphanumeric() || "_:~".contains(it)).strip_prefix('>')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_whole_mentions_and_emoji_are_left_out() {
        for (text, kept) in [
            ("好 @ann_1.b 吗", "好吗"),
            ("好@José你看", "好你看"),
            ("好 @小明2，你看", "好你看"),
            ("好 ann@example.org", "好ann"),
            ("<@1><@!2><@&3><#4><:a_b:5><a:c:6>", ""),
            ("<好> <b> <:tea", "好btea"),
            ("1\u{fe0f}\u{20e3}2\u{20e3}3\u{fe0f}4", "34"),
            ("ℹ\u{fe0f}Ⓜ🅰🅱🅾🅿㊗🈚🇨🇳ʼ", ""),
            ("@", ""),
            ("<", ""),
        ] {
            assert_eq!(String::from_iter(letters(text)), kept, "{text}");
        }
    }
}
