//! The built-in idioms, and the answers in play.

mod change;
pub mod reading;
mod record;

use std::collections::BTreeMap;

pub use change::{Change, Standing};
pub use record::{Fault, Record};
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
/// A character, then every reading that it has in the idioms.
static SYLLABLES: Table = Table(built!("syllables.tsv"));
/// The characters that conversion can change, sorted; `None` where the word decides the form.
static SIMPLIFIED_CHARACTERS: &[(char, Option<char>)] = include!(concat!(env!("OUT_DIR"), "/simplified.rs"));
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
        let entry = Self::spelt(written);
        match (0..written.len()).find(|&place| entry.syllable(place).is_none()) {
            Some(place) if built_in(entry.key).is_none() => Err(Malformed::NoReading(written[place])),
            _ => Ok(entry),
        }
    }

    /// Some rare characters have a known reading only in their traditional form.
    fn syllable(self, place: usize) -> Option<Syllable> {
        Syllable::of(self.key[place]).or_else(|| Syllable::of(self.written[place]))
    }

    fn spelt(written: Characters) -> Self {
        Self { key: plainly_simplified(written).unwrap_or_else(|| carefully_simplified(written)), written }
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
            Word::new(self.key, traditional, (0..self.key.len()).filter_map(|place| self.syllable(place)))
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
    own: Vec<Record>,
    /// What bot admins have changed, by key.
    changes: BTreeMap<Characters, Change>,
    /// The keys of each level's answers, sorted.
    pools: [Vec<Characters>; 3],
}

impl Dictionary {
    /// The built-in idioms and levels.
    pub fn common() -> Self {
        Self { own: Vec::new(), changes: BTreeMap::new(), pools: Level::ALL.map(Level::answers) }
    }

    /// The built-in idioms, with `own` as the answers at every level.
    pub fn with_answers(own: Vec<impl Into<Record>>) -> Self {
        let mut own: Vec<Record> = own.into_iter().map(Into::into).collect();
        if own.is_empty() {
            return Self::common();
        }
        own.sort_by_key(Record::key);
        own.dedup_by_key(|record| record.key());
        let pools = Level::ALL.map(|_| own.iter().map(Record::key).collect());
        Self { own, changes: BTreeMap::new(), pools }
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
        let unchanged = || self.unchanged(key);
        match self.changes.get(&key) {
            None => unchanged(),
            Some(change) => match change.standing {
                Standing::Removed => None,
                Standing::Kept => change.record.respell(unchanged()?),
                Standing::Added => change.record.respell(unchanged().or_else(|| change.record.word())?),
            },
        }
    }

    /// The idiom with this key, as it would be if bot admins had changed nothing.
    pub fn unchanged(&self, key: Characters) -> Option<Word> {
        self.own(key).map_or_else(|| built_in(key), Record::word)
    }

    fn own(&self, key: Characters) -> Option<&Record> {
        self.own.get(self.own.binary_search_by_key(&key, Record::key).ok()?)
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
        let records = [self.change(word.key()).map(|change| &change.record), self.own(word.key())];
        if let Some(meaning) = records.into_iter().flatten().find_map(Record::meaning) {
            return Some(Phrase::new("meaning-plain").with("meaning", meaning));
        }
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

/// The key of a word whose characters each have one simplified form, as most have. This spares a long
/// list nearly all the searches of [`carefully_simplified`], with which it agrees.
fn plainly_simplified(mut written: Characters) -> Option<Characters> {
    for character in &mut written {
        if let Ok(place) = SIMPLIFIED_CHARACTERS.binary_search_by_key(character, |&(from, _)| from) {
            *character = SIMPLIFIED_CHARACTERS[place].1?;
        }
    }
    Some(written)
}

fn carefully_simplified(written: Characters) -> Characters {
    look_up(written).map_or_else(|| script::simplified(written), |idiom| idiom.key())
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
    fn a_character_is_read_as_written_if_its_simplified_form_has_no_reading() {
        assert_eq!(read("目攋耳染").reading(), "mu4 la4 er3 ran3");
    }

    #[test]
    fn the_quick_conversion_agrees_with_the_careful_one() {
        let mut rng = Rng::seeded(1);
        let characters: Vec<_> =
            FAMILIAR_CHARACTERS.chars().chain(SIMPLIFIED_CHARACTERS.iter().map(|pair| pair.0)).collect();
        let words = (0..3000).map(|_| [(); 4].map(|()| characters[rng.below(characters.len())]));
        let quick: Vec<_> = words.filter_map(|word| Some((word, plainly_simplified(word)?))).collect();
        assert!(quick.len() > 2000);
        for (written, key) in quick {
            assert_eq!(key, carefully_simplified(written));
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
