//! The rules, with no text and no pictures.

pub mod computer;
pub mod idioms;
pub mod matching;
pub mod race;
pub mod state;
pub mod turns;
