//! The post that a group gets each day.

use teahouse::Lang;
use teahouse::adapter::Failure;

use crate::fixtures::{HOUR, play, setup};

#[tokio::test]
async fn it_has_yesterdays_answers_and_podium_and_never_todays() {
    let bot = setup().start().await;
    let group = bot.group();
    group.user("Ann").say("/daily at 9").await.assert_refused("Only this chat's admins");
    group.admin("Boss").say("/daily at").await.assert_refused("such as 09:00. Send /daily at TIME");
    group
        .admin("Boss")
        .say("/daily at 23:30")
        .await
        .assert_shows("The puzzles change at 00:00 (UTC), soon after");
    group.admin("Boss").say("/daily at 09:00").await.assert_shows("each day at 09:00 (UTC), first in 21 h");
    for (name, tries) in [("Ann", 5), ("Bob", 2), ("Cy", 0), ("Di", 3), ("Ed", 6)] {
        play(&group.user(name), "/cards daily", u32::from(name == "Ed") * 80).await;
        play(&bot.private(name), "/quiz daily", tries).await;
    }
    play(&bot.private("Stranger"), "/quiz daily", 1).await;
    bot.advance(HOUR * 20).await;
    play(&bot.private("Ann"), "/quiz daily", 1).await;
    let post = bot.advance(HOUR).await.board();
    let text = "🍵 Today's puzzles · 2030-01-08\n\nYesterday\nQuiz: secret of 2030-01-07\n🥇 Bob 2/9\n🥈 Di 3/9\n🥉 Ann 5/9\n\
        4 of 5 here solved it.\nCards\n🥇 Ed (80)\n1 of 5 here solved it.\n\nTap a puzzle to play it. They are open for another 15 h.";
    assert_eq!(post.text(), text);
    assert!(!post.message().silent);
    group.user("Bob").press(&post, "Quiz").await.assert_shows("Playing").assert_shows("🥇 Ann 1/9\n⏳ Bob");
}

#[tokio::test]
async fn monday_has_the_champions_of_the_week_before() {
    let bot = setup().start().await;
    let group = bot.group();
    group.admin("Boss").say("/daily at 12:30").await;
    for name in ["Ann", "Bob", "Ann", "Bob", "Cy"] {
        play(&group.user(name), "/quiz", 1).await;
    }
    bot.advance(HOUR / 2).await;
    for day in 1..=14 {
        play(&bot.private(if day < 3 { "Ann" } else { "Cy" }), "/quiz daily", 1).await;
        let text = bot.advance(HOUR * 24).await.assert_shows("Today's puzzles").text();
        let champions =
            text.split_once("Last week's champions\n").map(|(_, rest)| rest.split("\n\n").next().unwrap());
        let expected = match day {
            7 => Some("🏆 Daily puzzles: Cy (5 solved)\n🏆 Quiz: Ann, Bob (2 won)"),
            14 => Some("🏆 Daily puzzles: Cy (7 solved)"),
            _ => None,
        };
        assert_eq!(champions, expected, "day {day}");
    }
}

#[tokio::test]
async fn it_keeps_its_local_time_across_summer_time_and_restarts() {
    // Berlin's clocks skip 02:30 on 2030-03-31, and have it twice on 2030-10-27.
    for (days_before, hours) in [(81, [13, 37, 60, 84]), (291, [12, 36, 61, 85])] {
        let bot = setup().start().await;
        let boss = bot.group().admin("Boss");
        bot.advance(HOUR * 24 * days_before).await;
        boss.say("/settings timezone Berlin").await;
        boss.say("/daily at 02:30").await;
        let mut posted = Vec::new();
        for half_hour in 0..180 {
            let count = bot.restart_after(HOUR / 2).await.messages().len();
            posted.extend(std::iter::repeat_n(half_hour, count));
        }
        assert_eq!(posted, hours.map(|hour| hour * 2));
    }
}

#[tokio::test]
async fn it_is_made_once_after_a_short_outage_and_skipped_after_a_long_one() {
    let bot = setup().start().await;
    let boss = bot.group().admin("Boss").speaking(Lang::ZhCn);
    boss.say("/每日 定时 13点").await.assert_shows("每天 13:00");
    assert_eq!(bot.restart_after(HOUR * 54).await.assert_shows("每日一题 · 2030-01-09").messages().len(), 1);
    bot.restart_after(HOUR * 26).await.assert_silent();
    bot.advance(HOUR * 17).await.assert_shows("2030-01-11");
}

#[tokio::test]
async fn it_ends_when_an_admin_says_so_or_the_chat_is_lost() {
    let bot = setup().start().await;
    let (one, two) = (bot.group(), bot.group());
    for group in [&one, &two] {
        group.admin("Boss").say("/daily at 13:00").await;
        group.user("Ann").say("/daily").await.assert_shows("I post them here each day at 13:00 (UTC)");
    }
    one.user("Ann").say("/daily off").await.assert_refused("Only this chat's admins");
    one.admin("Boss").say("/daily off").await;
    two.fail_next(Failure::ChatGone);
    bot.advance(HOUR).await.assert_silent();
    bot.advance(HOUR * 24).await.assert_silent();
    two.user("Ann").say("/daily").await.assert_shows("An admin can have me post them");
}
