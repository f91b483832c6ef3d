//! One puzzle a day, one attempt a player.

use teahouse::testing::TestUser;

use crate::{DAY, quiz, seconds};

async fn puzzle(player: &TestUser<'_>) -> String {
    let text = player.say("/quiz daily").await.text();
    text.split_once(" puzzle ").unwrap().1.split('.').next().unwrap().to_owned()
}

#[tokio::test]
async fn everyone_has_the_same_puzzle_until_the_day_turns_in_the_bots_zone() {
    let bot = quiz().config("timezone = 'Asia/Shanghai'").start().await;
    let monday = puzzle(&bot.private("Ann")).await;
    bot.restart().await;
    bot.advance(seconds(4 * 3600 - 1)).await.assert_silent();
    assert_eq!(puzzle(&bot.private("Bob")).await, monday);
    assert_eq!(bot.advance(seconds(1)).await.assert_shows("Over").messages().len(), 2);
    bot.private("Ann").say("/quiz daily").await.assert_shows("2030-01-08").assert_shows("Playing");
    assert_ne!(puzzle(&bot.private("Bob")).await, monday);
}

#[tokio::test]
async fn another_bot_has_another_puzzle() {
    let (one, two) = (quiz().seed(1).start().await, quiz().seed(2).start().await);
    assert_ne!(puzzle(&one.private("Ann")).await, puzzle(&two.private("Ann")).await);
}

#[tokio::test]
async fn there_is_one_attempt_and_it_runs_beside_an_ordinary_game() {
    let bot = quiz().start().await;
    let ann = bot.private("Ann");
    ann.say("/quiz").await;
    ann.say("/quiz daily").await;
    assert!(ann.say("/win 3").await.assert_shows("puzzle").board().labels().is_empty());
    ann.say("/quiz daily").await.assert_shows("Over");
    ann.say("/board").await.assert_shows("A easy quiz").assert_shows("Playing");
}

#[tokio::test]
async fn a_streak_needs_a_win_on_every_day() {
    let bot = quiz().start().await;
    let ann = bot.private("Ann");
    // The streak coming in, the result, and the days until the next attempt.
    for (streak, tries, days) in [(0, 1, 1), (1, 1, 1), (2, 0, 1), (0, 1, 2), (0, 1, 1), (1, 1, 0)] {
        ann.say("/quiz daily").await.assert_shows(&format!("Streak {streak}"));
        ann.say(&format!("/win {tries}")).await;
        bot.advance(seconds(days * DAY)).await;
    }
    ann.say("/stats")
        .await
        .assert_shows("Daily puzzles\nPlayed: 6 · Won (83%): 5 · Streak: 2 · Best streak: 2");
    bot.advance(seconds(2 * DAY)).await;
    ann.say("/stats").await.assert_shows("Streak: 0 · Best streak: 2");
}

#[tokio::test]
async fn a_group_is_led_to_private_chats_and_its_results_gather_in_one_message() {
    let bot = quiz().start().await;
    let group = bot.group();
    group.user("Ann").say("/quiz daily").await.assert_shows("in our private chat");
    let gathering = group.messages().into_iter().find(|it| it.text().contains("⏳ Ann")).unwrap();
    for name in ["Bob", "Cy", "Di"] {
        group.user(name).press(&gathering, "Play today").await.assert_shows("Playing");
    }
    group.user("Ann").say("/win 1").await.assert_refused("No such game");
    for (name, tries) in [("Cy", 0), ("Ann", 5), ("Bob", 2)] {
        bot.private(name).say(&format!("/win {tries}")).await;
    }
    bot.private("Ed").say("/quiz daily").await;
    bot.private("Ed").say("/win 1").await;
    bot.advance(seconds(60)).await;
    let [only] = &group.messages()[..] else { panic!("{:?}", group.messages()) };
    assert!(
        only.text().contains("Quiz · Daily · 2030-01-07\n🥇 Bob 2/9\n🥈 Ann 5/9\n❌ Cy 0/9\n⏳ Di\n"),
        "{only:?}"
    );
    group.user("Ann").say("/top daily").await.assert_shows("Guesses\n🥇 Bob · 2\n🥈 Ann · 5\n");
    bot.private("Ed").say("/top daily join").await.assert_shows("🥇 Ed · 1\n");
}

#[tokio::test]
async fn a_guessed_link_starts_the_puzzle_but_joins_no_group() {
    let bot = quiz().start().await;
    let group = bot.group();
    group.user("Ann").say("/quiz daily").await;
    bot.private("Zed").say("/start d-1-0-quiz").await.assert_shows("puzzle");
    assert!(group.messages().iter().all(|it| !it.text().contains("Zed")));
}
