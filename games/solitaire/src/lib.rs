//! Klondike solitaire for Teahouse: each player has a table of their own, with a deal that can be won,
//! and plays it with buttons or `/move`.

mod board;
mod buttons;
mod card;
#[cfg(test)]
mod fixtures;
mod foul;
mod guide;
mod history;
mod moves;
mod order;
mod picture;
mod pile;
mod rules;
mod solver;
mod state;
mod step;
mod table;
mod wish;

pub use moves::Move;
pub use rules::{Settings, Solitaire};
pub use state::State;
