//! The game as its players and its operator meet it.
#![allow(clippy::unwrap_used, reason = "a helper that fails ends its test")]

mod boards;
mod buttons;
mod crowd;
mod daily;
mod dictionary;
mod endings;
mod endless;
mod fixtures;
mod guesses;
mod hints;
mod learning;
mod options;
mod overhearing;
mod pinyin;
mod repeats;
mod review;
mod settings;
mod typed_settings;
mod word_files;

use fixtures::MISSES;
use teahouse_idiom::Idiom;

#[test]
fn it_conforms() {
    teahouse::testing::conform::<Idiom>();
}

#[test]
fn it_conforms_through_full_boards() {
    teahouse::testing::Trial::<Idiom>::new().answers(&MISSES).length(10, 150).run().unwrap();
}
