//! The game as its players and its operator meet it.
#![allow(clippy::unwrap_used, reason = "a helper that fails ends its test")]

mod crowd;
mod daily;
mod fixtures;
mod guesses;
mod names;
mod other_games;
mod settings;

use teahouse::testing::{Trial, conform};
use teahouse_word::FiveLetters;

#[test]
fn it_conforms() {
    conform::<FiveLetters>();
}

#[test]
fn it_conforms_through_full_boards() {
    Trial::<FiveLetters>::new().answers(&fixtures::MISSES).length(5, 60).run().unwrap();
}
