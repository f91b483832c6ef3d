//! How to play as a picture: a guess, and then each of some tiles with what its colours say.

use teahouse::{
    game::Viewer,
    view::{Label, Scene},
};
use teahouse_dictionary::{LENGTH, Word};

use super::{
    heading,
    layout::{GAP, HEADING_HEIGHT, MARGIN, WIDTH},
    palette::{INK, MUTED, PAPER, Palette},
    tile::{self, Face, Frame},
};
use crate::rules::score::Part;

const ROW_HEIGHT: i32 = tile::MAX_HEIGHT + GAP;
const TEXT_LEFT: i32 = MARGIN + tile::WIDTH + 20;
const LINE_HEIGHT: i32 = 38;

/// A tile of a guess, and up to three lines about it.
pub struct Explained<'a> {
    pub guess: &'a Word,
    pub place: usize,
    pub text: String,
}

/// The guess of the first of the `tiles` is drawn whole.
pub fn draw(answer: &Word, notes: &str, tiles: &[Explained], cx: &Viewer) -> Scene {
    let (palette, top) = (Palette::of(cx), HEADING_HEIGHT + ROW_HEIGHT + 24);
    let mut scene = Scene::new(WIDTH as u32, (top + tiles.len() as i32 * ROW_HEIGHT + 14) as u32, PAPER);
    heading::title(&mut scene, &cx.say("button-how"), notes, WIDTH - 120);
    let draw_tile = |scene: &mut Scene, guess: &Word, place: usize, x, y| {
        let face = Face::new(&guess.0[place], Part::ALL.map(|part| part.score(guess, answer)[place]), cx);
        Frame { x, y, height: tile::MAX_HEIGHT }.draw(scene, &face, palette.in_place, palette);
    };
    if let Some(Explained { guess, .. }) = tiles.first() {
        let label = Label::new(cx.say("how-guess"), 28, INK).bold().fit(120);
        scene.text(MARGIN, HEADING_HEIGHT + 82, label);
        for place in 0..LENGTH {
            let x = WIDTH - MARGIN + GAP - (LENGTH - place) as i32 * (tile::WIDTH + GAP);
            draw_tile(&mut scene, guess, place, x, HEADING_HEIGHT);
        }
    }
    for (row, Explained { guess, place, text }) in (0..).zip(tiles) {
        let y = top + row * ROW_HEIGHT;
        draw_tile(&mut scene, guess, *place, MARGIN, y);
        let first = y + (tile::MAX_HEIGHT - text.lines().count() as i32 * LINE_HEIGHT) / 2 + 29;
        for (index, line) in (0..).zip(text.lines()) {
            let label = Label::new(line, 27, if index == 0 { INK } else { MUTED });
            scene.text(TEXT_LEFT, first + index * LINE_HEIGHT, label.fit(WIDTH - MARGIN - TEXT_LEFT));
        }
    }
    scene
}
