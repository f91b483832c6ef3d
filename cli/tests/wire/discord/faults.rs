//! Rate limits and errors. A request that ignores an announced limit counts as a violation.

use serde_json::json;

use super::{
    fixture::{Fixture, TEXT_BOARDS},
    stand_in::{ANN, BOT, DM, Fault, GENERAL, Place},
};

fn post_route(place: Place) -> String {
    format!("POST /channels/{}/messages", place.channel)
}

impl Fixture {
    /// Ann guesses in a plain message, so that the board is sent to the channel and not as an interaction
    /// response.
    fn guess(&self, place: Place, word: &str) {
        self.discord().say(ANN, place, &format!("<@{BOT}> {word}"));
    }

    /// Starts a bot, and a game in each of two chats.
    async fn with_two_games() -> Self {
        let fixture = Self::start(TEXT_BOARDS).await;
        for place in [DM, GENERAL] {
            fixture.start_game(place, "handle").await;
        }
        fixture
    }

    async fn until_faults_are_met(&self) {
        self.until(|discord| discord.faults.is_empty()).await;
    }
}

#[tokio::test]
async fn a_429_holds_one_chat_and_no_other() {
    let fixture = Fixture::with_two_games().await;
    fixture.discord().fail(post_route(DM), 429, json!({ "retry_after": 3600.5, "global": false }));
    fixture.guess(DM, "举足轻重");
    fixture.until_faults_are_met().await;
    fixture.guess(DM, "三心二意");
    fixture.guess(GENERAL, "三心二意");
    fixture.showing(GENERAL, "三心二意").await;
    assert!(fixture.discord().shown(DM).all(|post| !post.content.contains("举足轻重")));
    fixture.finish().await;
}

#[tokio::test]
async fn a_global_429_holds_every_chat_until_it_ends() {
    let fixture = Fixture::with_two_games().await;
    fixture.discord().fail(post_route(DM), 429, json!({ "retry_after": 2.5, "global": true }));
    fixture.guess(DM, "举足轻重");
    fixture.until_faults_are_met().await;
    // Rate limits do not apply to interactions. When this one is answered, the bot has received the 429.
    let command = fixture.discord().slash(ANN, GENERAL, "id", &[]);
    fixture.callback(command).await;
    fixture.guess(GENERAL, "三心二意");
    fixture.showing(GENERAL, "三心二意").await;
    fixture.showing(DM, "举足轻重").await;
    fixture.finish().await;
}

#[tokio::test]
async fn the_bot_waits_for_an_empty_rate_limit_bucket_and_gets_no_429() {
    let fixture = Fixture::with_two_games().await;
    for word in ["举足轻重", "三心二意", "长治久安", "马不停蹄", "千方百计", "画蛇添足", "守株待兔"]
    {
        fixture.guess(DM, word);
        fixture.showing(DM, word).await;
    }
    fixture.until(|discord| discord.shown(DM).count() == 1).await;
    fixture.finish().await;
}

#[tokio::test]
async fn a_post_that_fails_is_repeated_and_shows_once() {
    let fixture = Fixture::with_two_games().await;
    fixture.discord().faults.push(Fault {
        request: post_route(DM),
        status: 504,
        body: json!("Timeout"),
        takes_effect: true,
    });
    fixture.discord().fail(post_route(DM), 502, json!("Bad Gateway"));
    fixture.guess(DM, "举足轻重");
    fixture
        .until(|discord| discord.faults.is_empty() && discord.requests.contains(&(post_route(DM), 200)))
        .await;
    assert_eq!(fixture.discord().posts.iter().filter(|post| post.content.contains("举足轻重")).count(), 1);
    fixture.finish().await;
}

#[tokio::test]
async fn a_failed_response_is_acknowledged_and_the_board_still_comes() {
    let fixture = Fixture::with_two_games().await;
    {
        let mut discord = fixture.discord();
        let command = discord.slash(ANN, GENERAL, "guess", &[json!("举足轻重")]);
        let echo = discord.interactions[command].payload["token"].clone();
        discord.fail("POST /interactions", 500, json!({ "message": echo }));
    }
    assert!(!fixture.showing(GENERAL, "举足轻重").await.is_private());
    fixture.finish().await;
}

#[tokio::test]
async fn a_deleted_board_is_posted_again() {
    let fixture = Fixture::start(TEXT_BOARDS).await;
    let board = fixture.start_game(DM, "solitaire").await;
    fixture.discord().post(board.id).deleted = true;
    fixture.discord().press(ANN, DM, &board, "Flip");
    let again = fixture.post(DM, |post| post.button("Flip").is_some()).await;
    assert_ne!(again.content, board.content);
    fixture.finish().await;
}

#[tokio::test]
async fn a_channel_that_forbids_pictures_gets_a_text_board() {
    let fixture = Fixture::start("").await;
    fixture.discord().fail(
        post_route(GENERAL),
        403,
        json!({ "code": 50013, "message": "Missing Permissions" }),
    );
    fixture.discord().say(ANN, GENERAL, &format!("<@{BOT}> solitaire"));
    assert!(fixture.showing(GENERAL, "(11):").await.files.is_empty());
    fixture.finish().await;
}

#[tokio::test]
async fn a_reply_that_needs_history_is_sent_without_the_reference() {
    let fixture = Fixture::with_two_games().await;
    fixture.discord().fail(post_route(GENERAL), 403, json!({ "code": 160002 }));
    fixture.discord().say(ANN, GENERAL, &format!("<@{BOT}> id"));
    fixture.showing(GENERAL, "discord:1").await;
    fixture.finish().await;
}

#[tokio::test]
async fn a_post_whose_socket_drops_shows_once() {
    let fixture = Fixture::with_two_games().await;
    fixture.discord().cuts.push(post_route(DM));
    fixture.guess(DM, "举足轻重");
    fixture
        .until(|discord| discord.requests.iter().filter(|request| request.0 == post_route(DM)).count() == 2)
        .await;
    assert_eq!(fixture.discord().posts.iter().filter(|post| post.content.contains("举足轻重")).count(), 1);
    fixture.finish().await;
}

/// Ann guesses in her DM, and Discord never answers the request that posts the new board.
async fn with_hung_request() -> Fixture {
    let fixture = Fixture::with_two_games().await;
    fixture.discord().hangs.push(post_route(DM));
    fixture.guess(DM, "举足轻重");
    fixture.until(|discord| discord.hangs.is_empty()).await;
    fixture
}

#[tokio::test]
async fn a_request_that_hangs_delays_no_other_chat() {
    let fixture = with_hung_request().await;
    fixture.guess(GENERAL, "三心二意");
    fixture.showing(GENERAL, "三心二意").await;
    assert!(fixture.discord().shown(DM).all(|post| !post.content.contains("举足轻重")));
    fixture.finish().await;
}

#[tokio::test]
#[ignore = "waits out a real time-out"]
async fn a_request_that_hangs_is_given_up_and_repeated() {
    let fixture = with_hung_request().await;
    fixture.showing(DM, "举足轻重").await;
    fixture.finish().await;
}

#[tokio::test]
async fn a_chat_that_blocks_the_bot_is_left_alone_until_it_writes_again() {
    let fixture = Fixture::with_two_games().await;
    fixture.discord().fail(
        post_route(DM),
        403,
        json!({ "code": 50007, "message": "Cannot send messages to this user" }),
    );
    fixture.guess(DM, "举足轻重");
    fixture.until_faults_are_met().await;
    fixture.guess(GENERAL, "三心二意");
    fixture.showing(GENERAL, "三心二意").await;
    assert_eq!(fixture.discord().requests.iter().filter(|request| request.0 == post_route(DM)).count(), 1);

    fixture.guess(DM, "长治久安");
    assert!(fixture.showing(DM, "长治久安").await.content.contains("举足轻重"));
    fixture.finish().await;
}
