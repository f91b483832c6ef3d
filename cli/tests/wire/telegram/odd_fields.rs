//! Updates and answers that are not as the Bot API documents them.

use serde_json::json;

use super::{
    Server, TOKEN,
    fixture::{ANSWER, ANSWERS, Fixture, PICTURE_BOARDS, SUPERGROUP, TEXT_BOARDS, config},
    service::Refusal,
};
use crate::bot::Bot;

/// The platform errors in the metrics.
async fn errors(fixture: &Fixture) -> String {
    let metrics = fixture.bot.get("/metrics").await;
    let count =
        metrics.lines().find_map(|line| line.strip_prefix(r#"teahouse_errors_total{source="platform"} "#));
    count.unwrap().to_owned()
}

#[tokio::test]
async fn odd_fields_in_answers_repeat_no_send_and_hide_no_admin() {
    let server = Server::start().await;
    server.lock().odd_results = true;
    let fixture = Fixture::with_bot(Bot::start(&config(&server.url, TOKEN, PICTURE_BOARDS), ANSWERS), server);
    let (ann, bob) = fixture.group();
    fixture.ann.flips(&fixture.ann.starts_solitaire().await).await;
    assert_eq!(fixture.server.lock().calls_to("sendPhoto").count(), 1);

    fixture.server.lock().admins.insert((SUPERGROUP, bob.id));
    ann.starts_idiom().await;
    bob.say("/stop");
    ann.sees(ANSWER).await;
}

#[tokio::test]
async fn odd_fields_that_are_not_needed_lose_no_move() {
    let fixture = Fixture::start(TEXT_BOARDS).await;
    let ann = &fixture.ann;
    ann.starts_idiom().await;
    ann.say_with("一心一意", json!({"reply_to_message": {"chat": null}}));
    ann.say_with("举足轻重", json!({"from": {"id": ann.id, "first_name": "Ann", "language_code": 5}}));
    ann.sees("2. 举足轻重").await;
}

#[tokio::test]
async fn what_is_skipped_is_counted_each_time_and_logged_once_without_its_words() {
    let fixture = Fixture::start(TEXT_BOARDS).await;
    for _ in 0..3 {
        fixture.ann.say_with("private words", json!({"chat": {"id": "private words"}}));
        fixture.ann.say_with("private words", json!({"date": 1}));
    }
    fixture.confirmed().await;
    assert_eq!(errors(&fixture).await, "6");
    let log = fixture.bot.log();
    assert_eq!(log.matches("message.chat.id has an unexpected value").count(), 1);
    assert_eq!(log.matches("over an hour old").count(), 1);
    assert!(!log.contains("private words"));
}

#[tokio::test]
async fn a_press_that_cannot_be_answered_is_counted() {
    let fixture = Fixture::start(TEXT_BOARDS).await;
    fixture.server.lock().faults.push(("answerCallbackQuery", Refusal::bad("odd")));
    fixture
        .server
        .lock()
        .push("callback_query", json!({"id": "1", "from": {"id": 1, "is_bot": false, "first_name": "A"}}));
    fixture.logs("could not answer a press").await;
    assert_eq!(errors(&fixture).await, "1");
}
