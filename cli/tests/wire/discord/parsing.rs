//! Events with odd values in them.

use serde_json::json;

use super::{
    fixture::{Fixture, TEXT_BOARDS},
    stand_in::{ANN, BOT, CAI, DM, GENERAL, StandIn},
};

#[tokio::test]
async fn odd_values_in_fields_that_are_not_used_lose_nothing() {
    let fixture = Fixture::start(TEXT_BOARDS).await;
    fixture.discord().profile = vec![
        ("avatar_decoration_data", json!({ "asset": "x", "sku_id": null })),
        ("public_flags", json!(1_u64 << 52)),
        ("avatar", json!(["new"])),
    ];
    let board = fixture.start_game(GENERAL, "handle").await;
    fixture.discord().write(ANN, GENERAL, &format!("<@{BOT}> 举足轻重"), Some(&board));
    fixture.showing(GENERAL, "举足轻重").await;
    let cards = fixture.start_game(DM, "solitaire").await;
    fixture.discord().press(ANN, DM, &cards, "Flip");
    fixture.showing(DM, "Stock 23").await;
    assert_eq!(fixture.platform_errors().await, 0);
    fixture.finish().await;
}

#[tokio::test]
async fn an_odd_profile_of_the_bots_own_does_not_stop_it_connecting() {
    let server = StandIn::start().await;
    server.state().profile = vec![("avatar", json!(["new"]))];
    Fixture::start_on(server, TEXT_BOARDS).await.finish().await;
}

#[tokio::test]
async fn an_event_that_cannot_be_read_is_counted_and_its_field_is_named() {
    let fixture = Fixture::start(TEXT_BOARDS).await;
    fixture.discord().profile = vec![("bot", json!("hunter2"))];
    fixture.discord().say(ANN, DM, "举足轻重");
    fixture.discord().say(ANN, DM, "三心二意");
    fixture.discord().slash(CAI, GENERAL, "handle", &[]);
    assert!(fixture.showing(GENERAL, "抱歉，機器人無法讀取").await.is_private());
    let log = fixture.bot.log();
    assert_eq!(log.matches("MESSAGE_CREATE: the field d.author.bot has an unexpected value").count(), 1);
    assert!(log.contains("INTERACTION_CREATE: the field d.member.user.bot") && !log.contains("hunter2"));
    assert_eq!(fixture.platform_errors().await, 3);
    fixture.finish().await;
}
