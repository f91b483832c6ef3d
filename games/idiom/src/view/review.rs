//! The review of a finished round: its caption, picture and text.

use teahouse::{
    Phrase,
    game::Viewer,
    view::{Text, View},
};
use teahouse_dictionary::{Dictionary, Level};

use super::picture;
use crate::{
    Move,
    rules::{review::Review, round::Round},
};

pub fn view(round: &Round, dictionary: &Dictionary, level: Level, cx: &Viewer) -> View<Move> {
    let review = Review::new(round, dictionary, level);
    let notes = cx.say(
        Phrase::new("review-notes").with("idiom", round.answer.text(cx.lang())).with("count", review.answers),
    );
    let about = |key, index: usize| {
        Phrase::new(key)
            .with("number", index + 1)
            .with("name", cx.name(round.guesses[index].player))
            .with("before", review.before(index))
            .with("after", review.steps[index].left)
    };
    let ending = match review.settled() {
        Some(index) if round.winner().is_some() && index + 1 == round.guesses.len() => {
            about("review-picked", index)
        }
        Some(index) => about("review-settled", index),
        None => Phrase::new("review-open").with("count", review.before(round.guesses.len())),
    };
    let best = review.best().map(|index| cx.say(about("review-best", index)));
    let caption = Text::from(best.unwrap_or_default()).line(cx.say(ending));

    let mut text = Text::new().bold(cx.say("button-review")).plain(format!(" · {notes}"));
    for (index, guess) in round.guesses.iter().enumerate() {
        text = text.line(cx.say(about("review-line", index).with("word", guess.word.text(cx.lang()))));
    }
    View::new(caption).picture(picture::review(round, &review, &notes, cx), text)
}
