//! The three seconds in which an interaction must be acknowledged, and answers that come after them.

use std::time::Duration;

use serde_json::json;
use sqlx::Connection;

use super::{
    fixture::{ANSWER, Fixture, TEXT_BOARDS},
    stand_in::{ANN, BOB, CAI, DM, GENERAL, Person},
};

#[tokio::test]
async fn slow_uploads_make_no_press_miss_its_deadline() {
    let (fixture, mut boards) = (Fixture::start("").await, Vec::new());
    let players = [ANN, BOB, CAI].map(|who| Person { locale: "en-US", ..who });
    for who in players {
        let command = fixture.discord().slash(who, GENERAL, "solitaire", &[]);
        let after = fixture.discord().interactions[command].id;
        boards.push(fixture.post(GENERAL, |post| post.id > after && !post.files.is_empty()).await);
    }
    fixture.discord().upload_delay = Duration::from_millis(1600);
    let press = |(&who, board)| fixture.discord().press(who, GENERAL, board, "Flip");
    let presses: Vec<_> = players.iter().zip(&boards).map(press).collect();
    for board in &boards {
        fixture.post(GENERAL, |post| post.id == board.id && post.files != board.files).await;
    }
    let callbacks: Vec<_> =
        presses.iter().map(|&press| fixture.discord().interactions[press].callback).collect();
    assert_eq!(callbacks, [Some(6); 3]);
    fixture.finish().await;
}

#[tokio::test]
async fn a_commands_picture_follows_a_deferral_and_its_message_is_remembered() {
    let fixture = Fixture::start("").await;
    let board = fixture.start_game(GENERAL, "handle").await;
    assert_eq!((fixture.callback(0).await, board.is_private(), board.files.len()), (5, false, 1));
    fixture.discord().slash(ANN, GENERAL, "guess", &[json!("举足轻重")]);
    fixture.until(|discord| discord.post(board.id).deleted).await;
    fixture.finish().await;
}

#[tokio::test]
async fn answers_that_come_after_the_deferral_go_through_the_token() {
    let fixture = Fixture::start(TEXT_BOARDS).await;
    let cards = fixture.start_game(DM, "solitaire").await;
    fixture.start_game(GENERAL, "handle").await;

    let lock = fixture.lock_store().await;
    let press = fixture.discord().press(ANN, DM, &cards, "Flip");
    let command = fixture.discord().slash(BOB, GENERAL, "guess", &[json!(ANSWER)]);
    assert_eq!([fixture.callback(press).await, fixture.callback(command).await], [6, 5]);
    lock.close().await.unwrap();
    assert_eq!(fixture.showing(DM, "Stock 23").await.id, cards.id);
    let won = fixture.showing(GENERAL, ANSWER).await;
    fixture.until(|discord| discord.shown(GENERAL).map(|post| post.id).eq([won.id])).await;

    let lock = fixture.lock_store().await;
    let press = fixture.discord().press(ANN, GENERAL, &won, "Play again");
    assert_eq!(fixture.callback(press).await, 6);
    lock.close().await.unwrap();
    let next = fixture.post(GENERAL, |post| post.button("Guess").is_some()).await;
    assert!(next.id != won.id && !won.is_private() && !next.is_private());

    let by_channel = |line: &String| line.contains("/channels/") && !line.starts_with("DELETE");
    assert_eq!(fixture.discord().requests.iter().find(|(line, _)| by_channel(line)).cloned(), None);
    fixture.finish().await;
}

#[tokio::test]
async fn a_missed_deadline_is_reported_and_the_board_still_comes() {
    let fixture = Fixture::start(TEXT_BOARDS).await;
    let command = fixture.discord().slash(ANN, GENERAL, "handle", &[]);
    fixture.discord().miss_deadline(command);
    fixture.post(GENERAL, |post| !post.buttons.is_empty()).await;
    fixture.logged("within three seconds: Discord answered 404 Not Found (code 10062)").await;
    assert_eq!(fixture.platform_errors().await, 1);
    fixture.finish().await;
}

#[tokio::test]
async fn a_private_menu_that_misses_its_deadline_does_not_turn_public() {
    let fixture = Fixture::start(TEXT_BOARDS).await;
    fixture.discord().slash(CAI, GENERAL, "settings", &[]);
    let menu = fixture.post(GENERAL, |post| !post.buttons.is_empty()).await;
    let press = fixture.discord().press(CAI, GENERAL, &menu, "語言");
    fixture.discord().miss_deadline(press);
    fixture.logged("(code 10062)").await;
    fixture.discord().slash(ANN, GENERAL, "handle", &[]);
    let board = fixture.post(GENERAL, |post| post.button("Guess").is_some()).await;
    assert!(fixture.discord().shown(GENERAL).all(|post| post.is_private() || post.id == board.id));
    fixture.finish().await;
}
