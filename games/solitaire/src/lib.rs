//! Klondike solitaire for Teahouse: each player has a table of their own, with a deal that can be won,
//! and plays it with buttons or `/move`.

#[cfg(test)]
mod fixtures;
mod game;
mod input;
mod rules;
mod solver;
mod view;

pub use game::{Settings, Solitaire};
pub use input::moves::Move;
pub use rules::state::State;
