//! Taking updates by webhook.

use serde_json::{Value, json};
use sqlx::{Connection, SqliteConnection};

use super::{
    Refusal, Server, TOKEN, WEBHOOK_KEYS, WEBHOOK_SECRET,
    fixture::{ANSWERS, Fixture, TEXT_BOARDS, config},
    post_webhook,
};
use crate::bot::{Bot, until};

fn webhook_config(server: &Server, more: &str) -> String {
    config(&server.url, TOKEN, &format!("{TEXT_BOARDS}\n{more}")) + WEBHOOK_KEYS
}

/// Starts a bot in which Ann has an idiom game. Her command was waiting before the webhook was set.
async fn with_idiom_game(more: &str) -> Fixture {
    let server = Server::start().await;
    let fixture = Fixture::with_bot(Bot::start(&webhook_config(&server, more), ANSWERS), server);
    deliver_until_accepted(&fixture, &fixture.ann.say("/handle")).await;
    fixture.ann.board("Hint").await;
    fixture
}

async fn deliver(fixture: &Fixture, update: &Value) -> Option<u16> {
    fixture.server.deliver(&fixture.bot.address().await, update).await
}

/// Posts an update until it is confirmed, as Telegram does.
async fn deliver_until_accepted(fixture: &Fixture, update: &Value) {
    for _ in 0..2000 {
        if deliver(fixture, update).await == Some(200) {
            return;
        }
        tokio::time::sleep(std::time::Duration::from_millis(20)).await;
    }
    panic!("never confirmed: {update}");
}

#[tokio::test]
async fn a_wrong_secret_or_an_oversize_body_makes_no_move() {
    let fixture = with_idiom_game("").await;
    let (address, forged) = (fixture.bot.address().await, fixture.ann.say("一心一意").to_string());
    for secret in [None, Some(""), Some(&WEBHOOK_SECRET[1..]), Some(&WEBHOOK_SECRET.to_uppercase())] {
        assert_eq!(post_webhook(&address, secret, forged.as_bytes()).await, Some(401));
    }
    let padded = forged.clone() + &" ".repeat((1 << 20) + 1 - forged.len());
    assert_eq!(post_webhook(&address, Some(WEBHOOK_SECRET), padded.as_bytes()).await, Some(413));
    assert!(fixture.bot.get("/telegram/webhook").await.starts_with("HTTP/1.1 405"));

    assert_eq!(deliver(&fixture, &fixture.ann.say("举足轻重")).await, Some(200));
    fixture.ann.sees("1. 举足轻重").await;
}

#[tokio::test]
async fn an_unreadable_update_is_confirmed() {
    let fixture = with_idiom_game("").await;
    let address = fixture.bot.address().await;
    assert_eq!(post_webhook(&address, Some(WEBHOOK_SECRET), b"{\xff").await, Some(200));
    for update in [json!([]), json!({"update_id": 1, "message": 2}), json!({"update_id": 2, "poll": {}})] {
        assert_eq!(deliver(&fixture, &update).await, Some(200));
    }
}

#[tokio::test]
async fn a_move_is_confirmed_only_once_stored_and_counts_once() {
    let folder = tempfile::tempdir().unwrap();
    let url = format!("sqlite://{}/shared.db", folder.path().display());
    let mut fixture = with_idiom_game(&format!("storage.url = '{url}'")).await;
    let mut rival = SqliteConnection::connect(&url).await.unwrap();
    sqlx::raw_sql("BEGIN IMMEDIATE").execute(&mut rival).await.unwrap();
    let guess = fixture.ann.say("一心一意");
    assert_eq!(deliver(&fixture, &guess).await, Some(503));
    rival.close().await.unwrap();

    deliver_until_accepted(&fixture, &guess).await;
    fixture.bot.restart();
    deliver_until_accepted(&fixture, &fixture.ann.say("举足轻重")).await;
    fixture.ann.sees("2. 举足轻重").await;
}

#[tokio::test]
async fn a_redelivered_update_counts_once() {
    let fixture = with_idiom_game("").await;
    let (stop, start) = (fixture.ann.say("/stop"), fixture.ann.say("/handle"));
    let (first, second) = (fixture.ann.say("一心一意"), fixture.ann.say("举足轻重"));
    for update in [&stop, &start, &first, &stop, &first, &second] {
        assert_eq!(
            tokio::join!(deliver(&fixture, update), deliver(&fixture, update)),
            (Some(200), Some(200))
        );
    }
    fixture.ann.sees("2. 举足轻重").await;
}

#[tokio::test]
async fn a_bot_that_is_not_online_yet_confirms_nothing() {
    let server = Server::start().await;
    server.lock().faults.push(("setWebhook", Refusal::flood(3600)));
    let fixture = Fixture::with_bot(Bot::start(&webhook_config(&server, ""), ANSWERS), server);
    let (address, update) = (fixture.bot.address().await, fixture.ann.say("/handle").to_string());
    assert_eq!(post_webhook(&address, Some(WEBHOOK_SECRET), update.as_bytes()).await, Some(503));
}

#[tokio::test]
async fn the_webhook_survives_the_bot_until_it_is_turned_off() {
    let mut fixture = with_idiom_game("").await;
    fixture.bot.signal("TERM");
    assert!(fixture.bot.exit().await.success());
    assert_eq!(fixture.server.lock().webhook_secret.as_deref(), Some(WEBHOOK_SECRET));
    assert_eq!(fixture.server.lock().calls_to("getUpdates").count(), 0);

    fixture.ann.say("一心一意");
    fixture.bot.rewrite_config(&(config(&fixture.server.url, TOKEN, TEXT_BOARDS) + "webhook_url = 'off'"));
    fixture.bot.restart();
    fixture.ann.sees("1. 一心一意").await;
}

#[tokio::test]
async fn no_port_stops_start_up_with_the_fix() {
    let server = Server::start().await;
    let mut bot = Bot::start(&webhook_config(&server, "").replace("'127.0.0.1:0'", "'off'"), ANSWERS);
    assert!(!bot.exit().await.success());
    assert!(bot.log().contains("set http.listen"));
}

#[tokio::test]
async fn a_refused_url_is_reported_with_the_fix_and_tried_again() {
    let server = Server::start().await;
    server.lock().faults.push(("setWebhook", Refusal::bad("bad webhook: Failed to resolve host")));
    let fixture = Fixture::with_bot(Bot::start(&webhook_config(&server, ""), ANSWERS), server);
    fixture.logs("Failed to resolve host\"; check telegram.webhook_url").await;
    deliver_until_accepted(&fixture, &fixture.ann.say("/handle")).await;
    fixture.ann.board("Hint").await;
}

#[tokio::test]
#[ignore = "waits out a real time-out"]
async fn a_webhook_that_is_removed_or_replaced_is_set_again() {
    let meddle = async |url: &str, change: &str| {
        let fixture = with_idiom_game("").await;
        let ours = std::mem::replace(&mut fixture.server.lock().webhook, url.into());
        fixture.server.lock().webhook_secret = None;
        until(|| (fixture.server.lock().webhook == ours).then_some(())).await;
        fixture.logs(change).await;
        assert!(!fixture.bot.log().contains("other.example"));
        deliver_until_accepted(&fixture, &fixture.ann.say("一心一意")).await;
        fixture.ann.sees("1. 一心一意").await;
    };
    tokio::join!(meddle("", "webhook was removed"), meddle("https://other.example/", "webhook was replaced"));
}

#[tokio::test(flavor = "multi_thread")]
async fn a_check_reports_the_backlog_and_the_last_error() {
    let fixture = with_idiom_game("").await;
    fixture.ann.say("一心一意");
    fixture.server.lock().webhook_error = Some("Connection refused".into());
    let output = tokio::task::block_in_place(|| fixture.bot.command(&["check", "--online"]));
    let report = String::from_utf8(output.stdout).unwrap();
    for fact in ["is set to telegram.webhook_url", "waiting: 1.", "ago: \"Connection refused\""] {
        assert!(report.contains(fact), "{fact}: {report}");
    }
    assert_eq!(fixture.server.lock().calls_to("setWebhook").count(), 1);
}
