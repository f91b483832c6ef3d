//! Starting, sharding, reconnecting and restarting.

use axum::extract::ws::Message;
use serde_json::json;

use super::{
    TEXT, World,
    stand_in::{ANN, DM, FAR, GENERAL, Session, StandIn, TOKEN},
};

/// The last line of the log of a bot that fails to start.
async fn last_words(token: &str, settings: &str) -> String {
    let mut world = World::launch(StandIn::start().await, token, settings);
    assert!(!world.bot.exit().await.success());
    let log = world.bot.log();
    assert!(!log.contains(token), "the token is in the log");
    assert_eq!(world.discord().requests.len(), 1, "it tried again");
    log.lines().rfind(|line| !line.contains("TRACE") && !line.contains("DEBUG")).unwrap().into()
}

#[tokio::test]
async fn a_bad_token_stops_start_up() {
    let line = last_words("some.other.token", "").await;
    assert!(line.contains("refused the token") && line.contains("discord.token"), "{line}");
}

#[tokio::test]
async fn a_disallowed_intent_stops_start_up() {
    let line = last_words(TOKEN, "discord.message_content = true").await;
    assert!(line.contains("4014") && line.contains("discord.message_content = false"), "{line}");
}

#[tokio::test]
async fn a_token_revoked_later_ends_the_connection_for_good() {
    let mut world = World::start("").await;
    world.discord().session(DM).close(4004);
    world.bot.exit().await;
    assert!(world.bot.log().contains("refused the token"));
    assert_eq!(world.discord().sessions.iter().map(|session| session.resumes).collect::<Vec<_>>(), [0]);
    world.finish().await;
}

#[tokio::test]
async fn an_outage_at_start_up_is_waited_out() {
    let server = StandIn::start().await;
    server.state().fail("GET /gateway/bot", 503, json!("Unavailable"));
    let world = World::start_on(server, TEXT).await;
    assert_eq!(world.discord().requests[..2].iter().map(|request| request.1).collect::<Vec<_>>(), [503, 200]);
    world.finish().await;
}

#[tokio::test]
async fn a_growing_bot_takes_a_second_shard() {
    let world = World::start(TEXT).await;
    world.discord().shards = 2;
    world.discord().session(DM).close(4011);
    world
        .until(|discord| discord.sessions.iter().filter(|session| session.is_connected()).count() == 2)
        .await;
    for place in [GENERAL, FAR] {
        world.begin(place, "handle").await;
    }
    world.discord().session(FAR).close(4000);
    world.discord().slash(ANN, GENERAL, "guess", &[json!("三心二意")]);
    world.showing(GENERAL, "三心二意").await;
    world.until(|discord| discord.session(FAR).resumes == 1).await;
    assert_eq!(world.discord().session(GENERAL).resumes, 0);
    world.finish().await;
}

#[tokio::test]
async fn a_resumed_session_gets_what_it_missed() {
    let world = World::start(TEXT).await;
    world.begin(DM, "handle").await;
    let breaks: [(fn(&mut Session), _); 4] = [
        (Session::cut, "马不停蹄"),
        (|session| session.close(4000), "举足轻重"),
        (|session| session.dismiss(7, true), "三心二意"),
        (|session| session.dismiss(9, true), "长治久安"),
    ];
    for (interrupt, guess) in breaks {
        interrupt(world.discord().session(DM));
        world.discord().say(ANN, DM, guess);
        world.showing(DM, guess).await;
    }
    assert_eq!(world.discord().sessions.iter().map(|session| session.resumes).collect::<Vec<_>>(), [4]);
    world.finish().await;
}

#[tokio::test]
async fn an_ended_session_is_replaced() {
    let world = World::start(TEXT).await;
    world.begin(DM, "handle").await;
    world.discord().session(DM).dismiss(9, false);
    world.until(|discord| discord.sessions.len() == 2).await;
    world.discord().session(DM).close(4009);
    world.until(|discord| discord.sessions.len() == 3).await;
    world.discord().say(ANN, DM, "三心二意");
    world.showing(DM, "三心二意").await;
    world.finish().await;
}

#[tokio::test]
async fn a_session_closed_as_unauthenticated_is_not_resumed() {
    let world = World::start(TEXT).await;
    world.discord().session(DM).close(4003);
    world.until(|discord| discord.sessions.len() == 2).await;
    assert_eq!(world.discord().sessions[0].resumes, 0);
    world.finish().await;
}

#[tokio::test]
async fn a_connection_that_ignores_heartbeats_is_replaced() {
    let server = StandIn::start().await;
    server.state().heartbeat_ms = 1000;
    let world = World::start_on(server, "").await;
    world.until(|discord| discord.session(DM).heartbeat.is_some_and(|sequence| sequence >= 1)).await;
    world.discord().ignores_heartbeats = true;
    world.until(|discord| discord.session(DM).resumes > 0).await;
    world.finish().await;
}

#[tokio::test]
async fn frames_that_make_no_sense_are_skipped() {
    let world = World::start(TEXT).await;
    for frame in [Message::text("{"), Message::text(r#"{"op": 99}"#), Message::binary(vec![0xff])] {
        world.discord().session(DM).send(frame);
    }
    for kind in ["MESSAGE_CREATE", "INTERACTION_CREATE", "SOMETHING_NEW"] {
        world.discord().session(DM).dispatch(kind, &json!({ "id": TOKEN }));
    }
    world.begin(DM, "handle").await;
    assert_eq!(world.discord().session(DM).resumes, 0);
    world.finish().await;
}

#[tokio::test]
async fn an_event_delivered_twice_counts_and_is_answered_once() {
    let world = World::start(TEXT).await;
    let board = world.begin(DM, "solitaire").await;
    let press = world.discord().press(ANN, DM, &board, "Flip");
    let flipped = world.post(DM, |post| post.id == board.id && post.content != board.content).await;
    let copy = world.discord().interactions[press].payload.clone();
    world.discord().session(DM).dispatch("INTERACTION_CREATE", &copy);

    world.discord().slash(ANN, DM, "handle", &[]);
    let copy = world.discord().say(ANN, DM, "举足轻重");
    world.discord().session(DM).dispatch("MESSAGE_CREATE", &copy);
    world.discord().say(ANN, DM, "三心二意");
    world.showing(DM, "三心二意").await;
    world.until(|discord| discord.shown(DM).count() == 2).await;
    assert_eq!(world.discord().post(board.id).content.clone(), flipped.content);
    assert!(world.discord().posts.iter().all(|post| post.content.is_empty() || !post.buttons.is_empty()));
    world.finish().await;
}

#[tokio::test]
async fn games_and_open_forms_survive_a_kill() {
    let mut world = World::start(TEXT).await;
    world.begin(GENERAL, "handle").await;
    world.discord().slash(ANN, GENERAL, "guess", &[json!("举足轻重")]);
    let board = world.showing(GENERAL, "举足轻重").await;
    let cards = world.begin(DM, "solitaire").await;
    let form = world.discord().press(ANN, GENERAL, &board, "Guess");
    world.until(|discord| discord.is_settled()).await;

    world.bot.restart();
    world.until(|discord| discord.sessions.len() == 2).await;
    world.discord().submit(ANN, GENERAL, form, "三心二意");
    assert!(world.showing(GENERAL, "三心二意").await.content.contains("举足轻重"));
    let cards = world.post(DM, |post| post.content == cards.content).await;
    world.discord().press(ANN, DM, &cards, "Flip");
    world.post(DM, |post| !post.buttons.is_empty() && post.content != cards.content).await;
    world.finish().await;
}
