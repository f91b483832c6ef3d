//! `/daily` and the reminder.

use teahouse::Lang;

use crate::fixtures::{HOUR, play, setup};

#[tokio::test]
async fn it_shows_what_is_done_the_streaks_and_the_time_left() {
    let bot = setup().start().await;
    let ann = bot.private("Ann");
    play(&ann, "/quiz daily", 4).await;
    bot.advance(HOUR * 49 / 2).await;
    ann.say("/cards daily").await;
    let lines = "2030-01-08\n▫️ Quiz · not played · 🔥 1-day streak\n⏳ Cards · begun\nNew puzzles come in 11 h 30 min.";
    ann.press(&ann.say("/daily").await.assert_shows(lines).board(), "Quiz").await.assert_shows("Playing");
    ann.say("/win 2").await;
    let in_group =
        bot.group().user("Ann").say("/daily").await.assert_shows("✅ Quiz · 2/9 · 🔥 2-day streak").board();
    assert_eq!(in_group.labels(), ["▶ Cards"]);
    ann.speaking(Lang::ZhTw)
        .say("/每日")
        .await
        .assert_shows("連續 2 天")
        .assert_shows("還有 11 小時 30 分鐘換新題");
}

#[tokio::test]
async fn games_that_are_off_in_a_chat_are_left_out() {
    let bot = setup().start().await;
    let boss = bot.group().admin("Boss");
    boss.say("/daily at 13:00").await;
    boss.say("/settings cards off").await;
    assert_eq!(boss.say("/daily").await.board().labels(), ["▶ Quiz"]);
    boss.say("/settings quiz off").await;
    boss.say("/daily").await.assert_refused("No game with a daily puzzle");
    bot.advance(HOUR).await.assert_silent();
}

#[tokio::test]
async fn a_reminder_comes_in_private_and_only_when_a_streak_is_at_risk() {
    let bot = setup().config("timezone = 'Asia/Shanghai'").start().await;
    let ann = bot.private("Ann");
    bot.group().user("Ann").say("/daily remind").await.assert_refused("Reminders come in private");
    ann.press(&ann.say("/daily").await.board(), "Remind me").await.assert_shows("at 21:00 (Asia/Shanghai)");
    play(&ann, "/quiz daily", 4).await;
    bot.advance(HOUR).await.assert_silent();
    let reminder = bot
        .restart_after(HOUR * 24)
        .await
        .assert_shows("3 h left to keep your streak.\nQuiz · 🔥 1-day")
        .board();
    assert_eq!(reminder.labels(), ["▶ Quiz", "Stop reminders"]);
    bot.advance(HOUR * 24).await.assert_silent();
    play(&ann, "/quiz daily", 4).await;
    ann.say("/daily remind 8pm").await.assert_shows("at 20:00");
    bot.advance(HOUR * 23).await.assert_shows("4 h left");
    play(&ann, "/quiz daily", 4).await;
    ann.press(&reminder, "Stop reminders").await.assert_shows("won't remind you");
    bot.advance(HOUR * 24).await.assert_silent();
}

#[tokio::test]
async fn a_puzzle_that_was_played_before_an_erasure_is_not_offered() {
    let bot = setup().start().await;
    let ann = bot.private("Ann");
    play(&ann, "/quiz daily", 4).await;
    ann.press(&ann.say("/forgetme").await.board(), "Erase").await;
    assert_eq!(ann.say("/daily").await.assert_shows("☑️ Quiz\n").board().labels()[0], "▶ Cards");
}
