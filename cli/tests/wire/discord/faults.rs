//! Rate limits and errors. The stand-in counts any request into a known limit as a violation.

use serde_json::json;

use super::{
    TEXT, World,
    stand_in::{ANN, BOT, DM, Fault, GENERAL, Place},
};

fn posting(place: Place) -> String {
    format!("POST /channels/{}/messages", place.channel)
}

impl World {
    /// Ann guesses in a plain message, so that the board goes through the channel's own routes.
    fn guess(&self, place: Place, word: &str) {
        self.discord().say(ANN, place, &format!("<@{BOT}> {word}"));
    }

    /// Two chats, each with a game.
    async fn playing() -> Self {
        let world = Self::start(TEXT).await;
        for place in [DM, GENERAL] {
            world.begin(place, "handle").await;
        }
        world
    }

    async fn until_faults_are_met(&self) {
        self.until(|discord| discord.faults.is_empty()).await;
    }
}

#[tokio::test]
async fn a_429_holds_one_chat_and_no_other() {
    let world = World::playing().await;
    world.discord().fail(posting(DM), 429, json!({ "retry_after": 3600.5, "global": false }));
    world.guess(DM, "举足轻重");
    world.until_faults_are_met().await;
    world.guess(DM, "三心二意");
    world.guess(GENERAL, "三心二意");
    world.showing(GENERAL, "三心二意").await;
    assert!(world.discord().shown(DM).all(|post| !post.content.contains("举足轻重")));
    world.finish().await;
}

#[tokio::test]
async fn a_global_429_holds_every_chat_until_it_ends() {
    let world = World::playing().await;
    world.discord().fail(posting(DM), 429, json!({ "retry_after": 2.5, "global": true }));
    world.guess(DM, "举足轻重");
    world.until_faults_are_met().await;
    // Once this is answered, the bot has had the 429: interactions are exempt from it.
    let command = world.discord().slash(ANN, GENERAL, "id", &[]);
    world.callback(command).await;
    world.guess(GENERAL, "三心二意");
    world.showing(GENERAL, "三心二意").await;
    world.showing(DM, "举足轻重").await;
    world.finish().await;
}

#[tokio::test]
async fn a_spent_bucket_is_waited_for_without_a_429() {
    let world = World::playing().await;
    for word in ["举足轻重", "三心二意", "长治久安", "马不停蹄", "千方百计", "画蛇添足", "守株待兔"]
    {
        world.guess(DM, word);
        world.showing(DM, word).await;
    }
    world.until(|discord| discord.shown(DM).count() == 1).await;
    world.finish().await;
}

#[tokio::test]
async fn a_post_that_fails_is_repeated_and_shows_once() {
    let world = World::playing().await;
    world.discord().faults.push(Fault {
        request: posting(DM),
        status: 504,
        body: json!("Timeout"),
        lands: true,
    });
    world.discord().fail(posting(DM), 502, json!("Bad Gateway"));
    world.guess(DM, "举足轻重");
    world.until(|discord| discord.faults.is_empty() && discord.requests.contains(&(posting(DM), 200))).await;
    assert_eq!(world.discord().posts.iter().filter(|post| post.content.contains("举足轻重")).count(), 1);
    world.finish().await;
}

#[tokio::test]
async fn a_failed_response_is_acknowledged_and_the_board_still_comes() {
    let world = World::playing().await;
    {
        let mut discord = world.discord();
        let command = discord.slash(ANN, GENERAL, "guess", &[json!("举足轻重")]);
        let echo = discord.interactions[command].payload["token"].clone();
        discord.fail("POST /interactions", 500, json!({ "message": echo }));
    }
    assert!(!world.showing(GENERAL, "举足轻重").await.is_private());
    world.finish().await;
}

#[tokio::test]
async fn a_deleted_board_is_posted_again() {
    let world = World::start(TEXT).await;
    let board = world.begin(DM, "solitaire").await;
    world.discord().post(board.id).deleted = true;
    world.discord().press(ANN, DM, &board, "Flip");
    let again = world.post(DM, |post| post.button("Flip").is_some()).await;
    assert_ne!(again.content, board.content);
    world.finish().await;
}

#[tokio::test]
async fn a_channel_that_bars_pictures_gets_a_text_board() {
    let world = World::start("").await;
    world.discord().fail(posting(GENERAL), 403, json!({ "code": 50013, "message": "Missing Permissions" }));
    world.discord().say(ANN, GENERAL, &format!("<@{BOT}> solitaire"));
    assert!(world.showing(GENERAL, "(11):").await.files.is_empty());
    world.finish().await;
}

#[tokio::test]
async fn a_reply_that_needs_history_is_sent_without_the_reference() {
    let world = World::playing().await;
    world.discord().fail(posting(GENERAL), 403, json!({ "code": 160002 }));
    world.discord().say(ANN, GENERAL, &format!("<@{BOT}> id"));
    world.showing(GENERAL, "discord:1").await;
    world.finish().await;
}

#[tokio::test]
async fn a_post_whose_socket_drops_shows_once() {
    let world = World::playing().await;
    world.discord().cuts.push(posting(DM));
    world.guess(DM, "举足轻重");
    world
        .until(|discord| discord.requests.iter().filter(|request| request.0 == posting(DM)).count() == 2)
        .await;
    assert_eq!(world.discord().posts.iter().filter(|post| post.content.contains("举足轻重")).count(), 1);
    world.finish().await;
}

/// The board for Ann's guess in her DM is on its way, and will get no answer.
async fn hanging() -> World {
    let world = World::playing().await;
    world.discord().hangs.push(posting(DM));
    world.guess(DM, "举足轻重");
    world.until(|discord| discord.hangs.is_empty()).await;
    world
}

#[tokio::test]
async fn a_request_that_hangs_holds_up_no_other_chat() {
    let world = hanging().await;
    world.guess(GENERAL, "三心二意");
    world.showing(GENERAL, "三心二意").await;
    assert!(world.discord().shown(DM).all(|post| !post.content.contains("举足轻重")));
    world.finish().await;
}

#[tokio::test]
#[ignore = "waits out a real time-out"]
async fn a_request_that_hangs_is_given_up_and_repeated() {
    let world = hanging().await;
    world.showing(DM, "举足轻重").await;
    world.finish().await;
}

#[tokio::test]
async fn a_chat_that_blocks_the_bot_is_left_alone_until_it_writes_again() {
    let world = World::playing().await;
    world.discord().fail(
        posting(DM),
        403,
        json!({ "code": 50007, "message": "Cannot send messages to this user" }),
    );
    world.guess(DM, "举足轻重");
    world.until_faults_are_met().await;
    world.guess(GENERAL, "三心二意");
    world.showing(GENERAL, "三心二意").await;
    assert_eq!(world.discord().requests.iter().filter(|request| request.0 == posting(DM)).count(), 1);

    world.guess(DM, "长治久安");
    assert!(world.showing(DM, "长治久安").await.content.contains("举足轻重"));
    world.finish().await;
}
