//! Topics, supergroups, admins and privacy mode.

use serde_json::{Value, json};

use super::{
    Refusal,
    fixture::{ANSWER, BASIC_GROUP, Fixture, PICTURE_BOARDS, SUPERGROUP, TEXT_BOARDS},
    objects::{BOT, chat, user},
};

/// The fields of a message written as `sender_chat`.
fn written_as(sender_chat: Value) -> Value {
    json!({"sender_chat": sender_chat, "from": {"id": 1_087_968_824, "is_bot": true, "first_name": "Group"}})
}

#[tokio::test]
async fn each_topic_has_its_own_game() {
    let fixture = Fixture::start(TEXT_BOARDS).await;
    let (general, _) = fixture.group();
    let places =
        [(general.new_topic(), "一心一意"), (general.new_topic(), "举足轻重"), (general, "千方百计")];
    for (ann, guess) in &places {
        ann.reply(&ann.starts_idiom().await, guess);
    }
    for (ann, guess) in &places {
        assert!(!ann.sees(&format!("1. {guess}")).await.content.text.contains("2. "));
    }
}

#[tokio::test]
async fn pictures_are_posted_and_edited_in_their_topic() {
    let fixture = Fixture::start(PICTURE_BOARDS).await;
    let (general, _) = fixture.group();
    let ann = general.new_topic();
    assert!(ann.flips(&ann.starts_solitaire().await).await.content.photo.is_some());
    assert!(general.posts().is_empty());
}

#[tokio::test]
async fn a_press_on_an_inaccessible_message_finds_its_topic() {
    let fixture = Fixture::start(TEXT_BOARDS).await;
    let ann = fixture.group().0.new_topic();
    let board = ann.starts_solitaire().await;
    let inaccessible = json!({"chat": chat(board.chat), "message_id": board.id, "date": 0});
    assert_eq!(ann.press_raw(inaccessible, board.content.button("Flip").unwrap()).await, "");
    ann.finds(|post| post.id == board.id && post.content != board.content).await;
}

#[tokio::test]
async fn chatter_in_a_topic_is_not_a_reply_to_the_board() {
    let fixture = Fixture::start(TEXT_BOARDS).await;
    fixture.server.lock().admins.insert((SUPERGROUP, BOT));
    let ann = fixture.group().0.new_topic();
    ann.starts_idiom().await;
    ann.say("今天吃啥");
    ann.say("一心一意");
    assert!(ann.sees("一心一意 yi1").await.content.text.contains("1. 一心一意"));
}

#[tokio::test]
async fn a_game_follows_its_group_into_a_supergroup() {
    let fixture = Fixture::start(TEXT_BOARDS).await;
    let (before, after) = (fixture.ann.at(BASIC_GROUP), fixture.ann.at(SUPERGROUP));
    before.reply(&before.starts_idiom().await, "一心一意");
    before.sees("1. 一心一意").await;

    let farewell = before.compose("", json!({"migrate_to_chat_id": SUPERGROUP}));
    let welcome = after.compose("", json!({"migrate_from_chat_id": BASIC_GROUP}));
    fixture.server.lock().closed.insert(BASIC_GROUP, Refusal::moved(SUPERGROUP));
    // The updates all arrive in one batch, as they do after an outage.
    let guess = after.compose("/guess 举足轻重", json!({}));
    {
        let mut service = fixture.server.lock();
        for message in [farewell, welcome, guess] {
            service.push("message", message);
        }
    }
    after.sees("2. 举足轻重").await;
}

#[tokio::test]
async fn a_refused_send_also_reveals_the_supergroup() {
    let fixture = Fixture::start(TEXT_BOARDS).await;
    let (before, after) = (fixture.ann.at(BASIC_GROUP), fixture.ann.at(SUPERGROUP));
    let board = before.starts_idiom().await;
    fixture.server.lock().closed.insert(BASIC_GROUP, Refusal::moved(SUPERGROUP));
    before.reply(&board, "一心一意");
    after.reply(&after.sees("1. 一心一意").await, "举足轻重");
    after.sees("2. 举足轻重").await;
    before.reply(&board, "安居乐业");
    after.sees("3. 安居乐业").await;
}

#[tokio::test]
async fn an_anonymous_admin_may_stop_a_game_and_a_channel_may_only_play() {
    let fixture = Fixture::start(TEXT_BOARDS).await;
    let (ann, bob) = fixture.group();
    let channel = written_as(json!({"id": -1_002_000_000_009_i64, "type": "channel", "title": "Daily Leaf"}));
    ann.starts_idiom().await;
    let mut linked_post = channel.clone();
    linked_post["is_automatic_forward"] = json!(true);
    bob.say_with("/guess 举足轻重", linked_post);
    bob.say_with("/stop", channel.clone());
    bob.say_with("/guess 一心一意", channel);
    assert!(ann.sees("1. 一心一意").await.content.text.contains("Daily Leaf"));

    bob.say_with("/stop", written_as(chat(SUPERGROUP)));
    ann.sees(ANSWER).await;
}

#[tokio::test]
async fn any_admin_may_press_the_solitaire_board_of_an_anonymous_one() {
    let fixture = Fixture::start(TEXT_BOARDS).await;
    let (ann, bob) = fixture.group();
    fixture.server.lock().admins.insert((SUPERGROUP, ann.id));
    ann.say_with("/solitaire", written_as(chat(SUPERGROUP)));
    let board = ann.board("Flip").await;
    assert!(bob.press(&board, "Flip").await.contains("Tea Room"));
    let board = ann.flips(&board).await;
    fixture.server.lock().admins.insert((SUPERGROUP, bob.id));
    bob.flips(&board).await;
}

#[tokio::test]
async fn a_named_admin_may_stop_a_game_and_a_member_may_not() {
    let fixture = Fixture::start(TEXT_BOARDS).await;
    let (ann, bob) = fixture.group();
    ann.starts_idiom().await;
    bob.say("/stop");
    ann.say("/guess 一心一意");
    ann.sees("1. 一心一意").await;
    fixture.server.lock().admins.insert((SUPERGROUP, bob.id));
    bob.say("/stop");
    ann.sees(ANSWER).await;
}

#[tokio::test]
async fn a_group_is_told_once_how_to_let_the_bot_hear_and_asked_about_once() {
    let fixture = Fixture::start(TEXT_BOARDS).await;
    let (ann, _) = fixture.group();
    ann.starts_idiom().await;
    ann.sees("Make me an admin").await;
    ann.say("/guess 一心一意");
    ann.sees("1. 一心一意").await;
    assert_eq!(ann.posts().iter().filter(|post| post.content.text.contains("Make me an admin")).count(), 1);
    assert_eq!(fixture.server.lock().calls_to("getChatMember").count(), 1);
}

#[tokio::test]
async fn the_board_changes_its_advice_when_the_bot_is_promoted() {
    let fixture = Fixture::start(TEXT_BOARDS).await;
    let (ann, _) = fixture.group();
    let before = ann.starts_idiom().await;
    {
        let mut service = fixture.server.lock();
        let old = service.member(SUPERGROUP, BOT);
        service.admins.insert((SUPERGROUP, BOT));
        let change = json!({
            "chat": chat(SUPERGROUP), "from": user(ann.id, ann.name), "date": 1,
            "old_chat_member": old, "new_chat_member": service.member(SUPERGROUP, BOT),
        });
        service.push("my_chat_member", change);
    }
    ann.say("/board");
    let after = ann.finds(|post| post.id != before.id && post.content.button("Hint").is_some()).await;
    assert_ne!(after.content.text, before.content.text);
}
