//! Channels where the bot lacks a permission.

use serde_json::json;

use super::{
    fixture::{Fixture, TEXT_BOARDS},
    stand_in::{
        ANN, ATTACH_FILES, BOB, CAI, GENERAL, Person, SEND_MESSAGES, SEND_MESSAGES_IN_THREADS, THREAD,
        VIEW_CHANNEL,
    },
};

#[tokio::test]
async fn the_game_goes_on_and_each_player_is_told_once_what_is_missing() {
    let fixture = Fixture::start(TEXT_BOARDS).await;
    fixture.discord().denied.insert(GENERAL.channel, SEND_MESSAGES | ATTACH_FILES);
    assert!(!fixture.start_game(GENERAL, "handle").await.is_private());
    assert!(fixture.showing(GENERAL, "in this channel: Send Messages, Attach Files.").await.is_private());
    let bob = Person { locale: "zh-CN", ..BOB };
    for (who, guess) in [(ANN, "举足轻重"), (bob, "三心二意"), (CAI, "长治久安")] {
        fixture.discord().slash(who, GENERAL, "guess", &[json!(guess)]);
        assert!(!fixture.showing(GENERAL, guess).await.is_private());
    }
    for names in ["发送消息、添加附件", "傳送訊息、附加檔案"] {
        assert!(fixture.showing(GENERAL, names).await.is_private());
    }
    assert_eq!(fixture.discord().shown(GENERAL).filter(|post| post.is_private()).count(), 3);
    let warning = "lacks permissions in Discord channel 200: Send Messages, Attach Files";
    assert_eq!((fixture.bot.log().matches(warning).count(), fixture.platform_errors().await), (1, 4));
    fixture.finish().await;
}

#[tokio::test]
async fn a_thread_needs_its_own_permission_to_send() {
    let fixture = Fixture::start("").await;
    fixture.discord().denied.insert(GENERAL.channel, SEND_MESSAGES_IN_THREADS);
    fixture.discord().denied.insert(THREAD.channel, VIEW_CHANNEL | SEND_MESSAGES | SEND_MESSAGES_IN_THREADS);
    fixture.start_game(GENERAL, "solitaire").await;
    let board = fixture.start_game(THREAD, "solitaire").await;
    assert!(
        fixture
            .showing(THREAD, "in this channel: View Channel, Send Messages in Threads.")
            .await
            .is_private()
    );
    fixture.discord().press(ANN, THREAD, &board, "Flip");
    fixture.post(THREAD, |post| post.id == board.id && post.files != board.files).await;
    assert_eq!(fixture.discord().shown(GENERAL).count(), 1);
    fixture.finish().await;
}
