//! One tile: pinyin above a character, and the tone at its upper right.

use teahouse::{
    Lang,
    view::{Color, Label, Rect, Scene},
};

use super::palette::{EDGE, INK, MUTED, PAPER, Palette, WHITE};
use crate::{
    score::{Mark, Part},
    word::Tile,
};

pub const WIDTH: i32 = 144;
pub const MIN_HEIGHT: i32 = 94;
pub const MAX_HEIGHT: i32 = 144;
const RADIUS: i32 = 14;
/// The room on each side of an initial or a final.
const PADDING: i32 = 4;

pub const NO_INITIAL: &str = "Ø";
pub const NEUTRAL_TONE: &str = "•";
/// Stands for a character too rare for the font.
const NO_GLYPH: &str = "○";

/// What a tile shows: the text and the mark of each [`Part`].
pub struct Face {
    texts: [String; 5],
    marks: [Mark; 5],
}

impl Face {
    pub fn new(tile: &Tile, lang: Lang, marks: [Mark; 5]) -> Self {
        let or = |text: &str, otherwise: &str| {
            if Label::new(text, 1, INK).is_blank() { otherwise } else { text }.to_owned()
        };
        let syllable = &tile.syllable;
        let texts = [
            or(&tile.character(lang).to_string(), NO_GLYPH),
            or(syllable.initial(), NO_INITIAL),
            syllable.rime().into(),
            or(syllable.tone(), NEUTRAL_TONE),
            String::new(),
        ];
        Self { texts, marks }
    }

    /// A tile of the hint row, with `?` for each part that is not `shown`.
    pub fn hinted(tile: &Tile, lang: Lang, shown: impl Fn(Part) -> bool) -> Self {
        let mut face = Self::new(tile, lang, [Mark::InPlace; 5]);
        for part in Part::ALL.into_iter().filter(|&part| !shown(part)) {
            (face.texts[part as usize], face.marks[part as usize]) = ("?".into(), Mark::Absent);
        }
        face
    }

    /// Whether one of the parts reads so.
    pub fn has(&self, text: &str) -> bool {
        self.texts.iter().any(|part| part == text)
    }
}

/// Where a tile goes.
#[derive(Clone, Copy)]
pub struct Frame {
    pub x: i32,
    pub y: i32,
    pub height: i32,
}

impl Frame {
    /// A length that grows with the tile, from `least` on the lowest to `most` on the tallest.
    fn scale(self, least: i32, most: i32) -> i32 {
        least + (most - least) * (self.height - MIN_HEIGHT) / (MAX_HEIGHT - MIN_HEIGHT)
    }

    fn rect(self) -> Rect {
        Rect::new(self.x, self.y, WIDTH, self.height).rounded(RADIUS)
    }

    /// Draws an empty square of copybook paper.
    pub fn blank(self, scene: &mut Scene) {
        scene.fill(self.rect(), WHITE);
        for along in (10..WIDTH - 10).step_by(13) {
            scene.fill(Rect::new(self.x + along, self.y + self.height / 2 - 1, 7, 2), EDGE);
        }
        for down in (10..self.height - 10).step_by(13) {
            scene.fill(Rect::new(self.x + WIDTH / 2 - 1, self.y + down, 2, 7), EDGE);
        }
        scene.outline(self.rect(), 2, EDGE);
    }

    /// Draws a face. A character in place fills the whole tile with `solid`.
    pub fn draw(self, scene: &mut Scene, face: &Face, solid: Color, palette: &Palette) {
        let is_solid = face.marks[Part::Character as usize] == Mark::InPlace;
        scene.fill(self.rect(), if is_solid { solid } else { WHITE });
        if !is_solid {
            scene.outline(self.rect(), 2, EDGE);
        }
        let chip = |part: Part, size: i32| {
            let (text, mark) = (&face.texts[part as usize], face.marks[part as usize]);
            let (ground, ink) = match mark {
                _ if is_solid => (solid, WHITE),
                Mark::Absent if part == Part::Tone => (PAPER, MUTED),
                Mark::Absent if part == Part::Character && text != "?" => (WHITE, INK),
                _ => palette.chip(mark),
            };
            (Label::new(text, size as u16, ink).centered(), ground)
        };
        let middle = self.x + WIDTH / 2;

        let (size, top, height) = (self.scale(27, 32), self.y + self.scale(4, 10), self.scale(32, 41));
        let [initial, rime] = [Part::Initial, Part::Final].map(|part| chip(part, size));
        let span = initial.0.width() + rime.0.width() + 4 * PADDING + 2;
        let mut left = middle - span / 2;
        for (label, ground) in [initial, rime] {
            let width = label.width() + 2 * PADDING;
            scene.fill(Rect::new(left, top, width, height).rounded(7), ground);
            scene.text(left + width / 2, top + height / 2 + size * 29 / 100, label);
            left += width + 2;
        }
        if let Some(color) = palette.line(face.marks[Part::Syllable as usize]).filter(|_| !is_solid) {
            let stroke = self.scale(3, 4);
            for y in [top + height + 2, top + height + stroke + self.scale(4, 5)] {
                scene.fill(Rect::new(middle - span / 2, y, span, stroke), color);
            }
        }

        let (size, side) = (self.scale(40, 60), self.scale(44, 70));
        let top = self.y + self.height - side - self.scale(3, 7);
        let (label, ground) = chip(Part::Character, size);
        scene.fill(Rect::new(middle - side / 2, top, side, side).rounded(9), ground);
        scene.text(middle, top + side / 2 + size * 38 / 100, label);

        let (left, side) = (middle + side / 2 + self.scale(4, 2), 30);
        let (label, ground) = chip(Part::Tone, 25);
        scene.fill(Rect::new(left, top, side, side).rounded(side / 2), ground);
        scene.text(left + side / 2, top + 24, label.bold());
    }
}
