//! Assembling a bot, running it, and reloading it.

mod admin;
mod alerts;
mod background;
mod builder;
mod connect;
#[cfg(feature = "http")]
mod http;
mod log;
#[cfg(feature = "http")]
mod port;
mod rebuild;
mod running;

pub use builder::App;
#[cfg(feature = "testing")]
pub(crate) use running::Running;
