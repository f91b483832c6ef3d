//! The Sheet as a picture.

use teahouse::{
    game::Viewer,
    view::{Label, Rect, Scene},
};

use super::{
    heading,
    layout::{GAP, HEADING_HEIGHT, MARGIN, WIDTH},
    palette::{EDGE, INK, MUTED, PAPER, Palette},
};
use crate::{
    State,
    rules::score::Mark,
    view::{notation::Notation, sheet},
};

const COLUMNS: usize = 8;
const CELL_WIDTH: i32 = 85;
const CELL_HEIGHT: i32 = 68;
const TITLE_HEIGHT: i32 = 50;

/// Where a cell is drawn.
struct Area {
    x: i32,
    y: i32,
    width: i32,
    height: i32,
}

struct Style {
    palette: &'static Palette,
    strikes_absent: bool,
}

/// One line of text in a cell.
struct Line<'a> {
    text: &'a str,
    size: u16,
    baseline: i32,
}

/// Draws the sheet of the current round.
pub fn draw(state: &State, cx: &Viewer) -> Scene {
    let (sections, palette) = (sheet::sections(&state.round, Notation::of(cx)), Palette::of(cx));
    let height = |count: usize| TITLE_HEIGHT + count.div_ceil(COLUMNS) as i32 * (CELL_HEIGHT + GAP);
    let foot = HEADING_HEIGHT + sections.iter().map(|(_, sounds)| height(sounds.len())).sum::<i32>();
    let mut scene = Scene::new(WIDTH as u32, foot as u32 + 72, PAPER);
    heading::draw(&mut scene, state, &state.round, cx);
    // A stroke would look like part of a zhuyin letter.
    let style = Style { palette, strikes_absent: Notation::of(cx) != Notation::Zhuyin };
    let mut top = HEADING_HEIGHT;
    for (title, sounds) in sections {
        scene.text(MARGIN, top + 36, Label::new(cx.say(title), 28, INK).bold());
        for (index, sound) in sounds.iter().enumerate() {
            let x = MARGIN - 1 + (index % COLUMNS) as i32 * (CELL_WIDTH + GAP);
            let y = top + TITLE_HEIGHT + (index / COLUMNS) as i32 * (CELL_HEIGHT + GAP);
            let lines = match sound.pinyin {
                Some(pinyin) => vec![
                    Line { text: sound.text, size: 30, baseline: y + 31 },
                    Line { text: pinyin, size: 22, baseline: y + 58 },
                ],
                None => vec![Line { text: sound.text, size: 30, baseline: y + 44 }],
            };
            cell(
                &mut scene,
                Area { x, y, width: CELL_WIDTH, height: CELL_HEIGHT },
                sound.mark,
                &lines,
                &style,
            );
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
        let place = Area { x: 34 + column * 176, y: foot + 18, width: 164, height: 36 };
        cell(&mut scene, place, mark, &[Line { text: &cx.say(key), size: 23, baseline: foot + 44 }], &style);
    }
    scene
}

/// Draws one sound. Its colours are the board's, and one that has not been tried is an empty outline.
fn cell(
    scene: &mut Scene,
    Area { x, y, width, height }: Area,
    mark: Option<Mark>,
    lines: &[Line],
    Style { palette, strikes_absent }: &Style,
) {
    let (background, ink) = mark.map_or((PAPER, INK), |mark| palette.chip(mark));
    let rect = Rect::new(x, y, width, height).rounded(10);
    scene.fill(rect, background);
    match mark {
        None => scene.outline(rect, 2, MUTED),
        Some(Mark::Absent) => scene.outline(rect, 2, EDGE),
        Some(_) => {}
    }
    for &Line { text, size, baseline } in lines {
        let label = Label::new(text, size, ink).centered();
        if mark == Some(Mark::Absent)
            && *strikes_absent
            && lines.last().is_some_and(|last| last.baseline == baseline)
        {
            let (span, rise) = (label.width() + 16, i32::from(size) * 3 / 10);
            scene.fill(Rect::new(x + (width - span) / 2, baseline - rise - 1, span, 2), ink);
        }
        scene.text(x + width / 2, baseline, label);
    }
}
