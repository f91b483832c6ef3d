//! The binary against a stand-in for Discord.

mod check;
mod client;
mod commands;
mod connection;
mod daily;
mod deadlines;
mod faults;
mod fixture;
mod menus;
mod parsing;
mod permissions;
mod play;
mod restarts;
mod servers;
mod shards;
pub mod stand_in;
mod user_install;
