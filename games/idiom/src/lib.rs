//! 猜成语 for Teahouse: a chat shares ten guesses to find a four-character Chinese idiom.
//!
//! Add [`Idiom`] to an app, and `/handle` starts a game. The dictionary is embedded. It and its English
//! meanings are adapted from [CC-CEDICT](https://cc-cedict.org/wiki/) and other sources, under
//! CC BY-SA 4.0; `data/LICENSE.md` in the crate `teahouse-dictionary` credits each.

#[cfg(test)]
mod fixtures;
mod game;
mod input;
mod options;
mod rules;
mod settings;
mod view;

pub use game::Idiom;
pub use input::moves::Move;
pub use rules::state::State;
pub use settings::Settings;
