//! Reads what a player typed or pressed.

pub mod commands;
pub mod move_request;
pub mod moves;
mod start_command;
