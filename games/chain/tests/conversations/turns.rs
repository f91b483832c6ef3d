//! Turns on a clock.

use std::time::Duration;

use teahouse::testing::TestChat;

use crate::fixtures::{Answers, board, last, setup};

async fn start(group: &TestChat<'_>, others: &[&str], computers: usize) {
    let ann = group.user("Ann");
    let mut lobby = ann.say("/chain turns").await.board();
    for name in others {
        lobby = group.user(name).press(&lobby, "Join").await.board();
    }
    for _ in 0..computers {
        lobby = ann.press(&lobby, "+ Computer").await.board();
    }
    ann.press(&lobby, "Start").await.assert_shows("It is Ann's turn");
}

#[tokio::test]
async fn the_clock_shrinks_and_the_last_seat_left_wins() {
    let bot = setup("").start().await;
    let (group, mut answers) = (bot.group(), Answers::default());
    start(&group, &["Bob", "Cat"], 0).await;
    let first = answers.next(&group);
    group.user("Bob").say(first).await.assert_silent();
    group.user("Bob").say(&format!("/guess {first}")).await.assert_refused("isn't your turn");
    group.user("Ann").say("/hint").await.assert_shows("It is Ann's turn");
    group.user("Ann").say(first).await.assert_shows("It is Bob's turn. ⏱ 1 min");
    group.user("Bob").say(answers.next(&group)).await;
    group.user("Cat").say(answers.next(&group)).await.assert_shows("It is Ann's turn. ⏱ 55 s");
    let unanswered = last(&group).word;
    bot.advance(Duration::from_secs(55)).await.assert_shows("Ann ran out of time").assert_shows("Bob's turn");
    assert_eq!(last(&group).word, unanswered);
    group.user("Bob").say(answers.next(&group)).await;
    let ending = bot.advance(Duration::from_secs(55)).await;
    ending.assert_shows("#1 Bob · 2 points\n#2 Cat · 1 point\n#3 Ann · 1 point\nBob wins.");
}

#[tokio::test]
async fn a_forfeit_passes_the_turn_only_if_it_was_that_players() {
    let bot = setup("").start().await;
    let group = bot.group();
    start(&group, &["Bob", "Cat", "Dan"], 0).await;
    group.user("Bob").say("/stop").await.assert_shows("It is Ann's turn");
    group.user("Ann").say("/stop").await.assert_shows("It is Cat's turn");
    let ending = group.user("Dan").say("/stop").await;
    ending
        .assert_shows("#1 Cat · 0 points\n#2 Dan · 0 points\n#3 Ann · 0 points\n#4 Bob")
        .assert_shows("Cat wins");
}

#[tokio::test]
async fn computers_take_their_turns_and_do_not_play_on_alone() {
    let bot = setup("strength = 'hard'").start().await;
    let group = bot.group();
    start(&group, &[], 2).await;
    group.user("Ann").say(Answers::default().next(&group)).await;
    for _ in 0..2 {
        bot.advance(Duration::from_secs(1)).await;
    }
    let text = board(&group).text();
    assert!(text.contains("· Computer 2") && text.contains("It is Ann's turn"), "{text}");
    bot.advance(Duration::from_mins(1)).await.assert_shows("#3 Ann");
}

#[tokio::test]
async fn twenty_long_names_fit_in_the_ending() {
    let bot = setup("").start().await;
    let (group, mut answers) = (bot.group(), Answers::default());
    let names =
        Vec::from_iter((2..=20).map(|number| format!("{number:02} {}", "Bartholomew ".repeat(2)) + "Smith"));
    let mut names = Vec::from_iter(names.iter().map(String::as_str));
    start(&group, &names, 0).await;
    names.insert(0, "Ann");
    for name in names.iter().cycle().take(30) {
        group.user(name).say(answers.next(&group)).await;
    }
    assert!(board(&group).text().contains("⏱ 15 s"));
    for _ in 0..18 {
        bot.advance(Duration::from_secs(15)).await;
    }
    let ending = bot.advance(Duration::from_secs(15)).await;
    ending.assert_shows("A chain of 30").assert_shows("+12").assert_shows("Smith wins.");
}

#[tokio::test]
async fn a_player_who_is_erased_forfeits_and_loses_their_name() {
    let bot = setup("").start().await;
    let (group, mut answers) = (bot.group(), Answers::default());
    start(&group, &["Bob", "Cat"], 0).await;
    for name in ["Ann", "Bob", "Cat", "Ann"] {
        group.user(name).say(answers.next(&group)).await;
    }
    let bob = bot.private("Bob");
    let question = bob.say("/forgetme").await.board();
    bob.press(&question, "Erase").await;
    bot.advance(Duration::from_secs(1)).await;
    let text = board(&group).text();
    assert!(text.contains("It is Cat's turn") && !text.contains("Bob"), "{text}");
    bot.advance(Duration::from_mins(1)).await.assert_shows("Ann wins");
}

#[tokio::test]
async fn a_lobby_chooses_the_match_and_a_hint_does_not_stop_the_clock() {
    let bot = setup("").start().await;
    let group = bot.group();
    let ann = group.user("Ann");
    let lobby = ann.say("/成语接龙 轮流").await.board();
    let lobby = group.user("Bob").press(&lobby, "Join").await.board();
    let lobby = ann.press(&lobby, "Same syllable").await.board();
    ann.press(&lobby, "Start").await.assert_shows("in that tone");
    bot.advance(Duration::from_secs(40)).await;
    ann.press(&board(&group), "Hint").await.assert_shows("□□");
    bot.advance(Duration::from_secs(5)).await;
    bot.advance(Duration::from_secs(15)).await.assert_shows("Bob wins");
}

#[tokio::test]
async fn a_chain_ends_at_three_hundred_idioms() {
    let bot = setup("").start().await;
    let (group, mut answers) = (bot.group(), Answers::default());
    start(&group, &["Bob"], 0).await;
    for name in ["Ann", "Bob"].into_iter().cycle().take(299) {
        group.user(name).say(answers.next(&group)).await.assert_shows("➡️");
    }
    group.user("Bob").say(answers.next(&group)).await.assert_shows("The chain is as long as it can be!");
}
