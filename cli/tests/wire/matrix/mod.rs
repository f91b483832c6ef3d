//! The Matrix adapter, against a real Synapse. `.ci/synapse` starts one, and `SYNAPSE_URL` gives its address.

mod account;
mod fixture;
mod room;

mod connection;
mod direct;
mod encrypted;
mod games;
mod kills;
mod limits;
mod rooms;

pub use account::Account;
pub use room::{Post, Room};
