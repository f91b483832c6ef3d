//! The idioms that the benchmarks guess.

use std::{collections::HashMap, sync::LazyLock};

use teahouse::game::Rng;

const TABLE: &str = include_str!("../../../games/dictionary/data/idioms.tsv");

/// The idioms that can be answers at some level.
static IDIOMS: LazyLock<Vec<&str>> = LazyLock::new(|| {
    TABLE
        .lines()
        .filter(|row| row.ends_with(['1', '2', '3']) && row[..row.len() - 1].ends_with('\t'))
        .map(|row| row.split_once('\t').unwrap().0)
        .collect()
});

/// Different idioms for each game.
pub fn idioms(game: u64) -> impl Iterator<Item = &'static str> {
    IDIOMS.iter().copied().cycle().skip(Rng::seeded(game).below(IDIOMS.len())).step_by(331)
}

/// The idioms that begin with a sound, which has no tone.
pub fn following(sound: &str) -> impl Iterator<Item = &'static str> + use<> {
    static BY_SOUND: LazyLock<HashMap<&str, Vec<&str>>> = LazyLock::new(|| {
        let mut found = HashMap::<_, Vec<_>>::new();
        for row in TABLE.lines().map(|row| row.split('\t').collect::<Vec<_>>()).filter(|row| row.len() > 2) {
            found.entry(row[2].split(char::is_numeric).next().unwrap()).or_default().push(row[0]);
        }
        found
    });
    BY_SOUND.get(sound).into_iter().flatten().copied()
}
