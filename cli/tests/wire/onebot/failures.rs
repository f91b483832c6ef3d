//! Messages that QQ does not take.

use super::{
    GROUP,
    fixture::{Fixture, NEW_BOARD, TEXT_BOARDS},
    stand_in::BOT,
};

const TIMEOUT: &str = "Timeout: NTEvent serviceAndMethod:NodeIKernelMsgService/sendMsg";

#[tokio::test]
async fn a_group_is_tried_three_times_and_then_left_alone() {
    let fixture = Fixture::start(TEXT_BOARDS).await;
    let Fixture { ann, bob, napcat, .. } = &fixture;
    napcat.lock().failures.extend([TIMEOUT; 2]);
    ann.asks("/handle", NEW_BOARD).await;

    napcat.lock().failures.extend([TIMEOUT; 3]);
    ann.say("一心一意");
    fixture.logs("the bot cannot write in the chat").await;
    bob.say("举足轻重");
    bob.in_private().sees("I can't write in the group").await;
    assert_eq!(napcat.lock().count("send_group_msg"), 6);
    fixture.logs(TIMEOUT).await;

    // The whole group is unmuted.
    napcat.lock().mute(GROUP, 0, 0);
    ann.asks("/board", "8 guesses left").await;
}

#[tokio::test]
async fn nothing_is_sent_to_a_group_that_has_muted_the_bot() {
    let Fixture { ann, bob, napcat, .. } = &Fixture::start(TEXT_BOARDS).await;
    napcat.lock().mute(GROUP, bob.id, 600);
    ann.asks("/handle", NEW_BOARD).await;
    napcat.lock().mute(GROUP, BOT, 600);
    ann.say("一心一意");
    ann.in_private().sees("I can't write in the group").await;
    assert_eq!(napcat.lock().count("send_group_msg"), 1);
    napcat.lock().mute(GROUP, BOT, 0);
    ann.asks("/board", "9 guesses left").await;
}

#[tokio::test]
async fn a_picture_is_tried_twice_and_then_sent_as_text() {
    let Fixture { ann, napcat, .. } = &Fixture::start("").await;
    napcat.lock().failures.push_back("rich media transfer failed");
    assert!(ann.asks("/handle", NEW_BOARD).await.picture.is_some());

    napcat.lock().refuses_pictures = true;
    let board = ann.asks("一心一意", "9 guesses left").await;
    assert!(board.picture.is_none() && board.text.contains("一心一意"));
    assert_eq!(napcat.lock().count("send_group_msg"), 5);
    assert_eq!(ann.asks("举足轻重", "8 guesses left").await.picture, None);
    assert_eq!(napcat.lock().count("send_group_msg"), 6);
}

#[tokio::test]
async fn a_private_chat_that_failed_is_tried_again_when_its_player_writes() {
    let fixture = Fixture::start(TEXT_BOARDS).await;
    fixture.napcat.lock().failures.push_back("发送失败，请先添加对方为好友");
    fixture.ann.in_private().say("/handle");
    fixture.logs("the bot cannot write in the chat").await;
    assert_eq!(fixture.napcat.lock().count("send_private_msg"), 1);
    fixture.ann.in_private().asks("一心一意", "9 guesses left").await;
}
