//! Players' names in pictures: how the font spells them, and the caption's key to those that it cannot.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::{decompose_compatible, is_combining_mark};

use super::font;
use super::text::Text;

/// Whether a name would show as an empty space.
pub(crate) fn is_invisible(name: &str) -> bool {
    name.chars()
        .all(|character| character.is_whitespace() || is_combining_mark(character) || is_filler(character))
}

/// Unicode's default ignorable code points, and three that fonts leave empty: the blank Braille pattern, the object
/// replacement character and the null notehead.
fn is_filler(character: char) -> bool {
    matches!(
        u32::from(character),
        0xad | 0x34f | 0x61c | 0x115f..=0x1160 | 0x17b4..=0x17b5 | 0x180b..=0x180f | 0x200b..=0x200f
            | 0x202a..=0x202e | 0x2060..=0x206f | 0x2800 | 0x3164 | 0xfe00..=0xfe0f | 0xfeff | 0xffa0
            | 0xfff0..=0xfffc | 0x1bca0..=0x1bca3 | 0x1d159 | 0x1d173..=0x1d17a | 0xe0000..=0xe0fff
    )
}

/// A name in the font's characters, with plain letters for styled ones, and without emoji and ornaments. It is `None`
/// if that would lose a letter, or leave none.
fn spell(name: &str) -> Option<String> {
    let mut plain = String::new();
    for character in name.chars().filter(|&character| !is_filler(character)) {
        if character.is_alphanumeric() && !font::has(character) {
            decompose_compatible(character, |part| plain.push(part));
        } else {
            plain.push(character);
        }
    }
    let (kept, lost): (String, String) = plain.nfc().partition(|&character| font::has(character));
    let has_letters = |text: &str| text.chars().any(char::is_alphanumeric);
    let is_recognisable =
        lost.is_empty() && !is_invisible(&kept) || has_letters(&kept) && !has_letters(&lost);
    is_recognisable.then(|| kept.split_whitespace().collect::<Vec<_>>().join(" "))
}

/// The stand-ins that a picture has, each with the name that it stands for.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Legend(Vec<(String, String)>);

impl Legend {
    /// What to draw for `name`. It gets the stand-in if the font cannot spell it, or if its spelling would also be
    /// that of one of the `others`.
    pub fn drawable_name<'a>(
        &mut self,
        name: &str,
        others: impl IntoIterator<Item = &'a str>,
        stand_in: impl FnOnce() -> String,
    ) -> String {
        let is_distinct = |spelled: &String| {
            spelled == name
                || others.into_iter().all(|other| other == name || spell(other).as_ref() != Some(spelled))
        };
        spell(name).filter(is_distinct).unwrap_or_else(|| {
            let stand_in = stand_in();
            if self.0.iter().all(|(known, _)| *known != stand_in) {
                self.0.push((stand_in.clone(), name.to_owned()));
            }
            stand_in
        })
    }

    /// Adds the legend to a caption, as its last line. Names are shortened to keep it within `limit` UTF-16 units.
    pub fn add_to(&self, caption: Text, limit: usize) -> Text {
        let room = limit.saturating_sub(caption.units() + 1);
        let with_names_of = |most: usize| {
            let entry = |(stand_in, name): &(String, String)| {
                format!("{stand_in} = {}", Text::from(name.as_str()).truncated(most))
            };
            Text::from(self.0.iter().map(entry).collect::<Vec<_>>().join(" · "))
        };
        let line = [64, 24, 12].into_iter().map(with_names_of).find(|line| line.units() <= room);
        caption.line(line.unwrap_or_else(|| with_names_of(7).truncated(room)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn styled_letters_become_plain_and_ornaments_are_left_out() {
        for (name, spelled) in [
            ("𝓐𝓷𝓷𝓪", "Anna"),
            ("Ⓑⓞⓑ", "Bob"),
            ("꧁Ann꧂ 🦀 Lee™", "Ann Lee"),
            ("Zoe\u{308}", "Zoë"),
            ("ｶﾞｸ", "ガク"),
            ("\u{3164}小明\u{200b}", "小明"),
            ("Михаил 김민수", "Михаил 김민수"),
            ("^_^", "^_^"),
        ] {
            assert_eq!(spell(name).as_deref(), Some(spelled));
        }
    }

    #[test]
    fn a_name_that_would_lose_a_letter_or_keep_none_has_no_spelling() {
        for name in ["محمد", "محمد 2", "สมชาย", "王𠮷", "🦀🦀", "🦀_🦀", "\u{3164}", ""]
        {
            assert_eq!(spell(name), None, "{name}");
        }
    }

    #[test]
    fn fillers_and_lone_marks_are_invisible() {
        for name in ["", "\u{3164}", "\u{200b} \u{200d}", "\u{2800}\u{ffa0}", "\u{fe0f}\u{e0041}", "\u{301}"]
        {
            assert!(is_invisible(name), "{name:?}");
        }
        assert!(![".", "🦀", "\u{3164}a", "⠁", "มี"].into_iter().any(is_invisible));
    }

    #[test]
    fn a_legend_shortens_its_names_and_never_the_caption() {
        let mut legend = Legend::default();
        for number in [1, 2, 1] {
            legend.drawable_name(&"ก".repeat(32), [], || format!("P{number}"));
        }
        let caption = |limit| legend.add_to("You win".into(), limit).to_string();
        assert_eq!(caption(85), format!("You win\nP1 = {0} · P2 = {0}", "ก".repeat(32)));
        assert_eq!(caption(45), format!("You win\nP1 = {0}… · P2 = {0}…", "ก".repeat(11)));
        assert_eq!(caption(7), "You win");
    }
}
