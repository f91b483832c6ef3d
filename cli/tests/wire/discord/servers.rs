//! Life in a server: the greeting, a busy channel, and what its channels share.

use std::time::Duration;

use serde_json::json;

use super::{
    fixture::{ANSWER, Fixture, TEXT_BOARDS},
    stand_in::{ADD_REACTIONS, ANN, BOB, BOT, CAI, DM, GENERAL, OTHER_SERVER, Person, StandIn, THREAD},
};

const GUESSES: [&str; 8] =
    ["举足轻重", "三心二意", "长治久安", "马不停蹄", "千方百计", "画蛇添足", "守株待兔", "一心一意"];

/// A bot that hears plain messages, in channels that take five requests of a kind in five seconds.
async fn hearing_everything() -> Fixture {
    let server = StandIn::start().await;
    server.state().content_allowed = true;
    server.state().window = Duration::from_secs(5);
    Fixture::start_on(server, &format!("{TEXT_BOARDS}\ndiscord.message_content = true")).await
}

#[tokio::test]
async fn a_server_is_greeted_once_and_only_when_it_has_just_added_the_bot() {
    let server = StandIn::start().await;
    server.state().join(OTHER_SERVER, "2024-05-01T10:00:00.123000+00:00", "en-US");
    let mut fixture = Fixture::start_on(server, TEXT_BOARDS).await;
    let now = sqlx::query_scalar("SELECT strftime('%Y-%m-%dT%H:%M:%f000+00:00')");
    let now: String = now.fetch_one(&mut fixture.store().await).await.unwrap();
    let mut guild = fixture.discord().join(GENERAL, &now, "zh-TW");
    assert!(fixture.showing(GENERAL, "猜成語").await.button("猜成語").is_some());

    // An outage, and then a new session in a new process, describe the server again.
    fixture
        .discord()
        .session(GENERAL)
        .dispatch("GUILD_CREATE", &json!({ "id": guild["id"], "unavailable": true }));
    guild["unavailable"] = json!(false);
    fixture.discord().session(GENERAL).dispatch("GUILD_CREATE", &guild);
    fixture.bot.kill();
    fixture.discord().session(GENERAL).expire();
    fixture.bot.restart();
    fixture.until(|discord| discord.sessions.len() == 2).await;
    for (place, count) in [(GENERAL, 2), (OTHER_SERVER, 1)] {
        fixture.discord().say(ANN, place, &format!("<@{BOT}> id"));
        fixture.showing(place, "discord:1").await;
        assert_eq!(fixture.discord().shown(place).count(), count);
    }
    assert_eq!(fixture.platform_errors().await, 0);
    fixture.finish().await;
}

#[tokio::test]
async fn a_board_near_the_foot_is_edited_and_a_buried_one_is_posted_again_silently() {
    let fixture = Fixture::start(TEXT_BOARDS).await;
    let first = fixture.start_game(GENERAL, "handle").await;
    fixture.discord().say(ANN, GENERAL, &format!("举足轻重 <@{BOT}>"));
    assert_eq!(fixture.showing(GENERAL, "举足轻重").await.id, first.id);

    // The bot cannot read these, but it counts them.
    for line in ["hm", "no idea", "lunch?"] {
        fixture.discord().say(BOB, GENERAL, line);
    }
    fixture.discord().say(ANN, GENERAL, &format!("三心二意<@{BOT}>"));
    let second = fixture.showing(GENERAL, "三心二意").await;
    assert!(second.id != first.id && second.is_silent() && !first.is_silent());

    fixture.discord().slash(ANN, GENERAL, "guess", &[json!("长治久安")]);
    assert!(fixture.showing(GENERAL, "长治久安").await.is_silent());
    fixture.discord().slash(ANN, GENERAL, "guess", &[json!(ANSWER)]);
    assert!(!fixture.showing(GENERAL, ANSWER).await.is_silent());
    fixture.finish().await;
}

#[tokio::test]
async fn a_picture_that_answers_a_guess_is_silent_too() {
    let fixture = Fixture::start("").await;
    let first = fixture.start_game(GENERAL, "handle").await;
    fixture.discord().slash(ANN, GENERAL, "guess", &[json!("长治久安")]);
    let board =
        fixture.post(GENERAL, |post| post.content.contains("9 guesses") && !post.buttons.is_empty()).await;
    assert!(board.is_silent() && !board.files.is_empty() && !first.is_silent(), "{board:?}");
    fixture.finish().await;
}

/// Fifty people play three games at four messages a second. A third of the messages are no guess.
async fn crowd_plays(fixture: &Fixture) {
    let mut people = (0..50).map(Person::guest).cycle();
    let mut pace = tokio::time::interval(Duration::from_millis(250));
    for _ in 0..3 {
        let start = fixture.discord().say(ANN, GENERAL, "/handle");
        let start: u64 = start["id"].as_str().unwrap().parse().unwrap();
        let board = fixture.post(GENERAL, |post| post.id > start && post.button("Guess").is_some()).await;
        pace.reset();
        for pair in GUESSES.chunks(2) {
            for text in [pair[0], pair[1], &format!("<@{BOT}> 不对")] {
                pace.tick().await;
                fixture.discord().say(people.next().unwrap(), GENERAL, text);
            }
        }
        fixture.post(GENERAL, |post| post.id >= board.id && post.content.contains(GUESSES[7])).await;
        fixture.discord().say(people.next().unwrap(), GENERAL, ANSWER);
        let won = fixture.post(GENERAL, |post| post.id >= board.id && post.content.contains(ANSWER)).await;
        assert!(GUESSES.iter().all(|guess| won.content.contains(guess)), "{won:?}");
    }
    assert!(fixture.discord().requests.iter().all(|(_, status)| *status != 429));
}

#[tokio::test]
async fn a_crowd_draws_no_429_and_its_refusals_become_reactions() {
    let fixture = hearing_everything().await;
    crowd_plays(&fixture).await;
    assert!(!fixture.discord().reactions.is_empty());
    fixture.finish().await;
}

#[tokio::test]
async fn a_crowd_is_refused_in_words_where_the_bot_may_not_react() {
    let fixture = hearing_everything().await;
    fixture.discord().denied.insert(GENERAL.channel, ADD_REACTIONS);
    crowd_plays(&fixture).await;
    assert!(fixture.discord().posts.iter().any(|post| post.buttons.is_empty() && post.is_silent()));
    assert_eq!(fixture.refusals(), 1);
    fixture.finish().await;
}

#[tokio::test]
async fn a_leaderboard_and_settings_can_cover_a_server() {
    let fixture = Fixture::start(TEXT_BOARDS).await;
    for (who, place) in [(ANN, THREAD), (BOB, OTHER_SERVER)] {
        fixture.start_game(place, "handle").await;
        fixture.discord().slash(who, place, "guess", &[json!(ANSWER)]);
        fixture.showing(place, ANSWER).await;
    }
    fixture.discord().slash(ANN, GENERAL, "top", &[json!("idiom server")]);
    assert!(!fixture.showing(GENERAL, "Ann").await.content.contains("Bob"));
    fixture.discord().slash(ANN, DM, "top", &[json!("server")]);
    fixture.showing(DM, "not a channel of a server").await;

    for line in ["server on", "language zh-CN"] {
        let command = fixture.discord().slash(CAI, GENERAL, "settings", &[json!(line)]);
        let after = fixture.discord().interactions[command].id;
        fixture.post(GENERAL, |post| post.id > after && !post.content.is_empty()).await;
    }
    for (place, label) in [(THREAD, "提示"), (OTHER_SERVER, "Hint")] {
        fixture.discord().slash(ANN, place, "handle", &[]);
        fixture.post(place, |post| post.button(label).is_some()).await;
    }
    fixture.finish().await;
}
