//! The idiom of the day.

use std::time::Duration;

use teahouse::testing::{TestBot, TestUser};
use teahouse_idiom::Idiom;

use crate::fixtures::bot;

const DAY: Duration = Duration::from_hours(24);

async fn give_up(player: &TestUser<'_>) -> String {
    player.say("/handle daily").await;
    let question = player.say("/stop").await.board();
    player
        .press(&question, "Yes, end it")
        .await
        .text()
        .split("was:\n")
        .skip(1)
        .flat_map(str::chars)
        .take(4)
        .collect()
}

#[tokio::test]
async fn everyone_has_one_idiom_a_day_whatever_their_level() {
    let bot = TestBot::new().game::<Idiom>().start().await;
    let (ann, bob) = (bot.private("Ann"), bot.private("Bob"));
    bob.say("/settings idiom level hard").await;
    let monday = give_up(&ann).await;
    assert_eq!((monday.chars().count(), &monday), (4, &give_up(&bob).await));
    bot.advance(DAY).await;
    assert_ne!(give_up(&ann).await, monday);
    ann.say("/stats").await.assert_shows("Daily puzzles\nPlayed: 2 · Won (0%): 0");
    bot.private("Cy").say("/handle daily endless").await.assert_refused("The daily is one idiom");
}

#[tokio::test]
async fn the_days_idiom_outlasts_its_word_list() {
    let bot = bot("茶香四溢").await;
    assert_eq!(give_up(&bot.private("Ann")).await, "茶香四溢");
    bot.write("words.txt", "足不出户");
    bot.private("Root").say("/reload").await;
    assert_eq!(give_up(&bot.private("Bob")).await, "茶香四溢");
}

#[tokio::test]
async fn the_grid_spoils_nothing_and_counts_the_streak() {
    let bot = bot("足不出户").await;
    let ann = bot.private("Ann");
    for (date, streak) in [("2030-01-07", 1), ("2030-01-08", 2)] {
        ann.say("/handle daily").await;
        for line in ["举足轻重", "自由呼吸", "/hint"] {
            ann.say(line).await;
        }
        let grid = ann.say("足不出户").await.messages().last().unwrap().text();
        let rows = "⬜🟧⬜⬜\n🟢⬜🟢⬜\n🟩🟩🟩🟩";
        assert_eq!(grid, format!("Idiom Wordle {date} 3/10 💡1\n{rows}\n🔥 Streak: {streak}"));
        bot.advance(DAY).await;
    }
}

#[tokio::test]
async fn an_attempt_has_no_idle_timeout_and_is_lost_when_the_day_ends() {
    let bot = bot("足不出户").await;
    let ann = bot.private("Ann");
    ann.say("/handle daily").await;
    ann.say("一心一意").await;
    bot.advance(Duration::from_hours(11)).await.assert_silent();
    bot.advance(Duration::from_hours(1)).await.assert_shows("Time is up");
    ann.say("/stats").await.assert_shows("Daily puzzles\nPlayed: 1 · Won (0%): 0");
}

#[tokio::test]
async fn what_was_meant_for_a_game_that_has_ended_never_reaches_an_open_daily() {
    let bot = bot("足不出户").await;
    for (name, ending) in [("Ann", Some("/stop")), ("Bob", Some("足不出户")), ("Cy", None)] {
        let player = bot.private(name);
        for line in ["/handle daily", "举足轻重", "/handle"] {
            player.say(line).await;
        }
        match ending {
            Some(line) => player.say(line).await.assert_shows("足不出户 zu2"),
            None => bot.advance(Duration::from_mins(10)).await.assert_shows("Time is up"),
        };
        for late in ["/stop", "/stop", "结束", "一心一意", "/guess 一心一意", "/hint", "提示"] {
            player.say(late).await.assert_refused("Send /board idiom to go on with it");
        }
        let board = player.say("/board").await.assert_shows("9 guesses left · Daily").board();
        assert!(!board.text().contains("Hint"), "{board:?}");
        player.say("足不出户").await.assert_shows("2/10\n");
    }
}

#[tokio::test]
async fn no_number_of_stops_gives_up_a_daily_without_a_yes() {
    let bot = bot("足不出户").await;
    let ann = bot.private("Ann");
    ann.say("/handle daily").await;
    for stop in ["/stop", "/stop", "结束"] {
        let question = ann.say(stop).await.assert_shows("End this game for good?").text();
        assert!(!question.contains("足不出户"), "{question}");
    }
    ann.say("足不出户").await.assert_shows("Ann got it");
}

#[tokio::test]
async fn a_chats_waits_and_timeout_do_not_apply_to_a_daily() {
    let bot = bot("足不出户").await;
    let ann = bot.private("Ann");
    for setting in ["gap 30s", "pause 30s", "timeout 2m"] {
        ann.say(&format!("/settings idiom {setting}")).await;
    }
    ann.say("/handle daily").await;
    ann.say("一心一意").await;
    ann.say("举足轻重").await.assert_shows("8 guesses left");
    bot.advance(Duration::from_hours(1)).await.assert_silent();
}
