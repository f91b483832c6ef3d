//! The Sheet: every initial and final, with what the guesses have shown of it.

use teahouse::{game::Viewer, view::Text};

use crate::{
    notation::{self, FINALS, INITIALS},
    picture::NO_INITIAL,
    round::Round,
    score::{Mark, Part},
    syllable::Syllable,
};

pub struct Sound {
    pub pinyin: &'static str,
    pub zhuyin: &'static str,
    /// The best mark that it has had; `None` if no guess has tried it.
    pub mark: Option<Mark>,
}

/// The initials and then the finals, each with the key of its heading.
pub fn sections(round: &Round) -> [(&'static str, Vec<Sound>); 2] {
    let sound = |part: Part, of: fn(&Syllable) -> &str, (pinyin, zhuyin): (&'static str, _)| {
        let tiles =
            round.guesses.iter().flat_map(|it| it.word.0.iter().zip(part.score(&it.word, &round.answer)));
        let marks = tiles.filter(|(tile, _)| of(&tile.syllable) == pinyin).map(|(_, mark)| mark);
        let pinyin = if pinyin.is_empty() { NO_INITIAL } else { pinyin };
        Sound { pinyin, zhuyin, mark: marks.min_by_key(|&mark| mark as u8) }
    };
    let initials = notation::sounds(INITIALS).chain([("", NO_INITIAL)]);
    let finals = notation::sounds(FINALS);
    [
        ("sheet-initials", initials.map(|it| sound(Part::Initial, Syllable::initial, it)).collect()),
        ("sheet-finals", finals.map(|it| sound(Part::Final, Syllable::rime, it)).collect()),
    ]
}

/// The text that stands in for the picture: under each heading, a line for each mark.
pub fn text(round: &Round, cx: &Viewer) -> Text {
    let mut text = Text::new();
    for (heading, sounds) in sections(round) {
        text = text.line(Text::new().bold(cx.say(heading)));
        for mark in [Some(Mark::InPlace), Some(Mark::Elsewhere), Some(Mark::Absent), None] {
            let marked: Vec<_> = sounds.iter().filter(|it| it.mark == mark).map(|it| it.pinyin).collect();
            if !marked.is_empty() {
                let label = mark.map_or_else(|| cx.say("sheet-untried"), |mark| mark.square().into());
                text = text.line(format!("{label} {}", marked.join(" ")));
            }
        }
    }
    text
}
