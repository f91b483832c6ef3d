//! What players see: captions, buttons, the picture and the text board.

pub mod board;
pub mod buttons;
mod offers;
pub mod page;
pub mod picture;
pub mod share;
