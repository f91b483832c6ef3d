//! Write a chat game once, as pure rules, and run it on any chat platform.

pub mod adapter;
pub mod command;
mod error;
mod font;
pub mod game;
mod i18n;
mod id;
mod load;
mod picture;
pub mod view;

pub use async_trait::async_trait;
pub use error::{Error, Refusal};
pub use i18n::{Arg, Lang, Phrase};
pub use id::PlayerId;
pub use load::{Load, Secret};
