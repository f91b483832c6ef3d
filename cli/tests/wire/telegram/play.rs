//! Both games, when nothing goes wrong.

use serde_json::json;

use super::{ANSWER, PICTURES, TEXT, TOKEN, World, config};
use crate::bot::until;

#[tokio::test]
async fn the_idiom_game_keeps_one_picture_board_and_names_its_winner() {
    let world = World::start(PICTURES).await;
    let (ann, bob) = world.group();
    let first = ann.starts_idiom().await;
    ann.say("/guess@Tea_Bot 举足轻重");
    let second = ann.finds(|post| post.id != first.id && post.content.photo.is_some()).await;
    assert_ne!(second.content.photo, first.content.photo);
    until(|| ann.posts().iter().all(|post| post.id != first.id).then_some(())).await;

    bob.reply(&second, "足不出戶");
    assert!(ann.sees(ANSWER).await.content.text.contains("<b>Bob"));
}

#[tokio::test]
async fn solitaire_is_edited_in_place_as_a_picture_and_as_text() {
    for (setting, pictures) in [(PICTURES, true), (TEXT, false)] {
        let world = World::start(setting).await;
        let dealt = world.ann.deals().await;
        let flipped = world.ann.flips(&dealt).await;
        assert_eq!(flipped.content.photo.is_some(), pictures);
        assert!(!pictures || flipped.content.photo != dealt.content.photo);
        assert!(flipped.content.button("Restart").is_some(), "the edit erased the buttons");
    }
}

#[tokio::test]
async fn a_strangers_press_and_a_forged_one_get_a_toast_and_change_nothing() {
    let world = World::start(TEXT).await;
    let (ann, bob) = world.group();
    let board = ann.deals().await;
    assert_ne!(bob.press(&board, "Flip").await, "");
    assert_ne!(ann.press_raw(board.to_json(), "1:forged").await, "");
    assert_eq!(ann.board("Flip").await.content, board.content);
}

#[tokio::test]
async fn a_press_with_no_message_is_still_answered() {
    let world = World::start(TEXT).await;
    assert_eq!(world.ann.press_raw(json!(null), "1").await, "");
    assert_eq!(world.ann.press_raw(json!("nonsense"), "1").await, "");
}

#[tokio::test]
async fn the_guess_button_opens_a_reply_box_for_that_person_alone() {
    let world = World::start(TEXT).await;
    let (ann, bob) = world.group();
    bob.press(&ann.starts_idiom().await, "Guess").await;
    let prompt = bob.finds(|post| post.content.markup["force_reply"] == true).await;
    assert_eq!(prompt.content.markup["selective"], true);
    assert_eq!(prompt.content.entities[0]["url"], format!("tg://user?id={}", bob.id));
    bob.reply(&prompt, "一心一意");
    bob.sees("1. 一心一意").await;
}

#[tokio::test]
async fn menus_are_translated_and_hide_the_bot_admins_commands() {
    let world = World::start(TEXT).await;
    let menus = until(|| Some(world.server.lock().menus.clone()).filter(|menus| menus.len() == 2)).await;
    let about = |language: &str, name: &str| {
        menus[language]
            .iter()
            .find(|entry| entry["command"] == name)
            .map(|entry| entry["description"].clone())
    };
    for name in ["start", "help", "handle", "guess", "move"] {
        assert_ne!(about("", name).unwrap(), about("zh", name).unwrap(), "{name}");
    }
    assert_eq!((about("", "reload"), about("zh", "reload")), (None, None));
}

#[tokio::test]
async fn a_board_speaks_its_starters_language() {
    let world = World::start(TEXT).await;
    let from = json!({"id": world.ann.id, "is_bot": false, "first_name": "Ann", "language_code": "zh-hans"});
    world.ann.say_with("／接龙", json!({"from": from}));
    assert!(world.ann.board("翻牌").await.content.button("重玩").is_some());
}

#[tokio::test]
async fn what_is_not_a_fresh_message_from_a_person_is_no_guess() {
    let world = World::start(TEXT).await;
    let ann = &world.ann;
    ann.starts_idiom().await;
    let edit = ann.compose(ANSWER, json!({"edit_date": 1}));
    world.server.lock().push("edited_message", edit);
    world.server.lock().push("message", json!({"text": ANSWER, "chat": "does not parse"}));
    world.server.lock().push("not_invented_yet", json!({}));
    ann.say_with(ANSWER, json!({"date": 1_000_000_000}));
    ann.say_with(ANSWER, json!({"from": {"id": 7, "is_bot": true, "first_name": "Other"}}));
    ann.say_with(
        ANSWER,
        json!({"forward_origin": {"type": "hidden_user", "date": 1, "sender_user_name": "Eve"}}),
    );
    ann.say(&format!("/guess@other_bot {ANSWER}"));

    ann.say_with("一心一意", json!({"entities": [{"type": "not_invented_yet", "offset": 0, "length": 4}]}));
    assert!(!ann.sees("1. 一心一意").await.content.text.contains(ANSWER));
    world.confirmed().await;
}

#[tokio::test]
async fn a_picture_board_that_must_become_text_is_replaced() {
    let mut world = World::start(PICTURES).await;
    // An edit shows that the board's id is stored. Killed before that, the bot would post a second board.
    let picture = world.ann.flips(&world.ann.deals().await).await;
    world.confirmed().await;
    world.bot.rewrite_config(&config(&world.server.url, TOKEN, TEXT));
    world.bot.restart();
    world.ann.press(&picture, "Flip").await;
    assert!(world.ann.sees("row6(11)").await.content.photo.is_none());
    until(|| world.ann.posts().iter().all(|post| post.id != picture.id).then_some(())).await;
}
