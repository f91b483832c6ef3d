//! The idioms that are compiled into the program, with their readings, levels and meanings.

use teahouse::Lang;

use super::{
    Level, forms, script,
    sorted_lines::SortedLines,
    syllable::Syllable,
    word::{self, Characters, Word},
};

macro_rules! built {
    ($name:literal) => {
        include_str!(concat!(env!("OUT_DIR"), "/", $name))
    };
}

/// Simplified form, then traditional form, reading and level.
pub(super) static IDIOMS: SortedLines = SortedLines(include_str!("../data/idioms.tsv"));
static SIMPLIFIED_BY_TRADITIONAL: SortedLines = SortedLines(built!("traditional.tsv"));
/// Simplified form, then CC-CEDICT's definition of an idiom that is not in [`MEANINGS`].
pub(super) static GLOSSES: SortedLines = SortedLines(built!("glosses.tsv"));
/// Simplified form, then the meaning in simplified characters, in English and in traditional characters.
pub(super) static MEANINGS: SortedLines = SortedLines(built!("meanings.tsv"));
/// The letters of a reading, then the idioms that have it.
pub(super) static BY_PINYIN: SortedLines = SortedLines(built!("pinyin.tsv"));
static LEVELS: SortedLines = SortedLines(built!("levels.tsv"));
/// A character, then every reading that it has in the idioms.
pub(super) static SYLLABLES: SortedLines = SortedLines(built!("syllables.tsv"));
/// The characters that conversion can change, sorted; `None` where the word decides the form.
pub(super) static SIMPLIFIED_CHARACTERS: &[(char, Option<char>)] =
    include!(concat!(env!("OUT_DIR"), "/simplified.rs"));
static EVERYDAY: &str = include_str!("../data/everyday.txt");
static BEGINNER: &str = include_str!("../data/beginner.txt");

/// The built-in idiom with these characters, in either script.
pub fn look_up(written: Characters) -> Option<Word> {
    spellings(written).find_map(get)
}

/// The possible simplified forms of `written`. Converters get some idioms wrong (见微知著), so the forms in the
/// list of idioms come first.
pub fn spellings(written: Characters) -> impl Iterator<Item = Characters> {
    let listed = SIMPLIFIED_BY_TRADITIONAL.get(&String::from_iter(written));
    let converters = [script::simplified, script::simplified_from_taiwan, usual_simplified];
    let converted = converters.into_iter().map(move |convert| convert(written));
    [written].into_iter().chain(listed.and_then(|key| word::characters(key).ok())).chain(converted)
}

/// The built-in idiom with these simplified characters.
pub fn get(key: Characters) -> Option<Word> {
    let mut columns = IDIOMS.get(&String::from_iter(key))?.split('\t');
    let traditional = word::characters(columns.next()?).ok()?;
    Word::new(key, traditional, columns.next()?.split(' ').map(Syllable::new))
}

/// The key of every built-in idiom, sorted.
pub fn keys() -> impl Iterator<Item = Characters> {
    IDIOMS.0.lines().filter_map(|line| word::characters(line.split('\t').next()?).ok())
}

/// What CC-CEDICT says that an idiom means, in English, if it has no [`meaning`].
pub fn gloss(key: Characters) -> Option<&'static str> {
    GLOSSES.get(&String::from_iter(key))
}

/// The model-written meaning, which every answer has.
pub fn meaning(key: Characters, lang: Lang) -> Option<&'static str> {
    let column = match lang {
        Lang::ZhCn => 0,
        Lang::ZhTw => 2,
        _ => 1,
    };
    MEANINGS.get(&String::from_iter(key))?.split('\t').nth(column)
}

/// Whether people use this idiom in everyday chat, where it is probably not a guess.
pub fn is_everyday(word: &Word) -> bool {
    EVERYDAY.contains(&String::from_iter(word.key()))
}

/// Whether the idiom is an answer at some level.
pub fn is_answer(key: Characters) -> bool {
    LEVELS.get(&String::from_iter(key)).is_some()
}

/// The keys of a level's answers, sorted.
pub fn answers(level: Level) -> Vec<Characters> {
    let ranks = match level {
        Level::Beginner => return BEGINNER.lines().filter_map(|line| word::characters(line).ok()).collect(),
        Level::Common => "1",
        Level::Standard => "12",
        Level::Hard => "3",
    };
    let rows = LEVELS.0.lines().filter_map(|line| line.split_once('\t'));
    rows.filter(|(_, rank)| ranks.contains(rank)).filter_map(|(key, _)| word::characters(key).ok()).collect()
}

/// The key of a word whose characters each have one simplified form, as most do. It gives the same result as
/// [`simplified_by_word`], and is much faster.
pub fn simplified_by_character(mut written: Characters) -> Option<Characters> {
    for character in &mut written {
        if let Ok(place) = SIMPLIFIED_CHARACTERS.binary_search_by_key(character, |&(from, _)| from) {
            *character = SIMPLIFIED_CHARACTERS[place].1?;
        }
    }
    Some(written)
}

/// The key of any word. The built-in idioms are searched first, and then the conversion tables.
pub fn simplified_by_word(written: Characters) -> Characters {
    look_up(written).map_or_else(|| usual_simplified(written), |idiom| idiom.key())
}

fn usual_simplified(written: Characters) -> Characters {
    script::simplified(script::simplified(written).map(forms::usual))
}
