//! Playing in groups.

use serde_json::json;

use super::{
    ANN, BOB, GROUP, NapCat, Person, Place,
    fixture::{ANSWER, ANSWERS, Fixture, NEW_BOARD, TEXT_BOARDS},
    stand_in::BOT,
};
use crate::bot::until;

#[tokio::test]
async fn a_choice_is_made_by_number_by_label_and_in_reply() {
    let Fixture { ann, bob, napcat, .. } = &Fixture::start(TEXT_BOARDS).await;
    let board = ann.asks("/solitaire 1", "Deal 1").await;
    let flipped = ann.asks(&format!("/do {}", board.choice("Flip").unwrap()), "Flip").await;
    let again = ann.asks("/do flip", "Flip").await;
    let question = bob.reply(&again, &again.choice("Flip").unwrap().to_string());
    assert_eq!(bob.sees("Ann's game").await.reply_to, Some(question));
    ann.reply(&again, &again.choice("Undo").unwrap().to_string());
    let undone = until(|| ann.posts().into_iter().nth(4)).await;
    assert!(
        board.body() != flipped.body() && flipped.body() != again.body() && again.body() != undone.body()
    );
    assert_eq!(napcat.lock().count("delete_msg"), 0);
}

#[tokio::test]
async fn old_boards_are_recalled_if_the_config_says_so() {
    let Fixture { ann, .. } = &Fixture::start("onebot.recall_old_messages = true").await;
    ann.asks("/handle", NEW_BOARD).await;
    let board = ann.asks("一心一意", "9 guesses left").await;
    until(|| (ann.posts() == [board.clone()]).then_some(())).await;
}

#[tokio::test]
async fn cq_codes_in_names_and_in_text_stay_text() {
    const CODE: &str = "[CQ:at,qq=all]";
    for uses_strings in [false, true] {
        let Fixture { ann, napcat, .. } = &Fixture::start(TEXT_BOARDS).await;
        napcat.lock().uses_strings = uses_strings;
        let ann = Person { card: CODE, ..ann.clone() };
        ann.say(&format!("[CQ:at,qq={BOT}] handle"));
        ann.asks(&format!("/id {CODE}"), CODE).await;
        ann.asks("/handle", NEW_BOARD).await;
        ann.asks(ANSWER, &format!("{CODE} got it")).await;
        assert_eq!(ann.posts().len(), 3);
        assert!(ann.posts().iter().all(|post| post.mentions.is_empty()));
    }
}

#[tokio::test]
async fn owners_and_admins_change_settings_whether_or_not_events_give_roles() {
    let Fixture { ann, bob, napcat, .. } = &Fixture::start(&format!("admins = ['qq:{BOB}']")).await;
    let cai = napcat.person(33, "Cai");
    for (omits_roles, role) in [(false, "owner"), (false, "admin"), (true, "admin")] {
        napcat.lock().omits_roles = omits_roles;
        napcat.lock().roles.insert(ANN, role);
        ann.asks("/settings", "Settings for this chat").await;
        assert_eq!(napcat.lock().count("get_group_member_info") > 0, omits_roles);
    }
    cai.asks("/settings", "Only this chat's admins").await;
    ann.asks("/status", "Only the bot's admins").await;
    bob.in_private().asks("/status", "qq").await;
}

#[tokio::test]
async fn the_bot_greets_a_group_that_it_joins_and_no_one_else() {
    let Fixture { ann, napcat, .. } = &Fixture::start("").await;
    let elsewhere = Person { place: Place::Group(GROUP + 1), ..ann.clone() };
    napcat.lock().join(GROUP + 1, BOB);
    napcat.lock().join(GROUP, BOT);
    ann.sees("Hello!").await;
    assert_eq!([elsewhere.asks("/id", &format!("qq:{ANN}")).await], &*elsewhere.posts());
}

#[tokio::test]
async fn a_group_and_a_person_with_one_number_are_different_chats() {
    let Fixture { ann, .. } = &Fixture::start(TEXT_BOARDS).await;
    Person { place: Place::Group(ANN), ..ann.clone() }.asks("/handle", NEW_BOARD).await;
    ann.in_private().asks("/guess 一心一意", "No such game").await;
}

#[tokio::test]
async fn odd_events_are_skipped_or_read_and_a_copy_counts_once() {
    let fixture = Fixture::start(TEXT_BOARDS).await;
    let Fixture { ann, napcat, .. } = &fixture;
    ann.asks("/handle", NEW_BOARD).await;
    let start = napcat.lock().events.last().unwrap().clone();
    let changed = |fields: serde_json::Value| {
        let mut event = start.clone();
        event["message"] = "/stop".into();
        event.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
        event.to_string()
    };
    let string_ids = json!({
        "message_id": "5", "user_id": BOB.to_string(), "group_id": GROUP.to_string(), "message": "一心一意",
        "sender": { "nickname": "Bob HALF", "role": 7 }, "new_field": [null],
    });
    for frame in [
        "not JSON".to_owned(),
        "[]".to_owned(),
        json!({ "retcode": 0, "echo": 99_999 }).to_string(),
        json!({ "post_type": "notice", "notice_type": "new_kind" }).to_string(),
        changed(json!({})),
        changed(json!({ "message_id": 1, "post_type": "message_sent" })),
        changed(json!({ "message_id": 2, "user_id": BOT, "message": "举足轻重" })),
        changed(json!({ "message_id": 3, "sub_type": "anonymous" })),
        changed(json!({ "message_id": 4, "group_id": null })),
        changed(string_ids).replace("HALF", r"\ud83d"),
    ] {
        napcat.lock().send_frame(&frame);
    }
    assert!(ann.sees("9 guesses left").await.text.contains("一心一意"));
    assert_eq!(ann.posts().len(), 2);
    fixture.logs("a frame that cannot be read").await;
    fixture.logs("its group_id cannot be read").await;
}

#[tokio::test]
async fn moves_that_come_faster_than_the_pace_all_count_and_share_boards() {
    const GUESSES: [&str; 8] =
        ["一心一意", "举足轻重", "三心二意", "画蛇添足", "守株待兔", "对牛弹琴", "井底之蛙", "自相矛盾"];
    for key in ["messages_per_minute", "group_messages_per_minute"] {
        let napcat = NapCat::client();
        let config = napcat.config().replace(&format!(".{key} = 0"), &format!(".{key} = 4"));
        let config = format!("{config}{TEXT_BOARDS}\ngames.idiom.answers_file = 'answers.txt'");
        let Fixture { ann, .. } = &Fixture::connect(napcat, &config, ANSWERS).await;
        ann.asks("/handle", NEW_BOARD).await;
        // Without pacing, each guess would have its board before the next is sent.
        for guess in GUESSES {
            ann.say(guess);
            tokio::time::sleep(std::time::Duration::from_millis(200)).await;
        }
        ann.sees("2 guesses left").await;
        assert!(ann.posts().len() <= 7, "{key}");
    }
}
