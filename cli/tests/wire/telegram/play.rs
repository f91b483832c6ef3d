//! Both games, when nothing goes wrong.

use serde_json::json;

use super::{
    Post, TOKEN,
    fixture::{ANSWER, Fixture, PICTURE_BOARDS, TEXT_BOARDS, config},
};
use crate::bot::until;

#[tokio::test]
async fn the_idiom_game_keeps_one_picture_board_and_names_its_winner() {
    let fixture = Fixture::start(PICTURE_BOARDS).await;
    let (ann, bob) = fixture.group();
    let first = ann.starts_idiom().await;
    (0..3).for_each(|_| drop(bob.say("This pushes the board up.")));
    ann.say("/guess@Tea_Bot 举足轻重");
    let second = ann.finds(|post| post.id != first.id && post.content.photo.is_some()).await;
    assert_ne!(second.content.photo, first.content.photo);
    until(|| ann.posts().iter().all(|post| post.id != first.id).then_some(())).await;

    bob.reply(&second, "足不出戶");
    assert!(ann.sees(ANSWER).await.content.text.contains("<b>Bob"));
}

#[tokio::test]
async fn solitaire_is_edited_in_place_as_a_picture_and_as_text() {
    for (setting, pictures) in [(PICTURE_BOARDS, true), (TEXT_BOARDS, false)] {
        let fixture = Fixture::start(setting).await;
        let dealt = fixture.ann.starts_solitaire().await;
        let flipped = fixture.ann.flips(&dealt).await;
        assert_eq!(flipped.content.photo.is_some(), pictures);
        assert!(!pictures || flipped.content.photo != dealt.content.photo);
        assert!(flipped.content.button("Restart").is_some(), "the edit erased the buttons");
    }
}

#[tokio::test]
async fn a_strangers_press_and_a_forged_one_get_a_toast_and_change_nothing() {
    let fixture = Fixture::start(TEXT_BOARDS).await;
    let (ann, bob) = fixture.group();
    let board = ann.starts_solitaire().await;
    assert_ne!(bob.press(&board, "Flip").await, "");
    assert_ne!(ann.press_raw(board.to_json(), "1:forged").await, "");
    assert_eq!(ann.board("Flip").await.content, board.content);
}

#[tokio::test]
async fn a_press_with_no_message_is_still_answered() {
    let fixture = Fixture::start(TEXT_BOARDS).await;
    assert_eq!(fixture.ann.press_raw(json!(null), "1").await, "");
    assert_eq!(fixture.ann.press_raw(json!("nonsense"), "1").await, "");
}

#[tokio::test]
async fn the_guess_button_opens_a_reply_box_for_that_person_alone() {
    let fixture = Fixture::start(TEXT_BOARDS).await;
    let (ann, bob) = fixture.group();
    bob.press(&ann.starts_idiom().await, "Guess").await;
    let prompt = bob.finds(|post| post.content.markup["force_reply"] == true).await;
    assert_eq!(prompt.content.markup["selective"], true);
    assert_eq!(prompt.content.entities[0]["url"], format!("tg://user?id={}", bob.id));
    bob.reply(&prompt, "一心一意");
    bob.sees("1. 一心一意").await;
}

#[tokio::test]
async fn buttons_keep_their_colours_through_an_edit() {
    for boards in [PICTURE_BOARDS, TEXT_BOARDS] {
        let fixture = Fixture::start(boards).await;
        let style = |post: &Post, label: &str| {
            let mut buttons = post.content.buttons();
            buttons.find(|button| button["text"].as_str().unwrap().contains(label)).unwrap()["style"].clone()
        };
        let (ann, _) = fixture.group();
        let first = ann.starts_idiom().await;
        ann.say("/guess 一心一意");
        let edited = ann.finds(|post| post.id == first.id && post.content != first.content).await;
        assert_eq!([style(&first, "Guess"), style(&edited, "Guess")], ["primary"; 2]);
        assert_eq!(style(&edited, "Hint"), json!(null));

        fixture.bob.say("/handle daily");
        fixture.bob.board("Hint").await;
        fixture.bob.say("/stop");
        assert_eq!(style(&fixture.bob.board("Yes, end it").await, "Yes, end it"), "danger");
    }
}

#[tokio::test]
async fn a_board_speaks_its_starters_language() {
    let fixture = Fixture::start(TEXT_BOARDS).await;
    let from =
        json!({"id": fixture.ann.id, "is_bot": false, "first_name": "Ann", "language_code": "zh-hans"});
    fixture.ann.say_with("／接龙", json!({"from": from}));
    assert!(fixture.ann.board("翻牌").await.content.button("换一局").is_some());
}

#[tokio::test]
async fn only_a_new_message_from_a_person_is_a_guess() {
    let fixture = Fixture::start(TEXT_BOARDS).await;
    let ann = &fixture.ann;
    ann.starts_idiom().await;
    let edit = ann.compose(ANSWER, json!({"edit_date": 1}));
    fixture.server.lock().push("edited_message", edit);
    fixture.server.lock().push("message", json!({"text": ANSWER, "chat": "does not parse"}));
    fixture.server.lock().push("not_invented_yet", json!({}));
    ann.say_with(ANSWER, json!({"date": 1_000_000_000}));
    ann.say_with(ANSWER, json!({"from": {"id": 7, "is_bot": true, "first_name": "Other"}}));
    ann.say_with(
        ANSWER,
        json!({"forward_origin": {"type": "hidden_user", "date": 1, "sender_user_name": "Eve"}}),
    );
    ann.say(&format!("/guess@other_bot {ANSWER}"));

    ann.say_with("一心一意", json!({"entities": [{"type": "not_invented_yet", "offset": 0, "length": 4}]}));
    assert!(!ann.sees("1. 一心一意").await.content.text.contains(ANSWER));
    fixture.confirmed().await;
}

#[tokio::test]
async fn a_picture_board_that_must_become_text_is_replaced() {
    let mut fixture = Fixture::start(PICTURE_BOARDS).await;
    // An edit proves that the board's id is stored. If it were killed earlier, the bot would post a second
    // board.
    let picture = fixture.ann.flips(&fixture.ann.starts_solitaire().await).await;
    fixture.confirmed().await;
    fixture.bot.rewrite_config(&config(&fixture.server.url, TOKEN, TEXT_BOARDS));
    fixture.bot.restart();
    fixture.ann.press(&picture, "Flip").await;
    assert!(fixture.ann.sees("row6(11)").await.content.photo.is_none());
    until(|| fixture.ann.posts().iter().all(|post| post.id != picture.id).then_some(())).await;
}
