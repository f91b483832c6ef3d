//! Finding idioms by their pinyin, or by a word of their meaning.

use std::collections::BTreeMap;

use unicode_normalization::UnicodeNormalization;

use crate::{
    Dictionary, Level,
    built_in::{self, BY_PINYIN, GLOSSES, MEANINGS},
    word::{self, Characters, Word, is_chinese},
};

/// No reading takes more bytes than this, however it is written.
const MAX_PINYIN_BYTES: usize = 120;
/// English words that say too little to be searched for.
const IGNORED_WORDS: &[&str] = &["a", "an", "the", "to", "of", "in", "on", "at", "with", "s"];

impl Dictionary {
    /// The idioms that `text` spells in pinyin, the best known first. Tones and spaces make no difference.
    pub fn by_pinyin(&self, text: &str) -> Vec<Word> {
        let Some(letters) = pinyin_letters(text) else { return Vec::new() };
        let own = self.own_by_pinyin.get_or_init(|| {
            let mut index = BTreeMap::<_, Vec<_>>::new();
            for word in self.own_records().filter_map(|record| self.word(record.key())) {
                index
                    .entry(pinyin_letters(&word.reading()).unwrap_or_default())
                    .or_default()
                    .push(word.key());
            }
            index
        });
        let built_in = BY_PINYIN.get(&letters).unwrap_or_default().split(' ');
        let keys = built_in.filter_map(|key| word::characters(key).ok());
        let keys = keys.chain(own.get(&letters).into_iter().flatten().copied());
        // A built-in reading may have been corrected.
        self.best_known_first(keys).filter(|word| word.is_spelt(text)).collect()
    }

    /// The idioms that have every word of `text` in their characters or their meanings, the best known first. An
    /// English word must begin a word of the meaning.
    pub(crate) fn by_meaning(&self, text: &str) -> impl Iterator<Item = Word> {
        let text = text.to_lowercase();
        let words = text.split(|it: char| !it.is_alphanumeric());
        let words = Vec::from_iter(words.filter(|word| !word.is_empty() && !IGNORED_WORDS.contains(word)));
        let has_all = |line: &str| {
            let line = line.to_lowercase();
            let begins = |(at, word): (usize, &str)| {
                word.starts_with(is_chinese) || !line[..at].ends_with(|it: char| it.is_ascii_alphanumeric())
            };
            !words.is_empty() && words.iter().all(|word| line.match_indices(word).any(begins))
        };
        let spellings = built_in::IDIOMS.0.lines().filter_map(|line| line.rsplitn(3, '\t').last());
        let lines = MEANINGS.0.lines().chain(GLOSSES.0.lines()).chain(spellings).filter(|line| has_all(line));
        let built_in = lines.filter_map(|line| word::characters(line.split('\t').next()?).ok());
        let own = self.own_records().filter(|record| {
            has_all(&format!("{} {}", record.written(), self.own_meaning(record.key()).unwrap_or_default()))
        });
        let keys = built_in.filter(|&key| self.own_meaning(key).is_none()).chain(own.map(|it| it.key()));
        self.best_known_first(Vec::from_iter(keys))
    }

    fn best_known_first(&self, keys: impl IntoIterator<Item = Characters>) -> impl Iterator<Item = Word> {
        let rarity = |key| self.levels(key).first().map_or(Level::ALL.len(), |&level| level as usize);
        let ranked = BTreeMap::from_iter(keys.into_iter().map(|key| ((rarity(key), key), key)));
        ranked.into_values().filter_map(|key| self.word(key))
    }
}

impl Word {
    /// Whether `text` is its pinyin, with any tones and spaces.
    pub fn is_spelt(&self, text: &str) -> bool {
        pinyin_letters(text).is_some_and(|letters| Some(letters) == pinyin_letters(&self.reading()))
    }
}

/// The letters of some pinyin, with `u` for `ü` and `v`; `None` if the text has none, or has other letters.
fn pinyin_letters(text: &str) -> Option<String> {
    if text.len() > MAX_PINYIN_BYTES {
        return None;
    }
    let letters = text.nfkd().flat_map(char::to_lowercase).filter(|it| it.is_alphabetic());
    let plain = |letter| match letter {
        'v' => Some('u'),
        'ɑ' => Some('a'),
        'ɡ' => Some('g'),
        _ => letter.is_ascii().then_some(letter),
    };
    letters.map(plain).collect::<Option<String>>().filter(|letters| !letters.is_empty())
}

#[cfg(test)]
mod tests {
    use teahouse::Lang;

    use super::*;
    use crate::Record;

    fn texts(words: impl IntoIterator<Item = Word>) -> Vec<String> {
        words.into_iter().map(|word| word.text(Lang::ZhCn)).collect()
    }

    #[test]
    fn pinyin_finds_an_idiom_however_it_is_written() {
        let dictionary = Dictionary::common();
        for text in ["yi xin yi yi", "yixinyiyi", "Yī xīn yí yì!", "yi1xin1yi1yi4", "ｙｉ'xin-yi yi"] {
            assert_eq!(texts(dictionary.by_pinyin(text))[0], "一心一意", "{text}");
        }
        for text in ["lv shui qing shan", "lǜshuǐqīngshān", "lu:4 shui qing shan"] {
            assert_eq!(texts(dictionary.by_pinyin(text)), ["绿水青山"], "{text}");
        }
        for text in ["", "123", "yi xin", "一 xin yi yi", "hello there"] {
            assert!(dictionary.by_pinyin(text).is_empty(), "{text}");
        }
    }

    #[test]
    fn every_answer_is_found_by_its_reading() {
        let dictionary = Dictionary::common();
        for &key in [Level::Standard, Level::Hard].iter().flat_map(|&level| dictionary.pool(level)) {
            let word = dictionary.word(key).unwrap();
            assert!(dictionary.by_pinyin(&word.reading()).contains(&word), "{word:?}");
        }
    }

    #[test]
    fn a_word_of_a_meaning_or_of_an_idiom_finds_it() {
        let dictionary = Dictionary::common();
        for text in ["Snake feet", "a snake with feet", "画蛇", "畫蛇"] {
            assert_eq!(texts(dictionary.by_meaning(text))[0], "画蛇添足", "{text}");
        }
        for text in ["顺利", "順利"] {
            assert!(texts(dictionary.by_meaning(text)).contains(&"一帆风顺".into()), "{text}");
        }
        assert!(["nake feet", "?!"].iter().all(|text| dictionary.by_meaning(text).next().is_none()));
    }

    #[test]
    fn a_files_readings_and_meanings_take_the_place_of_ours() {
        let lines = ["茶香四溢 the scent of oolong", "画蛇添足 overdoing", "长年累月 zhang3 nian2 lei3 yue4"];
        let dictionary = Dictionary::with_answers(lines.map(|line| Record::from_line(line).unwrap()).into());
        assert_eq!(texts(dictionary.by_pinyin("chaxiangsiyi")), ["茶香四溢"]);
        assert_eq!(texts(dictionary.by_pinyin("zhang nian lei yue")), ["长年累月"]);
        assert!(!texts(dictionary.by_pinyin("chang nian lei yue")).contains(&"长年累月".into()));
        assert_eq!(texts(dictionary.by_meaning("oolong")), ["茶香四溢"]);
        assert!(!texts(dictionary.by_meaning("snake feet")).contains(&"画蛇添足".into()));
    }
}
