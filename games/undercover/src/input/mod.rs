//! Reading what players type and press.

pub mod clue;
pub mod moves;
