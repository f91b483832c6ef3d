//! What players see.

pub mod board;
mod palette;
mod picture;
mod text_board;
