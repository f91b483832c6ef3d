//! The runs of the real binary: under full load, one guess at a time, on a distant database and with many stored games.

use std::{
    path::Path,
    time::{Duration, Instant},
};

use sqlx::{AssertSqlSafe, Connection, PgConnection, SqliteConnection};

use crate::{
    distance::delayed,
    load::{Bench, CHATS},
};

pub async fn on_sqlite() -> f64 {
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let mut bench = Bench::start(folder.path(), None).await;
    println!("both adapters up: {:.0} MiB; first start in {:.0?}", bench.nodes[0].peak_mib(), bench.start_up);
    bench.report("SQLite").await
}

/// A newly started bot gets a move every 50 ms, so that it is idle before each. Returns the CPU time for each guess.
pub async fn one_at_a_time() -> f64 {
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let mut bench = Bench::start(folder.path(), None).await;
    let before = bench.nodes[0].context_switches();
    let run = bench.run(1..21, 660, Some(20.0)).await;
    let (each, switches) = (run.cpu_ms / run.guesses as f64, bench.nodes[0].context_switches() - before);
    println!(
        "one at a time: {each:.2} ms of CPU and {} context switches a guess, median latency {:.1?}",
        switches / run.guesses as u64,
        run.latencies[330]
    );
    each
}

/// Empties a schema, and returns the URL that leads to it.
async fn new_schema(url: &str) -> String {
    let mut db = PgConnection::connect(url).await.unwrap();
    sqlx::raw_sql("DROP SCHEMA IF EXISTS teahouse_bench CASCADE; CREATE SCHEMA teahouse_bench")
        .execute(&mut db)
        .await
        .unwrap();
    format!("{url}{}options[search_path]=teahouse_bench", if url.contains('?') { '&' } else { '?' })
}

pub async fn on_postgres(url: &str, nodes: usize) {
    let (folder, url) = (tempfile::tempdir().unwrap(), new_schema(url).await);
    Bench::start(folder.path(), Some((&url, nodes)))
        .await
        .report(&format!("PostgreSQL, nodes: {nodes}"))
        .await;
}

/// Times presses in solitaire, with a round trip to PostgreSQL of 30 ms.
pub async fn on_distant_postgres(url: &str) {
    let (folder, url) =
        (tempfile::tempdir().unwrap(), delayed(&new_schema(url).await, Duration::from_millis(15)).await);
    let (mut bench, mut times) = (Bench::start(folder.path(), Some((&url, 1))).await, Vec::new());
    bench.telegram.say(1, "/solitaire");
    bench.boards.recv().await;
    for _ in 0..41 {
        tokio::time::sleep(Duration::from_millis(400)).await;
        let began = Instant::now();
        bench.telegram.flip(1);
        bench.boards.recv().await;
        times.push(began.elapsed());
    }
    times.sort();
    println!(
        "a press with PostgreSQL 30 ms away: {:.0?} at the median, {:.0?} at worst",
        times[20], times[40]
    );
}

/// Plays 10,000 games up to their third guess, and then copies them until there are 100,000, and then 1,000,000.
pub async fn at_scale() {
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let mut bench = Bench::start(folder.path(), None).await;
    bench.run(100_000..110_000, 40_000, None).await;
    println!("10,000 games in play: {:.0} MiB", bench.nodes[0].peak_mib());
    drop(bench);
    for (games, copies, first_chat) in
        [("10,000", 1..1, 1), ("100,000", 1..10, 1 + CHATS), ("1,000,000", 10..100, 1 + 2 * CHATS)]
    {
        multiply(folder.path(), copies).await;
        let mut start_ups = Vec::new();
        for _ in 0..9 {
            start_ups.push(restart(folder.path()).await.start_up);
        }
        start_ups.sort();
        let mut bench = restart(folder.path()).await;
        let run = bench.run(first_chat..first_chat + CHATS, 11 * CHATS as usize, None).await;
        let (each, mib) = (run.cpu_ms / run.guesses as f64, bench.nodes[0].peak_mib());
        println!(
            "{games} games stored: {each:.2} ms of CPU a guess, {mib:.0} MiB, median start in {:.1?}",
            start_ups[4]
        );
    }
}

async fn open(folder: &Path) -> SqliteConnection {
    SqliteConnection::connect(&format!("sqlite://{}/teahouse.db", folder.display())).await.unwrap()
}

/// Each start has a new stand-in for Discord, which does not know the stored session.
async fn restart(folder: &Path) -> Bench {
    let mut db = open(folder).await;
    sqlx::raw_sql("DELETE FROM key_values WHERE owner = 'discord'").execute(&mut db).await.unwrap();
    db.close().await.unwrap();
    Bench::start(folder, None).await
}

/// Adds a copy of each of the first games for each number, with its chat, its player and its events.
async fn multiply(folder: &Path, copies: std::ops::Range<i64>) {
    let mut db = open(folder).await;
    for shift in copies.map(|copy| copy * 1_000_000) {
        let copies = format!(
            "INSERT INTO players (id, name) SELECT id + {shift}, name FROM players WHERE id <= 10000;
             INSERT INTO accounts SELECT platform, account + {shift}, player_id + {shift} FROM accounts WHERE player_id <= 10000;
             INSERT INTO chats (id, platform, chat, private, player_id)
                SELECT id + {shift}, platform, chat + {shift}, private, player_id + {shift} FROM chats WHERE player_id <= 10000;
             INSERT INTO sessions (id, game, starter, state, state_version, deadline, updated_at)
                SELECT id + {shift}, game, starter + {shift}, state, state_version, deadline, updated_at FROM sessions WHERE id <= 10000;
             INSERT INTO participants (session_id, player_id, chat_id, played_at)
                SELECT session_id + {shift}, player_id + {shift}, chat_id + {shift}, played_at
                FROM participants WHERE session_id <= 10000;
             INSERT INTO boards (session_id, chat_id, topic, owner, game, live, message, shown)
                SELECT session_id + {shift}, chat_id + {shift}, topic, owner, game, live, message, 1 FROM boards WHERE session_id <= 10000;
             INSERT INTO events SELECT source, '-' || (id + {shift}), seen_at FROM events WHERE id >= '0' LIMIT 40000;"
        );
        sqlx::raw_sql(AssertSqlSafe(copies)).execute(&mut db).await.unwrap();
    }
    db.close().await.unwrap();
}
