//! The look that the record and the leaderboard share.

use crate::Phrase;
use crate::command::Request;
use crate::view::{Color, Label, Rect, Scene};

pub(super) const PAPER: Color = Color::hex(0xf5f0e6);
pub(super) const WHITE: Color = Color::hex(0xffffff);
pub(super) const EDGE: Color = Color::hex(0xddd4c2);
pub(super) const INK: Color = Color::hex(0x25211c);
pub(super) const MUTED: Color = Color::hex(0x645e55);
pub(super) const SEAL: Color = Color::hex(0xb3342a);
pub(super) const TEAL: Color = Color::hex(0x0b6e69);

pub(super) const WIDTH: i32 = 760;
pub(super) const MARGIN: i32 = 20;
/// Where the heading ends.
pub(super) const TOP: i32 = 104;

/// A page with a seal, a title and a line beneath that.
pub(super) fn page(height: i32, seal: &str, title: Label, subtitle: &str) -> Scene {
    let mut scene = Scene::new(WIDTH as u32, height as u32, PAPER);
    scene.fill(Rect::new(MARGIN, 20, 68, 68).rounded(11), SEAL);
    scene.outline(Rect::new(MARGIN + 4, 24, 60, 60).rounded(8), 2, WHITE);
    scene.text(MARGIN + 34, 70, Label::new(seal, 42, WHITE).bold().centered());
    let (left, room) = (MARGIN + 84, WIDTH - 2 * MARGIN - 84);
    scene.text(left, 51, title.bold().fit(room));
    scene.text(left, 85, Label::new(subtitle, 25, MUTED).fit(room));
    scene
}

pub(super) fn card(scene: &mut Scene, x: i32, y: i32, width: i32, height: i32) {
    let rect = Rect::new(x, y, width, height).rounded(14);
    scene.fill(rect, WHITE);
    scene.outline(rect, 2, EDGE);
}

/// The stand-in for a name that the font cannot spell.
pub(super) fn stand_in(cx: &Request, number: usize) -> String {
    cx.say(Phrase::new("player-stand-in").with("number", number))
}
