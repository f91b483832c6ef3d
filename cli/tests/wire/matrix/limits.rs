//! Play under Synapse's default rate limits: ten events, and then one in five seconds, in all rooms together.

use std::time::Duration;

use reqwest::Method;
use serde_json::json;
use tokio::time::{Instant, sleep_until};

use super::{
    Account, Room,
    account::{eventually, unique},
    fixture::{ANSWER, Fixture, NEW_BOARD, TEXT_BOARDS, config, idioms},
};

const ROUNDS: usize = 2;
const WRONG_GUESSES: usize = 9;
/// The time between two moves in one room. Two rooms make five moves for each message that the bot may send.
const GAP: Duration = Duration::from_secs(2);

/// Plays without waiting for the boards. Returns how many milliseconds each wrong guess took to appear on one.
async fn play(room: &Room, crowd: &[&Account]) -> Vec<u64> {
    let guesses: Vec<_> = idioms().map(|(idiom, _)| idiom).take(ROUNDS * WRONG_GUESSES).collect();
    let moves = guesses.chunks(WRONG_GUESSES).flat_map(|round| [&["!handle"], round, &[ANSWER]].concat());
    let mut due = Instant::now();
    for (said, player) in moves.zip(crowd.iter().cycle()) {
        sleep_until(due).await;
        player.say(room, said).await;
        due += GAP;
    }
    for round in guesses.chunks(WRONG_GUESSES) {
        let rows = round.iter().chain([&ANSWER]).zip(1..).map(|(guess, row)| format!("{row}. {guess}"));
        let is_whole = |text: &str| text.contains("got it") && rows.clone().all(|row| text.contains(&row));
        eventually(async || room.posts().await.into_iter().find(|post| is_whole(&post.text))).await;
    }

    let (events, posts) = (room.events().await, room.posts().await);
    let staleness = |guess: &&str| {
        let made = events.iter().find(|event| event["content"]["body"] == *guess).unwrap();
        let shown = posts.iter().find(|post| post.text.contains(guess)).unwrap();
        shown.sent_at - made["origin_server_ts"].as_u64().unwrap()
    };
    guesses.iter().map(staleness).collect()
}

#[tokio::test]
#[ignore = "needs Synapse"]
async fn the_boards_of_two_crowded_rooms_keep_up() {
    let fixture = Fixture::start_limited(TEXT_BOARDS).await;
    let (bob, cai) = tokio::join!(Account::register("Bob"), Account::register("Cai"));
    let crowd = [&fixture.ann, &bob, &cai];
    let one = fixture.ann.group(&fixture.tea, &crowd[1..]).await;
    let other = fixture.ann.group(&fixture.tea, &crowd[1..]).await;
    let (here, there) = tokio::join!(play(&one, &crowd), play(&other, &crowd));

    let (posts, refused) = ([one.posts().await, other.posts().await], fixture.metric("rate_limits").await);
    for (mut waits, posts) in [here, there].into_iter().zip(&posts) {
        waits.sort_unstable();
        let (median, worst) = (waits[waits.len() / 2], waits[waits.len() - 1]);
        println!(
            "{} messages; a guess showed after {median} ms at the median, {worst} ms at worst",
            posts.len()
        );
    }
    println!("{refused} requests were refused with 429");
    // The joins count toward the server's limit, and the bot learns of that from a refusal.
    assert!(refused <= 3);

    let mut order: Vec<_> =
        (0..2).flat_map(|room| posts[room].iter().map(move |post| (post.sent_at, room))).collect();
    order.sort_unstable();
    let longest_run = order.chunk_by(|one, next| one.1 == next.1).map(<[_]>::len).max();
    assert!(longest_run <= Some(4), "one room kept the other waiting: {order:?}");
    fixture.finish();
}

#[tokio::test]
#[ignore = "needs Synapse"]
async fn a_bot_that_does_not_pace_itself_waits_when_it_is_refused() {
    let tea = Account::register_limited("Tea").await;
    let fixture = Fixture::start_as(&tea, &config(TEXT_BOARDS, &tea.unpaced_config())).await;
    let (ann, room) = (&fixture.ann, fixture.ann.group(&tea, &[]).await);
    ann.ask(&room, "!solitaire 1", "Deal 1").await;
    while fixture.metric("rate_limits").await == 0 {
        // These use up the account's allowance, so that the next board finds none.
        let path = || format!("rooms/{}/send/test.filler/{}", room.id, unique());
        while tea.call(Method::PUT, &path(), Some(json!({}))).await.is_ok() {}
        ann.ask(&room, "!do flip", "Stock").await;
    }
    // A new room and its invitation have to wait too. Ann asks for it twice meanwhile.
    let offer = ann.ask(&room, "!handle daily", "the results appear here").await;
    ann.say(&room, &format!("!do {}", offer.choice("Play today").unwrap())).await;
    ann.accept_direct_room(&tea).await.sees(NEW_BOARD).await;
    assert_eq!(tea.get("joined_rooms").await["joined_rooms"].as_array().unwrap().len(), 2);
}
