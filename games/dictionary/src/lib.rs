//! The Chinese idioms that Teahouse's idiom games share.
//!
//! **This crate is an internal part of `teahouse-idiom` and `teahouse-chain`.** Its API can change in any release, so
//! they depend on its exact version. Do the same if you use it.
//!
//! A [`Dictionary`] holds the built-in idioms, an operator's word file, and the changes that bot admins have made with
//! the [`command`]. [`characters_in`] and [`lone_word`] pick an idiom out of a message.
//!
//! The idioms and some English meanings are adapted from [CC-CEDICT](https://cc-cedict.org/wiki/) and other sources,
//! under CC BY-SA 4.0; `data/LICENSE.md` credits each.

mod built_in;
mod change;
pub mod command;
mod entry;
#[cfg(test)]
mod fixtures;
mod forms;
mod idioms;
mod level;
mod message;
mod reading;
mod recent;
mod record;
mod script;
mod search;
mod sorted_lines;
mod stop_words;
mod syllable;
#[cfg(test)]
mod tests;
mod word;
mod word_file;

pub use built_in::is_everyday;
pub use entry::read;
pub use forms::ordinary_text;
pub use idioms::{Dictionary, WordFile};
pub use level::Level;
pub use message::{characters_in, lone_word};
pub use recent::Recent;
pub use stop_words::{STOP_WORDS, is_stop_word};
pub use syllable::Syllable;
pub use word::{Characters, LENGTH, Malformed, Tile, Word};

use change::{Change, Status};
use entry::Entry;
use record::{BadRecord, Record};
