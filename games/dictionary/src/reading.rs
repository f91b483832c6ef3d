//! Pinyin as people write it, checked against the characters that it spells.

use pinyin::ToPinyinMulti;
use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};

use super::{Entry, built_in::SYLLABLES};
use crate::{
    syllable::Syllable,
    word::{self, LENGTH},
};

/// The combining marks of the four tones.
const MARKS: [char; 4] = ['\u{304}', '\u{301}', '\u{30c}', '\u{300}'];
/// The most letters in a syllable, as in `zhuang`.
const LONGEST: usize = 6;

/// Why some text is not a word's reading.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum BadReading {
    /// It cannot be divided into four syllables.
    Count,
    /// `character` is never read as `syllable`, but only as one of `known`.
    Syllable { character: char, syllable: String, known: String },
}

/// A letter, with the tone that was written on it or after it; 5 is the neutral tone.
#[derive(Clone, Copy)]
struct Letter {
    letter: char,
    tone: Option<usize>,
}

/// How a reading writes its tones. This decides what a syllable without a tone means.
#[derive(Clone, Copy, PartialEq)]
enum Tones {
    /// Tones are marks. A syllable without one has the neutral tone.
    Marks,
    /// Tones are digits. A syllable without one is a mistake, unless the character can have the neutral tone.
    Digits,
    /// No tones are written. Each syllable takes the tone that its character has in this word.
    Absent,
}

struct SyllableReader {
    entry: Entry,
    tones: Tones,
}

/// The four syllables of `text`, in citation tones. It may have tone marks, digits or no tones, and
/// needs no spaces.
pub fn parse(text: &str, entry: Entry) -> Result<Vec<Syllable>, BadReading> {
    let (words, tones) = letters(text);
    let reader = SyllableReader { entry, tones };
    if words.len() == LENGTH {
        let syllable = |(place, word): (usize, &Vec<_>)| {
            reader.syllable(place, word).ok_or_else(|| reader.misread(place, word))
        };
        return words.iter().enumerate().map(syllable).collect();
    }
    let letters = words.concat();
    if words.len() > LENGTH || letters.len() > LENGTH * LONGEST {
        return Err(BadReading::Count);
    }
    reader.divide(0, &letters).ok_or_else(|| reader.find_mistake(&letters))
}

/// Splits text into the attempt at a reading, right or wrong, and the rest. A `|` ends a reading.
pub fn split(text: &str, entry: Entry) -> (&str, &str) {
    let latin = &text[..text.find(|next| word::is_chinese(next) || next == '|').unwrap_or(text.len())];
    let mut ends = Vec::new();
    let mut characters = latin.char_indices().peekable();
    while let Some((at, character)) = characters.next() {
        let is_part = |it: char| it.is_alphanumeric() || is_combining_mark(it);
        let goes_on = |&(_, next): &(usize, char)| is_part(next) || character == 'u' && next == ':';
        if is_part(character) && !characters.peek().is_some_and(goes_on) && ends.len() < LENGTH {
            ends.push(at + character.len_utf8());
        }
    }
    let right = ends.iter().rev().find(|&&end| parse(&text[..end], entry).is_ok());
    text.split_at(*right.or(ends.last().filter(|&&end| is_attempt(&text[..end], entry))).unwrap_or(&0))
}

/// Whether text is meant as a reading, rather than as English: it opens with a tone, or half of it fits.
pub fn is_attempt(text: &str, entry: Entry) -> bool {
    if text.contains(word::is_chinese) {
        return false;
    }
    let (words, _) = letters(text);
    let fits = |(place, word): &(usize, &Vec<Letter>)| {
        let plain = Syllable::new(&String::from_iter(word.iter().map(|it| it.letter)));
        known(entry, *place).any(|it| it.toneless() == plain.toneless())
    };
    let is_toned = |word: &Vec<Letter>| word.iter().any(|it| it.tone.is_some() && it.letter.is_alphabetic());
    words.first().is_some_and(is_toned)
        || words.iter().take(LENGTH).enumerate().filter(fits).count() >= LENGTH / 2
        || parse(text, entry).is_ok()
}

/// Whether any tone is written, as a mark or a digit.
pub fn has_tones(text: &str) -> bool {
    letters(text).1 != Tones::Absent
}

/// Splits text into the zhuyin that it opens with, which may be empty, and the rest.
pub fn split_zhuyin(text: &str) -> (&str, &str) {
    let is_letter = |it: char| matches!(it, 'ㄅ'..='ㄯ');
    let is_part = |it: char| is_letter(it) || "ˉˊˇˋ˙".contains(it);
    // Older lists type 一 or 丨 for the letter ㄧ.
    let other = text.find(|it: char| it.is_alphanumeric() && !is_part(it) && !"一丨".contains(it));
    let opening = text[..other.unwrap_or(text.len())].trim_end_matches(|last| !is_part(last));
    text.split_at(if opening.contains(is_letter) { opening.len() } else { 0 })
}

/// The runs of letters in `text`. A tone's digit ends one.
fn letters(text: &str) -> (Vec<Vec<Letter>>, Tones) {
    let (mut words, mut word, mut tones) = (Vec::new(), Vec::<Letter>::new(), Tones::Absent);
    for character in text.nfkd().flat_map(char::to_lowercase).chain([' ']) {
        // A breve is often typed for the third tone's caron.
        let mark =
            MARKS.iter().position(|&mark| mark == character || (mark, character) == (MARKS[2], '\u{306}'));
        match (character, word.last_mut()) {
            ('\u{308}' | ':', Some(last)) if last.letter == 'u' => last.letter = 'ü',
            (_, Some(last)) if mark.is_some() => (last.tone, tones) = (mark.map(|at| at + 1), Tones::Marks),
            ('0'..='5', Some(last)) if last.letter.is_alphabetic() => {
                last.tone = Some("1234".find(character).map_or(5, |at| at + 1));
                tones = Tones::Digits;
                words.push(std::mem::take(&mut word));
            }
            ('v', _) => word.push(Letter { letter: 'ü', tone: None }),
            ('ɑ', _) => word.push(Letter { letter: 'a', tone: None }),
            ('ɡ', _) => word.push(Letter { letter: 'g', tone: None }),
            (letter, _) if letter.is_alphanumeric() => word.push(Letter { letter, tone: None }),
            (_, Some(_)) if !is_combining_mark(character) => words.push(std::mem::take(&mut word)),
            _ => {}
        }
    }
    (words, tones)
}

/// Every reading of the character at `place`, perhaps with repeats.
fn known(entry: Entry, place: usize) -> impl Iterator<Item = Syllable> {
    let forms = [entry.key[place], entry.written[place]];
    let general = forms.into_iter().filter_map(|form| form.to_pinyin_multi()).flatten();
    let in_idioms = forms.into_iter().take(1).filter_map(|form| SYLLABLES.get(&form.to_string()));
    general
        .map(|it| it.with_tone_num_end())
        .chain(in_idioms.flat_map(|all| all.split(' ')))
        .map(Syllable::new)
}

impl SyllableReader {
    /// The syllable that these letters spell, if the character at `place` can be read so.
    fn syllable(&self, place: usize, letters: &[Letter]) -> Option<Syllable> {
        let spelt = String::from_iter(letters.iter().map(|it| it.letter));
        let spelt = if matches!(&*spelt, "lue" | "nue") { spelt.replace('u', "ü") } else { spelt };
        let mut tones = letters.iter().filter_map(|it| it.tone);
        let (tone, None) = (tones.next(), tones.next()) else { return None };
        let plain = Syllable::new(&spelt);
        let mut alike = known(self.entry, place).filter(|it| it.toneless() == plain.to_string());
        match (self.entry.key[place], &*spelt, tone) {
            // Dictionaries often print the tone that these two take before the next syllable.
            ('一', "yi", None | Some(1 | 2 | 4 | 5)) => Some(Syllable::new("yi1")),
            ('不', "bu", None | Some(2 | 4 | 5)) => Some(Syllable::new("bu4")),
            (_, _, Some(tone @ 1..=4)) => alike.find(|it| it.tone().parse() == Ok(tone)),
            (_, _, None) if self.tones == Tones::Absent => {
                let usual = self.entry.word()?.0[place].syllable.clone();
                let first = alike.next()?;
                let is_usual = usual.toneless() == plain.toneless();
                if is_usual { Some(usual) } else { alike.all(|it| it == first).then_some(first) }
            }
            (_, _, None) if self.tones == Tones::Digits || place == 0 => alike.find(|it| *it == plain),
            _ => alike.next().map(|_| plain.clone()),
        }
    }

    /// Divides letters without spaces into the syllables of the characters from `place` on.
    fn divide(&self, place: usize, letters: &[Letter]) -> Option<Vec<Syllable>> {
        if place == LENGTH {
            return letters.is_empty().then(Vec::new);
        }
        (1..=letters.len().min(LONGEST)).rev().find_map(|length| {
            let first = self.syllable(place, &letters[..length])?;
            Some([first].into_iter().chain(self.divide(place + 1, &letters[length..])?).collect())
        })
    }

    /// Finds the wrong syllable among letters without spaces, if the others are right.
    fn find_mistake(&self, mut letters: &[Letter]) -> BadReading {
        for place in 0..LENGTH {
            let mut lengths = 1..=letters.len().min(LONGEST);
            if let Some(length) = lengths.clone().find(|&it| self.divide(place + 1, &letters[it..]).is_some())
            {
                return self.misread(place, &letters[..length]);
            }
            match lengths.rfind(|&length| self.syllable(place, &letters[..length]).is_some()) {
                Some(length) => letters = &letters[length..],
                None => break,
            }
        }
        BadReading::Count
    }

    fn misread(&self, place: usize, letters: &[Letter]) -> BadReading {
        let letters = || letters.iter().take(2 * LONGEST);
        let tones = letters().filter_map(|it| char::from_digit(u32::try_from(it.tone?).ok()?, 10));
        let mut known: Vec<_> = known(self.entry, place).map(|it| it.as_in_books()).collect();
        known.sort();
        known.dedup();
        let syllable = letters().map(|it| it.letter).chain(tones).collect();
        BadReading::Syllable { character: self.entry.written[place], syllable, known: known.join(", ") }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Dictionary, Level};

    fn read(idiom: &str, text: &str) -> Result<String, BadReading> {
        let syllables = parse(text, Entry::new(word::characters(idiom).unwrap()).unwrap())?;
        Ok(Vec::from_iter(syllables.iter().map(Syllable::as_in_books)).join(" "))
    }

    #[test]
    fn every_way_to_write_a_reading_gives_the_same_syllables() {
        for text in [
            "lv4 shui3 qing1 shan1",
            "Lu:4 Shui3 Qing1 Shan1",
            "lü4shui3qing1shan1",
            "lü⁴ shui³ qing¹ shan¹",
            "lǜ shuǐ qīnɡ shān",
            "lu\u{308}\u{300} shui\u{30c} qi\u{304}ng sha\u{304}n",
            "Lǜshuǐ-qīngshān",
            "ｌｖ４　shuĭ, qīng, shān",
            "lv shui qing shan",
        ] {
            assert_eq!(read("绿水青山", text).unwrap(), "lü4 shui3 qing1 shan1", "{text}");
        }
    }

    #[test]
    fn tones_are_citation_tones_or_neutral() {
        for (idiom, text, expected) in [
            ("一成不变", "yì chéng bú biàn", "yi1 cheng2 bu4 bian4"),
            ("好好先生", "hǎo hǎo xiān sheng", "hao3 hao3 xian1 sheng"),
            ("举个例子", "ju3 ge5 li4 zi", "ju3 ge li4 zi"),
            ("不怀好意", "bu huai hao yi", "bu4 huai2 hao3 yi4"),
            ("银行行长", "yínháng hángzhǎng", "yin2 hang2 hang2 zhang3"),
        ] {
            assert_eq!(read(idiom, text).unwrap(), expected);
        }
    }

    #[test]
    fn the_syllable_at_fault_is_named() {
        for (text, wrong) in [
            ("cha2 xing1 si4 yi4", "xing1"),
            ("chá xiǎng sì yì", "xiang3"),
            ("cháxīngsìyì", "xing1"),
            ("cha2 xiang si4 yi4", "xiang"),
            ("cha2 xiang7 si4 yi4", "xiang7"),
        ] {
            let expected =
                BadReading::Syllable { character: '香', syllable: wrong.into(), known: "xiang1".into() };
            assert_eq!(read("茶香四溢", text), Err(expected));
        }
        for text in ["cha2 xiang1 si4", "cha2 xiang1 si4 yi4 yi4", "茶"] {
            assert_eq!(read("茶香四溢", text), Err(BadReading::Count), "{text}");
        }
    }

    #[test]
    fn every_answer_accepts_its_own_reading() {
        let dictionary = Dictionary::common();
        for &key in [Level::Standard, Level::Hard].iter().flat_map(|&level| dictionary.pool(level)) {
            let reading = dictionary.word(key).unwrap().reading();
            assert_eq!(read(&String::from_iter(key), &reading), Ok(reading));
        }
    }
}
