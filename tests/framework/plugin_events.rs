//! A plug-in's events, schedules and posts.

use std::time::Duration;

use teahouse::adapter::{Failure, Input};
use teahouse::testing::TestBot;

use crate::probe::probe_bot;
use crate::setup::{DAY, seconds};

const HOUR: Duration = Duration::from_hours(1);

#[tokio::test]
async fn it_hears_once_of_each_ending_and_of_being_added() {
    let bot = probe_bot().start().await;
    let group = bot.group();
    let ann = group.user("Ann");
    ann.send(Input::Added, 1).await.assert_shows("Event 1: Added");
    ann.send(Input::Added, 2).await.assert_silent();
    ann.say("/quiz").await;
    group
        .user("Bob")
        .send(Input::Text("/win 2".into()), 3)
        .await
        .assert_shows(r#"Event 2: quiz ended false ["Bob true"]"#);
    bot.private("Ann").say("/quiz daily").await;
    bot.restart_after(seconds(DAY)).await;
    bot.advance(seconds(61)).await.assert_shows(r#"Event 1: quiz ended true ["Ann false"]"#);
    bot.restart().await.assert_silent();
}

#[tokio::test]
async fn it_hears_only_the_chat_that_it_asks_for_and_no_writer_becomes_a_player() {
    let bot = probe_bot().config("plugins.probe.word = 'tea 茶'").start().await;
    let group = bot.group();
    group
        .user("Zed")
        .send(Input::Added, 1)
        .await
        .assert_shows("My plug-ins also read")
        .assert_shows("Event 1");
    group.user("Zed").say("nice weather").await.assert_silent();
    group
        .user("Zed")
        .send(Input::Text("More ＴＥＡ".into()), 2)
        .await
        .assert_refused("Event 2: Zed said More TEA, known=false");
    group.user("Zed").say("喝茶").await.assert_refused("Event 3: Zed said 喝茶, known=false");
    let boss = group.admin("Boss");
    boss.say("/settings ignore Zed").await.assert_refused("Nobody with that id");
    boss.say("tea").await.assert_refused("known=true");
    bot.private("Ann").say("tea").await.assert_refused("Ann said tea");
    boss.say("/settings probe off").await;
    boss.say("tea").await.assert_silent();
}

#[tokio::test]
async fn an_event_that_fails_comes_again_after_a_restart() {
    let bot = probe_bot().config("plugins.probe.word = 'flaky'").start().await;
    let ann = bot.private("Ann");
    ann.say("flaky").await.assert_silent();
    bot.advance(seconds(10)).await.assert_silent();
    ann.say("/settings mood wild").await;
    bot.restart_after(seconds(60)).await.assert_refused("Event 1: Ann said flaky");
    bot.advance(2 * HOUR).await.assert_silent();
}

#[tokio::test]
async fn a_schedule_runs_once_in_its_topic_or_is_cancelled() {
    let bot = probe_bot().start().await;
    let topic = bot.group().topic("7");
    let ann = topic.user("Ann");
    ann.say("/plan").await;
    bot.advance(HOUR / 2).await.assert_silent();
    ann.say("/plan").await;
    bot.restart_after(HOUR / 2).await.assert_silent();
    assert_eq!(
        bot.advance(HOUR / 2).await.assert_refused("job at 13:30").board().chat().topic.as_deref(),
        Some("7")
    );
    bot.restart_after(HOUR).await.assert_silent();
    ann.say("/plan every").await;
    bot.advance(HOUR).await.assert_refused("Event 2");
    bot.restart_after(HOUR * 5 / 2).await.assert_refused("Event 3");
    ann.say("/cancel").await.assert_shows(r#"Cancelled Some("18:30")"#);
    bot.advance(HOUR).await.assert_silent();
}

#[tokio::test]
async fn after_downtime_a_schedule_runs_once_or_is_skipped() {
    let bot = probe_bot().start().await;
    let (runs, skips) = (bot.private("Ann"), bot.private("Bob"));
    runs.say("/plan 13:00").await;
    skips.say("/plan 13:00 skip").await;
    assert_eq!(bot.restart_after(HOUR * 76).await.assert_refused("job at 16:00").board().chat().id, "Ann");
    assert_eq!(bot.restart_after(HOUR * 45 + HOUR / 2).await.messages().len(), 2);
    bot.advance(HOUR * 23).await.assert_silent();
    assert_eq!(bot.advance(HOUR / 2).await.assert_shows("job at 13:00").messages().len(), 2);
}

#[tokio::test]
async fn a_daily_schedule_follows_a_change_of_the_chats_zone_or_the_bots() {
    let admins = "admins = ['test:Ann']";
    let bot = probe_bot().config(admins).start().await;
    let (ann, bob) = (bot.private("Ann"), bot.private("Bob"));
    ann.say("/plan 22:00").await;
    bob.say("/plan 22:00").await;
    ann.say("/settings timezone Tokyo").await;
    bot.write(TestBot::CONFIG, format!("{admins}\ntimezone = 'Asia/Shanghai'"));
    ann.say("/reload").await;
    assert_eq!(bot.advance(HOUR).await.assert_refused("job at 22:00").board().chat().id, "Ann");
    assert_eq!(bot.advance(HOUR).await.assert_refused("job at 22:00").board().chat().id, "Bob");
    bot.advance(HOUR * 22).await.assert_silent();
}

#[tokio::test]
async fn a_post_outlasts_failures_and_a_restart_and_a_lost_chat_ends_a_repeating_schedule() {
    let bot = probe_bot().start().await;
    let group = bot.group();
    let ann = group.user("Ann");
    group.fail_next(Failure::Transient("down".into()));
    ann.say("/picture").await.assert_silent();
    assert!(bot.restart_after(seconds(5)).await.assert_shows("Look").board().picture().is_some());
    group.fail_next(Failure::PicturesBarred);
    ann.say("/picture").await.assert_refused("A square\nLook");
    ann.say("/plan every").await;
    group.fail_next(Failure::ChatMoved("moved".into()));
    let posts = [bot.advance(HOUR).await.messages(), bot.advance(seconds(2)).await.messages()].concat();
    assert!(matches!(&posts[..], [only] if only.chat().id == "moved"), "{posts:?}");
    let bob = bot.private("Bob");
    bob.say("/plan every").await;
    bob.chat().fail_next(Failure::ChatGone);
    bot.advance(HOUR).await.assert_refused("Event 2");
    bob.say("/cancel").await.assert_shows("Cancelled None");
}
