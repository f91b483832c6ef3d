//! Decides which messages are guesses, and whether a guess is allowed.

use teahouse::{
    Lang, Phrase, Refusal,
    game::{Heard, Manner},
};
use teahouse_dictionary::{
    Dictionary, Malformed, Word, characters_in, is_everyday, is_stop_word, lone_word, ordinary_text,
};

use crate::{State, rules::chat_rules::Overhear};

/// What a message that is not a command is to a game.
pub enum Meaning {
    Guess,
    /// Chat that its sender may have meant as a guess, with the reason why it is none.
    Doubtful(Phrase),
    Chat,
}

/// Whether a message could be a guess in some game. This needs no state, so it is checked first.
pub fn could_be_guess(dictionary: &Dictionary, heard: &Heard) -> bool {
    match heard.manner() {
        Manner::Direct => ordinary_text(heard.text()).contains(char::is_alphabetic),
        // Characters are not looked up here, because a reload may have removed a running game's answer.
        _ => lone_word(heard.text()).is_some() || !dictionary.by_pinyin(heard.text()).is_empty(),
    }
}

/// Decides whether a message that is not a command counts as a guess in this game.
///
/// A message is doubtful only where the answer would have been a guess, so a reason tells no more than silence.
pub fn meaning(dictionary: &Dictionary, state: &State, heard: &Heard) -> Meaning {
    if heard.manner() == Manner::Direct {
        return if could_be_guess(dictionary, heard) { Meaning::Guess } else { Meaning::Chat };
    }
    let (answer, is_reply) = (&state.round.answer, heard.manner() == Manner::Reply);
    let Some(written) = lone_word(heard.text()) else {
        let counts =
            |idiom: &Word| is_reply || state.rules.overhear != Overhear::Nothing && !is_everyday(idiom);
        return if dictionary.by_pinyin(heard.text()).iter().any(counts) {
            Meaning::Guess
        } else {
            Meaning::Chat
        };
    };
    let word = String::from_iter(written);
    // Four characters that stand apart, such as 好的，谢谢, are a sentence unless they make an idiom.
    let could_be_word = !state.rules.strict && ordinary_text(heard.text()).contains(&word);
    let doubtful = |key| Meaning::Doubtful(Phrase::new(key).with("word", word.as_str()));
    match (state.rules.overhear, &dictionary.find(written, answer)) {
        (_, idiom) if is_reply && (idiom.is_some() || is_stop_word(written)) => Meaning::Guess,
        (Overhear::Any, None) if could_be_word => Meaning::Guess,
        (_, None) if could_be_word && is_reply => doubtful("tip-reply"),
        (_, None) | (Overhear::Nothing, _) => Meaning::Chat,
        (_, Some(idiom)) if is_previous_answer(state, idiom) => Meaning::Chat,
        (Overhear::Idioms, Some(idiom)) if idiom != answer && is_everyday(idiom) => doubtful("tip-everyday"),
        (_, Some(_)) => Meaning::Guess,
    }
}

/// The word that `text` guesses, if this game accepts it.
pub fn check(dictionary: &Dictionary, state: &State, text: &str) -> Result<Word, Refusal> {
    let written = characters_in(text)
        .map_err(|malformed| offer(dictionary, state, text).unwrap_or(refusal(malformed)))?;
    if is_stop_word(written) {
        return Err(Refusal::new("guess-is-stop"));
    }
    if written.ends_with(&['提', '示']) {
        return Err(Refusal::new("guess-is-hint"));
    }
    match dictionary.find(written, &state.round.answer) {
        Some(idiom) if is_previous_answer(state, &idiom) => Err(Refusal::new("guess-late")),
        Some(idiom) => Ok(idiom),
        None if state.rules.strict => {
            Err(Refusal::new("guess-unknown").with("word", String::from_iter(written)))
        }
        None => teahouse_dictionary::read(written).map_err(refusal),
    }
}

/// The idioms that a guess in pinyin may mean, as buttons.
fn offer(dictionary: &Dictionary, state: &State, text: &str) -> Option<Refusal> {
    let (mut idioms, answer) = (dictionary.by_pinyin(text), &state.round.answer);
    if answer.is_spelt(text) && idioms.iter().all(|idiom| idiom.key() != answer.key()) {
        idioms.push(answer.clone());
    }
    let suggest = |refusal: Refusal, idiom: &Word| {
        let label = Phrase::new("guess-choice")
            .with("simplified", idiom.text(Lang::ZhCn))
            .with("traditional", idiom.text(Lang::ZhTw));
        refusal.suggest(label, format!("guess {}", idiom.text(Lang::ZhCn)))
    };
    (!idioms.is_empty())
        .then(|| idioms.iter().fold(Refusal::new("guess-pinyin").with("count", idioms.len()), suggest))
}

/// Whether a guess is the answer of an endless run's previous round, sent a moment too late.
fn is_previous_answer(state: &State, guess: &Word) -> bool {
    guess.key() != state.round.answer.key()
        && state.previous().is_some_and(|round| round.answer.key() == guess.key())
}

fn refusal(malformed: Malformed) -> Refusal {
    match malformed {
        Malformed::Length(0) => Refusal::new("guess-empty"),
        Malformed::Length(count) => Refusal::new("guess-length").with("count", count),
        Malformed::NotChinese(_) => Refusal::new("guess-not-chinese"),
        Malformed::NoReading(character) => Refusal::new("guess-no-reading").with("character", character),
    }
}
