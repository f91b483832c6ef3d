//! Settings that an admin types, by the names in the config, the manual and the menu.

use std::time::Duration;

use crate::fixtures::{bot, setup};

#[tokio::test]
async fn every_name_of_a_setting_works() {
    let bot = bot("足不出户").await;
    let ann = bot.private("Ann");
    for (typed, line) in [
        ("idiom strict_mode true", "Strict mode: on"),
        ("games.idiom.strict_mode = false", "Strict mode: off"),
        ("猜成语 严格 开", "Strict mode: on"),
        ("猜成語 只能猜成語 關", "Strict mode: off"),
        ("idiom Known idioms only yes", "Strict mode: on"),
        ("idiom color_enhance true", "Colours: colour-blind"),
        ("idiom color_enhance false", "Colours: teal, orange"),
        ("idiom palette enhanced", "Colours: colour-blind"),
        ("猜成语 配色 青绿与橙", "Colours: teal, orange"),
        ("idiom level 困难", "Level: hard"),
        ("idiom LEVEL 簡單", "Level: common"),
        ("猜成語 難度 標準", "Level: standard"),
        ("idiom notation zhuyin", "Notation: zhuyin"),
        ("idiom hints known", "Hints: known parts"),
        ("idiom overhear off", "Plain chat: none"),
        ("idiom plain chat any four", "Plain chat: any four"),
        ("idiom pause 1m", "Player pause: 1 min"),
        ("猜成语 全群间隔 10 秒", "Chat gap: 10 s"),
        ("idiom gap = \"off\"", "Chat gap: off"),
        ("idiom timeout 1 h", "Timeout: 1 h"),
        ("idiom timeout default", "Timeout: 10 min"),
    ] {
        ann.say(&format!("/settings {typed}")).await.assert_shows(&format!("{line}\n"));
    }
    ann.say("/settings idiom timeout 7m").await.assert_refused("Timeout can be: 2 min · 5 min · 10 min");
}

#[tokio::test]
async fn a_chat_sets_its_timeout_and_the_configs_stays_the_default() {
    let bot = setup("足不出户", "timeout = '90s'").start().await;
    let ann = bot.group().admin("Ann");
    ann.say("/settings idiom").await.assert_shows("Timeout: default");
    for (choice, seconds) in [("2m", 120), ("1h", 3600), ("default", 90)] {
        ann.say(&format!("/settings idiom timeout {choice}")).await;
        for first_move in [None, Some("一心一意")] {
            ann.say("/handle").await;
            if let Some(guess) = first_move {
                ann.say(guess).await;
            }
            bot.advance(Duration::from_secs(seconds - 2)).await.assert_silent();
            bot.advance(Duration::from_secs(3)).await.assert_shows("Time is up");
        }
    }
}
