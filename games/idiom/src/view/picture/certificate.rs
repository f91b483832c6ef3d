//! The 汉林学士 certificate: a framed sheet with the title, its holders, their idioms and a seal.

use teahouse::{
    Phrase,
    game::Viewer,
    view::{Color, Label, Rect, Scene},
};
use teahouse_dictionary::Word;

use super::palette::{EDGE, GOLD, INK, MUTED, PAPER, SEAL, WHITE};
use crate::{rules::endless::Run, view::notation::Notation};

const WIDTH: i32 = 900;
const HEIGHT: i32 = 1200;
const MIDDLE: i32 = WIDTH / 2;
const SCROLL_WIDTH: i32 = 128;

pub fn draw(run: &Run, cx: &Viewer) -> Scene {
    let mut scene = Scene::new(WIDTH as u32, HEIGHT as u32, SEAL);
    frame(&mut scene);
    scene.text(MIDDLE, 128, Label::new(cx.say("certificate-heading"), 30, MUTED).centered());
    scene.fill(Rect::new(130, 156, 640, 176).rounded(10), SEAL);
    scene.outline(Rect::new(140, 166, 620, 156).rounded(5), 3, GOLD);
    for (place, character) in (0..).zip(cx.say("scholar").chars()) {
        let label = Label::new(character.to_string(), 112, PAPER).bold().centered();
        scene.text(MIDDLE - 210 + 140 * place, 287, label);
    }

    let holders = run.holders();
    let name = |player| cx.drawable_name(player);
    let names = holders.iter().map(|&player| name(player)).collect::<Vec<_>>().join(" · ");
    let size = (30..=56).rev().find(|&size| Label::new(&names, size, INK).width() <= 740).unwrap_or(30);
    scene.text(MIDDLE, 412, Label::new(names, size, INK).bold().centered().fit(740));
    let achievement = cx.say(Phrase::new("certificate-feat").with("count", run.solved));
    scene.text(MIDDLE, 464, Label::new(achievement, 30, MUTED).centered().fit(740));

    for (column, (word, player)) in (0..).zip(&run.latest) {
        let middle = MIDDLE + (column - 2) * (SCROLL_WIDTH + 22);
        scroll(&mut scene, middle, word, cx);
        scene.text(middle, 998, Label::new(name(*player), 25, MUTED).centered().fit(SCROLL_WIDTH + 14));
    }

    scene.text(MIDDLE + 190, 1066, Label::new(cx.say("title"), 30, INK).bold().right());
    scene.text(MIDDLE + 190, 1108, Label::new(run.day.to_string(), 30, MUTED).right());
    scene.fill(Rect::new(662, 1022, 104, 104).rounded(12), SEAL);
    scene.outline(Rect::new(668, 1028, 92, 92).rounded(8), 2, WHITE);
    // A seal reads downwards, from the right.
    for (place, character) in (0..).zip(cx.say("scholar").chars()) {
        let label = Label::new(character.to_string(), 38, WHITE).bold().centered();
        scene.text(735 - place / 2 * 42, 1068 + place % 2 * 41, label);
    }
    scene
}

/// Draws the paper, its red border, and a gold line with a square in each corner.
fn frame(scene: &mut Scene) {
    let inset = |by| Rect::new(by, by, WIDTH - 2 * by, HEIGHT - 2 * by);
    scene.fill(inset(22).rounded(6), PAPER);
    scene.outline(inset(36), 4, GOLD);
    scene.outline(inset(48), 2, GOLD);
    for (x, y) in [(36, 36), (WIDTH - 84, 36), (36, HEIGHT - 84), (WIDTH - 84, HEIGHT - 84)] {
        let square = |by: i32| Rect::new(x + by, y + by, 48 - 2 * by, 48 - 2 * by);
        scene.fill(square(0), PAPER);
        scene.outline(square(0), 4, GOLD);
        scene.outline(square(10), 3, GOLD);
        scene.fill(square(19), SEAL);
    }
}

/// An idiom, written downwards on a hanging scroll.
fn scroll(scene: &mut Scene, middle: i32, word: &Word, cx: &Viewer) {
    const ROD: Color = Color::hex(0x5b3a29);
    let (left, top, height) = (middle - SCROLL_WIDTH / 2, 506, 452);
    scene.fill(Rect::new(left, top, SCROLL_WIDTH, height), WHITE);
    scene.outline(Rect::new(left, top, SCROLL_WIDTH, height), 2, EDGE);
    for y in [top - 6, top + height - 4] {
        scene.fill(Rect::new(left - 7, y + 2, SCROLL_WIDTH + 14, 6).rounded(3), GOLD);
        scene.fill(Rect::new(left - 1, y, SCROLL_WIDTH + 2, 10).rounded(3), ROD);
    }
    for (place, tile) in (0..).zip(&word.0) {
        let y = top + 36 + place * 109;
        let notation = if Notation::of(cx) == Notation::Zhuyin { Notation::Zhuyin } else { Notation::Marks };
        let reading = notation.syllable(&tile.syllable);
        scene.text(middle, y, Label::new(reading, 23, MUTED).centered());
        scene.text(middle, y + 59, Label::new(tile.character(cx.lang()).to_string(), 56, INK).centered());
    }
}
