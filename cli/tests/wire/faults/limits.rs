//! Limits that protect the process and its store from running out of resources.
#![cfg(target_os = "linux")]

use std::{process::Command, time::Duration};

use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    net::TcpStream,
    time::timeout,
};

use super::{play::ANSWER, timing::WAIT_LIMIT, two_platforms::TwoPlatforms};

#[tokio::test]
async fn idle_clients_and_unfinished_bodies_use_up_neither_descriptors_nor_memory() {
    let fixture = TwoPlatforms::start("").await;
    let limit = [format!("--pid={}", fixture.bot.pid()), "--nofile=400:".into()];
    assert!(Command::new("prlimit").args(limit).status().unwrap().success());
    let (address, before, mut clients) = (fixture.bot.address().await, fixture.bot.peak_mib(), Vec::new());
    let head = "POST /telegram/webhook HTTP/1.1\r\nHost: bot\r\nContent-Length: 1048576\r\n\r\n";
    let unfinished = head.to_owned() + &" ".repeat(1_000_000);
    for number in 0..600 {
        let mut client = TcpStream::connect(&address).await.unwrap();
        let sent = if number < 300 { unfinished.as_bytes() } else { b"GET /hea" };
        // The bot may have refused the body, and hung up.
        let _ = client.write_all(sent).await;
        clients.push(client);
    }
    assert!(fixture.bot.get("/healthz").await.starts_with("HTTP/1.1 200"));
    fixture.person(7, "Bob").starts_idiom().await;
    assert!(fixture.bot.peak_mib() < before + 100, "from {before} to {} MiB", fixture.bot.peak_mib());
    let mut last = clients.pop().unwrap();
    assert!(
        timeout(WAIT_LIMIT, last.read_to_end(&mut Vec::new())).await.is_ok(),
        "a slow head is never given up"
    );
}

#[tokio::test(flavor = "multi_thread")]
async fn a_second_bot_on_one_file_is_refused_but_a_check_and_a_backup_are_not() {
    let fixture = TwoPlatforms::start("").await;
    let second = fixture.bot.command(&["chat"]);
    assert!(!second.status.success());
    assert!(String::from_utf8_lossy(&second.stderr).contains("another bot is running on it"));
    assert!(
        fixture.bot.command(&["check"]).status.success()
            && fixture.bot.command(&["backup", "copy.db"]).status.success()
    );
    fixture.person(7, "Bob").starts_idiom().await;
}

#[tokio::test]
async fn sigterm_ends_a_bot_whose_reload_is_stuck() {
    let mut fixture = TwoPlatforms::start("").await;
    let (bot_admin, words) = (fixture.bot_admin(), fixture.bot.folder().join("answers.txt"));
    std::fs::remove_file(&words).unwrap();
    assert!(Command::new("mkfifo").arg(&words).status().unwrap().success());
    fixture.bot.signal("HUP");
    // This returns once the bot has opened the pipe, which it then reads for ever.
    let _pipe = tokio::task::spawn_blocking(|| std::fs::File::create(words).unwrap()).await.unwrap();
    bot_admin.starts_idiom().await;
    fixture.bot.signal("TERM");
    assert!(fixture.bot.exit().await.success());
}

#[tokio::test]
async fn old_results_and_weeks_are_pruned_and_their_totals_stay() {
    let mut fixture = TwoPlatforms::start("").await;
    let bob = fixture.person(7, "Bob");
    bob.say("/handle");
    bob.say(ANSWER);
    bob.sees("Bob got it").await;
    let (mut db, month) = (fixture.database().await, Duration::from_hours(31 * 24).as_millis());
    db.run(&format!(
        "UPDATE results SET at = at - {month}; UPDATE standings SET period = period - 2 WHERE period > 0"
    ))
    .await;
    fixture.bot.restart();
    for rows in ["results", "standings WHERE period > 0"] {
        db.wait_until_no_rows(rows).await;
    }
    bob.say("/stats");
    bob.say("/top all");
    tokio::join!(bob.sees("Played: 1"), bob.sees("🥇 Bob · 1"));
}
