//! The stored state of a game, and the rules that change it.

pub mod chat_rules;
pub mod endless;
pub mod hint;
pub mod review;
pub mod round;
pub mod score;
pub mod state;
