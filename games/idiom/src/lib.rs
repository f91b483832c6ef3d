//! 猜成语 for Teahouse: a chat shares ten guesses to find a four-character Chinese idiom.
//!
//! Add [`Idiom`] to an app, and `/handle` starts a game. The dictionary is embedded. It and its English
//! meanings are adapted from [CC-CEDICT](https://cc-cedict.org/wiki/) and other sources, under
//! CC BY-SA 4.0; `data/LICENSE.md` credits each.

mod answers_file;
mod board;
mod dictionary;
mod edits;
mod endless;
mod hint;
mod keepsakes;
mod notation;
mod options;
mod picture;
mod round;
mod rules;
mod score;
mod script;
mod settings;
mod sheet;
mod state;
mod syllable;
mod table;
mod text_board;
mod word;

pub use rules::Idiom;
pub use settings::Settings;
pub use state::{Move, State};
