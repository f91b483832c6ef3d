//! The HTTP client and other parts that Teahouse's own adapters share.
//!
//! **This crate is an internal part of those adapters.** Its API can change in any release, so they depend on its exact
//! version. Do the same if you use it.

mod client;
mod count;
mod json;
mod lock;
mod recent;

pub use client::{build_client, cannot_reach, root_cause};
pub use count::Count;
pub use json::read_json;
pub use lock::lock;
pub use recent::Recent;
