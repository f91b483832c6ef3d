//! What `/status` tells an operator.

use crate::setup::{DAY, seconds, tally_bot};

#[tokio::test]
async fn it_counts_the_last_day_and_dates_the_last_delivery() {
    let bot = tally_bot().config("admins = ['test:Root']").start().await;
    let (root, group) = (bot.private("Root"), bot.group());
    let first = root.say("/status").await;
    first.assert_shows("players 0, chats 0, games finished 0").assert_shows("none since the start");
    assert!(!first.assert_shows(" MiB").text().contains("Database: 0.0"));

    group.user("Ann").say("/tally").await;
    group.user("Bob").say("/add 100").await.assert_shows("over");
    bot.private("Bob").say("/solo").await;
    bot.private("Cat").say("/solo").await;
    bot.advance(seconds(5)).await;
    root.say("/status").await.assert_shows("chats 3, games finished 1").assert_shows("delivery: 5s ago");
    bot.advance(seconds(DAY)).await;
    bot.advance(seconds(DAY)).await;
    bot.private("Dan").say("/solo").await;
    root.say("/status").await.assert_shows("players 1, chats 1, games finished 0");
}
