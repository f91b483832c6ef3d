//! One tile: pinyin above a character, and the tone at its upper right.

use teahouse::{
    game::Viewer,
    view::{Color, Label, Rect, Scene},
};
use teahouse_dictionary::Tile;

use super::palette::{EDGE, INK, MUTED, PAPER, Palette, WHITE};
use crate::{
    rules::score::{Mark, Part},
    view::notation::Notation,
};

pub const WIDTH: i32 = 144;
pub const MIN_HEIGHT: i32 = 94;
pub const MAX_HEIGHT: i32 = 144;
/// A tile this tall has a full-size character. Sizes are few, because each needs every glyph drawn again.
const FULL_SIZE_HEIGHT: i32 = 130;
const RADIUS: i32 = 14;
/// The room on each side of a coloured initial or final.
const PADDING: i32 = 5;

pub const NO_INITIAL: &str = "Ø";
pub const NEUTRAL_TONE: &str = "•";
const HIDDEN: &str = "?";
/// Stands for a character too rare for the font.
const NO_GLYPH: &str = "○";

/// What a tile shows: the mark of each [`Part`], and the text of all but the syllable.
pub struct Face {
    texts: [String; 4],
    marks: [Mark; 5],
    /// Whether the parts are spelt in zhuyin, whose letters are wide.
    wide: bool,
}

impl Face {
    pub fn new(tile: &Tile, marks: [Mark; 5], cx: &Viewer) -> Self {
        Self::partly(tile, marks, cx, |_| true)
    }

    /// A tile of the hint row, with `?` for each part that is not `shown`.
    pub fn hinted(tile: &Tile, cx: &Viewer, shown: impl Fn(Part) -> bool) -> Self {
        let mark = |part| if part != Part::Syllable && shown(part) { Mark::InPlace } else { Mark::Absent };
        Self::partly(tile, Part::ALL.map(mark), cx, &shown)
    }

    fn partly(tile: &Tile, marks: [Mark; 5], cx: &Viewer, shown: impl Fn(Part) -> bool) -> Self {
        let or = |text: &str, otherwise: &str| {
            if Label::new(text, 1, INK).is_blank() { otherwise } else { text }.to_owned()
        };
        let (character, syllable) = (tile.character(cx.lang()).to_string(), &tile.syllable);
        let parts = [&character, syllable.initial(), syllable.rime(), syllable.tone()];
        let [character, initial, rime, tone] =
            Part::WRITTEN.map(|part| if shown(part) { parts[part as usize] } else { HIDDEN });
        let notation = Notation::of(cx);
        let [initial, rime] = notation.spell(initial, rime, tone);
        let texts =
            [or(character, NO_GLYPH), or(&initial, NO_INITIAL), rime, or(notation.tone(tone), NEUTRAL_TONE)];
        Self { texts, marks, wide: notation == Notation::Zhuyin }
    }

    fn mark(&self, part: Part) -> Mark {
        self.marks[part as usize]
    }

    fn has_tone_mark(&self) -> bool {
        self.texts[Part::Tone as usize].starts_with(['ˉ', 'ˊ', 'ˇ', 'ˋ'])
    }

    /// Whether the initial, the final or the tone has this text.
    pub fn has(&self, text: &str) -> bool {
        self.texts[1..].iter().any(|part| part == text)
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
        let is_solid = face.mark(Part::Character) == Mark::InPlace;
        scene.fill(self.rect(), if is_solid { solid } else { EDGE });
        if !is_solid {
            scene.fill(
                Rect::new(self.x + 2, self.y + 2, WIDTH - 4, self.height - 4).rounded(RADIUS - 2),
                WHITE,
            );
        }
        let chip = |part: Part, size: i32| {
            let text = &face.texts[part as usize];
            let (background, ink) = match face.mark(part) {
                _ if is_solid => (None, WHITE),
                Mark::Absent if part == Part::Tone => (Some(PAPER), MUTED),
                Mark::Absent if part == Part::Character && text != HIDDEN => (None, INK),
                Mark::Absent => (None, MUTED),
                mark => (Some(palette.chip(mark).0), palette.chip(mark).1),
            };
            Chip { label: Label::new(text, size as u16, ink).centered(), size, background }
        };
        let pinyin = [Part::Initial, Part::Final]
            .map(|part| chip(part, if face.wide { self.scale(26, 30) } else { self.scale(27, 32) }));
        let underline = palette.line(face.mark(Part::Syllable)).filter(|_| !is_solid);
        self.pinyin(scene, pinyin, face, underline);
        self.character(
            scene,
            chip(Part::Character, if self.height < FULL_SIZE_HEIGHT { self.scale(40, 56) } else { 56 }),
            chip(Part::Tone, if face.has_tone_mark() { 46 } else { 25 }),
        );
    }

    /// Draws the initial and the final. They touch, unless one has a colour or is only a sign.
    fn pinyin(self, scene: &mut Scene, chips: [Chip; 2], face: &Face, underline: Option<Color>) {
        let (top, height) = (self.y + self.scale(5, 11), self.scale(31, 42));
        let widths =
            chips.each_ref().map(|chip| chip.label.width() + chip.background.map_or(0, |_| 2 * PADDING));
        let gap = match chips.iter().filter(|chip| chip.background.is_some()).count() {
            0 if face.has(NO_INITIAL) || face.has(HIDDEN) => 5,
            0 => 0,
            _ => 2,
        };
        let span = widths[0] + gap + widths[1];
        let left = self.x + (WIDTH - span) / 2;
        for ((chip, width), x) in chips.into_iter().zip(widths).zip([left, left + widths[0] + gap]) {
            let baseline = top + height / 2 + chip.size * 29 / 100;
            chip.draw(scene, Rect::new(x, top, width, height).rounded(7), x + width / 2, baseline);
        }
        if let Some(color) = underline {
            let stroke = self.scale(3, 4);
            for y in [top + height + 2, top + height + stroke + self.scale(4, 5)] {
                scene.fill(Rect::new(left, y, span, stroke), color);
            }
        }
    }

    fn character(self, scene: &mut Scene, character: Chip, tone: Chip) {
        let (middle, side) = (self.x + WIDTH / 2, self.scale(44, 66));
        let top = self.y + self.height - side - self.scale(3, 9);
        let baseline = top + side / 2 + character.size * 38 / 100;
        character.draw(scene, Rect::new(middle - side / 2, top, side, side).rounded(9), middle, baseline);
        let (left, side) = (middle + side / 2 + self.scale(5, 2), 30);
        // A tone mark is a small glyph high above its baseline, so it is drawn large and low.
        let baseline = top + if tone.size > side { 44 } else { 24 };
        let tone = Chip { label: tone.label.bold(), ..tone };
        // A mark in a coloured circle would look like a road sign.
        let radius = if tone.size > side { 4 } else { side / 2 };
        tone.draw(scene, Rect::new(left, top, side, side).rounded(radius), left + side / 2, baseline);
    }
}

/// One part of a tile, and the colour behind it.
struct Chip {
    label: Label,
    size: i32,
    background: Option<Color>,
}

impl Chip {
    fn draw(self, scene: &mut Scene, rect: Rect, middle: i32, baseline: i32) {
        if let Some(background) = self.background {
            scene.fill(rect, background);
        }
        scene.text(middle, baseline, self.label);
    }
}
