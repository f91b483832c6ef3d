//! A playground for Teahouse games: a chat page with pretend players, served on the bot's HTTP port.
//!
//! ```no_run
//! # async fn run() -> Result<(), teahouse::Error> {
//! // Add it last: by default it is on only if no adapter before it is.
//! teahouse::App::new().adapter::<teahouse_web::Web>().run().await
//! # }
//! ```

mod action;
mod adapter;
mod guard;
mod json;
mod players;
mod reply;
mod routes;
mod transcript;

pub use adapter::{Settings, Web};
