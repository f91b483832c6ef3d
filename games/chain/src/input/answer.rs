//! Decides which messages are answers, and whether an answer is allowed.

use teahouse::{
    Refusal,
    game::{Heard, Manner},
};
use teahouse_dictionary::{Dictionary, Malformed, Word, characters_in, lone_word};

use crate::{State, rules::state::Form};

/// Whether a message could be an answer in some game. This needs no state, so it is checked first.
pub fn could_be_answer(heard: &Heard) -> bool {
    lone_word(heard.text()).is_some()
}

/// Plain chat counts only if it is allowed, so the rest is left for other games. Four characters that were said to
/// the bot, or an idiom in reply to the board, count anyway, so that their sender learns what is wrong.
pub fn is_answer(dictionary: &Dictionary, state: &State, heard: &Heard) -> bool {
    match heard.manner() {
        Manner::Direct => true,
        Manner::Reply => lone_word(heard.text()).is_some_and(|it| dictionary.look_up(it).is_some()),
        _ => check(dictionary, state, heard.text()).is_ok(),
    }
}

/// The idiom in `text`, if it can be the next link.
pub fn check(dictionary: &Dictionary, state: &State, text: &str) -> Result<Word, Refusal> {
    let written = characters_in(text).map_err(|malformed| match malformed {
        Malformed::Length(count @ 1..) => Refusal::new("answer-length").with("count", count),
        _ => Refusal::new("answer-not-chinese"),
    })?;
    let refusal = |key| Refusal::new(key).with("word", String::from_iter(written));
    let word = dictionary.look_up(written).ok_or_else(|| refusal("answer-unknown"))?;
    let (matching, last) = (state.rules.matching, state.last().ok_or(Refusal::new("game-over"))?);
    let used_at = state.links.iter().position(|link| link.word.key() == word.key());
    if used_at.is_none() && matching.allows(last, &word) {
        return Ok(word);
    }
    // In a race, this may have been typed for the idiom that the latest answer followed.
    let latest = state.links.iter().rposition(|link| link.by.is_some());
    let before = latest.and_then(|latest| state.links.get(latest.checked_sub(1)?));
    let is_late = state.rules.form == Form::Race
        && (used_at.is_none() || used_at == latest)
        && before.is_some_and(|link| matching.allows(&link.word, &word));
    Err(match used_at {
        _ if is_late => refusal("answer-late"),
        Some(_) => refusal("answer-used"),
        None => {
            // The wanted character is given in the script that the player wrote.
            let is_traditional = written != word.key();
            let (found, wanted) = matching.difference(last, &word, is_traditional);
            refusal("answer-no-match").with("found", found).with("wanted", wanted)
        }
    })
}
