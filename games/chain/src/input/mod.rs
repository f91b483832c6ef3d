//! Reads what a player typed or pressed.

pub mod answer;
pub mod moves;
pub mod start;
