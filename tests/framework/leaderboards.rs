//! The month's leaderboard, and whose daily results a group sees.

use teahouse::testing::TestUser;

use crate::setup::{DAY, quiz_bot, seconds};

async fn win(who: &TestUser<'_>, start: &str, tries: u32) {
    who.say(start).await;
    who.say(&format!("/win {tries}")).await;
}

#[tokio::test]
async fn a_month_outlasts_its_weeks_and_turns_in_the_bots_zone() {
    let bot = quiz_bot().config("timezone = 'Asia/Shanghai'").start().await;
    let ann = bot.group().user("Ann");
    win(&ann, "/quiz", 1).await;
    bot.advance(seconds(24 * DAY + 3 * 3600)).await;
    win(&ann, "/quiz", 1).await;
    let week = ann.say("/top").await.assert_shows("🥇 Ann · 1").board();
    ann.press(&week, "Month").await.assert_shows("🥇 Ann · 2");
    bot.advance(seconds(3600)).await;
    ann.say("/top 本月").await.assert_shows("Nobody is on it");
    ann.say("/top quiz fortnight").await.assert_refused("Send /top with a game, and");
    ann.say("/top this week").await.assert_shows("🥇 Ann · 1");
}

#[tokio::test]
async fn a_daily_that_is_played_in_private_shows_in_the_players_groups_unless_they_opt_out() {
    let bot = quiz_bot().start().await;
    let (group, other) = (bot.group(), bot.group());
    for name in ["Ann", "Bob", "Cy"] {
        win(&group.user(name), "/quiz", 1).await;
    }
    let boss = group.admin("Boss");
    boss.say("/settings ignore Cy").await;
    bot.private("Bob").say("/hideme").await.assert_shows("/hideme off undoes this");
    boss.say("/quiz daily").await;
    for (name, tries) in [("Ann", 4), ("Bob", 3), ("Cy", 2), ("Di", 1)] {
        win(&bot.private(name), "/quiz daily", tries).await;
    }
    let results =
        || group.messages().into_iter().find(|it| it.text().contains("Daily · 2030-01-07")).unwrap().text();
    assert!(results().contains("07\n🥇 Ann 4/9\n⏳ Boss\n"), "{}", results());
    other.user("Ann").say("/top quiz daily").await.assert_shows("Nobody is on it");
    bot.private("Bob").say("/hideme off").await;
    bot.advance(seconds(1)).await;
    assert!(results().contains("🥇 Bob 3/9\n🥈 Ann 4/9"), "{}", results());
    bot.advance(seconds(90 * DAY)).await;
    win(&bot.private("Ann"), "/quiz daily", 1).await;
    boss.say("/top quiz daily").await.assert_shows("Nobody is on it");
}
