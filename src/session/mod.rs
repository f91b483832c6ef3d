//! What players can do, as plain functions: start a game, move, share it, and run a command. Each takes a
//! [`Caller`], stores what changes, and answers through a [`Reply`].

mod actor;
mod asides;
mod ask_game;
mod backlog;
mod caller;
mod commands;
mod daily;
mod greeting;
mod halt;
mod incoming;
mod moves;
mod open;
mod plugins;
mod reply;
mod seats;
mod sharing;
mod start;
mod timers;

pub(crate) use asides::{give_tip, prompt, prompt_for_command, refuse_unplayed, show_apart};
pub(crate) use backlog::{Backlog, Waiting};
pub(crate) use caller::{Caller, resolve_player};
pub(crate) use commands::{Builtin, Builtins, CommandCall, Handler, run_command};
pub(crate) use daily::explain_ran_out;
pub(crate) use greeting::greet;
pub(crate) use halt::{Halt, Handled, refuse};
pub(crate) use incoming::Incoming;
pub(crate) use moves::{Move, play, press_on, redraw};
pub(crate) use plugins::{pass_on_text, start_due_jobs};
pub(crate) use reply::{Reply, Unfinished};
pub(crate) use seats::{give_up_seat, press_in_private, show_secret};
pub(crate) use sharing::{invite, join, leave};
pub(crate) use start::{list_games, play_again, start, welcome};
pub(crate) use timers::Timers;
