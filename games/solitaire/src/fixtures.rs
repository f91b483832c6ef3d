//! Short ways to write cards and positions in tests.

use proptest::test_runner::{Config, RngSeed};

use crate::{
    card::Card,
    pile::Pile,
    table::{Rules, Table},
};

pub fn card(name: &str) -> Card {
    Card::parse(name).unwrap()
}

pub fn pile(number: u8) -> Pile {
    number.try_into().unwrap()
}

/// Piles from 0 up, parted by `|`, each with its top card last. A `*` is a ♦2 lying face down.
pub fn table(rules: Rules, piles: &str) -> Table {
    let cards = |pile: &str| {
        let up = pile.split_whitespace().filter(|&word| word != "*").map(card).collect();
        (vec![card("2d"); pile.matches('*').count()], up)
    };
    Table::laid_out(rules, piles.split('|').map(cards))
}

pub fn seeded(cases: u32) -> Config {
    Config { rng_seed: RngSeed::Fixed(1), cases, failure_persistence: None, ..Config::default() }
}
