//! The idioms that the benchmarks guess.

use std::sync::LazyLock;

use teahouse::game::Rng;

/// The idioms that can be answers at some level.
static IDIOMS: LazyLock<Vec<&str>> = LazyLock::new(|| {
    let rows = include_str!("../../../games/dictionary/data/idioms.tsv").lines();
    rows.filter(|row| row.ends_with(['1', '2', '3']) && row[..row.len() - 1].ends_with('\t'))
        .map(|row| row.split_once('\t').unwrap().0)
        .collect()
});

/// Different idioms for each game.
pub fn idioms(game: u64) -> impl Iterator<Item = &'static str> {
    IDIOMS.iter().copied().cycle().skip(Rng::seeded(game).below(IDIOMS.len())).step_by(331)
}
