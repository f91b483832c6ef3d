//! The result of a vote.

use teahouse::{Phrase, game::Viewer, view::Text};

use super::{
    clues::{self, Line},
    labels::{TEXT_ROOM, names, units},
};
use crate::rules::count::{Count, Verdict};

/// Who voted for whom, and what came of it. It names no side, since those are secret until the ending.
pub fn result(count: &Count, cx: &Viewer) -> Text {
    let ballot = |(target, voters): &(usize, Vec<usize>)| {
        let phrase = Phrase::new("ballot").with("name", names([*target], cx)).with("count", voters.len());
        cx.say(phrase.with("voters", names(voters.iter().copied(), cx)))
    };
    let verdict = match count.verdict() {
        Verdict::Out(seat) => Phrase::new("voted-out").with("name", names([seat], cx)),
        Verdict::Tie(seats) => Phrase::new("tie").with("names", names(seats, cx)),
        Verdict::SecondTie => Phrase::new("second-tie"),
        Verdict::NoVotes => Phrase::new("no-votes"),
    };
    let text = count.ballots.iter().map(ballot).fold(Text::new(), Text::line);
    let text = text.line(Text::new().bold(cx.say(verdict)));
    if count.silenced.is_empty() {
        return text;
    }
    text.line(cx.say(Phrase::new("silenced").with("names", names(count.silenced.iter().copied(), cx))))
}

/// The message that stays in the chat after a vote. It keeps the clues, which the board is about to replace.
pub fn post(count: &Count, cx: &Viewer) -> Text {
    let key = if count.is_second { "heading-second-vote" } else { "heading-vote" };
    let heading = Text::new().bold(cx.say(Phrase::new(key).with("round", count.round)));
    let mut result = result(count, cx);
    if matches!(count.verdict(), Verdict::Out(_)) {
        result = result.line(cx.say("goes-on"));
    }
    let lines: Vec<_> =
        count.clues.iter().map(|(seat, clue)| Line { mark: "", seat: *seat, clue: clue.clone() }).collect();
    let room = TEXT_ROOM.saturating_sub(units(&heading) + units(&result) + 3);
    heading.line(clues::list(&lines, room, cx).0).plain("\n").line(result)
}
