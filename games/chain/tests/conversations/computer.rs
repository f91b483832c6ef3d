//! The game against the computer.

use std::time::Duration;

use crate::fixtures::{Answers, followers, last, rows, setup, stranger};

#[tokio::test]
async fn the_longest_chain_is_the_record() {
    let bot = setup("").start().await;
    let (ann, mut answers) = (bot.private("Ann"), Answers::default());
    ann.say("/chain").await.assert_shows("Normal computer");
    ann.say(stranger(ann.chat())).await.assert_refused("the chain needs");
    for _ in 0..2 {
        let thinking = ann.say(answers.next(ann.chat())).await.text();
        assert!(!thinking.contains("Send your idiom"), "{thinking}");
        bot.advance(Duration::from_secs(1))
            .await
            .assert_shows("Send your idiom")
            .assert_shows("It is Ann's turn");
    }
    let ending = bot.advance(Duration::from_mins(1)).await;
    ending.assert_shows("A chain of 4: a new record!").assert_shows("Computer 1 wins");
    ann.press(&ending.board(), "Rematch").await.assert_shows("Longest chain here: 4");
    ann.say("/stop").await.assert_shows("A chain of 0\n🏆 Longest chain here: 4");
    ann.say("/stats chain").await.assert_shows("Most in a game: 4");
}

#[tokio::test]
async fn an_idiom_sent_while_the_computer_thinks_is_refused_as_too_early() {
    let bot = setup("").start().await;
    let (ann, mut answers) = (bot.private("Ann"), Answers::default());
    ann.say("/chain").await;
    ann.say(answers.next(ann.chat())).await;
    ann.say("一心一意").await.assert_refused("can't move just now");
    ann.say("hello").await.assert_refused("isn't a move");
    bot.advance(Duration::from_secs(1)).await.assert_shows("It is Ann's turn");
}

#[tokio::test]
async fn the_easy_computer_loses_to_a_sound_that_no_common_idiom_starts_with() {
    let bot = setup("").start().await;
    let ann = bot.private("Ann");
    let is_trap = |end: &crate::fixtures::Row| {
        let next =
            rows().iter().filter(|row| row.sound(0) == end.sound(3) || row.character(0) == end.character(3));
        let levels = Vec::from_iter(next.map(|row| row.level));
        !levels.is_empty() && !levels.contains(&"1")
    };
    ann.say("/chain easy").await;
    ann.say(followers(ann.chat()).find(is_trap).unwrap().word).await;
    bot.advance(Duration::from_secs(1)).await.assert_shows("knows no idiom").assert_shows("Ann wins");
}

#[tokio::test]
async fn a_stronger_computer_leaves_fewer_common_followers() {
    let bot = setup("").start().await;
    let mut left = Vec::new();
    for (strength, levels) in [("easy", "1"), ("normal", "123"), ("hard", "0123")] {
        let mut count = 0;
        for game in 0..6 {
            let (player, mut answers) = (bot.private(&format!("{strength}{game}")), Answers::default());
            player.say(&format!("/chain {strength}")).await;
            for _ in 0..5 {
                player.say(answers.next(player.chat())).await;
                let text = bot.advance(Duration::from_secs(1)).await.text();
                if text.contains("knows no idiom") {
                    break;
                } else if !text.contains("Nothing can follow") {
                    assert!(levels.contains(last(player.chat()).level));
                    count += followers(player.chat()).filter(|row| row.level == "1").count();
                }
            }
            player.say("/stop").await;
        }
        left.push(count);
    }
    assert!(left[0] > left[1] && left[1] > left[2], "{left:?}");
}
