//! What a board and a move cost, beside nonebot-plugin-handle. It reads `/proc`, so it needs Linux.
//!
//! Words after `--` pick parts: `boards`, `peer`, `load`, `scale` and, with `POSTGRES_URL` set, `postgres`.
#![allow(clippy::unwrap_used, reason = "a benchmark that fails has nothing to report")]

mod boards;
#[allow(dead_code, unused_imports, reason = "it is the tests', and here only keeps the adapter connected")]
#[path = "../../tests/wire/discord/stand_in/mod.rs"]
mod discord;
mod load;
#[allow(dead_code, reason = "that stand-in needs it")]
#[path = "../../tests/wire/mishap.rs"]
mod mishap;
mod process;
mod telegram;

use std::sync::LazyLock;

use teahouse::game::Rng;

/// As in the binary.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// The idioms that can be answers at some level.
static IDIOMS: LazyLock<Vec<&str>> = LazyLock::new(|| {
    let rows = include_str!("../../../games/idiom/data/idioms.tsv").lines();
    rows.filter(|row| row.ends_with(['1', '2', '3']) && row[..row.len() - 1].ends_with('\t'))
        .map(|row| row.split_once('\t').unwrap().0)
        .collect()
});

/// Different idioms for each game.
fn idioms(game: u64) -> impl Iterator<Item = &'static str> {
    IDIOMS.iter().copied().cycle().skip(Rng::seeded(game).below(IDIOMS.len())).step_by(331)
}

#[tokio::main(flavor = "current_thread")]
async fn main() {
    let words: Vec<_> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let wanted = |part: &str| words.is_empty() || words.iter().any(|word| word == part);
    let peer = wanted("peer").then(boards::peer).flatten();
    let report = |what: &str, ms: f64| {
        peer.inspect(|peer| println!("{what}: {:.0} times less CPU than the peer", peer / ms));
    };
    if wanted("boards") {
        report("score, draw and encode", boards::idiom());
        boards::solitaire();
    }
    if wanted("load") {
        report("wire to wire", load::on_sqlite().await);
    }
    if wanted("scale") {
        load::at_scale().await;
    }
    if let (true, Ok(url)) = (wanted("postgres"), std::env::var("POSTGRES_URL")) {
        for nodes in [1, 2] {
            load::on_postgres(&url, nodes).await;
        }
    }
}
