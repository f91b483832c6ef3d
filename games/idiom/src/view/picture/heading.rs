//! The top of a picture.

use teahouse::{
    Phrase,
    game::Viewer,
    view::{Label, Rect, Scene},
};

use super::{
    layout::{MARGIN, WIDTH},
    palette::{EDGE, INK, MUTED, Palette, SEAL, WHITE},
};
use crate::{
    State,
    rules::round::{GUESSES, Round},
    view::labels::notes,
};

/// Draws a seal and the title on the left. On the right are the game's status and a dot for each guess.
pub fn draw(scene: &mut Scene, state: &State, round: &Round, cx: &Viewer) {
    let (notes, palette) = (notes(state, round, "status-strict", cx).join(" · "), Palette::of(cx));
    title(scene, &cx.say("title"), &notes, 424);

    let (status, color) = match round.winner() {
        Some(_) => (Phrase::new("status-won").with("count", round.guesses.len()), palette.in_place),
        None if cx.is_over() => (Phrase::new("status-over"), SEAL),
        None => {
            let left = round.guesses_left();
            (Phrase::new("guesses-left").with("count", left), if left > 2 { INK } else { SEAL })
        }
    };
    scene.text(WIDTH - MARGIN, 44, Label::new(cx.say(status), 28, color).right());
    for index in 0..GUESSES {
        let dot = Rect::new(WIDTH - MARGIN + 5 - 21 * (GUESSES - index) as i32, 58, 16, 16).rounded(8);
        // The coloured dots show the guesses left or, after a win, the guesses used.
        let lit = (index < round.guesses.len()) == round.winner().is_some();
        scene.fill(dot, if lit { color } else { EDGE });
    }
}

/// Draws the seal and a title, with notes under it that may be `room` wide.
pub fn title(scene: &mut Scene, title: &str, notes: &str, room: i32) {
    scene.fill(Rect::new(MARGIN, 16, 60, 60).rounded(10), SEAL);
    scene.outline(Rect::new(MARGIN + 4, 20, 52, 52).rounded(7), 2, WHITE);
    scene.text(MARGIN + 30, 60, Label::new("猜", 38, WHITE).bold().centered());
    let left = MARGIN + 76;
    scene.text(left, if notes.is_empty() { 59 } else { 46 }, Label::new(title, 34, INK).bold());
    scene.text(left, 75, Label::new(notes, 22, MUTED).fit(room));
}
