//! The picture of a finished chain: a row for each idiom, and a line from each last character to the next first one.

use teahouse::{
    Phrase,
    game::Viewer,
    view::{Color, Label, Rect, Scene},
};

use crate::{
    State,
    rules::state::{DEAD_END_BONUS, Link},
};

const PAPER: Color = Color::hex(0xf5f0e6);
const WHITE: Color = Color::hex(0xffffff);
const EDGE: Color = Color::hex(0xddd4c2);
const INK: Color = Color::hex(0x25211c);
const MUTED: Color = Color::hex(0x645e55);
const RED: Color = Color::hex(0xb3342a);
const PALE_RED: Color = Color::hex(0xf9e0d8);

/// The most idioms that are drawn. A longer chain shows its end.
pub const MAX_LINKS: usize = 24;
/// A chain with more idioms than this has two columns.
const ONE_COLUMN: usize = 10;
const MARGIN: i32 = 20;
const HEADING: i32 = 104;
const COLUMN: i32 = 490;
const ROW: i32 = 92;
const NUMBER: i32 = 60;
const TILE: i32 = 64;
/// From one tile to the next.
const STEP: i32 = 68;
const LINE: i32 = 4;

pub fn draw(state: &State, cx: &Viewer) -> Scene {
    let links = Vec::from_iter(state.numbered().skip(state.links.len().saturating_sub(MAX_LINKS)));
    let columns = if links.len() > ONE_COLUMN { 2 } else { 1 };
    let rows = links.len().div_ceil(columns).max(1);
    let (width, height) = (2 * MARGIN + COLUMN * columns as i32, HEADING + ROW * rows as i32);
    let mut scene = Scene::new(width as u32, height as u32, PAPER);

    scene.fill(Rect::new(0, 0, width, HEADING - 24), RED);
    let length = Label::new(cx.say(Phrase::new("length").with("count", state.length())), 30, WHITE);
    let room = width - 3 * MARGIN - length.width();
    scene.text(MARGIN, 54, Label::new(cx.say("title"), 36, WHITE).bold().fit(room));
    scene.text(width - MARGIN, 53, length.right());

    for (place, &(number, link)) in links.iter().enumerate() {
        let (x, y) = (MARGIN + COLUMN * (place / rows) as i32, HEADING + ROW * (place % rows) as i32);
        let is_followed = links.get(place + 1).is_some_and(|(_, next)| next.by.is_some());
        if is_followed && place % rows + 1 < rows {
            draw_line(&mut scene, x + NUMBER, y);
        }
        draw_tiles(&mut scene, x + NUMBER, y, link, is_followed, cx);
        let mark = if link.by.is_some() { number.to_string() } else { "★".into() };
        scene.text(x + NUMBER - 10, y + 42, Label::new(mark, 28, MUTED).right());

        let name = link.by.map_or_else(|| cx.say("opener"), |player| cx.drawable_name(player));
        let (left, room) = (x + NUMBER + 4 * STEP + 6, COLUMN - NUMBER - 4 * STEP - 6);
        let name = Label::new(name, 27, if link.by.is_some() { INK } else { MUTED }).fit(room);
        scene.text(left, y + if link.is_dead_end { 28 } else { 42 }, name);
        if link.is_dead_end {
            let bonus = cx.say(Phrase::new("bonus").with("bonus", DEAD_END_BONUS));
            scene.text(left, y + 60, Label::new(bonus, 24, RED).bold().fit(room));
        }
    }
    scene
}

/// The characters that join an idiom to its neighbours are red.
fn draw_tiles(scene: &mut Scene, x: i32, y: i32, link: &Link, is_followed: bool, cx: &Viewer) {
    for (place, tile) in (0..).zip(&link.word.0) {
        let is_joined = place == 0 && link.by.is_some() || place == 3 && is_followed;
        let (fill, edge, ink) = if is_joined { (PALE_RED, RED, RED) } else { (WHITE, EDGE, INK) };
        let rect = Rect::new(x + STEP * place, y, TILE, TILE).rounded(10);
        scene.fill(rect, fill);
        scene.outline(rect, 2, edge);
        let character = Label::new(tile.character(cx.lang()).to_string(), 46, ink).centered();
        scene.text(x + STEP * place + TILE / 2, y + TILE / 2 + 17, character);
    }
}

/// From the foot of a row's last tile to the top of the next row's first.
fn draw_line(scene: &mut Scene, x: i32, y: i32) {
    let (left, half) = (x + (TILE - LINE) / 2, (ROW - TILE) / 2);
    scene.fill(Rect::new(left + 3 * STEP, y + TILE, LINE, half), RED);
    scene.fill(Rect::new(left, y + TILE + half - LINE / 2, 3 * STEP + LINE, LINE), RED);
    scene.fill(Rect::new(left, y + TILE + half, LINE, half), RED);
}
