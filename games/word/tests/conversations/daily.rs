//! The word of the day.

use std::{collections::HashSet, time::Duration};

use teahouse::testing::TestUser;

use crate::fixtures::{MISSES, answer_in, bot, setup};

const DAY: Duration = Duration::from_hours(24);

async fn give_up(player: &TestUser<'_>) -> String {
    player.say("/word daily").await;
    answer_in(&player.say("/stop yes").await)
}

#[tokio::test]
async fn everyone_has_the_same_word_and_none_repeats_until_all_are_used() {
    let bot = setup(&format!("answers = {MISSES:?}")).start().await;
    let mut seen = HashSet::new();
    for _ in MISSES {
        let word = give_up(&bot.private("Ann")).await;
        assert_eq!(word, give_up(&bot.private("Bob")).await);
        assert!(seen.insert(word), "{seen:?}");
        bot.restart_after(DAY).await;
    }
}

#[tokio::test]
async fn the_grid_spoils_nothing_and_counts_the_streak() {
    let bot = bot("crane").await;
    let ann = bot.private("Ann");
    for (start, heading, streak) in
        [("/word daily", "2030-01-07 2/6", 1), ("/word daily hard", "2030-01-08 2/6*", 2)]
    {
        ann.say(start).await;
        ann.say("react").await;
        let grid = ann.say("crane").await.messages().last().unwrap().text();
        assert_eq!(grid, format!("Five letters {heading}\n🟧🟧🟩🟧⬜\n🟩🟩🟩🟩🟩\n🔥 Streak: {streak}"));
        bot.advance(DAY).await;
    }
}

#[tokio::test]
async fn a_group_sees_results_and_never_the_word() {
    let bot = bot("crane").await;
    let group = bot.group();
    let results = group.user("Ann").say("/word daily").await.board();
    group.user("Ann").press(&results, results.labels()[0]).await;
    bot.private("Ann").say("crane").await.assert_shows("The word was CRANE");
    bot.advance(Duration::from_mins(1)).await;
    let seen: String = group.messages().iter().map(|it| it.text()).collect();
    assert!(seen.contains("1/6") && !seen.contains("CRANE"), "{seen}");
}

#[tokio::test]
async fn an_attempt_has_no_waits_and_is_lost_when_the_day_ends() {
    let bot = setup("answers = ['crane']\npause = '1m'").start().await;
    let ann = bot.private("Ann");
    ann.say("/word daily").await;
    ann.say("moist").await;
    ann.say("clamp").await.assert_shows("4 guesses left · Daily 2030-01-07");
    bot.advance(Duration::from_hours(11)).await.assert_silent();
    bot.advance(Duration::from_hours(1)).await.assert_shows("Time is up.\nThe word was CRANE");
}

#[tokio::test]
async fn a_late_guess_at_an_ended_game_never_reaches_an_open_daily() {
    let bot = bot("crane").await;
    let ann = bot.private("Ann");
    for line in ["/word daily", "/word", "crane"] {
        ann.say(line).await;
    }
    ann.say("moist").await.assert_refused("Send /board word to go on with it");
    ann.say("/board word").await.assert_shows("6 guesses left · Daily");
}

#[tokio::test]
async fn the_grid_links_to_the_puzzle() {
    let bot = bot("crane").await;
    bot.allow_deep_links();
    bot.private("Ann").say("/word daily").await;
    let text = bot.private("Ann").say("crane").await.text();
    let (_, payload) = text.split_once("Streak: 1\nhttps://bot.test/?start=").unwrap();
    bot.private("Bob")
        .say(&format!("/start {payload}"))
        .await
        .assert_shows("6 guesses left")
        .assert_shows("2030-01-07");
}
