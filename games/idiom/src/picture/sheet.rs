//! The Sheet as a picture.

use teahouse::{
    game::Viewer,
    view::{Label, Rect, Scene},
};

use super::{
    GAP, HEADING_HEIGHT, MARGIN, WIDTH, heading,
    palette::{EDGE, INK, MUTED, PAPER, Palette, WHITE},
};
use crate::{State, notation::Notation, score::Mark, sheet};

const COLUMNS: usize = 8;
const CELL_WIDTH: i32 = 85;
const CELL_HEIGHT: i32 = 68;
const TITLE_HEIGHT: i32 = 50;

pub fn draw(state: &State, cx: &Viewer) -> Scene {
    let (sections, palette) = (sheet::sections(&state.round), Palette::of(cx));
    let height = |count: usize| TITLE_HEIGHT + count.div_ceil(COLUMNS) as i32 * (CELL_HEIGHT + GAP);
    let foot = HEADING_HEIGHT + sections.iter().map(|(_, sounds)| height(sounds.len())).sum::<i32>();
    let mut scene = Scene::new(WIDTH as u32, foot as u32 + 72, PAPER);
    heading(&mut scene, state, &state.round, cx);
    let mut top = HEADING_HEIGHT;
    for (title, sounds) in sections {
        scene.text(MARGIN, top + 36, Label::new(cx.say(title), 28, INK).bold());
        for (index, sound) in sounds.iter().enumerate() {
            let x = MARGIN - 1 + (index % COLUMNS) as i32 * (CELL_WIDTH + GAP);
            let y = top + TITLE_HEIGHT + (index / COLUMNS) as i32 * (CELL_HEIGHT + GAP);
            let lines = match Notation::of(cx) {
                Notation::Zhuyin => vec![(sound.zhuyin, 30, y + 33), (sound.pinyin, 22, y + 58)],
                _ => vec![(sound.pinyin, 32, y + 44)],
            };
            cell(&mut scene, (x, y, CELL_WIDTH, CELL_HEIGHT), sound.mark, &lines, palette);
        }
        top += height(sounds.len());
    }
    let keys = [
        (Some(Mark::InPlace), "key-in-place"),
        (Some(Mark::Elsewhere), "key-elsewhere"),
        (Some(Mark::Absent), "key-absent"),
        (None, "key-untried"),
    ];
    for (column, (mark, key)) in (0..).zip(keys) {
        let place = (34 + column * 176, foot + 18, 164, 36);
        cell(&mut scene, place, mark, &[(&cx.say(key), 23, foot + 44)], palette);
    }
    scene
}

/// Draws `lines` of text, size and baseline. A sound that is ruled out sinks into the paper, struck through.
fn cell(
    scene: &mut Scene,
    (x, y, width, height): (i32, i32, i32, i32),
    mark: Option<Mark>,
    lines: &[(&str, u16, i32)],
    palette: &Palette,
) {
    let (ground, ink) = match mark {
        None => (WHITE, INK),
        Some(Mark::Absent) => (PAPER, MUTED),
        Some(mark) => palette.chip(mark),
    };
    let rect = Rect::new(x, y, width, height).rounded(10);
    scene.fill(rect, ground);
    if mark.is_none() {
        scene.outline(rect, 2, EDGE);
    }
    for &(text, size, baseline) in lines {
        let label = Label::new(text, size, ink).centered();
        // A stroke would pass for part of a zhuyin letter, so only the last line has one.
        if mark == Some(Mark::Absent) && lines.last().is_some_and(|last| last.2 == baseline) {
            let (span, rise) = (label.width() + 16, i32::from(size) * 3 / 10);
            scene.fill(Rect::new(x + (width - span) / 2, baseline - rise - 1, span, 2), ink);
        }
        scene.text(x + width / 2, baseline, label);
    }
}
