//! The built-in idioms, and the answers in play.

use serde::{Deserialize, Serialize};
use teahouse::{Lang, Phrase, game::Rng};

use crate::{
    script,
    syllable::Syllable,
    table::Table,
    word::{self, Characters, Malformed, Word},
};

macro_rules! built {
    ($name:literal) => {
        include_str!(concat!(env!("OUT_DIR"), "/", $name))
    };
}

/// Simplified form, then traditional form, reading and level.
static IDIOMS: Table = Table(include_str!("../data/idioms.tsv"));
static SIMPLIFIED_BY_TRADITIONAL: Table = Table(built!("traditional.tsv"));
static MEANINGS: Table = Table(built!("meanings.tsv"));
/// Simplified form, then the meaning in each script.
static CHINESE_MEANINGS: Table = Table(built!("chinese.tsv"));
static LEVELS: Table = Table(built!("levels.tsv"));
static FAMILIAR_CHARACTERS: &str = built!("familiar.txt");
static EVERYDAY: &str = include_str!("../data/everyday.txt");

/// A word that can be an answer. Its reading is worked out only when it is needed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Entry {
    key: Characters,
    written: Characters,
}

impl Entry {
    /// The entry for a word in either script, if it can be read.
    pub fn new(written: Characters) -> Result<Self, Malformed> {
        if let Some(idiom) = look_up(written) {
            return Ok(Self { key: idiom.key(), written });
        }
        let key = script::simplified(written);
        match key.into_iter().find(|&character| Syllable::of(character).is_none()) {
            Some(character) => Err(Malformed::NoReading(character)),
            None => Ok(Self { key, written }),
        }
    }

    /// The word: from the dictionary if it is there, else read character by character.
    pub fn word(self) -> Option<Word> {
        built_in(self.key).or_else(|| {
            // Where the writer chose a traditional form, that beats a converter's choice.
            let mut traditional = script::traditional(self.key);
            for (place, written) in self.written.into_iter().enumerate() {
                if written != self.key[place] {
                    traditional[place] = written;
                }
            }
            Word::new(self.key, traditional, self.key.into_iter().filter_map(Syllable::of))
        })
    }
}

/// Which of the built-in idioms can be answers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Level {
    /// The commonest 1,500.
    #[default]
    Common,
    /// The commonest 3,000.
    Standard,
    /// The 2,000 after those.
    Hard,
}

impl Level {
    pub const ALL: [Self; 3] = [Self::Common, Self::Standard, Self::Hard];

    /// Its name in the config and in a chat's settings.
    pub fn name(self) -> &'static str {
        ["common", "standard", "hard"][self as usize]
    }

    fn answers(self) -> Vec<Characters> {
        let ranks = ["1", "12", "3"][self as usize];
        let rows = LEVELS.0.lines().filter_map(|line| line.split_once('\t'));
        rows.filter(|(_, rank)| ranks.contains(rank))
            .filter_map(|(key, _)| word::characters(key).ok())
            .collect()
    }
}

/// The idioms that can be guessed, and those among them that can be answers.
#[derive(Debug)]
pub struct Dictionary {
    /// The operator's idioms: sorted, and unique by key.
    own: Vec<Entry>,
    /// The keys of each level's answers, sorted.
    pools: [Vec<Characters>; 3],
}

impl Dictionary {
    /// The built-in idioms and levels.
    pub fn common() -> Self {
        Self { own: Vec::new(), pools: Level::ALL.map(Level::answers) }
    }

    /// The built-in idioms, with `own` as the answers at every level.
    pub fn with_answers(mut own: Vec<Entry>) -> Self {
        own.sort_unstable();
        own.dedup_by_key(|entry| entry.key);
        Self { pools: Level::ALL.map(|_| own.iter().map(|entry| entry.key).collect()), own }
    }

    /// The keys of a level's answers: sorted, and never empty.
    pub fn pool(&self, level: Level) -> &[Characters] {
        &self.pools[level as usize]
    }

    /// Any answer of a level, with equal chances.
    pub fn pick(&self, level: Level, rng: &mut Rng) -> Option<Word> {
        let pool = self.pool(level);
        self.word(*pool.get(rng.below(pool.len()))?)
    }

    /// The known idiom with this key.
    pub fn word(&self, key: Characters) -> Option<Word> {
        match self.own.binary_search_by_key(&key, |entry| entry.key) {
            Ok(place) => self.own[place].word(),
            Err(_) => built_in(key),
        }
    }

    /// The known idiom that is written so. A game's `answer` is known even if a reload has dropped it.
    pub fn find(&self, written: Characters, answer: &Word) -> Option<Word> {
        spellings(written).find_map(|key| {
            if key == answer.key() || key == answer.0.each_ref().map(|tile| tile.traditional) {
                return Some(answer.clone());
            }
            self.word(key)
        })
    }

    /// What the word means, for readers of `lang`, with any credit that is due.
    pub fn meaning(&self, word: &Word, lang: Lang) -> Option<Phrase> {
        let key = String::from_iter(word.key());
        let column = [Lang::ZhCn, Lang::ZhTw].iter().position(|&chinese| chinese == lang);
        match column.and_then(|column| CHINESE_MEANINGS.get(&key)?.split('\t').nth(column)) {
            Some(meaning) => Some(Phrase::new("meaning-plain").with("meaning", meaning)),
            None => meaning(word).map(|gloss| Phrase::new("meaning").with("meaning", gloss)),
        }
    }
}

/// The built-in idiom that is written so, in either script.
pub fn look_up(written: Characters) -> Option<Word> {
    spellings(written).find_map(built_in)
}

/// What `written` could be in simplified characters. Converters corrupt some idioms (见微知著), so
/// the table's own forms come first.
fn spellings(written: Characters) -> impl Iterator<Item = Characters> {
    let listed = SIMPLIFIED_BY_TRADITIONAL.get(&String::from_iter(written));
    let converters = [script::simplified, script::simplified_from_taiwan];
    let converted = converters.into_iter().map(move |convert| convert(written));
    [written].into_iter().chain(listed.and_then(|key| word::characters(key).ok())).chain(converted)
}

fn built_in(key: Characters) -> Option<Word> {
    let mut columns = IDIOMS.get(&String::from_iter(key))?.split('\t');
    let traditional = word::characters(columns.next()?).ok()?;
    Word::new(key, traditional, columns.next()?.split(' ').map(Syllable::new))
}

/// What CC-CEDICT says that the word means, in English.
pub fn meaning(word: &Word) -> Option<&'static str> {
    MEANINGS.get(&String::from_iter(word.key()))
}

/// Whether people say this in passing, without meaning it as a guess.
pub fn is_everyday(word: &Word) -> bool {
    EVERYDAY.contains(&String::from_iter(word.key()))
}

/// Whether a well-known idiom has this character, in either script.
pub fn is_familiar(character: char) -> bool {
    FAMILIAR_CHARACTERS.contains(character)
}

/// The word for `text`, known or not.
#[cfg(test)]
pub fn read(text: &str) -> Word {
    Entry::new(word::characters(text).unwrap()).unwrap().word().unwrap()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_idiom_is_found_in_both_scripts() {
        assert!(IDIOMS.0.lines().count() > 30_000);
        for line in IDIOMS.0.lines() {
            let forms: Vec<_> = line.split('\t').take(2).collect();
            for form in &forms {
                let word = read(form);
                assert_eq!([word.text(Lang::ZhCn), word.text(Lang::ZhTw)], forms[..]);
            }
        }
    }

    #[test]
    fn idioms_that_defeat_a_per_character_reading_are_read_rightly() {
        let rows: Vec<_> = include_str!("../tests/data/readings.tsv").lines().skip(1).collect();
        assert_eq!(rows.len(), 150);
        for (idiom, reading) in rows.iter().map(|row| row.split_once('\t').unwrap()) {
            let expected: Vec<_> = reading.split(' ').map(Syllable::new).collect();
            assert_eq!(read(idiom).0.map(|tile| tile.syllable), expected[..], "{idiom}");
        }
    }

    #[test]
    fn mixed_scripts_and_variant_forms_find_the_idiom() {
        for (written, idiom) in [
            ("千方百計", "千方百计"),
            ("舉足轻重", "举足轻重"),
            ("不著边际", "不着边际"),
            ("爲所欲爲", "为所欲为"),
        ] {
            assert_eq!(read(written), read(idiom));
        }
    }

    #[test]
    fn nearly_every_common_answer_has_a_tidy_meaning() {
        let answers = Level::Common.answers();
        assert_eq!(answers.len(), 1500);
        assert!(answers.iter().filter_map(|&key| meaning(&built_in(key)?)).count() > 1450);
        MEANINGS.assert_searchable();
        for line in MEANINGS.0.lines() {
            assert!(!line.contains(['[', '|']) && !line.contains("(idiom)") && line.len() < 450, "{line}");
        }
        assert_eq!(meaning(&read("弄巧反拙")).unwrap(), meaning(&read("弄巧成拙")).unwrap());
    }
}
