//! Starting, sharding, reconnecting and restarting.

use axum::extract::ws::Message;
use serde_json::json;

use super::{
    fixture::{Fixture, TEXT_BOARDS},
    stand_in::{ANN, DM, GENERAL, OTHER_SERVER, Session, StandIn, TOKEN},
};

/// Returns the last log line of a bot that fails to start.
async fn startup_error(token: &str, settings: &str) -> String {
    let mut fixture = Fixture::launch(StandIn::start().await, token, settings);
    assert!(!fixture.bot.exit().await.success());
    let log = fixture.bot.log();
    assert!(!log.contains(token), "the token is in the log");
    assert_eq!(fixture.discord().requests.len(), 1, "it tried again");
    log.lines().rfind(|line| !line.contains("TRACE") && !line.contains("DEBUG")).unwrap().into()
}

#[tokio::test]
async fn a_bad_token_stops_start_up() {
    let line = startup_error("some.other.token", "").await;
    assert!(line.contains("refused the token") && line.contains("discord.token"), "{line}");
}

#[tokio::test]
async fn a_disallowed_intent_stops_start_up() {
    let line = startup_error(TOKEN, "discord.message_content = true").await;
    assert!(line.contains("4014") && line.contains("discord.message_content = false"), "{line}");
}

#[tokio::test]
async fn a_token_revoked_later_ends_the_connection_for_good() {
    let mut fixture = Fixture::start("").await;
    fixture.discord().session(DM).close(4004);
    fixture.bot.exit().await;
    assert!(fixture.bot.log().contains("refused the token"));
    assert_eq!(fixture.discord().sessions.iter().map(|session| session.resumes).collect::<Vec<_>>(), [0]);
    fixture.finish().await;
}

#[tokio::test]
async fn an_outage_at_start_up_is_waited_out() {
    let server = StandIn::start().await;
    server.state().fail("GET /gateway/bot", 503, json!("Unavailable"));
    let fixture = Fixture::start_on(server, TEXT_BOARDS).await;
    assert_eq!(
        fixture.discord().requests[..2].iter().map(|request| request.1).collect::<Vec<_>>(),
        [503, 200]
    );
    fixture.finish().await;
}

#[tokio::test]
async fn a_refusal_at_start_up_that_is_not_about_the_token_is_waited_out() {
    let server = StandIn::start().await;
    server.state().fail("GET /gateway/bot", 403, json!("Forbidden"));
    server.state().fail("GET /gateway/bot", 403, json!({ "code": 50001, "message": "Missing Access" }));
    let fixture = Fixture::start_on(server, TEXT_BOARDS).await;
    assert!(fixture.bot.log().contains("403 Forbidden (code 50001) Missing Access"));
    fixture.start_game(DM, "handle").await;
    fixture.finish().await;
}

#[tokio::test]
async fn a_gateway_on_another_host_is_not_used_and_is_asked_for_again() {
    let server = StandIn::start().await;
    let address = server.state().address.clone();
    let fixture = Fixture::launch(server, TOKEN, TEXT_BOARDS);
    // The stand-in runs on this test's thread, so it cannot answer before the next `await`.
    fixture.discord().address = address.replace("127.0.0.1", "localhost");
    fixture.logged("is not on the API's own host").await;
    assert!(fixture.discord().sessions.is_empty());
    fixture.discord().address = address;
    fixture.until(|discord| !discord.commands.is_empty()).await;
    fixture.finish().await;
}

#[tokio::test]
async fn a_refused_version_or_shard_is_logged_and_tried_again() {
    let fixture = Fixture::start(TEXT_BOARDS).await;
    fixture.start_game(DM, "handle").await;
    for (code, guess) in [(4012, "举足轻重"), (4010, "三心二意"), (4011, "长治久安")] {
        fixture.discord().session(DM).close(code);
        fixture.discord().say(ANN, DM, guess);
        fixture.showing(DM, guess).await;
        assert!(fixture.bot.log().contains(&format!("(close code {code})")));
    }
    fixture.finish().await;
}

#[tokio::test]
async fn a_certificate_that_cannot_be_read_stops_start_up() {
    for contents in ["not base64!", "AAAA"] {
        let pem = format!("-----BEGIN CERTIFICATE-----\n{contents}\n-----END CERTIFICATE-----\n");
        let mut fixture =
            Fixture::launch_with(StandIn::start().await, TOKEN, "ca_file = 'ca.pem'", &[("ca.pem", &pem)]);
        assert!(!fixture.bot.exit().await.success());
        assert!(fixture.bot.log().contains("ca_file holds a certificate that cannot be read"));
        assert!(fixture.discord().requests.is_empty());
    }
}

#[tokio::test]
async fn a_growing_bot_takes_a_second_shard() {
    let fixture = Fixture::start(TEXT_BOARDS).await;
    fixture.discord().shards = 2;
    fixture.discord().session(DM).close(4011);
    fixture
        .until(|discord| discord.sessions.iter().filter(|session| session.is_connected()).count() == 2)
        .await;
    for place in [GENERAL, OTHER_SERVER] {
        fixture.start_game(place, "handle").await;
    }
    fixture.discord().session(OTHER_SERVER).close(4000);
    fixture.discord().slash(ANN, GENERAL, "guess", &[json!("三心二意")]);
    fixture.showing(GENERAL, "三心二意").await;
    fixture.until(|discord| discord.session(OTHER_SERVER).resumes == 1).await;
    assert_eq!(fixture.discord().session(GENERAL).resumes, 0);
    fixture.finish().await;
}

#[tokio::test]
async fn a_resumed_session_gets_what_it_missed() {
    let fixture = Fixture::start(TEXT_BOARDS).await;
    fixture.start_game(DM, "handle").await;
    let breaks: [(fn(&mut Session), _); 4] = [
        (Session::cut, "马不停蹄"),
        (|session| session.close(4000), "举足轻重"),
        (|session| session.dismiss(7, true), "三心二意"),
        (|session| session.dismiss(9, true), "长治久安"),
    ];
    for (interrupt, guess) in breaks {
        interrupt(fixture.discord().session(DM));
        fixture.discord().say(ANN, DM, guess);
        fixture.showing(DM, guess).await;
    }
    assert_eq!(fixture.discord().sessions.iter().map(|session| session.resumes).collect::<Vec<_>>(), [4]);
    fixture.finish().await;
}

#[tokio::test]
async fn an_ended_session_is_replaced() {
    let fixture = Fixture::start(TEXT_BOARDS).await;
    fixture.start_game(DM, "handle").await;
    fixture.discord().session(DM).dismiss(9, false);
    fixture.until(|discord| discord.sessions.len() == 2).await;
    fixture.discord().session(DM).close(4009);
    fixture.until(|discord| discord.sessions.len() == 3).await;
    fixture.discord().say(ANN, DM, "三心二意");
    fixture.showing(DM, "三心二意").await;
    fixture.finish().await;
}

#[tokio::test]
async fn a_session_closed_as_unauthenticated_is_not_resumed() {
    let fixture = Fixture::start(TEXT_BOARDS).await;
    fixture.discord().session(DM).close(4003);
    fixture.until(|discord| discord.sessions.len() == 2).await;
    assert_eq!(fixture.discord().sessions[0].resumes, 0);
    fixture.finish().await;
}

#[tokio::test]
async fn a_connection_that_ignores_heartbeats_is_replaced() {
    let server = StandIn::start().await;
    server.state().heartbeat_ms = 1000;
    let fixture = Fixture::start_on(server, "").await;
    fixture.until(|discord| discord.session(DM).heartbeat.is_some_and(|sequence| sequence >= 1)).await;
    fixture.discord().ignores_heartbeats = true;
    fixture.until(|discord| discord.session(DM).resumes > 0).await;
    fixture.finish().await;
}

#[tokio::test]
async fn frames_that_make_no_sense_are_skipped() {
    let fixture = Fixture::start(TEXT_BOARDS).await;
    for frame in [Message::text("{"), Message::text(r#"{"op": 99}"#), Message::binary(vec![0xff])] {
        fixture.discord().session(DM).send(frame);
    }
    for kind in ["MESSAGE_CREATE", "INTERACTION_CREATE", "SOMETHING_NEW"] {
        fixture.discord().session(DM).dispatch(kind, &json!({ "id": TOKEN }));
    }
    fixture.start_game(DM, "handle").await;
    assert_eq!(fixture.discord().session(DM).resumes, 0);
    fixture.finish().await;
}

#[tokio::test]
async fn an_event_delivered_twice_counts_and_is_answered_once() {
    let fixture = Fixture::start(TEXT_BOARDS).await;
    let board = fixture.start_game(DM, "solitaire").await;
    let press = fixture.discord().press(ANN, DM, &board, "Flip");
    let flipped = fixture.post(DM, |post| post.id == board.id && post.content != board.content).await;
    let copy = fixture.discord().interactions[press].payload.clone();
    fixture.discord().session(DM).dispatch("INTERACTION_CREATE", &copy);

    fixture.discord().slash(ANN, DM, "handle", &[]);
    let copy = fixture.discord().say(ANN, DM, "举足轻重");
    fixture.discord().session(DM).dispatch("MESSAGE_CREATE", &copy);
    fixture.discord().say(ANN, DM, "三心二意");
    fixture.showing(DM, "三心二意").await;
    fixture.until(|discord| discord.shown(DM).count() == 2).await;
    assert_eq!(fixture.discord().post(board.id).content.clone(), flipped.content);
    assert!(fixture.discord().posts.iter().all(|post| post.content.is_empty() || !post.buttons.is_empty()));
    fixture.finish().await;
}

#[tokio::test]
async fn games_and_open_forms_survive_a_kill() {
    let mut fixture = Fixture::start(TEXT_BOARDS).await;
    fixture.start_game(GENERAL, "handle").await;
    fixture.discord().slash(ANN, GENERAL, "guess", &[json!("举足轻重")]);
    let board = fixture.showing(GENERAL, "举足轻重").await;
    let cards = fixture.start_game(DM, "solitaire").await;
    let form = fixture.discord().press(ANN, GENERAL, &board, "Guess");
    fixture.until(|discord| discord.is_settled()).await;

    fixture.bot.restart();
    fixture.until(|discord| discord.session(DM).resumes == 1).await;
    fixture.discord().submit(ANN, GENERAL, form, "三心二意");
    assert!(fixture.showing(GENERAL, "三心二意").await.content.contains("举足轻重"));
    let cards = fixture.post(DM, |post| post.content == cards.content).await;
    fixture.discord().press(ANN, DM, &cards, "Flip");
    fixture.post(DM, |post| !post.buttons.is_empty() && post.content != cards.content).await;
    fixture.finish().await;
}
