//! Showing an idiom, or those that match some pinyin or a word.

use teahouse::{
    Phrase, Refusal,
    game::CommandContext,
    view::{Text, View},
};

use super::idiom::{Spell, describe, known};
use crate::{BadRecord, Dictionary, Level, Record, Word, word::Malformed};

const MAX_RESULTS: usize = 8;
const MAX_QUERY_CHARACTERS: usize = 60;
/// A meaning in a list of results is cut to this many characters.
const LISTED_MEANING: usize = 120;

pub fn answer(
    dictionary: &Dictionary,
    text: &str,
    spell: Spell,
    cx: &CommandContext,
) -> Result<View, Refusal> {
    let otherwise = match Record::from_line(text) {
        Ok(record) => match known(dictionary, &record) {
            Ok(word) => return Ok(View::new(show(dictionary, &word, spell, cx))),
            Err(unknown) => unknown,
        },
        Err(BadRecord::Word(Malformed::Length(_) | Malformed::NotChinese(_))) => {
            Refusal::new("dictionary-no-match")
        }
        Err(fault) => return Err(fault.into()),
    };
    if text.chars().count() > MAX_QUERY_CHARACTERS {
        return Err(Refusal::new("dictionary-long-search").with("count", MAX_QUERY_CHARACTERS));
    }
    let mut found = dictionary.by_pinyin(text);
    if found.is_empty() {
        found = dictionary.by_meaning(text).take(MAX_RESULTS + 1).collect();
    }
    match &found[..] {
        [] => Err(otherwise),
        [word] => Ok(View::new(show(dictionary, word, spell, cx))),
        _ => Ok(View::new(list(dictionary, &found, spell, cx))),
    }
}

fn show(dictionary: &Dictionary, word: &Word, spell: Spell, cx: &CommandContext) -> Text {
    let levels = dictionary.levels(word.key());
    let names = Vec::from_iter(
        levels.iter().map(|level| cx.say(Phrase::new(format!("option-level-{}", level.name())))),
    );
    let levels = match levels.len() {
        0 => Phrase::new("dictionary-guess-only"),
        count if count == Level::ALL.len() => Phrase::new("dictionary-every-level"),
        count => Phrase::new("dictionary-levels")
            .with("count", count)
            .with("levels", names.join(cx.lang().comma())),
    };
    describe(dictionary, word, None, spell, cx).line(cx.say(levels))
}

fn list(dictionary: &Dictionary, found: &[Word], spell: Spell, cx: &CommandContext) -> Text {
    let entry = |word| {
        let mut meaning = dictionary.meaning(word, cx.lang()).map(|it| cx.say(it)).unwrap_or_default();
        if dictionary.own_meaning(word.key()).is_some() && meaning.chars().count() > LISTED_MEANING {
            meaning = meaning.chars().take(LISTED_MEANING).chain(['…']).collect();
        }
        describe(dictionary, word, Some(&meaning), spell, cx)
    };
    let text = found.iter().take(MAX_RESULTS).map(entry).fold(Text::new(), Text::line);
    if found.len() > MAX_RESULTS { text.line(cx.say("dictionary-more")) } else { text }
}
