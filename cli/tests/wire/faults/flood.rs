//! Far more events than real players would send.
#![cfg(target_os = "linux")]

use crate::{
    bot::{Bot, until},
    operating::start,
    telegram::Person,
};

/// Sends a new batch whenever the bot has taken the previous one. Ann plays during the flood.
async fn flood(events: i64, sender: impl Fn(i64) -> i64, text: &str) -> (Bot, Person) {
    let (bot, ann) = start("").await;
    ann.starts_idiom().await;
    let before = bot.peak_mib();
    for event in 0..events {
        Person { id: sender(event), chat: sender(event), ..ann.clone() }.say(text);
        if event == events / 2 {
            ann.say("一心一意");
        }
        until(|| (ann.server.lock().unconfirmed.len() < 200).then_some(())).await;
    }
    ann.sees("1. 一心一意").await;
    until(|| ann.server.lock().unconfirmed.is_empty().then_some(())).await;
    assert!(bot.peak_mib() < before + 50, "from {before} to {} MiB", bot.peak_mib());
    (bot, ann)
}

#[tokio::test]
async fn one_player_is_slowed_down_and_others_play_on() {
    let (_bot, ann) = flood(5_000, |_| 1000, &"茶".repeat(499)).await;
    let answers = ann.at(1000).posts();
    assert!(answers.len() < 1_000 && answers.iter().any(|post| post.content.text.contains("too fast")));
}

#[tokio::test]
async fn a_crowd_is_served_in_bounded_memory() {
    let (_bot, ann) = flood(1_000, |event| 1000 + event, "/handle").await;
    let boards = || ann.server.lock().posts.iter().filter(|post| post.chat >= 1000).count();
    until(|| (boards() == 1_000).then_some(())).await;
}
