//! Private chats, whose rooms can gain members and be replaced.

use serde_json::json;

use super::{
    Account,
    fixture::{ANSWER, Fixture, NEW_BOARD, TEXT_BOARDS, config},
};

#[tokio::test]
#[ignore = "needs Synapse"]
async fn a_private_game_follows_its_player_through_a_restart_and_to_another_room() {
    let mut fixture = Fixture::start(TEXT_BOARDS).await;
    let (ann, tea) = (fixture.ann.clone(), fixture.tea.clone());
    let first = ann.direct_room(&tea).await;
    ann.ask(&first, "!handle", NEW_BOARD).await;
    fixture.bot.restart();
    // Only in private is an unknown command refused.
    ann.ask(&first, "!nonsense", "There is no such command. !help lists them.").await;

    let second = ann.direct_room(&tea).await;
    ann.ask(&second, "一心一意", "9 guesses left").await;
    ann.ask(&first, ANSWER, "Ann got it").await;
    let listed = tea.get(&format!("user/{}/account_data/m.direct", tea.id)).await;
    assert_eq!(listed, json!({&ann.id: [second.id, first.id]}));
    assert!(first.posts().await.iter().all(|post| !post.text.contains("👋")));
    fixture.finish();
}

#[tokio::test]
#[ignore = "needs Synapse"]
async fn a_message_before_the_join_is_answered_with_help() {
    let mut fixture = Fixture::start(TEXT_BOARDS).await;
    fixture.bot.kill();
    let room =
        fixture.ann.create_room(&fixture.tea, json!({"is_direct": true, "invite": [fixture.tea.id]})).await;
    fixture.ann.say(&room, "!handle").await;
    fixture.bot.restart();
    room.sees("!solitaire").await;
    fixture.ann.ask(&room, "!id", "Your id").await;
    assert!(room.posts().await.iter().all(|post| !post.text.contains(NEW_BOARD)));
    fixture.finish();
}

#[tokio::test]
#[ignore = "needs Synapse"]
async fn a_direct_room_that_gains_a_member_gets_no_secret_and_becomes_a_group() {
    let fixture = Fixture::start(TEXT_BOARDS).await;
    let Fixture { ann, tea, .. } = &fixture;
    let (bob, cai, dan) =
        tokio::join!(Account::register("Bob"), Account::register("Cai"), Account::register("Dan"));
    let (room, grown) = (ann.group(tea, &[&bob, &cai, &dan]).await, ann.direct_room(tea).await);
    ann.ask(&room, "!undercover", "1. Ann").await;
    for player in [&bob, &cai, &dan] {
        player.ask(&room, "!do join", player.name).await;
    }
    let mut private = Vec::new();
    for player in [&bob, &cai, &dan] {
        player.say(&room, "!do private chat").await;
        private.push(player.accept_direct_room(tea).await);
    }
    ann.say(&room, "!do private chat").await;
    for chat in private.iter().chain([&grown]) {
        chat.sees("I can reach you here").await;
    }

    // An invitation is enough, as Bob could accept it later and read the history.
    ann.invite(&grown, &bob).await;
    ann.ask(&room, "!do start", "Round 1").await;
    private[0].sees("Your word: ").await;
    ann.say(&room, "!do my word").await;
    ann.accept_direct_room(tea).await.sees("Your word: ").await;

    bob.join(&grown).await;
    ann.ask(&grown, "!handle", NEW_BOARD).await;
    bob.ask(&grown, ANSWER, "Bob got it").await;
    assert!(grown.posts().await.iter().all(|post| !post.text.contains("Your word")));
}

#[tokio::test]
#[ignore = "needs Synapse"]
async fn a_room_that_a_kill_left_without_its_invitation_is_used() {
    let (tea, bob) = tokio::join!(Account::register("Tea"), Account::register("Bob"));
    let empty = tea.create_room(&tea, json!({})).await;
    tea.put(&format!("user/{}/account_data/m.direct", tea.id), json!({&bob.id: [empty.id]})).await;
    let fixture = Fixture::start_as(&tea, &config(TEXT_BOARDS, &tea.unpaced_config())).await;

    let room = bob.group(&tea, &[]).await;
    bob.ask(&room, "!handle daily", "the results appear here").await;
    let private = bob.accept_direct_room(&tea).await;
    assert_eq!(private.id, empty.id);
    private.sees(NEW_BOARD).await;
    bob.ask(&private, ANSWER, "got it").await;
    let results = room.sees("🥇 Bob 1/10").await;
    assert!(results.is_edit, "{results:?}");
    fixture.finish();
}
