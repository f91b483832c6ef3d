//! Finding and describing the idiom that a command names.

use teahouse::{Refusal, game::CommandContext, view::Text};

use crate::{Change, Dictionary, Record, Word};

/// Writes a word's reading in the chat's notation.
pub type Spell<'a> = &'a dyn Fn(&Word) -> String;

pub fn known(dictionary: &Dictionary, record: &Record) -> Result<Word, Refusal> {
    let is_removed = dictionary.change(record.key()).is_some_and(Change::removes);
    let key = if is_removed { "dictionary-was-removed" } else { "dictionary-unknown" };
    dictionary.word(record.key()).ok_or_else(|| refusal(key, record))
}

/// The idiom, its reading, and the meaning that it is being given or else the one that it has.
pub fn describe(
    dictionary: &Dictionary,
    word: &Word,
    meaning: Option<&str>,
    spell: Spell,
    cx: &CommandContext,
) -> Text {
    let meaning = meaning.map(String::from).or_else(|| Some(cx.say(dictionary.meaning(word, cx.lang())?)));
    Text::new()
        .bold(word.text(cx.lang()))
        .plain(format!(" {}", spell(word)))
        .line(meaning.unwrap_or_default())
}

pub fn refusal(key: &'static str, record: &Record) -> Refusal {
    Refusal::new(key).with("word", record.written())
}
