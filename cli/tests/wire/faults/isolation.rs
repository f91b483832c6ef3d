//! A failing chat or message does not delay the others. The tests check the order of events, not their time.

use std::time::Duration;

use serde_json::json;

use super::{
    fake_clock::FakeClock,
    play::{ANSWER, WRONG_GUESSES, actions},
    two_platforms::{SQLITE, TwoPlatforms, now},
};
use crate::{
    bot::until,
    discord::stand_in::{ANN, DM},
    telegram::{Call, Refusal},
};

/// More updates than one poll returns.
const CROWD: i64 = 120;

#[tokio::test]
async fn a_chat_whose_settings_cannot_be_read_plays_on_and_keeps_the_rest_of_them() {
    let fixture = TwoPlatforms::start("").await;
    let bob = fixture.person(7, "Bob");
    bob.starts_idiom().await;
    fixture.database().await.run(r#"UPDATE chats SET settings = '{"pictures":1,"language":"zh-TW"}'"#).await;
    bob.say("一心一意");
    bob.say("举足轻重");
    bob.sees("2. 舉足輕重").await;
    assert_eq!(fixture.bot.log().matches("cannot be read").count(), 1);
}

#[tokio::test]
async fn an_event_that_the_store_will_never_take_is_explained_and_stops_nobody() {
    let fixture = TwoPlatforms::start("").await;
    let refuse = "CREATE TRIGGER refuse BEFORE INSERT ON players WHEN NEW.name = '小明'
        BEGIN SELECT RAISE(ABORT, 'no such character'); END";
    fixture.database().await.run(refuse).await;
    let ming = fixture.person(7, "小明");
    ming.say("/handle");
    (0..CROWD).for_each(|id| drop(fixture.person(100 + id, "Ann").say("/id")));
    fixture.person(99 + CROWD, "Ann").sees("Your id").await;
    ming.sees("couldn't save that").await;
    fixture.confirmed().await;
    assert!(fixture.bot.log().contains("no such character"));
    assert_eq!(fixture.metric(r#"errors_total{source="store"}"#).await, 1);
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_chat_whose_game_is_locked_for_long_stops_nobody_and_loses_nothing_in_a_kill() {
    let postgres = super::postgres::Postgres::new();
    let mut fixture = TwoPlatforms::start_on(&postgres.url(), "", &[]).await;
    let bob = fixture.person(7, "Bob");
    bob.starts_idiom().await;
    let mut rival = fixture.database().await;
    rival.run("BEGIN; SELECT id FROM sessions FOR UPDATE").await;
    bob.say(WRONG_GUESSES[0]);
    bob.say(WRONG_GUESSES[1]);
    (0..CROWD).for_each(|id| drop(fixture.person(100 + id, "Ann").say("/id")));
    fixture.person(99 + CROWD, "Ann").sees("Your id").await;
    fixture.bot.restart();
    rival.close().await;
    bob.say(ANSWER);
    assert_eq!(
        super::play::guesses(&bob.sees("got it").await.content.text),
        [WRONG_GUESSES[0], WRONG_GUESSES[1], ANSWER]
    );
}

#[tokio::test]
async fn a_post_that_always_fails_blocks_neither_the_board_nor_help() {
    let fixture = TwoPlatforms::start("").await;
    let bob = fixture.person(7, "Bob");
    let is_post = |call: &Call| call.params["text"].as_str().is_some_and(|it| it.contains("brought another"));
    fixture
        .telegram
        .lock()
        .rules
        .push(Box::new(move |call| is_post(call).then(|| Refusal::new(500, "Oops"))));
    bob.starts_idiom().await;
    fixture.person(8, "Cy").say(&format!("/join {}", super::two_platforms::invite(&bob).await));
    until(|| fixture.telegram.lock().calls.iter().any(is_post).then_some(())).await;
    bob.say("一心一意");
    bob.say("/help");
    tokio::join!(bob.sees("1. 一心一意"), bob.sees("Tap a game"));
    fixture.telegram.lock().rules.clear();
    bob.sees("brought another").await;
}

#[tokio::test]
async fn a_deletion_or_a_notice_that_hangs_delays_no_board() {
    let fixture = TwoPlatforms::start("").await;
    let bob = fixture.person(7, "Bob");
    bob.starts_idiom().await;
    let deletion = fixture.telegram.hold(|call| call.method == "deletemessage");
    bob.say(WRONG_GUESSES[0]);
    let _deletion = deletion.reached().await;
    let notice = fixture.telegram.hold(|call| call.method == "sendmessage");
    bob.say("/id");
    let _notice = notice.reached().await;
    bob.say(WRONG_GUESSES[1]);
    bob.sees(&format!("2. {}", WRONG_GUESSES[1])).await;
    assert_eq!(fixture.metric(r#"errors_total{source="platform"}"#).await, 0, "a request timed out first");
}

#[tokio::test]
async fn a_flood_limit_on_discord_freezes_no_press() {
    let fixture = TwoPlatforms::start("").await;
    fixture.discord.state().slash(ANN, DM, "solitaire", &[json!({"flag": "daily"})]);
    let board = fixture.on_discord(DM, "0 actions").await;
    fixture.start_idiom_on_discord(DM).await;
    for (flips, method, guess) in [(1, "DELETE", WRONG_GUESSES[0]), (2, "POST", WRONG_GUESSES[1])] {
        fixture.discord.state().fail(
            format!("{method} /channels/{}", DM.channel),
            429,
            json!({"retry_after": 3600}),
        );
        fixture.discord.state().say(ANN, DM, guess);
        until(|| fixture.discord.state().faults.is_empty().then_some(())).await;
        fixture.discord.state().press(ANN, DM, &board, "Flip");
        until(|| (actions(&fixture.discord.state().post(board.id).content) == Some(flips)).then_some(()))
            .await;
    }
}

#[tokio::test]
async fn requests_that_fail_or_hang_in_many_chats_delay_no_other() {
    const EACH: i64 = 128;
    let fixture = TwoPlatforms::start("").await;
    let in_range = |call: &Call, first| {
        call.params["chat_id"].as_i64().is_some_and(|id| (first..first + EACH).contains(&id))
    };
    fixture
        .telegram
        .lock()
        .rules
        .push(Box::new(move |call| in_range(call, 1000).then(|| Refusal::new(502, "Bad Gateway"))));
    let holds: Vec<_> = (0..EACH).map(|_| fixture.telegram.hold(move |call| in_range(call, 2000))).collect();
    (0..EACH)
        .flat_map(|id| [1000 + id, 2000 + id])
        .for_each(|id| drop(fixture.person(id, "Ann").say("/handle")));
    let _holds = futures_util::future::join_all(holds.into_iter().map(|hold| hold.reached())).await;
    fixture.person(7, "Bob").starts_idiom().await;
    let log = fixture.bot.log();
    assert_eq!((log.matches("Bad Gateway").count(), log.matches("timed out").count()), (1, 0), "{log}");
}

/// Copies the only game and its board into this many new chats.
fn copies(count: u32, platform: &str, due_at: &str) -> String {
    let numbers = format!(
        "WITH RECURSIVE n(i) AS (SELECT 1001 UNION ALL SELECT i + 1 FROM n WHERE i < {})",
        1000 + count
    );
    format!(
        "{numbers} INSERT INTO chats (id, platform, chat, private) SELECT i, '{platform}', i, 1 FROM n;
         {numbers} INSERT INTO sessions (id, game, starter, state, state_version, deadline, day, updated_at)
             SELECT i, game, starter, state, state_version, deadline, day, updated_at FROM n, sessions WHERE id = 1;
         {numbers} INSERT INTO boards (session_id, chat_id, platform, topic, owner, game, kind, day, due_at)
             SELECT i, i, '{platform}', '', owner, game, kind, day, {due_at} FROM n, boards WHERE id = 1;"
    )
}

#[tokio::test]
async fn other_timers_do_not_wait_for_midnights_dailies() {
    let fixture = TwoPlatforms::start("").await;
    let (ann, bob) = (fixture.person(6, "Ann"), fixture.person(7, "Bob"));
    ann.say("/handle daily");
    ann.board("Hint").await;
    bob.starts_idiom().await;
    let mut db = fixture.database().await;
    db.run(&copies(10_000, "telegram", "NULL")).await;
    db.run(&format!("UPDATE sessions SET deadline = {} + (day IS NULL)", now())).await;
    bob.sees("Time is up").await;
    assert!(db.count("sessions WHERE ended = 0").await > 0, "it came after all the dailies");
    db.wait_until_no_rows("sessions WHERE ended = 0 AND id < 1100").await;
}

#[tokio::test]
async fn a_platform_with_a_huge_backlog_is_served_a_page_at_a_time_behind_its_live_chats() {
    let fixture = TwoPlatforms::start("").await;
    let ann = fixture.person(6, "Ann");
    ann.say("/handle daily");
    ann.board("Hint").await;
    let mut db = fixture.database().await;
    db.run(&copies(100_000, "telegram", "1")).await;
    fixture.person(1001, "").board("Hint").await;
    ann.say("一心一意");
    ann.sees("1. 一心一意").await;
    assert!(db.count("boards WHERE due_at IS NOT NULL").await > 90_000);
}

#[tokio::test]
#[ignore = "needs libfaketime"]
async fn a_clock_that_is_set_back_limits_nobody_and_ends_flood_waits_on_time() {
    let clock = FakeClock::new();
    let env = [clock.env(), vec![("TEAHOUSE_LIMITS__ACTIONS_PER_MINUTE", "3")]].concat();
    let fixture = TwoPlatforms::start_on(SQLITE, "", &env).await;
    // In a private chat, a guess is always answered with a new message, and nothing else is sent.
    let bob = fixture.person(7, "Bob");
    bob.starts_idiom().await;
    fixture.telegram.lock().faults.push(("sendMessage", Refusal::flood(5)));
    bob.say(&format!("/guess {}", WRONG_GUESSES[0]));
    fixture.logs("rate-limited").await;
    clock.set_offset(-3600);
    tokio::time::sleep(Duration::from_secs(2)).await;
    bob.sees(&format!("1. {}", WRONG_GUESSES[0])).await;
    bob.say(&format!("/guess {}", WRONG_GUESSES[1]));
    bob.sees(&format!("2. {}", WRONG_GUESSES[1])).await;
    assert!(fixture.bot.log().contains("the clock was set back"));
}
