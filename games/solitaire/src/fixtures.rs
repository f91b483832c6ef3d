//! Short ways to write cards and positions in tests.

use proptest::test_runner::{Config, RngSeed};

use teahouse::game::Rng;

use crate::rules::{
    card::Card,
    pile::Pile,
    step::Step,
    table::Table,
    variant::{Draw, Rules, Variant},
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

/// One of the four variants, chosen by the two lowest bits.
pub fn variant(which: u8) -> Variant {
    let which = usize::from(which);
    Variant {
        rules: [Rules::Relaxed, Rules::Classic][which % 2],
        draw: [Draw::One, Draw::Three][which / 2 % 2],
    }
}

/// A legal move, or a control, which may be refused.
pub fn any_step(table: &Table, rng: &mut Rng) -> Step {
    let steps: Vec<_> =
        table.moves().into_iter().map(Step::CardMove).chain([Step::Flip, Step::Next, Step::Finish]).collect();
    steps[rng.below(steps.len())]
}
