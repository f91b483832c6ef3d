//! Taking updates by webhook.

use serde_json::{Value, json};
use sqlx::{Connection, SqliteConnection};

use super::{
    ANSWERS, Refusal, Server, TEXT, TOKEN, WEBHOOK_KEYS, WEBHOOK_SECRET, World, config, post_webhook,
};
use crate::bot::{Bot, until};

fn hooked(server: &Server, more: &str) -> String {
    config(&server.url, TOKEN, &format!("{TEXT}\n{more}")) + WEBHOOK_KEYS
}

/// Ann has an idiom game, begun by an update that was waiting before the webhook was set.
async fn playing(more: &str) -> World {
    let server = Server::start().await;
    let world = World::around(Bot::start(&hooked(&server, more), ANSWERS), server);
    insist(&world, &world.ann.say("/handle")).await;
    world.ann.board("Hint").await;
    world
}

async fn deliver(world: &World, update: &Value) -> Option<u16> {
    world.server.deliver(&world.bot.address().await, update).await
}

/// Posts an update until it is confirmed, as Telegram does.
async fn insist(world: &World, update: &Value) {
    for _ in 0..2000 {
        if deliver(world, update).await == Some(200) {
            return;
        }
        tokio::time::sleep(std::time::Duration::from_millis(20)).await;
    }
    panic!("never confirmed: {update}");
}

#[tokio::test]
async fn a_wrong_secret_or_an_oversize_body_makes_no_move() {
    let world = playing("").await;
    let (address, forged) = (world.bot.address().await, world.ann.say("一心一意").to_string());
    for secret in [None, Some(""), Some(&WEBHOOK_SECRET[1..]), Some(&WEBHOOK_SECRET.to_uppercase())] {
        assert_eq!(post_webhook(&address, secret, forged.as_bytes()).await, Some(401));
    }
    let padded = forged.clone() + &" ".repeat((1 << 20) + 1 - forged.len());
    assert_eq!(post_webhook(&address, Some(WEBHOOK_SECRET), padded.as_bytes()).await, Some(413));
    assert!(world.bot.get("/telegram/webhook").await.starts_with("HTTP/1.1 405"));

    assert_eq!(deliver(&world, &world.ann.say("举足轻重")).await, Some(200));
    world.ann.sees("1. 举足轻重").await;
}

#[tokio::test]
async fn nonsense_is_confirmed() {
    let world = playing("").await;
    let address = world.bot.address().await;
    assert_eq!(post_webhook(&address, Some(WEBHOOK_SECRET), b"{\xff").await, Some(200));
    for update in [json!([]), json!({"update_id": 1, "message": 2}), json!({"update_id": 2, "poll": {}})] {
        assert_eq!(deliver(&world, &update).await, Some(200));
    }
}

#[tokio::test]
async fn a_move_is_confirmed_only_once_stored_and_counts_once() {
    let folder = tempfile::tempdir().unwrap();
    let url = format!("sqlite://{}/shared.db", folder.path().display());
    let mut world = playing(&format!("storage.url = '{url}'")).await;
    let mut rival = SqliteConnection::connect(&url).await.unwrap();
    sqlx::raw_sql("BEGIN IMMEDIATE").execute(&mut rival).await.unwrap();
    let guess = world.ann.say("一心一意");
    assert_eq!(deliver(&world, &guess).await, Some(503));
    rival.close().await.unwrap();

    insist(&world, &guess).await;
    world.bot.restart();
    insist(&world, &world.ann.say("举足轻重")).await;
    world.ann.sees("2. 举足轻重").await;
}

#[tokio::test]
async fn a_redelivered_update_counts_once() {
    let world = playing("").await;
    let (stop, start) = (world.ann.say("/stop"), world.ann.say("/handle"));
    let (first, second) = (world.ann.say("一心一意"), world.ann.say("举足轻重"));
    for update in [&stop, &start, &first, &stop, &first, &second] {
        assert_eq!(tokio::join!(deliver(&world, update), deliver(&world, update)), (Some(200), Some(200)));
    }
    world.ann.sees("2. 举足轻重").await;
}

#[tokio::test]
async fn a_bot_that_is_not_online_yet_confirms_nothing() {
    let server = Server::start().await;
    server.lock().faults.push(("setWebhook", Refusal::flood(3600)));
    let world = World::around(Bot::start(&hooked(&server, ""), ANSWERS), server);
    let (address, update) = (world.bot.address().await, world.ann.say("/handle").to_string());
    assert_eq!(post_webhook(&address, Some(WEBHOOK_SECRET), update.as_bytes()).await, Some(503));
}

#[tokio::test]
async fn the_webhook_outlasts_the_bot_until_it_is_turned_off() {
    let mut world = playing("").await;
    world.bot.signal("TERM");
    assert!(world.bot.exit().await.success());
    assert_eq!(world.server.lock().webhook_secret.as_deref(), Some(WEBHOOK_SECRET));
    assert_eq!(world.server.lock().calls_to("getUpdates").count(), 0);

    world.ann.say("一心一意");
    world.bot.rewrite_config(&(config(&world.server.url, TOKEN, TEXT) + "webhook_url = 'off'"));
    world.bot.restart();
    world.ann.sees("1. 一心一意").await;
}

#[tokio::test]
async fn no_port_or_a_refused_url_stops_start_up_with_the_fix() {
    let server = Server::start().await;
    server.lock().faults.push(("setWebhook", Refusal::bad("bad webhook: Failed to resolve host")));
    let portless = hooked(&server, "").replace("'127.0.0.1:0'", "'off'");
    for (config, fix) in [(portless, "set http.listen"), (hooked(&server, ""), "check telegram.webhook_url")]
    {
        let mut bot = Bot::start(&config, ANSWERS);
        assert!(!bot.exit().await.success());
        until(|| bot.log().contains(fix).then_some(())).await;
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn a_check_reports_the_backlog_and_the_last_error() {
    let world = playing("").await;
    world.ann.say("一心一意");
    world.server.lock().webhook_error = Some("Connection refused".into());
    let output = tokio::task::block_in_place(|| world.bot.command(&["check", "--online"]));
    let report = String::from_utf8(output.stdout).unwrap();
    for fact in ["is set to telegram.webhook_url", "waiting: 1.", "ago: \"Connection refused\""] {
        assert!(report.contains(fact), "{fact}: {report}");
    }
    assert_eq!(world.server.lock().calls_to("setWebhook").count(), 1);
}
