//! How to play: an example with each colour explained.

use teahouse::{
    Phrase,
    game::Viewer,
    view::{Text, View},
};
use teahouse_dictionary::Word;

use super::{
    notation::Notation,
    picture::{self, Explained},
};
use crate::Move;

/// The answer and two guesses, as [`Word`]s are stored, so that no change to the dictionary alters them.
const WORDS: [&str; 3] = [
    "足足zu2 不不bu4 出出chu1 户戶hu4",
    "举舉ju3 足足zu2 轻輕qing1 重重zhong4",
    "足足zu2 智智zhi4 多多duo1 谋謀mou2",
];

pub fn view(cx: &Viewer) -> View<Move> {
    let notation = Notation::of(cx);
    let [initial, rime] = notation.spell("z", "u", "");
    let say = |key| cx.say(Phrase::new(key).with("initial", initial.as_str()).with("final", rime.as_str()));
    let view = View::new(say("how-parts"));
    let [Ok(answer), Ok(first), Ok(second)] = WORDS.map(|word| Word::try_from(word.to_owned())) else {
        return view;
    };
    let tiles = [
        (&first, 0, "how-absent"),
        (&first, 1, "how-elsewhere"),
        (&first, 3, "how-tone"),
        (&second, 0, "how-in-place"),
    ]
    .map(|(guess, place, key)| Explained { guess, place, text: say(key) });
    let notes = cx.say(
        Phrase::new("how-answer")
            .with("idiom", answer.text(cx.lang()))
            .with("reading", notation.reading(&answer)),
    );
    view.picture(
        picture::example(&answer, &notes, &tiles, cx),
        Text::from(notes.as_str()).line(say("how-text")),
    )
}
