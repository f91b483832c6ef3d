//! Measures what a board and a move cost, and compares that with nonebot-plugin-handle (the "peer"). It reads
//! `/proc`, so it needs Linux.
//!
//! Words after `--` pick parts: `boards`, `peer`, `load`, `scale` and, with `POSTGRES_URL` set, `postgres`.
#![allow(clippy::unwrap_used, reason = "a benchmark that fails has nothing to report")]

mod boards;
#[allow(dead_code, reason = "the Discord stand-in needs it")]
#[path = "../../tests/wire/broken_connection.rs"]
mod broken_connection;
mod idioms;
mod load;
mod process;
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
