//! One card, drawn with its top left corner at `x`, `y`.

use teahouse::view::{Color, Label, Rect, Scene};

use super::{
    figure::{CROWN, DIAMOND, Figure, LILY, TIARA},
    palette::{BACK, EDGE, GOLD, LATTICE, PAPER, SHADE, ink},
};
use crate::rules::card::{Card, JACK, KING, Notation, QUEEN};

pub const WIDTH: i32 = 136;
pub const HEIGHT: i32 = 184;
pub const RADIUS: i32 = 14;
/// How much of a card must show from the left for its rank to be read.
pub const SIDE: i32 = 76;
/// How much of a covered card shows from the top, where there is room.
pub const TOP: i32 = 62;
/// How much is drawn of a card in a column that others cover: enough to reach behind their corners.
const COVERED_HEIGHT: i32 = TOP + 2 * RADIUS;

/// How much of a face can be seen.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Showing {
    Whole,
    /// The top edge, as in a column.
    Top,
    /// The left [`SIDE`], as under the flipped card.
    Side,
}

fn inset(x: i32, y: i32, height: i32, by: i32) -> Rect {
    Rect::new(x + by, y + by, WIDTH - 2 * by, height - 2 * by).rounded(RADIUS - by)
}

fn disc(x: i32, y: i32, radius: i32) -> Rect {
    Rect::new(x - radius, y - radius, 2 * radius, 2 * radius).rounded(radius)
}

/// Draws a dark card shape. It marks an empty pile, or is the shadow under a card.
pub fn shadow(scene: &mut Scene, x: i32, y: i32) {
    scene.fill(inset(x, y, HEIGHT, 0), SHADE);
}

fn blank(scene: &mut Scene, x: i32, y: i32, height: i32) {
    scene.fill(inset(x, y, height, 0), EDGE);
    scene.fill(inset(x, y, height, 2), PAPER);
}

pub fn face(scene: &mut Scene, x: i32, y: i32, card: Card, showing: Showing) {
    let (suit, ink) = (Figure::of(card.suit()), ink(card.suit()));
    blank(scene, x, y, if showing == Showing::Top { COVERED_HEIGHT } else { HEIGHT });
    scene.text(x + 11, y + 48, Label::new(Notation::Picture.rank(card.rank()), 54, ink).bold());
    if showing == Showing::Side {
        return suit.draw(scene, x + 32, y + 86, 42, ink);
    }
    suit.draw(scene, x + WIDTH - 32, y + 29, 42, ink);
    let middle = x + WIDTH / 2;
    match card.rank() {
        _ if showing == Showing::Top => {}
        ..JACK => suit.draw(scene, middle, y + 120, 90, ink),
        rank => {
            scene.fill(Rect::new(x + 10, y + 64, WIDTH - 20, HEIGHT - 74).rounded(7), ink);
            emblem(scene, middle, y + 104, rank);
            suit.draw(scene, middle, y + 152, 30, PAPER);
        }
    }
}

fn emblem(scene: &mut Scene, x: i32, y: i32, rank: u8) {
    const SIZE: i32 = 84;
    match rank {
        KING => CROWN.draw(scene, x, y, SIZE, GOLD),
        QUEEN => {
            TIARA.draw(scene, x, y, SIZE, GOLD);
            for (dx, dy) in [(-41, -10), (-21, -21), (0, -28), (21, -21), (41, -10)] {
                scene.fill(disc(x + dx, y + dy, 5), PAPER);
            }
        }
        _ => {
            LILY.draw(scene, x, y - 1, SIZE - 8, GOLD);
            return scene.fill(Rect::new(x - 14, y + 6, 28, 6), PAPER);
        }
    }
    scene.fill(Rect::new(x - 32, y + 21, 64, 7), GOLD);
}

/// A back of which only the top edge shows.
pub fn back(scene: &mut Scene, x: i32, y: i32) {
    plain_back(scene, x, y, COVERED_HEIGHT);
}

fn plain_back(scene: &mut Scene, x: i32, y: i32, height: i32) {
    blank(scene, x, y, height);
    scene.fill(inset(x, y, height, 5), BACK);
}

/// The stock's whole back, with how many cards it holds.
pub fn stock(scene: &mut Scene, x: i32, y: i32, cards: usize) {
    plain_back(scene, x, y, HEIGHT);
    let (x, y) = (x + WIDTH / 2, y + HEIGHT / 2);
    for (across, down) in (-4..=4).flat_map(|across| (-4..=4).map(move |down| (across, down))) {
        if (across + down) % 2 == 0 {
            DIAMOND.draw(scene, x + across * 12, y + down * 17, 22, LATTICE);
        }
    }
    scene.fill(disc(x, y, 46), BACK);
    scene.fill(disc(x, y, 41), PAPER);
    scene.text(x, y + 17, Label::new(cards.to_string(), 48, BACK).bold().centered());
}

/// Draws an outline around the cards from `y` down to the one that starts at `last`.
pub fn ring(scene: &mut Scene, x: i32, y: i32, last: i32, color: Color) {
    scene.outline(Rect::new(x - 7, y - 7, WIDTH + 14, last - y + HEIGHT + 14).rounded(RADIUS + 7), 9, color);
}
