//! Five letters for Teahouse: a chat shares six guesses to find a five-letter English word.
//!
//! Add [`FiveLetters`] to an app, and `/word` starts a game. The words are embedded. They come from SCOWL, and their
//! meanings from WordNet; `data/README.md` credits both.

mod dictionary;
mod game;
mod input;
mod rules;
mod settings;
mod view;

pub use game::FiveLetters;
pub use input::Move;
pub use rules::state::State;
pub use settings::Settings;
