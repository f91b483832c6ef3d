//! Wins, losses, stops and timeouts.

use std::time::Duration;

use teahouse::testing::Reaction;

use crate::fixtures::{MISSES, bot};

/// Asserts that the message's own text, apart from its picture, ends the game and gives the answer.
#[track_caller]
fn assert_ends(reaction: Reaction, ending: &str) {
    let board = reaction.board();
    let text = board.message().text.to_string();
    for expected in [ending, "足不出户 zu2 bu4 chu1 hu4", "To stay home and never step outside."] {
        assert!(text.contains(expected), "expected {expected:?} in {text:?}");
    }
    let review = board.text().contains("1. ").then_some("Review");
    assert_eq!(board.labels(), [&["Play again"], review.as_slice(), &["Look it up"]].concat());
}

#[tokio::test]
async fn the_tenth_guess_wins_or_loses() {
    let bot = bot("足不出户").await;
    let group = bot.group();
    let (ann, bob) = (group.user("Ann"), group.user("Bob"));
    for (last, ending) in [("足不出戶", "Bob got it on guess 10"), (MISSES[9], "Out of guesses")] {
        ann.say("/handle").await;
        for guess in &MISSES[..9] {
            assert!(!ann.say(&format!("/guess {guess}")).await.text().contains("足不出户"));
        }
        assert_ends(bob.say(&format!("/guess {last}")).await, ending);
        bob.say("足不出户").await.assert_silent();
    }
}

#[tokio::test]
async fn the_starter_or_an_admin_stops_it_in_any_words() {
    let bot = bot("足不出户").await;
    let group = bot.group();
    let (ann, admin) = (group.user("Ann"), group.admin("Max"));
    for words in ["/stop", "结束", "结束游戏", "结束猜成语", "結束", "結束遊戲", "/結束猜成語"]
    {
        ann.say("/handle").await;
        assert_ends(ann.say(words).await, "Game stopped");
    }
    let board = ann.say("/handle").await.board();
    assert_ends(admin.reply(&board, "结束游戏").await, "Game stopped");
}

#[tokio::test]
async fn two_participants_stop_it_together() {
    let bot = bot("足不出户").await;
    let group = bot.group();
    let [ann, bob, cy] = ["Ann", "Bob", "Cy"].map(|name| group.user(name));
    ann.say("/handle").await;
    bob.say("一心一意").await;
    bob.say("/stop").await.assert_shows("Noted").assert_shows("Bob wants to stop");
    bob.say("/stop").await.assert_refused("already asked");
    cy.say("/stop").await.assert_refused("two players who have guessed");

    assert!(!bob.say("举足轻重").await.text().contains("wants to stop"));
    cy.say("安居乐业").await;
    cy.say("/stop").await.assert_shows("Cy wants to stop");
    assert_ends(bob.say("/stop").await, "Game stopped");
}

#[tokio::test]
async fn ten_idle_minutes_end_it_even_across_a_restart() {
    let bot = bot("足不出户").await;
    let (ann, minutes) = (bot.group().user("Ann"), Duration::from_mins);
    ann.say("/handle").await;
    for activity in ["举足轻重", "/hint"] {
        bot.advance(minutes(9)).await.assert_silent();
        ann.say(activity).await.assert_shows("9 guesses left");
    }
    bot.restart().await;
    bot.advance(minutes(9)).await.assert_silent();
    ann.say("举足轻重").await.assert_refused("already guessed");
    assert_ends(bot.advance(minutes(2)).await, "Time is up");
}
