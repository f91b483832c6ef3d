//! Measures what a board and a move cost, and compares that with nonebot-plugin-handle (the "peer"). It reads
//! `/proc`, so it needs Linux.
//!
//! Words after `--` pick parts: `boards`, `peer`, `games`, `load`, `lone`, `scale` and, with `POSTGRES_URL` set,
//! `postgres`, `nodes` and `distant`.
#![allow(clippy::unwrap_used, reason = "a benchmark that fails has nothing to report")]

mod boards;
#[allow(dead_code, reason = "the Discord stand-in needs it")]
#[path = "../../tests/wire/broken_connection.rs"]
mod broken_connection;
mod distance;
mod games;
mod idioms;
mod load;
mod process;
mod runs;
mod telegram;

/// The binary uses the same allocator.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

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
        boards::review();
        boards::solitaire();
    }
    if wanted("games") {
        games::all().await;
    }
    if wanted("load") {
        report("wire to wire", runs::on_sqlite().await);
    }
    if wanted("lone") {
        report("one at a time", runs::one_at_a_time().await);
    }
    if wanted("scale") {
        runs::at_scale().await;
    }
    let Ok(url) = std::env::var("POSTGRES_URL") else { return };
    for (part, nodes) in [("postgres", 1), ("nodes", 2)] {
        if wanted(part) {
            runs::on_postgres(&url, nodes).await;
        }
    }
    if wanted("distant") {
        runs::on_distant_postgres(&url).await;
    }
}
