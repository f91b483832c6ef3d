//! What the bot hears in a room, and where it answers.

use serde_json::{Value, json};

use super::{
    Account,
    account::{eventually, unique},
    fixture::{ANSWER, Fixture, NEW_BOARD, TEXT_BOARDS, config},
};

const MESSAGE: &str = "m.room.message";

#[tokio::test]
#[ignore = "needs Synapse"]
async fn a_thread_has_a_game_of_its_own() {
    let fixture = Fixture::start(TEXT_BOARDS).await;
    let (ann, room) = (&fixture.ann, fixture.ann.group(&fixture.tea, &[]).await);
    let outside = ann.ask(&room, "!handle", NEW_BOARD).await;
    assert!(outside.content["m.relates_to"]["rel_type"].is_null());

    let root = ann.say(&room, "Let's play here").await;
    for (body, answer) in [("!handle", NEW_BOARD), ("一心一意", "9 guesses left"), (ANSWER, "Ann got it")]
    {
        let relation = json!({
            "rel_type": "m.thread", "event_id": root, "is_falling_back": true, "m.in_reply_to": {"event_id": root},
        });
        let said = ann
            .send(&room, MESSAGE, json!({"msgtype": "m.text", "body": body, "m.relates_to": relation}))
            .await;
        let relation = &room.sees_after(&said, answer).await.content["m.relates_to"];
        assert!(relation["rel_type"] == "m.thread" && relation["event_id"] == root, "{relation}");
    }
    ann.ask(&room, "举足轻重", "9 guesses left").await;
    fixture.finish();
}

#[tokio::test]
#[ignore = "needs Synapse"]
async fn a_mention_is_heard_and_notices_edits_and_odd_fields_do_no_harm() {
    let fixture = Fixture::start(TEXT_BOARDS).await;
    let Fixture { ann, tea, .. } = &fixture;
    let room = ann.group(tea, &[]).await;
    let pill = json!({
        "msgtype": "m.text", "body": "Tea: handle", "format": "org.matrix.custom.html",
        "formatted_body": format!(r#"<a href="https://matrix.to/#/{}">Tea</a>: handle"#, tea.id),
    });
    room.sees_after(&ann.send(&room, MESSAGE, pill).await, NEW_BOARD).await;

    let guess = json!({"msgtype": "m.text", "body": ANSWER});
    let relation = json!({"rel_type": "m.replace", "event_id": ann.say(&room, "hello").await});
    let edit = json!({"msgtype": "m.text", "body": ANSWER, "m.new_content": guess, "m.relates_to": relation});
    ann.send(&room, MESSAGE, edit).await;
    ann.send(&room, MESSAGE, json!({"msgtype": "m.notice", "body": ANSWER})).await;
    // The room is not encrypted, so this calls for no notice.
    ann.send(&room, "m.room.encrypted", json!({})).await;

    let member = json!({"membership": "join", "displayname": "<i>@room"});
    ann.put(&format!("rooms/{}/state/m.room.member/{}", room.id, ann.id), member).await;
    let odd = json!({"msgtype": "m.text", "body": "一心一意", "formatted_body": 7, "m.relates_to": {"m.in_reply_to": []}});
    room.sees_after(&ann.send(&room, MESSAGE, odd).await, "9 guesses left").await;
    let won = ann.ask(&room, ANSWER, "room got it").await;
    assert!(won.text.contains("<i>") && !won.content.to_string().contains("@room"), "{won:?}");
    assert!(!won.content["formatted_body"].as_str().unwrap().contains("<i>"));
    assert!(room.posts().await.iter().all(|post| post.content["m.mentions"] == json!({})));
    assert!(room.posts().await.iter().all(|post| !post.text.contains("encrypted")));
    fixture.finish();
}

#[tokio::test]
#[ignore = "needs Synapse"]
async fn creators_moderators_and_the_configs_admins_are_admins() {
    let (bob, cai, tea) =
        tokio::join!(Account::register("Bob"), Account::register("Cai"), Account::register("Tea"));
    let settings = format!("admins = ['matrix:{}']", cai.id);
    let fixture = Fixture::start_as(&tea, &config(&settings, &tea.unpaced_config())).await;
    let ann = &fixture.ann;
    for version in ["11", "12"] {
        let fields = json!({"preset": "public_chat", "room_version": version, "invite": [tea.id]});
        let room = ann.create_room(&tea, fields).await;
        tokio::join!(bob.join(&room), room.sees("👋"));
        ann.ask(&room, "!settings", "Settings for this chat").await;
        bob.ask(&room, "!settings word pause 30s", "Only this chat's admins").await;

        let path = format!("rooms/{}/state/m.room.power_levels", room.id);
        let mut levels = ann.get(&path).await;
        assert_eq!(levels["users"][&ann.id].is_null(), version == "12");
        levels["users"][&bob.id] = 50.into();
        ann.put(&path, levels).await;
        ann.ask(&room, "!settings word pause 10s", "10 s").await;
        bob.ask(&room, "!settings word pause 30s", "30 s").await;
    }
    ann.ask(&ann.direct_room(&tea).await, "!status", "Only the bot's admins").await;
    cai.ask(&cai.direct_room(&tea).await, "!status", "matrix").await;
    fixture.finish();
}

#[tokio::test]
#[ignore = "needs Synapse"]
async fn nothing_from_before_the_first_start_or_the_join_is_played() {
    let (tea, bob) = tokio::join!(Account::register("Tea"), Account::register("Bob"));
    let fields = json!({"invite": [tea.id]});
    let (joined, invited) =
        (bob.create_room(&tea, fields.clone()).await, bob.create_room(&tea, fields).await);
    tea.join(&joined).await;
    let later = bob.create_room(&tea, json!({})).await;
    for room in [&joined, &invited] {
        bob.say(room, "!handle").await;
    }

    let fixture = Fixture::start_as(&tea, &config(TEXT_BOARDS, &tea.unpaced_config())).await;
    bob.say(&later, "!handle").await;
    bob.invite(&later, &tea).await;
    tokio::join!(invited.sees("👋"), later.sees("👋"));
    for (room, greetings) in [(&joined, 0), (&invited, 1), (&later, 1)] {
        bob.ask(room, "!id", &format!("matrix:{}", bob.id)).await;
        assert_eq!(room.posts().await.len(), greetings + 1);
    }
    assert_eq!(fixture.metric("events").await, 5);
    fixture.finish();
}

#[tokio::test]
#[ignore = "needs Synapse"]
async fn moves_in_a_long_gap_are_played_in_order() {
    let mut fixture = Fixture::start(TEXT_BOARDS).await;
    let room = fixture.ann.group(&fixture.tea, &[]).await;
    fixture.bot.kill();
    // A sync has the last 50 events, and each page of the gap has 100.
    for (said, chatter) in [("!handle", 0), ("一心一意", 60), ("举足轻重", 60), ("安居乐业", 40), (ANSWER, 0)]
    {
        fixture.ann.say(&room, said).await;
        for _ in 0..chatter {
            fixture.ann.say(&room, "hello").await;
        }
    }
    fixture.bot.restart();
    let board = room.sees("Ann got it").await.text;
    assert!(["1. 一心一意", "2. 举足轻重", "3. 安居乐业"].iter().all(|row| board.contains(row)), "{board}");
    fixture.finish();
}

#[tokio::test]
#[ignore = "needs Synapse"]
async fn a_deleted_board_is_posted_again_and_old_boards_are_deleted_on_request() {
    let tea = Account::register("Tea").await;
    let fixture =
        Fixture::start_as(&tea, &config(TEXT_BOARDS, &(tea.unpaced_config() + "deletes = true"))).await;
    let (ann, room) = (&fixture.ann, fixture.ann.group(&tea, &[]).await);
    ann.say(&room, "!handle daily").await;
    let private = ann.accept_direct_room(&tea).await;
    let (results, _) = tokio::join!(room.sees("⏳ Ann"), private.sees(NEW_BOARD));
    ann.put(&format!("rooms/{}/redact/{}/{}", room.id, results.id, unique()), json!({})).await;
    ann.say(&private, ANSWER).await;
    assert!(!room.sees("🥇 Ann 1/10").await.is_edit);

    let old = ann.ask(&room, "!handle", NEW_BOARD).await;
    ann.ask(&room, "一心一意", "9 guesses left").await;
    let is_deletion = |event: &Value| event["sender"] == tea.id && event["content"]["redacts"] == old.id;
    eventually(async || room.events().await.into_iter().find(is_deletion)).await;
    fixture.finish();
}

#[tokio::test]
#[ignore = "needs Synapse"]
async fn a_muted_bot_tells_the_player_in_private() {
    let fixture = Fixture::start(TEXT_BOARDS).await;
    let Fixture { ann, tea, .. } = &fixture;
    let room = ann.group(tea, &[]).await;
    ann.put(&format!("rooms/{}/state/m.room.power_levels", room.id), json!({"events_default": 50})).await;
    ann.say(&room, "!handle").await;
    ann.accept_direct_room(tea).await.sees("write").await;
    assert!(fixture.bot.log().contains("cannot write in the chat"));
}
