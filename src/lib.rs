//! Write a chat game once, as pure rules, and run it on any chat platform.
//!
//! Implement [`game::Game`] and hand it to an [`App`] with some [adapters](adapter). The framework
//! parses commands, stores every move before showing it, and keeps each chat's board up to date.

// `docs/internals/modules.md` gives the order of the layers. Each module imports only those below it.
pub mod adapter;
mod app;
mod base;
mod builtins;
mod bus;
pub mod command;
mod config;
mod delivery;
mod engine;
pub mod game;
pub mod plugin;
mod registry;
mod render;
mod services;
mod session;
mod store;
#[cfg(feature = "testing")]
pub mod testing;
pub mod view;

pub use app::App;
pub use async_trait::async_trait;
pub use base::{Arg, Day, Error, Lang, Load, Phrase, PlayerId, Refusal, Secret, TimeOfDay};

/// Has the code in the guides compiled and run with the other doctests.
#[cfg(doctest)]
#[doc = include_str!("../docs/extend/write-a-game.md")]
#[doc = include_str!("../docs/extend/games-with-seats.md")]
#[doc = include_str!("../docs/extend/write-a-command.md")]
#[doc = include_str!("../docs/extend/write-a-plugin.md")]
#[doc = include_str!("../docs/extend/write-an-adapter.md")]
mod guides {}
