//! A disk or a database that goes wrong.

use std::fs;

use sqlx::{Connection, Row, SqliteConnection};

use crate::{bot::Bot, operating::start};

async fn open(bot: &Bot) -> SqliteConnection {
    SqliteConnection::connect(&format!("sqlite://{}/teahouse.db", bot.folder().display())).await.unwrap()
}

#[cfg(target_os = "linux")]
#[tokio::test]
async fn a_full_disk_acknowledges_nothing_until_there_is_room() {
    let (bot, ann) = start("").await;
    let board = ann.starts_idiom().await;
    let limit = |bytes: &str| {
        let args = [format!("--pid={}", bot.pid()), format!("--fsize={bytes}:")];
        assert!(std::process::Command::new("prlimit").args(args).status().unwrap().success());
    };
    // The write-ahead log is already longer than this limit, but the bot's log file is not.
    limit("30000");
    let guess = ann.say("一心一意");
    assert!(ann.press(&board, "Hint").await.contains("can't save anything just now"));
    assert!(bot.log().contains("the store failed") && bot.log().contains("disk"));
    assert!(ann.server.lock().unconfirmed.contains(&guess));
    assert!(ann.posts().iter().all(|post| !post.content.text.contains("1. 一心一意")));
    limit("unlimited");
    ann.sees("1. 一心一意").await;
}

#[tokio::test]
async fn a_store_that_cannot_be_used_stops_start_up_and_is_left_as_it_was() {
    let (mut bot, ann) = start("").await;
    ann.starts_idiom().await;
    bot.signal("TERM");
    bot.exit().await;
    let file = bot.folder().join("teahouse.db");
    // Closing the last connection merges the write-ahead log into the database file.
    let mut db = open(&bot).await;
    sqlx::raw_sql("PRAGMA wal_checkpoint(TRUNCATE)").execute(&mut db).await.unwrap();
    let sound = fs::read(&file).unwrap();
    sqlx::raw_sql("INSERT INTO schema_versions VALUES (999)").execute(&mut db).await.unwrap();
    db.close().await.unwrap();
    let (newer, mut read_only, mut corrupt) = (fs::read(&file).unwrap(), sound.clone(), sound.clone());
    // SQLite treats a file whose header has an unknown write version as a read-only disk.
    read_only[18] = 3;
    corrupt[100..].fill(0x5a);
    for (bytes, cause) in
        [(newer, "run a newer build"), (read_only, "readonly database"), (corrupt, "restore a backup")]
    {
        fs::write(&file, &bytes).unwrap();
        bot.restart();
        assert_eq!(bot.exit().await.code(), Some(1));
        assert!(bot.log().lines().last().unwrap().contains(cause), "{cause}");
        assert!(fs::read(&file).unwrap() == bytes, "{cause}");
    }
    fs::write(&file, sound).unwrap();
    bot.restart();
    ann.say("一心一意");
    ann.sees("1. 一心一意").await;
}

#[tokio::test]
async fn a_game_that_no_longer_parses_is_kept_and_can_be_stopped() {
    let (bot, ann) = start("").await;
    ann.starts_idiom().await;
    let mut db = open(&bot).await;
    sqlx::raw_sql("UPDATE sessions SET state = '{ torn'").execute(&mut db).await.unwrap();
    ann.say("一心一意");
    ann.sees("/stop a game that is stuck").await;
    assert!(bot.log().contains("a stored game does not parse"));
    ann.say("/stop");
    ann.sees("The game has been ended").await;
    let state = sqlx::query("SELECT state FROM sessions").fetch_one(&mut db).await.unwrap();
    assert_eq!(state.get::<&str, _>(0), "{ torn");
    ann.say("/handle");
    ann.say("足不出户");
    ann.sees("Ann got it").await;
}
