//! The picture's colours. Each pair that meets at a curved edge uses three of the 256 in a PNG's palette.

use teahouse::view::Color;

use crate::rules::card::Suit;

pub const FELT: Color = Color::hex(0x1b6b4f);
/// The heading, empty piles and shadows.
pub const SHADE: Color = Color::hex(0x114a37);
/// Marks printed on the felt.
pub const PRINT: Color = Color::hex(0x2f8565);
pub const PAPER: Color = Color::hex(0xfffcf4);
pub const EDGE: Color = Color::hex(0x9a9a8a);
pub const BACK: Color = Color::hex(0x8f2433);
pub const LATTICE: Color = Color::hex(0xb4474b);
pub const GOLD: Color = Color::hex(0xffcd4d);
/// What a hint marks.
pub const SKY: Color = Color::hex(0x3fd8ff);

/// Four inks, of which the warm two still read as red and the dark two as black.
pub fn ink(suit: Suit) -> Color {
    Color::hex(match suit {
        Suit::Clubs => 0x16507a,
        Suit::Diamonds => 0xdd5a0b,
        Suit::Hearts => 0xcf1b36,
        Suit::Spades => 0x1b1c22,
    })
}
