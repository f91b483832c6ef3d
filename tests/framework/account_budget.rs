//! One budget for all the chats of an account, and the ids of deliveries.

use std::collections::HashSet;

use teahouse::{
    adapter::{Failure, Limit},
    testing::{TestBot, TestChat},
};

use crate::setup::{seconds, tally_bot, text_only};

/// Ten messages at once, and then one in five seconds.
async fn bot(deletes: bool) -> TestBot {
    let mut can = text_only();
    (can.account_sends, can.deletes) = (Limit::burst(10, seconds(5)), deletes);
    tally_bot().config("games.tally.goal = 10000").abilities(can).start().await
}

fn total(chat: &TestChat<'_>) -> usize {
    let board = chat.messages().into_iter().rfind(|it| it.text().contains("Total")).unwrap().text();
    board.split(' ').nth(1).unwrap().parse().unwrap()
}

#[tokio::test]
async fn busy_chats_take_turns_within_the_limit_and_commands_are_still_answered() {
    let bot = bot(false).await;
    let groups = [bot.group(), bot.group(), bot.group()];
    for group in &groups {
        group.user("Ann").say("/tally").await;
    }
    for second in 1..=120 {
        for group in &groups {
            group.user("Ann").say("+1").await;
        }
        if second == 60 {
            bot.private("Bob").say("/id").await;
        }
        bot.advance(seconds(1)).await;
        let sent: usize = groups.iter().map(|group| group.messages().len()).sum();
        assert!(sent <= 10 + second / 5, "{sent} messages in {second} s");
        assert!(groups.iter().all(|group| second - total(group) <= 25), "a chat starves at {second} s");
    }
    assert_eq!(bot.private("Bob").chat().messages().len(), 1);
    for _ in 0..20 {
        bot.advance(seconds(1)).await;
    }
    assert_eq!(groups.each_ref().map(total), [120; 3]);
}

#[tokio::test]
async fn a_flood_limit_in_one_chat_pauses_them_all() {
    let bot = bot(false).await;
    let (one, other) = (bot.group(), bot.group());
    one.fail_next(Failure::RetryAfter(seconds(30)));
    one.user("Ann").say("/tally").await.assert_silent();
    other.user("Bob").say("/tally").await.assert_silent();
    bot.advance(seconds(29)).await.assert_silent();
    assert_eq!(bot.advance(seconds(2)).await.messages().len(), 2);
}

#[tokio::test]
async fn old_boards_are_deleted_only_with_what_no_board_needs() {
    let bot = bot(true).await;
    let group = bot.group();
    group.user("Ann").say("/tally").await;
    for count in 1..=4 {
        group.user("Ann").say("+1").await.assert_shows(&format!("Total {count} "));
    }
    assert!(group.messages().len() > 1);
    for _ in 0..12 {
        bot.advance(seconds(5)).await;
    }
    assert_eq!(group.messages().len(), 1);
}

#[tokio::test]
async fn without_edits_a_board_that_looks_the_same_is_not_posted_again() {
    let bot = tally_bot().abilities(text_only()).start().await;
    let admin = bot.group().admin("Ann");
    admin.say("/tally").await;
    assert!(!admin.say("/settings pings off").await.text().contains("Total"));
    admin.say("/do +2").await.assert_shows("Total 2 ");
    admin.say("/board").await.assert_shows("Total 2 ");
    admin.say("/settings language zh-CN").await.assert_shows("总数 2");
}

#[tokio::test]
async fn every_delivery_has_an_id_of_its_own() {
    let bot = tally_bot().start().await;
    let (ann, mut ids) = (bot.group().user("Ann"), HashSet::new());
    for line in ["/tally", "/board", "/board", "+8", "/id", "/id", "/stop", "/tally"] {
        for shown in ann.say(line).await.messages() {
            let id = shown.message().delivery_id.clone();
            assert!(id.len() == 22 && ids.insert(id), "{line}");
        }
        bot.restart().await;
    }
}
