//! What players see.

pub mod board;
mod picture;
