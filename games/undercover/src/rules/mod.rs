//! The words, the state, and the order of play.

pub mod count;
pub mod rounds;
pub mod state;
pub mod words;
