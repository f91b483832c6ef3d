//! How boards spell a syllable. Scoring is by pinyin whichever is chosen.

use teahouse::game::Viewer;
use teahouse_dictionary::{Syllable, Word};

use super::shuangpin::Layout;

/// Stands for a part that zhuyin does not write, so that it can carry a colour.
pub const UNWRITTEN: &str = "○";

/// Each initial, and its zhuyin.
pub const INITIALS: &str =
    "bㄅ pㄆ mㄇ fㄈ dㄉ tㄊ nㄋ lㄌ gㄍ kㄎ hㄏ jㄐ qㄑ xㄒ yㄧ wㄨ zhㄓ chㄔ shㄕ rㄖ zㄗ cㄘ sㄙ";
/// Each final, and its zhuyin.
pub const FINALS: &str = "aㄚ aiㄞ anㄢ angㄤ aoㄠ eㄜ eiㄟ enㄣ engㄥ erㄦ oㄛ ongㄨㄥ ouㄡ iㄧ iaㄧㄚ ianㄧㄢ \
    iangㄧㄤ iaoㄧㄠ ieㄧㄝ inㄧㄣ ingㄧㄥ iongㄩㄥ iuㄧㄡ uㄨ uaㄨㄚ uaiㄨㄞ uanㄨㄢ uangㄨㄤ uiㄨㄟ unㄨㄣ uoㄨㄛ \
    üㄩ üanㄩㄢ üeㄩㄝ ünㄩㄣ";

/// The pinyin and the zhuyin of each of [`INITIALS`] or [`FINALS`].
pub fn sounds(list: &'static str) -> impl Iterator<Item = (&'static str, &'static str)> {
    list.split(' ').filter_map(|pair| Some(pair.split_at(pair.find(|letter| letter >= 'ㄅ')?)))
}

/// Pinyin with tone digits, pinyin with tone marks, zhuyin, or the keys of a shuangpin layout.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Notation {
    Digits,
    Marks,
    Zhuyin,
    Shuangpin(Layout),
}

impl Notation {
    /// The one that the chat has chosen.
    pub fn of(cx: &Viewer) -> Self {
        Self::named(cx.option(crate::options::NOTATION))
    }

    /// The one that a value of the option names.
    pub fn named(value: &str) -> Self {
        match value {
            "marks" => Self::Marks,
            "zhuyin" => Self::Zhuyin,
            "xiaohe" => Self::Shuangpin(Layout::Xiaohe),
            "sogou" => Self::Shuangpin(Layout::Sogou),
            _ => Self::Digits,
        }
    }

    /// The initial and the final. Pass `?` for a hidden part, so that the spelling of the others does not
    /// reveal it.
    pub fn spell(self, initial: &str, rime: &str, tone: &str) -> [String; 2] {
        match self {
            Self::Digits => [initial.into(), rime.into()],
            Self::Marks => [initial.into(), marked(rime, tone)],
            Self::Zhuyin => zhuyin(initial, rime).map(String::from),
            Self::Shuangpin(layout) => [initial, rime].map(|part| layout.key(part).into()),
        }
    }

    /// The initial, final and tone on a text board, without the signs that are only there to show a colour.
    pub fn write(self, initial: &str, rime: &str, tone: &str) -> [String; 3] {
        let [initial, spelt] = self.spell(initial, rime, tone).map(|part| part.replace(UNWRITTEN, ""));
        let sign = match (self, tone) {
            (Self::Marks, _) if spelt != rime => "",
            (Self::Zhuyin, "1") => "",
            (Self::Zhuyin, "") => "˙",
            _ => self.tone(tone),
        };
        [initial, spelt, sign.into()]
    }

    /// A syllable as a book prints it, or as it is typed.
    pub fn syllable(self, syllable: &Syllable) -> String {
        let (initial, rime, tone) = (syllable.initial(), syllable.rime_as_in_books(), syllable.tone());
        match self {
            Self::Zhuyin if tone.is_empty() => {
                format!("˙{}", self.write(initial, syllable.rime(), "1").concat())
            }
            Self::Zhuyin => self.write(initial, syllable.rime(), tone).concat(),
            Self::Shuangpin(layout) if initial.is_empty() => layout.alone(&rime) + tone,
            _ => self.write(initial, &rime, tone).concat(),
        }
    }

    /// Each [`syllable`](Self::syllable) of a word, with spaces between.
    pub fn reading(self, word: &Word) -> String {
        word.0.each_ref().map(|tile| self.syllable(&tile.syllable)).join(" ")
    }

    /// The sign at a tile's upper right, which carries the tone's colour.
    pub fn tone(self, digit: &str) -> &str {
        match (self, digit) {
            (Self::Zhuyin, "1") => "ˉ",
            (Self::Zhuyin, "2") => "ˊ",
            (Self::Zhuyin, "3") => "ˇ",
            (Self::Zhuyin, "4") => "ˋ",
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

fn zhuyin<'a>(initial: &'a str, rime: &'a str) -> [&'a str; 2] {
    let find = |list, part| sounds(list).find(|sound| sound.0 == part).map_or(part, |sound| sound.1);
    match (initial, rime) {
        ("zh" | "ch" | "sh" | "r" | "z" | "c" | "s", "i") => [find(INITIALS, initial), UNWRITTEN],
        ("y", "e") => ["ㄧ", "ㄝ"],
        ("y", "ong") => [UNWRITTEN, "ㄩㄥ"],
        ("y" | "w", _) if rime.starts_with(['i', 'u', 'ü']) => [UNWRITTEN, find(FINALS, rime)],
        _ => [find(INITIALS, initial), find(FINALS, rime)],
    }
}

#[cfg(test)]
mod tests {
    use teahouse::view::{Color, Label};

    use super::*;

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
            "ㄌㄧㄡ ㄍㄨㄟ ㄓㄨㄤ ㄍㄡ ㄒㄩㄝ ㄌㄩ ㄉㄜ ㄦ ㄕ○ ㄧㄝ ○ㄩㄥ ○ㄧㄣ ○ㄩㄢ ○ㄨ ㄨㄟ"
        );
    }

    #[test]
    fn running_text_leaves_out_what_a_book_would() {
        assert_eq!(Notation::Zhuyin.write("sh", "i", "4").concat(), "ㄕˋ");
        assert_eq!(Notation::Zhuyin.write("y", "in", "1").concat(), "ㄧㄣ");
        assert_eq!(Notation::Zhuyin.write("d", "e", "").concat(), "ㄉㄜ˙");
        assert_eq!(Notation::Marks.write("h", "?", "4").concat(), "h?4");
    }

    #[test]
    fn whole_syllables_are_written_as_they_are_printed_or_typed() {
        let pinyin = "xue2 yu2 lü4 lüe4 zhuang1 shi4 ying1 er2 ang2 ai4 e4 de";
        for (name, expected) in [
            ("digits", pinyin),
            ("marks", "xué yú lǜ lüè zhuāng shì yīng ér áng ài è de"),
            ("zhuyin", "ㄒㄩㄝˊ ㄩˊ ㄌㄩˋ ㄌㄩㄝˋ ㄓㄨㄤ ㄕˋ ㄧㄥ ㄦˊ ㄤˊ ㄞˋ ㄜˋ ˙ㄉㄜ"),
            ("xiaohe", "xt2 yu2 lv4 lt4 vl1 ui4 yk1 er2 ah2 ai4 ee4 de"),
            ("sogou", "xt2 yu2 ly4 lt4 vd1 ui4 y;1 or2 oh2 ol4 oe4 de"),
        ] {
            let written = pinyin.split(' ').map(|it| Notation::named(name).syllable(&Syllable::new(it)));
            assert_eq!(Vec::from_iter(written).join(" "), expected);
        }
    }

    #[test]
    fn a_hidden_part_leaves_no_trace() {
        assert_eq!(Notation::Marks.spell("h", "ua", "?"), ["h", "ua"]);
        assert_eq!(Notation::Zhuyin.spell("?", "i", "1"), ["?", "ㄧ"]);
    }

    #[test]
    fn every_reading_has_its_sounds_listed_and_its_letters_in_the_font() {
        let readings = include_str!("../../../dictionary/data/idioms.tsv")
            .lines()
            .filter_map(|row| row.split('\t').nth(2));
        for pinyin in readings.flat_map(|it| it.split(' ')).collect::<std::collections::BTreeSet<_>>() {
            assert!(sounds(FINALS).any(|(rime, _)| rime == Syllable::new(pinyin).rime()), "{pinyin}");
            assert!(!spell(Notation::Zhuyin, pinyin).contains(|it: char| it.is_ascii()), "{pinyin}");
            for name in ["xiaohe", "sogou"] {
                let keys = Notation::named(name).syllable(&Syllable::new(pinyin));
                assert_eq!(keys.trim_end_matches(char::is_numeric).len(), 2, "{pinyin} is {keys}");
            }
            for letter in (spell(Notation::Marks, pinyin) + &spell(Notation::Zhuyin, pinyin)).chars() {
                assert!(!Label::new(letter.to_string(), 1, Color::hex(0)).is_blank(), "{letter}");
            }
        }
    }
}
