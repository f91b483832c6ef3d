//! The board's colours.
//!
//! Marks differ in brightness as well as in hue. A part in place is light on dark, a part elsewhere is dark
//! on bright, and an absent part has no background.

use teahouse::{game::Viewer, view::Color};

use crate::rules::score::Mark;

pub const PAPER: Color = Color::hex(0xf5f0e6);
pub const WHITE: Color = Color::hex(0xffffff);
pub const EDGE: Color = Color::hex(0xddd4c2);
pub const INK: Color = Color::hex(0x25211c);
pub const MUTED: Color = Color::hex(0x645e55);
pub const GOLD: Color = Color::hex(0xc29a45);
pub const SEAL: Color = Color::hex(0xb3342a);

/// The colours that mark a guess.
#[derive(Debug)]
pub struct Palette {
    pub in_place: Color,
    pub elsewhere: Color,
    /// A deeper `elsewhere`, for thin lines on white.
    elsewhere_line: Color,
    /// A pale `in_place`, behind the hint row.
    pub hint_background: Color,
    /// A lighter `in_place`, for a terminal, which may be dark or light.
    in_place_tint: Color,
}

impl Palette {
    /// Teal and orange.
    pub const STANDARD: Self = Self {
        in_place: Color::hex(0x0b6e69),
        elsewhere: Color::hex(0xffa94d),
        elsewhere_line: Color::hex(0xe07400),
        hint_background: Color::hex(0xd9e9e2),
        in_place_tint: Color::hex(0x14968f),
    };

    /// Navy and gold, which stay apart without red or green vision.
    pub const ENHANCED: Self = Self {
        in_place: Color::hex(0x173f9c),
        elsewhere: Color::hex(0xf9c01f),
        elsewhere_line: Color::hex(0xbd8a00),
        hint_background: Color::hex(0xdde4f2),
        in_place_tint: Color::hex(0x4480f0),
    };

    /// The one that the chat has chosen.
    pub fn of(cx: &Viewer) -> &'static Self {
        if cx.option(crate::options::PALETTE) == "enhanced" { &Self::ENHANCED } else { &Self::STANDARD }
    }

    /// The background and the ink of a part.
    pub fn chip(&self, mark: Mark) -> (Color, Color) {
        match mark {
            Mark::InPlace => (self.in_place, WHITE),
            Mark::Elsewhere => (self.elsewhere, INK),
            Mark::Absent => (WHITE, MUTED),
        }
    }

    /// The colour of a syllable's underline.
    pub fn line(&self, mark: Mark) -> Option<Color> {
        match mark {
            Mark::InPlace => Some(self.in_place),
            Mark::Elsewhere => Some(self.elsewhere_line),
            Mark::Absent => None,
        }
    }

    /// The colour of a part on the text board.
    pub fn tint(&self, mark: Mark) -> Option<Color> {
        if mark == Mark::InPlace { Some(self.in_place_tint) } else { self.line(mark) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const PALETTES: [Palette; 2] = [Palette::STANDARD, Palette::ENHANCED];

    /// Asserts WCAG 2's contrast ratio, which compares brightness alone, as greyscale does.
    #[track_caller]
    fn assert_contrast(one: Color, other: Color, least: f64) {
        let [one, other] = [one, other].map(|color| {
            let [red, green, blue] = color.rgb().map(|channel| match f64::from(channel) / 255.0 {
                dark @ ..=0.04045 => dark / 12.92,
                light => ((light + 0.055) / 1.055).powf(2.4),
            });
            0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05
        });
        let ratio = one.max(other) / one.min(other);
        assert!(ratio >= least, "{ratio}");
    }

    #[test]
    fn all_text_has_a_contrast_of_four_and_a_half() {
        for palette in PALETTES {
            for mark in [Mark::InPlace, Mark::Elsewhere, Mark::Absent] {
                let (background, ink) = palette.chip(mark);
                assert_contrast(background, ink, 4.5);
            }
            for background in [PAPER, WHITE, palette.hint_background] {
                for ink in [INK, MUTED, SEAL, palette.in_place] {
                    assert_contrast(background, ink, 4.5);
                }
            }
        }
    }

    #[test]
    fn the_three_marks_differ_in_greyscale() {
        for palette in PALETTES {
            assert_contrast(palette.in_place, palette.elsewhere, 3.0);
            assert_contrast(palette.elsewhere, WHITE, 1.6);
            assert_contrast(palette.elsewhere_line, WHITE, 3.0);
            assert_contrast(palette.elsewhere_line, palette.in_place, 1.9);
        }
    }
}
