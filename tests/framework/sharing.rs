//! One game in several chats.

use std::collections::BTreeSet;

use teahouse::{
    Lang,
    adapter::Failure,
    testing::{Reaction, TestChat, TestUser},
};

use crate::setup::{seconds, tally_bot};

/// Sends `/invite`, and returns the `/join CODE` line of the answer.
pub async fn invitation(host: &TestUser<'_>) -> String {
    host.say("/invite").await.text().lines().find(|line| line.starts_with("/join")).unwrap().to_owned()
}

pub fn board_text(chat: &TestChat<'_>) -> String {
    chat.messages().iter().rfind(|it| !it.labels().is_empty()).unwrap().text()
}

#[tokio::test]
async fn every_board_follows_every_move_in_its_own_language() {
    let bot = tally_bot().start().await;
    let (home, away) = (bot.group(), bot.group());
    let (ann, ming) = (home.admin("Ann"), away.admin("Ming").speaking(Lang::ZhCn));
    ann.say("/tally").await;
    let join = invitation(&ann).await;
    ming.say(&join.to_lowercase()).await.assert_shows("总数 0").assert_shows("Ming has brought another chat");
    ming.say("/add 2").await;
    bot.restart().await;
    ann.say("/add 3").await;
    assert!(board_text(&home).contains("Total 5") && board_text(&away).contains("总数 5"));

    ming.say("/leave").await;
    ann.say("/add 1").await;
    assert!(away.messages().iter().all(|it| !it.text().contains("总数")));
    ming.say(&join).await.assert_shows("总数 6");
}

#[tokio::test]
async fn the_last_chat_left_can_stop_or_leave() {
    let bot = tally_bot().start().await;
    let (ann, bob) = (bot.group().admin("Ann"), bot.private("Bob"));
    for last_word in ["/stop", "/leave"] {
        ann.say("/tally").await;
        ann.say("/leave").await.assert_refused("No other chat");
        bob.say(&invitation(&ann).await).await;
        bob.say("/stop").await.assert_refused("Only whoever started");
        ann.say("/leave").await;
        bob.say(last_word).await.assert_shows("Tally over");
    }
}

#[tokio::test]
async fn every_chat_has_its_board_below_a_post_and_hears_of_the_end() {
    let bot = tally_bot().start().await;
    let (ann, bob) = (bot.group().admin("Ann"), bot.group().admin("Bob"));
    ann.say("/tally").await;
    bob.say(&invitation(&ann).await).await;
    let last = || bob.chat().messages().pop().unwrap();
    ann.say("/add 8").await;
    assert!(last().text().contains("Total 8") && last().message().silent, "{:?}", last());
    bob.say("/help").await;
    ann.say("/add 100").await;
    assert!(last().text().contains("Tally over") && !last().message().silent, "{:?}", last());
}

#[tokio::test]
async fn play_again_keeps_the_flags_and_for_an_hour_the_other_chats() {
    let bot = tally_bot().start().await;
    let [ann, bob, cy, di] = ["Ann", "Bob", "Cy", "Di"].map(|name| bot.group().admin(name));
    ann.say("/tally timed").await;
    let join = invitation(&ann).await;
    for guest in [&bob, &cy, &di] {
        guest.say(&join).await;
    }
    cy.say("/leave").await;
    di.say("/settings tally off").await;
    ann.say("/add 100").await;
    let again = async || bob.press(&bob.chat().messages().pop().unwrap(), "Play again").await;
    let chats = |reaction: Reaction| {
        reaction.messages().iter().map(|it| it.chat().id.clone()).collect::<BTreeSet<_>>()
    };
    assert_eq!(chats(again().await), [&ann, &bob].map(|it| it.chat().id().to_owned()).into());
    bot.advance(seconds(600)).await.assert_shows("timed out");
    let old = bob.chat().messages().into_iter().find(|it| it.text().contains("Tally over")).unwrap();
    assert_eq!(chats(bob.press(&old, "Play again").await).len(), 1, "each game brings the others once");
    bob.say("/stop").await;
    let timed_out = bob.chat().messages().into_iter().find(|it| it.text().contains("timed out")).unwrap();
    bot.advance(seconds(3600)).await;
    assert_eq!(chats(bob.press(&timed_out, "Play again").await), [bob.chat().id().to_owned()].into());
}

#[tokio::test]
async fn a_slow_or_lost_chat_delays_no_other() {
    let bot = tally_bot().start().await;
    let [home, slow, lost] = [(); 3].map(|()| bot.group());
    let ann = home.admin("Ann");
    ann.say("/tally").await;
    let join = invitation(&ann).await;
    for chat in [&slow, &lost] {
        chat.admin("Bob").say(&join).await;
    }
    slow.fail_next(Failure::RetryAfter(seconds(30)));
    (0..2).for_each(|_| lost.fail_next(Failure::ChatGone));
    ann.say("/add 1").await;
    ann.say("/add 1").await.assert_shows("Total 2");
    assert!(board_text(&slow).contains("Total 0"));
    bot.advance(seconds(31)).await;
    assert!(board_text(&slow).contains("Total 2"));
}

#[tokio::test]
async fn a_group_needs_an_admin_unless_its_settings_say_otherwise() {
    let bot = tally_bot().start().await;
    let group = bot.group();
    group.user("Bob").say("/tally").await;
    for line in ["/invite", "/join ABCDEFGH", "/leave"] {
        group.user("Bob").say(line).await.assert_refused("Only this chat's admins");
    }
    let ann = group.admin("Ann");
    ann.press(&ann.say("/settings invites").await.board(), "anyone").await;
    bot.allow_deep_links();
    let offer = group.user("Bob").say("/invite").await.board();
    group.user("Cy").press(&offer, "Join in a private chat").await;
    assert!(board_text(bot.private("Cy").chat()).contains("Total 0"));
}

#[tokio::test]
async fn a_refused_join_leaves_the_chats_own_game_unchanged() {
    let bot = tally_bot().start().await;
    let (ann, bob) = (bot.private("Ann"), bot.private("Bob"));
    ann.say("/solo").await;
    ann.say("/invite").await.assert_refused("No such game");
    ann.say("/tally").await;
    let join = invitation(&ann).await;
    ann.say(&join).await.assert_refused("already in that game");
    bob.say("/join").await.assert_refused("the code that /invite gave");
    bob.say("/tally").await;
    bob.say("/add 7").await;
    bob.say(&join).await.assert_refused("has its own game");
    bob.say("/board").await.assert_shows("Total 7");
    for guest in 2..=8 {
        bot.private(&format!("Guest{guest}")).say(&join).await.assert_shows("Total 0");
    }
    bot.private("Cy").say(&join).await.assert_refused("holds 8 chats");
    bot.private("Guest2").say("/stop").await.assert_refused("Only whoever started");
    bot.advance(seconds(30 * 60)).await;
    bot.private("Cy").say(&join).await.assert_refused("wrong or has expired");
}

#[tokio::test]
async fn attempts_with_wrong_codes_are_limited() {
    let bot = tally_bot().start().await;
    let (ann, eve) = (bot.private("Ann"), bot.private("Eve"));
    ann.say("/tally").await;
    let join = invitation(&ann).await;
    for _ in 0..5 {
        eve.say("/join 22222222").await.assert_refused("wrong or has expired");
    }
    eve.say(&join).await.assert_refused("Too many wrong codes");
    bot.advance(seconds(120)).await;
    eve.say(&join).await.assert_shows("Total 0");
}
