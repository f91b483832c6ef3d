//! The binary against a stand-in for Telegram.

mod call;
pub mod content;
mod fixture;
pub mod objects;
mod person;
mod profile_state;
pub mod server;
pub mod service;
mod webhook_sender;

mod check;
mod client;
mod comments;
mod connection;
mod crowd;
mod greeting;
mod groups;
mod odd_fields;
mod pacing;
mod play;
mod polling;
mod profile;
mod recovery;
mod webhook;

pub use call::Call;
pub use fixture::SUPERGROUP;
pub use objects::Post;
pub use person::Person;
pub use server::{Server, TOKEN};
pub use service::{Refusal, Service};
pub use webhook_sender::{WEBHOOK_KEYS, WEBHOOK_SECRET, post_webhook};
