//! Draws the picture of the card table.

mod board;
mod card;
mod figure;
mod palette;

pub use board::{Captions, Mark, draw};
