//! Games among the comments on a channel's post.

use serde_json::json;
use sqlx::SqliteConnection;

use super::{
    Server, TOKEN, WEBHOOK_KEYS,
    fixture::{ANSWER, ANSWERS, Fixture, PICTURE_BOARDS, SUPERGROUP, TEXT_BOARDS, config},
    polling::open_store,
};
use crate::bot::Bot;

const UNPACED: &str = "group_messages_per_minute = 0\n";

async fn start(more: &str) -> Fixture {
    let server = Server::start().await;
    Fixture::with_bot(Bot::start(&(config(&server.url, TOKEN, more) + UNPACED), ANSWERS), server)
}

#[tokio::test]
async fn a_game_stays_among_the_comments_through_a_restart() {
    let mut fixture = start(TEXT_BOARDS).await;
    let (group, _) = fixture.group();
    let (ann, other_post) = (group.new_channel_post(), group.new_channel_post());
    ann.reply(&ann.starts_idiom().await, "一心一意");
    let board = ann.sees("1. 一心一意").await;
    other_post.say("/guess 举足轻重");
    other_post.sees("/handle").await;
    fixture.confirmed().await;
    has_threads(&mut open_store(&fixture).await, 2).await;

    fixture.bot.restart();
    ann.reply(&board, "安居乐业");
    let board = ann.sees("2. 安居乐业").await;
    ann.reply(&board, "/guess 三个字");
    ann.sees("that has 3").await;
    ann.press(&board, "Guess").await;
    ann.reply(&ann.finds(|post| post.content.markup["force_reply"] == true).await, ANSWER);
    let ending = ann.sees("got it on guess 3").await;
    ann.press(&ending, "Play again").await;
    ann.finds(|post| post.id > ending.id && post.content.button("Hint").is_some()).await;
    assert!(group.posts().is_empty());
}

#[tokio::test]
async fn a_button_on_an_answer_starts_its_picture_game_among_the_comments() {
    let fixture = start(PICTURE_BOARDS).await;
    let ann = fixture.group().0.new_channel_post();
    ann.say("/help");
    ann.press(&ann.sees("Tap a game").await, "Solitaire").await;
    assert!(ann.flips(&ann.board("Flip").await).await.content.photo.is_some());
}

#[tokio::test]
async fn an_ordinary_chain_of_replies_plays_the_groups_game() {
    let fixture = start(TEXT_BOARDS).await;
    let (ann, bob) = fixture.group();
    let chatter = bob.compose("Shall we play?", json!({}));
    ann.say_with("/handle", json!({"message_thread_id": chatter["message_id"], "reply_to_message": chatter}));
    bob.reply(&ann.board("Hint").await, "/guess 三个字");
    bob.reply(&bob.sees("that has 3").await, "/guess 一心一意");
    ann.say("/guess 举足轻重");
    assert!(ann.sees("2. 举足轻重").await.content.text.contains("1. 一心一意"));
}

#[tokio::test]
async fn a_deleted_post_does_not_spill_its_board_into_the_group() {
    let fixture = start(TEXT_BOARDS).await;
    let (group, _) = fixture.group();
    let ann = group.new_channel_post();
    let board = ann.starts_idiom().await;
    fixture.server.lock().deleted.insert((SUPERGROUP, ann.topic.unwrap()));
    ann.reply(&board, "/board");
    fixture.logs("cannot write in the chat").await;
    assert!(group.posts().is_empty());
}

#[tokio::test]
async fn a_thread_that_another_node_stored_is_known_and_an_old_one_is_forgotten() {
    let server = Server::start().await;
    let config = config(&server.url, TOKEN, TEXT_BOARDS) + WEBHOOK_KEYS;
    let mut fixture = Fixture::with_bot(Bot::start(&config, ANSWERS), server);
    fixture.logs("online").await;
    let (ann, mut store) = (fixture.group().0.new_channel_post(), open_store(&fixture).await);
    let insert = "INSERT INTO key_values (kind, owner, key, value) VALUES ('platform', 'telegram', $1, unixepoch('now', $2))";
    let key = format!("comments/{SUPERGROUP}/{}", ann.topic.unwrap());
    sqlx::query(insert).bind(key).bind("-1 days").execute(&mut store).await.unwrap();

    let start = ann.say_with("/handle", json!({"reply_to_message": ann.compose("A comment", json!({}))}));
    assert_eq!(fixture.server.deliver(&fixture.bot.address().await, &start).await, Some(200));
    let guess = ann.reply(&ann.board("Hint").await, "一心一意");
    assert_eq!(fixture.server.deliver(&fixture.bot.address().await, &guess).await, Some(200));
    ann.sees("1. 一心一意").await;

    fixture.bot.kill();
    sqlx::query(insert).bind("comments/-5/7").bind("-31 days").execute(&mut store).await.unwrap();
    fixture.bot.restart();
    has_threads(&mut store, 1).await;
}

async fn has_threads(store: &mut SqliteConnection, count: i64) {
    for _ in 0..2000 {
        let query = sqlx::query_scalar("SELECT COUNT(*) FROM key_values WHERE key LIKE 'comments/%'");
        if query.fetch_one(&mut *store).await.is_ok_and(|stored: i64| stored == count) {
            return;
        }
        tokio::time::sleep(std::time::Duration::from_millis(20)).await;
    }
    panic!("the store never had {count} threads");
}
