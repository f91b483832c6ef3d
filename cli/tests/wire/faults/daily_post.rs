//! The daily post arrives once, wherever a kill falls around its time.

use std::time::Duration;

use tokio::time::sleep;

use super::{
    database::Database,
    fake_clock::FakeClock,
    nodes::deliver_until_accepted,
    play::{ANSWERS, assert_no_violations, config_in_zone, person},
    postgres::Postgres,
    two_platforms::{SQLITE, now},
};
use crate::{
    bot::{Bot, until},
    telegram::{Refusal, SUPERGROUP, Server, WEBHOOK_KEYS},
};

/// Midnight UTC on 2040-03-22, three days before Berlin changes to summer time.
const FIRST_DAY: i64 = 2_215_987_200;
const HOUR: i64 = 3600;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Kill {
    JustBefore,
    /// Its time has come, and the store has not taken the job.
    BeforeItIsStored,
    /// It is stored, and the platform has refused it once.
    BeforeItIsSent,
    JustAfter,
    Never,
}

async fn post_through_kills(store: &str, node_count: usize) {
    let (server, clock) = (Server::start().await, FakeClock::new());
    let config = config_in_zone("UTC", &server, store, "") + WEBHOOK_KEYS;
    let mut nodes: Vec<_> =
        (0..node_count).map(|_| Bot::start_with_env(&config, ANSWERS, &clock.env())).collect();
    until(|| nodes.iter().all(|node| node.log().contains("online")).then_some(())).await;
    let file = format!("sqlite://{}/teahouse.db", nodes[0].folder().display());
    let url = if store == SQLITE { &file } else { store };
    server.lock().admins.insert((SUPERGROUP, 9));
    let (boss, mut db) = (person(&server, 9, "Boss").at(SUPERGROUP), Database::at(url).await);
    // The real time must not set off a post, so the schedule is made in a zone where it is hours away.
    let offset = (15 - (now() / 3_600_000) as i64).rem_euclid(24) - 12;
    for (line, answer) in
        [(&*format!("/settings timezone UTC{offset:+}"), "Time zone"), ("/daily at 09:00", "I will post")]
    {
        deliver_until_accepted(&server, &nodes[0].address().await, &boss.say(line)).await;
        boss.sees(answer).await;
    }
    nodes.iter_mut().for_each(Bot::kill);
    db.run(r#"UPDATE chats SET settings = '{"timezone":"Europe/Berlin"}'"#).await;
    clock.set_offset(FIRST_DAY - (now() / 1000) as i64);
    nodes.iter_mut().for_each(|node| node.restart_with_env(&clock.env()));

    let kills = [
        Kill::JustBefore,
        Kill::BeforeItIsStored,
        Kill::BeforeItIsSent,
        Kill::JustAfter,
        Kill::JustBefore,
        Kill::Never,
    ];
    for (day, kill) in (0..).zip(kills) {
        let due = FIRST_DAY + day * 24 * HOUR + if day < 3 { 8 * HOUR } else { 7 * HOUR };
        db.wait_until_no_rows(&format!("plugin_jobs WHERE due_at <> {due}000 OR wake_at <> due_at")).await;
        assert_eq!(db.count("plugin_jobs").await, 1);
        let heading = format!("Today's puzzles · 2040-03-{}", 22 + day);
        let count = || boss.posts().iter().filter(|post| post.content.text.contains(&heading)).count();
        let lock = match kill {
            Kill::BeforeItIsStored => Some(Database::at(url).await.lock_table("plugin_jobs").await),
            _ => None,
        };
        server
            .lock()
            .faults
            .extend((kill == Kill::BeforeItIsSent).then(|| ("sendMessage", Refusal::flood(3))));
        clock.set_offset(due - 3 - (now() / 1000) as i64);
        match kill {
            Kill::JustBefore => sleep(Duration::from_millis(1200)).await,
            Kill::BeforeItIsStored => sleep(Duration::from_secs(4)).await,
            Kill::BeforeItIsSent => until(|| server.lock().faults.is_empty().then_some(())).await,
            Kill::JustAfter | Kill::Never => {
                boss.sees(&heading).await;
                db.wait_until_no_rows("messages WHERE due_at IS NOT NULL").await;
            }
        }
        if kill != Kill::Never {
            nodes.iter_mut().for_each(|node| node.restart_with_env(&clock.env()));
        }
        if let Some(lock) = lock {
            lock.close().await;
        }
        boss.sees(&heading).await;
        db.wait_until_no_rows(&format!("plugin_jobs WHERE due_at = {due}000")).await;
        db.wait_until_no_rows("messages WHERE due_at IS NOT NULL").await;
        // Long enough for any node to look for work again.
        sleep(Duration::from_millis(1500)).await;
        assert_eq!(count(), 1, "{kill:?}");
    }
    assert_eq!(
        boss.posts().iter().filter(|post| post.content.text.contains("Today's puzzles")).count(),
        kills.len()
    );
    assert_no_violations(&server);
}

#[tokio::test]
#[ignore = "needs libfaketime"]
async fn on_one_node() {
    post_through_kills(SQLITE, 1).await;
}

#[tokio::test]
#[ignore = "needs libfaketime and PostgreSQL"]
async fn on_two_nodes() {
    let postgres = Postgres::new();
    post_through_kills(&postgres.url(), 2).await;
}
