//! Who is the undercover (谁是卧底) for Teahouse: most players share a secret word, and a few have a similar one.
//!
//! Add [`Undercover`] to an app, and `/undercover` opens a lobby. The word pairs are embedded. They are
//! model-written, and no person has checked them.

mod game;
mod input;
mod rules;
mod view;

pub use game::{Settings, Undercover};
pub use input::moves::Move;
pub use rules::state::State;
