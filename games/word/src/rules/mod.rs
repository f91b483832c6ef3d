//! The state of a game, and how guesses are marked.

pub mod hard;
pub mod marks;
pub mod state;
pub mod word;
