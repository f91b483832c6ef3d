//! Crashes, repeats, and Telegram saying no.

use std::time::Duration;

use sqlx::{Connection, SqliteConnection};

use super::{ANSWER, PICTURES, TEXT, World, service::Refusal};
use crate::bot::until;

#[tokio::test]
async fn both_games_go_on_after_a_kill_with_the_moves_made_meanwhile() {
    let mut world = World::start(TEXT).await;
    let (ann, bob) = (world.ann.clone(), world.bob.clone());
    ann.starts_idiom().await;
    bob.flips(&bob.deals().await).await;
    ann.say("一心一意");
    ann.sees("1. 一心一意").await;
    world.bot.kill();
    ann.say("举足轻重");
    world.bot.restart();
    ann.sees("2. 举足轻重").await;
    bob.flips(&bob.board("Flip").await).await;
}

#[tokio::test]
async fn an_update_that_comes_again_after_a_restart_counts_once() {
    let mut world = World::start(TEXT).await;
    let ann = world.ann.clone();
    let start = ann.say("/handle");
    ann.say(ANSWER);
    ann.sees(ANSWER).await;
    ann.say("/handle");
    let stop = ann.say("/stop");
    ann.say("/handle");
    ann.say("一心一意");
    ann.sees("1. 一心一意").await;
    world.confirmed().await;

    world.bot.kill();
    world.server.lock().unconfirmed.extend([start, stop]);
    ann.say("举足轻重");
    world.bot.restart();
    ann.sees("2. 举足轻重").await;
}

#[tokio::test]
async fn a_move_stays_unconfirmed_until_the_store_takes_it() {
    let folder = tempfile::tempdir().unwrap();
    let url = format!("sqlite://{}/shared.db", folder.path().display());
    let world = World::start(&format!("{TEXT}\nstorage.url = '{url}'")).await;
    world.ann.starts_idiom().await;
    let mut rival = SqliteConnection::connect(&url).await.unwrap();
    sqlx::raw_sql("BEGIN IMMEDIATE").execute(&mut rival).await.unwrap();

    let guess = world.ann.say("一心一意");
    // Polling goes on meanwhile, for long enough that the write gives up and has to be submitted again.
    until(|| world.bot.log().contains("locked").then_some(())).await;
    assert_eq!(world.bob.press_raw(serde_json::Value::Null, "1").await, "");
    assert!(world.server.lock().unconfirmed.contains(&guess));

    rival.close().await.unwrap();
    world.ann.sees("1. 一心一意").await;
    world.confirmed().await;
}

#[tokio::test]
async fn a_flood_limit_is_waited_out() {
    let world = World::start(TEXT).await;
    let board = world.ann.deals().await;
    world.server.lock().faults.push(("editMessageText", Refusal::flood(2)));
    world.ann.flips(&board).await;
    let tries: Vec<_> = world.server.lock().calls_to("editMessageText").map(|call| call.at).collect();
    assert_eq!(tries.len(), 2);
    assert!(tries[1] - tries[0] >= Duration::from_secs(2));
}

#[tokio::test]
async fn a_flood_limit_holds_up_no_other_chat() {
    let world = World::start(TEXT).await;
    world.server.lock().faults.push(("sendMessage", Refusal::flood(3600)));
    world.ann.say("/handle");
    until(|| world.server.lock().faults.is_empty().then_some(())).await;
    world.bob.starts_idiom().await;
    world.confirmed().await;
    assert!(world.ann.posts().is_empty());
}

#[tokio::test]
async fn a_board_outlasts_a_server_error() {
    let world = World::start(PICTURES).await;
    world.server.lock().faults.push(("sendPhoto", Refusal::new(500, "Internal Server Error: restart")));
    assert!(world.ann.starts_idiom().await.content.photo.is_some());
    assert_eq!(world.server.lock().calls_to("sendPhoto").count(), 2);
}

#[tokio::test]
async fn a_deleted_board_is_posted_again() {
    let world = World::start(PICTURES).await;
    let board = world.ann.deals().await;
    world.server.lock().posts.clear();
    world.ann.press(&board, "Flip").await;
    assert_ne!(world.ann.board("Flip").await.id, board.id);
}

#[tokio::test]
async fn where_photos_are_barred_the_board_is_text() {
    let world = World::start(PICTURES).await;
    world.server.lock().photos_barred = true;
    let (ann, _) = world.group();
    let board = ann.flips(&ann.deals().await).await;
    assert!(board.content.text.contains("row6(11)"));
}

#[tokio::test]
async fn a_chat_that_blocks_the_bot_is_left_alone_until_it_writes_again() {
    let world = World::start(TEXT).await;
    let (ann, bob) = (&world.ann, &world.bob);
    let sends = || {
        world.server.lock().calls_to("sendMessage").filter(|call| call.params["chat_id"] == ann.id).count()
    };
    world.server.lock().closed.insert(ann.id, Refusal::new(403, "Forbidden: bot was blocked by the user"));
    ann.say("/handle");
    until(|| (sends() > 0).then_some(())).await;
    bob.flips(&bob.deals().await).await;
    assert_eq!(sends(), 1);

    world.server.lock().closed.clear();
    ann.starts_idiom().await;
}

#[tokio::test]
async fn dropped_sockets_lose_no_move_and_double_none() {
    let world = World::start(TEXT).await;
    world.server.lock().cuts.extend(["sendMessage", "getUpdates", "getUpdates"]);
    world.ann.starts_idiom().await;
    world.ann.say("一心一意");
    world.ann.say("举足轻重");
    world.ann.sees("2. 举足轻重").await;

    let board = world.bob.deals().await;
    world.server.lock().cuts.push("editMessageText");
    let board = world.bob.flips(&board).await;
    world.bob.flips(&board).await;
    assert_eq!(world.bob.posts().iter().filter(|post| post.content.button("Flip").is_some()).count(), 1);
    assert!(world.server.lock().cuts.is_empty());
}

/// Ann's first board is on its way, and will get no answer.
async fn hanging() -> World {
    let world = World::start(TEXT).await;
    world.server.lock().hangs.push("sendMessage");
    world.ann.say("/handle");
    until(|| world.server.lock().hangs.is_empty().then_some(())).await;
    world
}

#[tokio::test]
async fn a_request_that_hangs_holds_up_no_other_chat() {
    let world = hanging().await;
    world.ann.say("一心一意");
    world.bob.flips(&world.bob.deals().await).await;
    world.confirmed().await;
    assert!(world.ann.posts().is_empty());
}

#[tokio::test]
#[ignore = "waits out a real time-out"]
async fn a_request_that_hangs_is_given_up_and_repeated() {
    hanging().await.ann.board("Hint").await;
}
