//! The way in: an event is parsed, queued behind the others of its chat, and routed to what it asks for.

mod access;
mod board_order;
mod choose;
mod dispatch;
mod duplicates;
mod inbox;
mod job;
mod parse;
mod route;

pub(crate) use dispatch::Bus;
pub(crate) use duplicates::remove_duplicates;
pub(crate) use inbox::new_host;
