//! Encrypted rooms, which the bot cannot read.

use reqwest::Method;
use serde_json::{Value, json};

use super::{
    Account, Post, Room,
    fixture::{Fixture, NEW_BOARD, TEXT_BOARDS},
};

const NOTICE: &str = "This room is encrypted";

fn encryption() -> Value {
    json!({"algorithm": "m.megolm.v1.aes-sha2"})
}

/// The id of the room that a notice links to.
fn offered(notice: &Post) -> String {
    let link = notice.text.rsplit_once("https://matrix.to/#/").unwrap().1;
    link.strip_suffix("?via=localhost").unwrap().into()
}

#[tokio::test]
#[ignore = "needs Synapse"]
async fn a_group_is_told_once_and_offered_a_room_for_its_members() {
    let mut fixture = Fixture::start(TEXT_BOARDS).await;
    let (ann, tea) = (fixture.ann.clone(), fixture.tea.clone());
    let (bob, stranger) = tokio::join!(Account::register("Bob"), Account::register("Eve"));
    let room = ann.group(&tea, &[&bob]).await;
    ann.put(&format!("rooms/{}/state/m.room.encryption", room.id), encryption()).await;
    let notice = room.sees(NOTICE).await;
    assert!(notice.text.contains("这个房间已加密") && notice.text.contains("這個聊天室已加密"));

    let plain = Room::new(offered(&notice), &bob, &tea);
    tokio::join!(ann.join(&plain), bob.join(&plain));
    assert!(stranger.call(Method::POST, &format!("join/{}", plain.id), Some(json!({}))).await.is_err());
    plain.sees("👋").await;
    bob.ask(&plain, "!handle", NEW_BOARD).await;
    ann.ask(&plain, "!settings word pause 30s", "30 s").await;

    fixture.bot.restart();
    ann.send(&room, "m.room.encrypted", encryption()).await;
    // A room's events are handled in order, so this answer shows that the encrypted one is done with.
    ann.ask(&room, "!id", "Your id").await;
    assert_eq!(room.posts().await.iter().filter(|post| post.text.contains(NOTICE)).count(), 1);
    assert_eq!(tea.get("joined_rooms").await["joined_rooms"].as_array().unwrap().len(), 2);
    fixture.finish();
}

#[tokio::test]
#[ignore = "needs Synapse"]
async fn a_player_is_invited_to_an_unencrypted_direct_room() {
    let fixture = Fixture::start_limited(TEXT_BOARDS).await;
    let Fixture { ann, tea, .. } = &fixture;
    let state = json!([{"type": "m.room.encryption", "content": encryption()}]);
    let room =
        ann.create_room(tea, json!({"is_direct": true, "invite": [tea.id], "initial_state": state})).await;
    let (notice, plain) = (room.sees(NOTICE).await, ann.accept_direct_room(tea).await);
    assert_eq!(offered(&notice), plain.id);
    ann.ask(&plain, "!nonsense", "There is no such command").await;
    assert_eq!((room.posts().await.len(), plain.posts().await.len()), (1, 1));
    fixture.finish();
}
