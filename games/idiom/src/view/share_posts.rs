//! Posts for players to share: a daily puzzle's grid, and the certificate.

use teahouse::{
    Day, Phrase,
    game::Viewer,
    view::{Text, View},
};
use teahouse_dictionary::LENGTH;

use crate::{
    Move,
    rules::{
        endless::Run,
        round::Round,
        score::{Mark, Part},
    },
    view::picture,
};

/// A daily result, with a sign for each tile and nothing of the idiom.
pub fn grid(round: &Round, day: Day, streak: u32, cx: &Viewer) -> View<Move> {
    let heading = Phrase::new("grid-heading").with("date", day.to_string()).with("score", round.summary());
    let mut text = Text::new().bold(cx.say(heading));
    for guess in &round.guesses {
        let marks = Part::ALL.map(|part| part.score(&guess.word, &round.answer));
        let sign = |place: usize| {
            let sounds = [Part::Initial, Part::Final].map(|part| marks[part as usize][place]);
            match marks[Part::Character as usize][place] {
                Mark::Absent if sounds.contains(&Mark::InPlace) => "🟢",
                Mark::Absent if sounds.contains(&Mark::Elsewhere) => "🟠",
                mark => mark.square(),
            }
        };
        text = text.line((0..LENGTH).map(sign).collect::<String>());
    }
    if round.winner().is_some() {
        text = text.line(cx.say(Phrase::new("grid-streak").with("count", streak + 1)));
    }
    View::new(text.line(cx.share_link()))
}

/// The certificate for an endless run.
pub fn certificate(run: &Run, cx: &Viewer) -> View<Move> {
    let names: Vec<_> = run.holders().into_iter().map(|player| cx.name(player)).collect();
    let award = Phrase::new("certificate-award").with("names", names.join(" · ")).with("count", run.solved);
    let heading = Text::new().bold(cx.say("scholar")).plain(format!(" · {}", run.day));
    let idioms =
        run.latest.iter().map(|(word, finder)| format!("{} · {}", word.text(cx.lang()), cx.name(*finder)));
    View::new(cx.say(award)).picture(picture::certificate(run, cx), idioms.fold(heading, Text::line))
}
