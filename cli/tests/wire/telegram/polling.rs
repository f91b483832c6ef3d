//! Polling while an update is slow.

use serde_json::{Value, json};
use sqlx::{Connection, SqliteConnection};

use super::{
    TOKEN, WEBHOOK_KEYS,
    fixture::{ANSWER, Fixture, SUPERGROUP, TEXT_BOARDS, config},
    server::Hold,
};
use crate::bot::until;

/// Bob, an admin, asks to stop Ann's game in the group. The stand-in delays its answer to the admin check.
async fn with_slow_admin_check() -> (Fixture, Hold, Value) {
    let fixture = Fixture::start(TEXT_BOARDS).await;
    let (ann, bob) = fixture.group();
    ann.starts_idiom().await;
    fixture.server.lock().admins.insert((SUPERGROUP, bob.id));
    let hold = fixture.server.hold(|call| call.method == "getchatadministrators");
    let stop = bob.say("/stop");
    (fixture, hold.reached().await, stop)
}

/// Queues more than two batches of updates that need no work.
fn fill_batches(fixture: &Fixture) {
    let mut service = fixture.server.lock();
    for _ in 0..250 {
        service.push("not_invented_yet", json!({}));
    }
}

async fn more_polls(fixture: &Fixture, count: usize) {
    let polls = || fixture.server.lock().calls_to("getUpdates").count();
    let before = polls();
    until(|| (polls() >= before + count).then_some(())).await;
}

pub(super) async fn open_store(fixture: &Fixture) -> SqliteConnection {
    SqliteConnection::connect(&format!("sqlite://{}/teahouse.db", fixture.bot.folder().display()))
        .await
        .unwrap()
}

/// The keys of the updates that the adapter has stored.
async fn saved(fixture: &Fixture) -> Vec<String> {
    let keys =
        sqlx::query_scalar("SELECT key FROM key_values WHERE owner = 'telegram' AND key LIKE 'update/%'");
    keys.fetch_all(&mut open_store(fixture).await).await.unwrap()
}

async fn nothing_stays_saved(fixture: &Fixture) {
    for _ in 0..2000 {
        if saved(fixture).await.is_empty() {
            return;
        }
        tokio::time::sleep(std::time::Duration::from_millis(20)).await;
    }
    panic!("still saved: {:?}", saved(fixture).await);
}

/// Ann's guess waits for the store, which stays locked until the connection is dropped.
async fn with_locked_store() -> (Fixture, SqliteConnection, Value) {
    let fixture = Fixture::start(TEXT_BOARDS).await;
    fixture.ann.starts_idiom().await;
    fixture.confirmed().await;
    let mut lock = open_store(&fixture).await;
    sqlx::raw_sql("BEGIN IMMEDIATE").execute(&mut lock).await.unwrap();
    let guess = fixture.ann.say("一心一意");
    (fixture, lock, guess)
}

#[tokio::test]
async fn an_offset_is_not_repeated_too_soon() {
    let (fixture, _lock, guess) = with_locked_store().await;
    more_polls(&fixture, 3).await;
    assert_eq!(fixture.server.lock().early_polls, 0);
    assert_eq!(fixture.bob.press_raw(Value::Null, "1").await, "");
    assert_eq!(fixture.server.lock().unconfirmed[0], guess);
}

#[tokio::test]
async fn a_short_batch_makes_no_update_count_twice() {
    let (fixture, lock, _) = with_locked_store().await;
    assert_eq!(fixture.bob.press_raw(Value::Null, "1").await, "");
    fixture.server.lock().short_batches.extend([0, 1]);
    more_polls(&fixture, 3).await;
    lock.close().await.unwrap();
    fixture.confirmed().await;
    // If the bot answers the first press twice, this gives the second answer time to arrive.
    fixture.bob.flips(&fixture.bob.starts_solitaire().await).await;
    assert_eq!(fixture.server.lock().calls_to("answerCallbackQuery").count(), 2);
}

#[tokio::test]
async fn a_slow_update_is_saved_and_confirmed_so_that_other_chats_go_on() {
    let (fixture, hold, stop) = with_slow_admin_check().await;
    fill_batches(&fixture);
    fixture.ann.starts_solitaire().await;
    fixture.confirmed().await;
    assert_eq!(saved(&fixture).await, [format!("update/6100000000/{}", stop["update_id"])]);

    drop(hold);
    fixture.group().0.sees(ANSWER).await;
    nothing_stays_saved(&fixture).await;
    assert_eq!(fixture.server.lock().calls_to("getChatAdministrators").count(), 1);
}

#[tokio::test]
async fn a_saved_update_is_played_after_a_kill_by_polling_and_by_webhook() {
    for keys in ["", WEBHOOK_KEYS] {
        let (mut fixture, _hold, _) = with_slow_admin_check().await;
        fill_batches(&fixture);
        fixture.confirmed().await;
        assert_eq!(saved(&fixture).await.len(), 1);
        fixture.bot.rewrite_config(&(config(&fixture.server.url, TOKEN, TEXT_BOARDS) + keys));
        fixture.bot.restart();
        fixture.group().0.sees(ANSWER).await;
        nothing_stays_saved(&fixture).await;
    }
}

#[tokio::test]
async fn saved_updates_go_first_in_order_unless_stale_or_another_bots() {
    let mut fixture = Fixture::start(TEXT_BOARDS).await;
    let ann = fixture.ann.clone();
    ann.starts_idiom().await;
    fixture.confirmed().await;
    fixture.bot.kill();
    let (mut store, now) = (open_store(&fixture).await, ann.compose("", json!({}))["date"].clone());
    for (key, text, date) in [
        ("update/6100000000/8", ANSWER, &json!(1)),
        ("update/6100000000/9", "一心一意", &now),
        ("update/6100000000/10", "举足轻重", &now),
        ("update/5/7", ANSWER, &now),
    ] {
        let (author, content) = (json!({"id": ann.id, "name": "Ann"}), json!({"text": text}));
        let action = json!({"chat": ann.chat, "private": true, "author": author, "content": content, "message": 90, "date": date});
        let insert = sqlx::query(
            "INSERT INTO key_values (kind, owner, key, value) VALUES ('platform', 'telegram', $1, $2)",
        );
        insert.bind(key).bind(json!({"action": action}).to_string()).execute(&mut store).await.unwrap();
    }
    ann.say("千方百计");
    fixture.bot.restart();
    let board = ann.sees("3. 千方百计").await.content.text;
    assert!(board.contains("1. 一心一意") && board.contains("2. 举足轻重"), "{board}");
    sqlx::raw_sql("DELETE FROM key_values WHERE key = 'update/5/7'").execute(&mut store).await.unwrap();
    nothing_stays_saved(&fixture).await;
}

#[tokio::test]
async fn an_update_that_cannot_be_saved_stays_unconfirmed() {
    let (fixture, _hold, stop) = with_slow_admin_check().await;
    let mut store = open_store(&fixture).await;
    let refuse =
        "CREATE TRIGGER refuse BEFORE INSERT ON key_values BEGIN SELECT RAISE(ABORT, 'no room'); END";
    sqlx::raw_sql(refuse).execute(&mut store).await.unwrap();
    fill_batches(&fixture);
    fixture.logs("cannot save or delete a slow update").await;
    more_polls(&fixture, 1).await;
    assert_eq!(fixture.server.lock().unconfirmed[0], stop);

    sqlx::raw_sql("DROP TRIGGER refuse").execute(&mut store).await.unwrap();
    fixture.confirmed().await;
}

#[tokio::test]
async fn ids_may_start_again_lower() {
    let fixture = Fixture::start(TEXT_BOARDS).await;
    fixture.ann.starts_idiom().await;
    fixture.confirmed().await;
    fixture.server.lock().last_update = -5000;
    fixture.ann.say("一心一意");
    fixture.ann.sees("1. 一心一意").await;
    fixture.confirmed().await;
    fixture.ann.say("举足轻重");
    fixture.ann.sees("2. 举足轻重").await;
}
