//! Helpers for unit tests.

use proptest::test_runner::{Config, RngSeed};
use teahouse_dictionary::{Word, characters_in};

/// The word for `text`, known or not.
pub fn read(text: &str) -> Word {
    teahouse_dictionary::read(characters_in(text).unwrap()).unwrap()
}

/// Makes a property test try the same cases in every run.
pub fn seeded() -> Config {
    Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}
