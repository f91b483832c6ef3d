//! The Sheet: every initial and final, with what the guesses and hints have shown of it.

use teahouse::{game::Viewer, view::Text};
use teahouse_dictionary::Syllable;

use crate::{
    rules::{
        round::Round,
        score::{Mark, Part},
    },
    view::{
        notation::{self, FINALS, INITIALS, Notation},
        picture::NO_INITIAL,
    },
};

/// One initial or final.
pub struct Sound {
    /// In the chat's notation.
    pub text: &'static str,
    /// Its pinyin, where `text` is a key that other sounds may share.
    pub pinyin: Option<&'static str>,
    /// The best mark that a guess or a hint has given it; `None` if it has had none.
    pub mark: Option<Mark>,
}

/// The initials and then the finals, each with the key of its heading.
pub fn sections(round: &Round, notation: Notation) -> [(&'static str, Vec<Sound>); 2] {
    let sound = |part: Part, of: fn(&Syllable) -> &str, (pinyin, zhuyin): (&'static str, _)| {
        let tiles =
            round.guesses.iter().flat_map(|it| it.word.0.iter().zip(part.score(&it.word, &round.answer)));
        let hinted = round.answer.0.iter().enumerate().filter(|(place, _)| round.hints.shows(*place, part));
        let tiles = tiles.chain(hinted.map(|(_, tile)| (tile, Mark::InPlace)));
        let marks = tiles.filter(|(tile, _)| of(&tile.syllable) == pinyin).map(|(_, mark)| mark);
        let mark = marks.min_by_key(|&mark| mark as u8);
        let (text, pinyin) = match notation {
            _ if pinyin.is_empty() => (NO_INITIAL, None),
            Notation::Zhuyin => (zhuyin, None),
            Notation::Shuangpin(layout) => {
                (layout.key(pinyin), Some(pinyin).filter(|&it| it != layout.key(it)))
            }
            Notation::Digits | Notation::Marks => (pinyin, None),
        };
        Sound { text, pinyin, mark }
    };
    let initials = notation::sounds(INITIALS).chain([("", "")]);
    let finals = notation::sounds(FINALS);
    [
        ("sheet-initials", initials.map(|it| sound(Part::Initial, Syllable::initial, it)).collect()),
        ("sheet-finals", finals.map(|it| sound(Part::Final, Syllable::rime, it)).collect()),
    ]
}

/// The sheet as text: under each heading, a line for each mark.
pub fn text(round: &Round, cx: &Viewer) -> Text {
    let written = |it: &Sound| it.pinyin.map_or(it.text.into(), |pinyin| format!("{}({pinyin})", it.text));
    let mut text = Text::new();
    for (heading, sounds) in sections(round, Notation::of(cx)) {
        text = text.line(Text::new().bold(cx.say(heading)));
        for mark in [Some(Mark::InPlace), Some(Mark::Elsewhere), Some(Mark::Absent), None] {
            let marked: Vec<_> = sounds.iter().filter(|it| it.mark == mark).map(written).collect();
            if !marked.is_empty() {
                let label = mark.map_or_else(|| cx.say("sheet-untried"), |mark| mark.square().into());
                text = text.line(format!("{label} {}", marked.join(" ")));
            }
        }
    }
    text
}
