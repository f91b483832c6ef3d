//! The binary against a stand-in for NapCat, a OneBot v11 client.

mod fixture;
mod stand_in;

mod check;
mod client;
mod connection;
mod failures;
mod groups;
mod handle_plugin;
mod models;
mod network;
mod private;

pub use stand_in::{ANN, BOB, GROUP, NapCat, Person, Place, Post, TOKEN};
