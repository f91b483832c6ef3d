//! How boards spell a syllable. Scoring is by pinyin whichever is chosen.

use teahouse::game::Viewer;

/// Each initial, and its zhuyin.
pub const INITIALS: &str =
    "bㄅ pㄆ mㄇ fㄈ dㄉ tㄊ nㄋ lㄌ gㄍ kㄎ hㄏ jㄐ qㄑ xㄒ yㄧ wㄨ zhㄓ chㄔ shㄕ rㄖ zㄗ cㄘ sㄙ";
/// Each final, and its zhuyin.
pub const FINALS: &str = "aㄚ aiㄞ anㄢ angㄤ aoㄠ eㄜ eiㄟ enㄣ engㄥ erㄦ oㄛ ongㄨㄥ ouㄡ iㄧ iaㄧㄚ ianㄧㄢ \
    iangㄧㄤ iaoㄧㄠ ieㄧㄝ inㄧㄣ ingㄧㄥ iongㄩㄥ iuㄧㄡ uㄨ uaㄨㄚ uaiㄨㄞ uanㄨㄢ uangㄨㄤ uiㄨㄟ unㄨㄣ uoㄨㄛ \
    üㄩ üanㄩㄢ üeㄩㄝ ünㄩㄣ";

/// The pinyin and the zhuyin of each of [`INITIALS`] or [`FINALS`].
pub fn sounds(table: &'static str) -> impl Iterator<Item = (&'static str, &'static str)> {
    table.split(' ').filter_map(|pair| Some(pair.split_at(pair.find(|letter| letter >= 'ㄅ')?)))
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Notation {
    Digits,
    Marks,
    Zhuyin,
}

impl Notation {
    /// The one that the chat has chosen.
    pub fn of(cx: &Viewer) -> Self {
        match cx.option(crate::options::NOTATION) {
            "marks" => Self::Marks,
            "zhuyin" => Self::Zhuyin,
            _ => Self::Digits,
        }
    }

    /// The initial and the final. Give `?` for a hidden part, and the others' spelling betrays nothing of it.
    pub fn spell(self, initial: &str, rime: &str, tone: &str) -> [String; 2] {
        match self {
            Self::Digits => [initial.into(), rime.into()],
            Self::Marks => [initial.into(), marked(rime, tone)],
            Self::Zhuyin => zhuyin(initial, rime).map(String::from),
        }
    }

    /// The initial, final and tone as running text has them, where no part is drawn for its colour's sake.
    pub fn write(self, initial: &str, rime: &str, tone: &str) -> [String; 3] {
        let [mut initial, mut spelt] = self.spell(initial, rime, tone);
        if self == Self::Zhuyin {
            [&mut initial, &mut spelt]
                .into_iter()
                .for_each(|part| part.retain(|it| !it.is_ascii_lowercase()));
        }
        let sign = match (self, tone) {
            (Self::Marks, _) if spelt != rime => "",
            (Self::Zhuyin, "1") => "",
            (Self::Zhuyin, "") => "˙",
            _ => self.tone(tone),
        };
        [initial, spelt, sign.into()]
    }

    /// The sign at a tile's upper right, which carries the tone's colour.
    pub fn tone(self, digit: &str) -> &str {
        match (self, digit) {
            (Self::Digits, _) => digit,
            (_, "1") => "ˉ",
            (_, "2") => "ˊ",
            (_, "3") => "ˇ",
            (_, "4") => "ˋ",
            _ => digit,
        }
    }
}

/// The mark goes on `a` or `e`, on the `o` of `ou`, or else on the last vowel.
fn marked(rime: &str, tone: &str) -> String {
    const VOWELS: [&str; 6] = ["aāáǎà", "eēéěè", "iīíǐì", "oōóǒò", "uūúǔù", "üǖǘǚǜ"];
    let place = rime.find(['a', 'e', 'o']).or(rime.rfind(['i', 'u', 'ü']));
    let mark = |vowel| VOWELS.iter().find(|forms| forms.starts_with(vowel))?.chars().nth(tone.parse().ok()?);
    let letters = rime.char_indices();
    letters.map(|(at, letter)| mark(letter).filter(|_| Some(at) == place).unwrap_or(letter)).collect()
}

/// A part that zhuyin leaves unwritten keeps its letter, so that it can carry a colour.
fn zhuyin<'a>(initial: &'a str, rime: &'a str) -> [&'a str; 2] {
    let find = |table, part| sounds(table).find(|sound| sound.0 == part).map_or(part, |sound| sound.1);
    match (initial, rime) {
        ("zh" | "ch" | "sh" | "r" | "z" | "c" | "s", "i") => [find(INITIALS, initial), rime],
        ("y", "e") => ["ㄧ", "ㄝ"],
        ("y", "ong") => [initial, "ㄩㄥ"],
        ("y" | "w", _) if rime.starts_with(['i', 'u', 'ü']) => [initial, find(FINALS, rime)],
        _ => [find(INITIALS, initial), find(FINALS, rime)],
    }
}

#[cfg(test)]
mod tests {
    use teahouse::view::{Color, Label};

    use super::*;
    use crate::syllable::Syllable;

    fn spell(notation: Notation, pinyin: &str) -> String {
        let syllable = Syllable::new(pinyin);
        notation.spell(syllable.initial(), syllable.rime(), syllable.tone()).concat()
    }

    #[test]
    fn syllables_are_spelt_as_dictionaries_spell_them() {
        let pinyin = "liu2 gui4 zhuang1 gou3 xue2 lü4 de er2 shi4 ye3 yong4 yin1 yuan2 wu3 wei4";
        let all = |notation| pinyin.split(' ').map(|it| spell(notation, it)).collect::<Vec<_>>().join(" ");
        assert_eq!(all(Notation::Marks), "liú guì zhuāng gǒu xüé lǜ de ér shì yě yòng yīn yüán wǔ wèi");
        assert_eq!(
            all(Notation::Zhuyin),
            "ㄌㄧㄡ ㄍㄨㄟ ㄓㄨㄤ ㄍㄡ ㄒㄩㄝ ㄌㄩ ㄉㄜ ㄦ ㄕi ㄧㄝ yㄩㄥ yㄧㄣ yㄩㄢ wㄨ ㄨㄟ"
        );
    }

    #[test]
    fn running_text_leaves_out_what_a_book_would() {
        assert_eq!(Notation::Zhuyin.write("sh", "i", "4").concat(), "ㄕˋ");
        assert_eq!(Notation::Zhuyin.write("y", "in", "1").concat(), "ㄧㄣ");
        assert_eq!(Notation::Zhuyin.write("d", "e", "").concat(), "ㄉㄜ˙");
        assert_eq!(Notation::Marks.write("h", "?", "4").concat(), "h?ˋ");
    }

    #[test]
    fn a_hidden_part_leaves_no_trace() {
        assert_eq!(Notation::Marks.spell("h", "ua", "?"), ["h", "ua"]);
        assert_eq!(Notation::Zhuyin.spell("?", "i", "1"), ["?", "ㄧ"]);
    }

    #[test]
    fn every_reading_has_its_sounds_listed_and_its_letters_in_the_font() {
        let readings = include_str!("../data/idioms.tsv").lines().filter_map(|row| row.split('\t').nth(2));
        for pinyin in readings.flat_map(|it| it.split(' ')).collect::<std::collections::BTreeSet<_>>() {
            assert!(sounds(FINALS).any(|(rime, _)| rime == Syllable::new(pinyin).rime()), "{pinyin}");
            for letter in (spell(Notation::Marks, pinyin) + &spell(Notation::Zhuyin, pinyin)).chars() {
                assert!(!Label::new(letter.to_string(), 1, Color::hex(0)).is_blank(), "{letter}");
            }
        }
    }
}
