//! Crashes, repeated updates, and requests that Telegram refuses.

use std::time::Duration;

use sqlx::{Connection, SqliteConnection};

use super::{
    Call,
    fixture::{ANSWER, Fixture, PICTURE_BOARDS, TEXT_BOARDS},
    service::Refusal,
};
use crate::bot::until;

#[tokio::test]
async fn both_games_go_on_after_a_kill_with_the_moves_made_meanwhile() {
    let mut fixture = Fixture::start(TEXT_BOARDS).await;
    let (ann, bob) = (fixture.ann.clone(), fixture.bob.clone());
    ann.starts_idiom().await;
    bob.flips(&bob.starts_solitaire().await).await;
    ann.say("一心一意");
    ann.sees("1. 一心一意").await;
    fixture.bot.kill();
    ann.say("举足轻重");
    fixture.bot.restart();
    ann.sees("2. 举足轻重").await;
    bob.flips(&bob.board("Flip").await).await;
}

#[tokio::test]
async fn an_update_that_comes_again_after_a_restart_counts_once() {
    let mut fixture = Fixture::start(TEXT_BOARDS).await;
    let ann = fixture.ann.clone();
    let start = ann.say("/handle");
    ann.say(ANSWER);
    ann.sees(ANSWER).await;
    ann.say("/handle");
    let stop = ann.say("/stop");
    ann.say("/handle");
    ann.say("一心一意");
    ann.sees("1. 一心一意").await;
    fixture.confirmed().await;

    fixture.bot.kill();
    fixture.server.lock().unconfirmed.extend([start, stop]);
    ann.say("举足轻重");
    fixture.bot.restart();
    ann.sees("2. 举足轻重").await;
}

#[tokio::test]
async fn a_move_stays_unconfirmed_until_the_store_takes_it() {
    let folder = tempfile::tempdir().unwrap();
    let url = format!("sqlite://{}/shared.db", folder.path().display());
    let fixture = Fixture::start(&format!("{TEXT_BOARDS}\nstorage.url = '{url}'")).await;
    fixture.ann.starts_idiom().await;
    let mut rival = SqliteConnection::connect(&url).await.unwrap();
    sqlx::raw_sql("BEGIN IMMEDIATE").execute(&mut rival).await.unwrap();

    let guess = fixture.ann.say("一心一意");
    // Wait until the write has timed out and must be tried again. Polling continues meanwhile.
    until(|| fixture.bot.log().contains("locked").then_some(())).await;
    assert_eq!(fixture.bob.press_raw(serde_json::Value::Null, "1").await, "");
    assert!(fixture.server.lock().unconfirmed.contains(&guess));

    rival.close().await.unwrap();
    fixture.ann.sees("1. 一心一意").await;
    fixture.confirmed().await;
}

#[tokio::test]
async fn a_flood_limit_is_waited_out() {
    let fixture = Fixture::start(TEXT_BOARDS).await;
    let board = fixture.ann.starts_solitaire().await;
    fixture.server.lock().faults.push(("editMessageText", Refusal::flood(2)));
    fixture.ann.flips(&board).await;
    let tries: Vec<_> = fixture.server.lock().calls_to("editMessageText").map(|call| call.at).collect();
    assert_eq!(tries.len(), 2);
    assert!(tries[1] - tries[0] >= Duration::from_secs(2));
}

#[tokio::test]
async fn a_flood_limit_delays_no_other_chat() {
    let fixture = Fixture::start(TEXT_BOARDS).await;
    fixture.server.lock().faults.push(("sendMessage", Refusal::flood(3600)));
    fixture.ann.say("/handle");
    until(|| fixture.server.lock().faults.is_empty().then_some(())).await;
    fixture.bob.starts_idiom().await;
    fixture.confirmed().await;
    assert!(fixture.ann.posts().is_empty());
}

#[tokio::test]
async fn a_board_survives_a_server_error() {
    let fixture = Fixture::start(PICTURE_BOARDS).await;
    fixture.server.lock().faults.push(("sendPhoto", Refusal::new(500, "Internal Server Error: restart")));
    assert!(fixture.ann.starts_idiom().await.content.photo.is_some());
    assert_eq!(fixture.server.lock().calls_to("sendPhoto").count(), 2);
}

#[tokio::test]
async fn a_server_error_is_retried_whatever_its_words() {
    let fixture = Fixture::start(TEXT_BOARDS).await;
    let mut refusals = vec![Refusal::new(500, "Internal Server Error: chat not found")];
    let rule = move |call: &Call| refusals.pop_if(|_| call.method == "sendmessage");
    fixture.server.lock().rules.push(Box::new(rule));
    fixture.ann.starts_idiom().await;
    assert_eq!(fixture.server.lock().calls_to("sendMessage").count(), 2);
}

#[tokio::test]
async fn a_deleted_board_is_posted_again() {
    let fixture = Fixture::start(PICTURE_BOARDS).await;
    let board = fixture.ann.starts_solitaire().await;
    fixture.server.lock().posts.clear();
    fixture.ann.press(&board, "Flip").await;
    assert_ne!(fixture.ann.board("Flip").await.id, board.id);
}

#[tokio::test]
async fn where_photos_are_forbidden_the_board_is_text() {
    let fixture = Fixture::start(PICTURE_BOARDS).await;
    fixture.server.lock().photos_barred = true;
    let (ann, _) = fixture.group();
    let board = ann.flips(&ann.starts_solitaire().await).await;
    assert!(board.content.text.contains("row6(11)"));
}

#[tokio::test]
async fn a_chat_that_blocks_the_bot_is_left_alone_until_it_writes_again() {
    let fixture = Fixture::start(TEXT_BOARDS).await;
    let (ann, bob) = (&fixture.ann, &fixture.bob);
    let sends = || {
        fixture.server.lock().calls_to("sendMessage").filter(|call| call.params["chat_id"] == ann.id).count()
    };
    fixture.server.lock().closed.insert(ann.id, Refusal::new(403, "Forbidden: bot was blocked by the user"));
    ann.say("/handle");
    until(|| (sends() > 0).then_some(())).await;
    bob.flips(&bob.starts_solitaire().await).await;
    assert_eq!(sends(), 1);

    fixture.server.lock().closed.clear();
    ann.starts_idiom().await;
}

#[tokio::test]
async fn dropped_sockets_lose_no_move_and_double_none() {
    let fixture = Fixture::start(TEXT_BOARDS).await;
    fixture.server.lock().cuts.extend(["sendMessage", "getUpdates", "getUpdates"]);
    fixture.ann.starts_idiom().await;
    fixture.ann.say("一心一意");
    fixture.ann.say("举足轻重");
    fixture.ann.sees("2. 举足轻重").await;

    let board = fixture.bob.starts_solitaire().await;
    fixture.server.lock().cuts.push("editMessageText");
    let board = fixture.bob.flips(&board).await;
    fixture.bob.flips(&board).await;
    assert_eq!(fixture.bob.posts().iter().filter(|post| post.content.button("Flip").is_some()).count(), 1);
    assert!(fixture.server.lock().cuts.is_empty());
}

/// Ann starts a game, and Telegram never answers the request that sends her first board.
async fn with_hung_request() -> Fixture {
    let fixture = Fixture::start(TEXT_BOARDS).await;
    fixture.server.lock().hangs.push("sendMessage");
    fixture.ann.say("/handle");
    until(|| fixture.server.lock().hangs.is_empty().then_some(())).await;
    fixture
}

#[tokio::test]
async fn a_request_that_hangs_delays_no_other_chat() {
    let fixture = with_hung_request().await;
    fixture.ann.say("一心一意");
    fixture.bob.flips(&fixture.bob.starts_solitaire().await).await;
    fixture.confirmed().await;
    assert!(fixture.ann.posts().is_empty());
}

#[tokio::test]
#[ignore = "waits out a real time-out"]
async fn a_request_that_hangs_is_given_up_and_repeated() {
    with_hung_request().await.ann.board("Hint").await;
}
