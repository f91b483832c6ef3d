//! Playing a game, with no store and no async: its rules with their types erased, and the seats around them.
#![cfg_attr(not(feature = "testing"), allow(unused_imports))]

mod lobby;
mod outcome;
mod play;
mod round;
mod rules;
mod seats;
mod turns;
mod views;

pub(crate) use play::Engine;
pub(crate) use rules::{Act, BoardAge, Erased, Outcome, Play, Rules, StoredState};
pub(crate) use seats::{ADD_COMPUTER, JOIN, START};
