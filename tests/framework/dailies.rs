//! Daily games: there is one puzzle each day, and each player has one attempt.

use teahouse::adapter::Failure;
use teahouse::testing::{TestBot, TestUser};

use crate::setup::{DAY, quiz_bot, seconds};

async fn puzzle(player: &TestUser<'_>) -> String {
    let text = player.say("/quiz daily").await.text();
    text.split_once(" puzzle ").unwrap().1.split('.').next().unwrap().to_owned()
}

#[tokio::test]
async fn everyone_has_the_same_puzzle_until_the_day_turns_in_the_bots_zone() {
    let bot = quiz_bot().config("timezone = 'Asia/Shanghai'").start().await;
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
    let (one, two) = (quiz_bot().seed(1).start().await, quiz_bot().seed(2).start().await);
    assert_ne!(puzzle(&one.private("Ann")).await, puzzle(&two.private("Ann")).await);
}

#[tokio::test]
async fn there_is_one_attempt_and_it_runs_beside_an_ordinary_game() {
    let bot = quiz_bot().start().await;
    let ann = bot.private("Ann");
    ann.say("/quiz").await;
    ann.say("/quiz daily").await;
    assert_eq!(ann.say("/win 3").await.assert_shows("puzzle").board().labels(), ["Leaderboard"]);
    ann.say("/quiz daily").await.assert_shows("Over");
    ann.say("/board").await.assert_shows("A easy quiz").assert_shows("Playing");
}

#[tokio::test]
async fn a_streak_needs_a_win_on_every_day() {
    let bot = quiz_bot().start().await;
    let ann = bot.private("Ann");
    // Each row has the streak before the game, the result, and the days until the next attempt.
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
    let bot = quiz_bot().start().await;
    let group = bot.group();
    group.user("Ann").say("/quiz daily").await.assert_shows("I have answered you in private");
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
    let bot = quiz_bot().start().await;
    let group = bot.group();
    group.user("Ann").say("/quiz daily").await;
    bot.private("Zed").say("/start d-1-0-quiz").await.assert_shows("puzzle");
    assert!(group.messages().iter().all(|it| !it.text().contains("Zed")));
}

#[tokio::test]
async fn a_daily_that_expires_while_its_game_is_off_ends_later_and_keeps_a_newer_streak() {
    let admin = "admins = ['test:Ann']";
    let bot = quiz_bot().config(admin).start().await;
    let ann = bot.private("Ann");
    let monday = ann.say("/quiz daily").await.board();
    bot.write(TestBot::CONFIG, format!("{admin}\ngames.quiz.enabled = false"));
    ann.say("/reload").await;
    bot.advance(seconds(DAY)).await.assert_silent();
    bot.write(TestBot::CONFIG, admin);
    ann.say("/reload").await;
    ann.say("/quiz daily").await;
    ann.say("/win 1").await;
    assert_eq!(bot.advance(seconds(1)).await.assert_shows("Over").board().id(), monday.id());
    ann.say("/stats").await.assert_shows("Played: 2 · Won (50%): 1 · Streak: 1");
}

#[tokio::test]
async fn an_ending_has_its_leaderboard_and_the_next_puzzles_time_and_a_second_attempt_is_explained() {
    let bot = quiz_bot().start().await;
    let ann = bot.private("Ann");
    ann.say("/settings timezone Paris").await;
    ann.say("/quiz daily").await;
    let ending = ann
        .say("/win 3")
        .await
        .assert_shows("The next puzzle comes in 12 h, at 01:00 (Europe/Paris)")
        .board();
    ann.press(&ending, "Leaderboard").await.assert_shows("Everywhere · Today's daily");
    bot.advance(seconds(1800)).await;
    ann.say("/quiz daily")
        .await
        .assert_shows("Over")
        .assert_shows("one attempt a day. The next one comes in 11 h 30 min");
}

#[tokio::test]
async fn a_puzzle_that_ran_out_says_so_and_leads_to_the_new_one() {
    let bot = quiz_bot().start().await;
    let ann = bot.private("Ann");
    ann.say("/quiz daily").await;
    let ending =
        bot.advance(seconds(DAY / 2)).await.assert_shows("the puzzle of 2030-01-07. It ran out").board();
    ann.say("/win 1").await.assert_refused("Yesterday's Quiz puzzle ran out");
    ann.press(&ending, "Play today's puzzle").await.assert_shows("2030-01-08");
    ann.say("/win 1").await;
    ann.say("/win 1").await.assert_refused("No such game is running");
}

#[tokio::test]
async fn a_group_is_never_told_of_a_puzzle_that_did_not_arrive() {
    let bot = quiz_bot().start().await;
    let group = bot.group();
    for (name, failure, told) in [
        ("Ann", Failure::ChatGone, "I couldn't write to you in private"),
        ("Bob", Failure::Transient("down".into()), "I am trying to reach you"),
    ] {
        bot.private(name).chat().fail_next(failure);
        let text = group.user(name).say("/quiz daily").await.assert_shows(told).text();
        assert!(!text.contains("I have answered"), "{text}");
    }
}
