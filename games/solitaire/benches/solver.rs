//! Deals, hints and replays games of every variant, and prints what that took.
//!
//! `cargo bench -p teahouse-solitaire` plays 10,000 seeds of each; a number after `--` plays that many.

// The rules are private to the crate, so their source is compiled in again, and only part is used.
// Cargo builds a benchmark with `cfg(test)`, so whatever their tests import has to come too.
#[allow(dead_code, unused_imports, clippy::unwrap_used)]
#[path = "../src"]
mod source {
    pub mod fixtures;
    pub mod input;
    pub mod rules;
    pub mod solver;
}

use std::time::Instant;

use source::{
    fixtures, input,
    rules::{
        self,
        step::Step,
        table::Table,
        variant::{Draw, Rules, Variant},
    },
    solver::{self, DEALS, Verdict, is_lost, solve, winnable},
};
use teahouse::game::Rng;

const SEEDS: u64 = 10_000;
const RANDOM_PRESSES: usize = 30;

fn main() {
    let seeds = std::env::args().find_map(|word| word.parse().ok()).unwrap_or(SEEDS).max(1);
    println!(
        "{seeds} seeds each. Hints are timed on the fresh deal and after {RANDOM_PRESSES} random presses,"
    );
    println!("where the verdicts and `is_lost` are measured too.\n");
    println!(
        "| Variant | Mean deal | Accepted | Median presses | Hint p50 | Hint p99 | Win | Lost | Unknown \
         | Mean `is_lost` | `is_lost` |\n{}|",
        "|---".repeat(11)
    );
    for draw in [Draw::One, Draw::Three] {
        for rules in [Rules::Relaxed, Rules::Classic] {
            measure(Variant { rules, draw }, seeds);
        }
    }
}

fn measure(variant: Variant, seeds: u64) {
    let (mut deals, mut hints, mut quick_checks, mut presses) = (vec![], vec![], vec![], vec![]);
    let (mut shuffles, mut won, mut lost, mut seen_lost) = (0, 0, 0, 0);
    for seed in 0..seeds {
        let mut rng = Rng::seeded(seed);
        let mut again = rng.clone();
        let number = timed(&mut deals, || winnable(variant, &mut rng));
        shuffles += 1 + (0..).take_while(|_| again.below(DEALS as usize) != number as usize).count();

        let mut table = Table::deal(number, variant);
        let Verdict::Win(steps) = timed(&mut hints, || solve(&table)) else {
            unreachable!("deal {number} of {variant:?} was accepted without a win");
        };
        assert!(wins(&table, &steps), "the proof of deal {number} of {variant:?} fails");
        presses.push(steps.len() as f64);

        for _ in 0..RANDOM_PRESSES {
            let moves = table.moves();
            let step = moves
                .get(rng.below(moves.len() + 1))
                .map_or(Step::Next, |&card_move| Step::CardMove(card_move));
            table.take(step).ok();
        }
        seen_lost += usize::from(timed(&mut quick_checks, || is_lost(&table)));
        match timed(&mut hints, || solve(&table)) {
            Verdict::Win(steps) => {
                assert!(wins(&table, &steps), "a hint for seed {seed} of {variant:?} fails");
                won += 1;
            }
            Verdict::Lost => lost += 1,
            Verdict::Unknown => {}
        }
    }
    let share = |count: usize| format!("{:.1}%", 100.0 * count as f64 / seeds as f64);
    let cells = [
        format!("{:?}, draw {}", variant.rules, u8::from(variant.draw)),
        format!("{:.2} ms", mean(&deals)),
        format!("{:.1}%", 100.0 * seeds as f64 / shuffles as f64),
        format!("{}", percentile(&mut presses, 50)),
        format!("{:.2} ms", percentile(&mut hints, 50)),
        format!("{:.2} ms", percentile(&mut hints, 99)),
        share(won),
        share(lost),
        share(seeds as usize - won - lost),
        format!("{:.0} µs", 1000.0 * mean(&quick_checks)),
        share(seen_lost),
    ];
    println!("| {} |", cells.join(" | "));
}

/// Whether the steps win by the ordinary rules, using only moves that have a button.
fn wins(table: &Table, steps: &[Step]) -> bool {
    let mut table = table.clone();
    let mut press = |&step: &Step| {
        !matches!(step, Step::CardMove(card_move) if !table.moves().contains(&card_move))
            && table.take(step).is_ok()
    };
    steps.iter().all(&mut press) && table.is_won()
}

fn timed<T>(millis: &mut Vec<f64>, work: impl FnOnce() -> T) -> T {
    let start = Instant::now();
    let result = work();
    millis.push(1000.0 * start.elapsed().as_secs_f64());
    result
}

fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}

fn percentile(values: &mut [f64], percent: usize) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() * percent / 100]
}
