//! The board's colours, which are those of the idiom game.

use teahouse::{game::Viewer, view::Color};

use crate::{
    rules::marks::Mark,
    settings::{ENHANCED, PALETTE},
};

pub const PAPER: Color = Color::hex(0xf5f0e6);
pub const WHITE: Color = Color::hex(0xffffff);
pub const EDGE: Color = Color::hex(0xddd4c2);
pub const INK: Color = Color::hex(0x25211c);
pub const MUTED: Color = Color::hex(0x645e55);
const ABSENT: Color = Color::hex(0xe2ddd3);

/// The colours that mark a guess.
pub struct Palette {
    pub in_place: Color,
    elsewhere: Color,
    /// The same two for a terminal, which may be dark or light.
    tints: [Color; 2],
}

impl Palette {
    /// Teal and orange.
    const STANDARD: Self = Self {
        in_place: Color::hex(0x0b6e69),
        elsewhere: Color::hex(0xffa94d),
        tints: [Color::hex(0x14968f), Color::hex(0xe07400)],
    };

    /// Navy and gold, which stay apart without red or green vision.
    const ENHANCED: Self = Self {
        in_place: Color::hex(0x173f9c),
        elsewhere: Color::hex(0xf9c01f),
        tints: [Color::hex(0x4480f0), Color::hex(0xbd8a00)],
    };

    /// The one that the chat has chosen.
    pub fn of(cx: &Viewer) -> &'static Self {
        if cx.option(PALETTE) == ENHANCED { &Self::ENHANCED } else { &Self::STANDARD }
    }

    /// The background and the ink of a letter.
    pub fn tile(&self, mark: Mark) -> (Color, Color) {
        match mark {
            Mark::InPlace => (self.in_place, WHITE),
            Mark::Elsewhere => (self.elsewhere, INK),
            Mark::Absent => (ABSENT, MUTED),
        }
    }

    /// The colour of a letter on the text board.
    pub fn tint(&self, mark: Mark) -> Option<Color> {
        match mark {
            Mark::InPlace => Some(self.tints[0]),
            Mark::Elsewhere => Some(self.tints[1]),
            Mark::Absent => None,
        }
    }
}
