//! Reads what a player typed or pressed.

pub mod guess;
pub mod moves;
pub mod start;
