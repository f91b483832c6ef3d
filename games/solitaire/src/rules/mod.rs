//! The cards, the rules of Klondike, and the stored state of a game.

pub mod advice;
pub mod card;
pub mod history;
pub mod illegal_move;
pub mod pile;
pub mod start_options;
pub mod state;
pub mod step;
pub mod table;
pub mod variant;
