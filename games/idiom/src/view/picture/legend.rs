//! The legend at the bottom of the picture, which explains the colours.

use teahouse::{
    game::Viewer,
    view::{Label, Rect, Scene},
};

use super::{
    layout::WIDTH,
    palette::{EDGE, MUTED, Palette},
    tile::{Face, NEUTRAL_TONE, NO_INITIAL},
};
use crate::{rules::score::Mark, view::notation::UNWRITTEN};

pub const HEIGHT: i32 = 88;
const SIZE: u16 = 23;
const GAP: i32 = 12;

/// Draws the legend from `top` down. It explains the rarer signs only if one of the `faces` has them.
pub fn draw(scene: &mut Scene, top: i32, faces: &[&Face], palette: &Palette, cx: &Viewer) {
    let chips =
        [(Mark::InPlace, "key-in-place"), (Mark::Elsewhere, "key-elsewhere"), (Mark::Absent, "key-absent")];
    let chip_width = 164;
    let mut x = (WIDTH - 3 * chip_width - 2 * GAP) / 2;
    for (mark, key) in chips {
        let (background, ink) = palette.chip(mark);
        let rect = Rect::new(x, top + 6, chip_width, 36).rounded(9);
        scene.fill(rect, background);
        if mark == Mark::Absent {
            scene.outline(rect, 2, EDGE);
        }
        scene.text(x + chip_width / 2, top + 32, Label::new(cx.say(key), SIZE, ink).centered());
        x += chip_width + GAP;
    }

    let mut notes = cx.say("key-syllable");
    for (sign, key) in
        [(NO_INITIAL, "key-no-initial"), (NEUTRAL_TONE, "key-neutral-tone"), (UNWRITTEN, "key-unwritten")]
    {
        if faces.iter().any(|face| face.has(sign)) {
            notes += &format!("\u{3000} {sign} {}", cx.say(key));
        }
    }
    let (notes, line_width) = (Label::new(notes, SIZE, MUTED).fit(WIDTH - 60), 34);
    let x = (WIDTH - line_width - GAP - notes.width()) / 2;
    for y in [top + 58, top + 65] {
        scene.fill(Rect::new(x, y, line_width, 4), MUTED);
    }
    scene.text(x + line_width + GAP, top + 72, notes);
}
