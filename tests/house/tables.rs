//! One game in several chats.

use teahouse::{
    Lang,
    adapter::Failure,
    testing::{TestChat, TestUser},
};

use crate::{house, seconds};

/// The `/join CODE` line of a new invitation.
pub async fn invitation(host: &TestUser<'_>) -> String {
    host.say("/invite").await.text().lines().find(|line| line.starts_with("/join")).unwrap().to_owned()
}

pub fn foot(chat: &TestChat<'_>) -> String {
    chat.messages().iter().rfind(|it| !it.labels().is_empty()).unwrap().text()
}

#[tokio::test]
async fn every_board_follows_every_move_in_its_own_language() {
    let bot = house().start().await;
    let (home, away) = (bot.group(), bot.group());
    let (ann, ming) = (home.admin("Ann"), away.admin("Ming").speaking(Lang::ZhCn));
    ann.say("/tally").await;
    let join = invitation(&ann).await;
    ming.say(&join.to_lowercase()).await.assert_shows("总数 0").assert_shows("Ming has brought another chat");
    ming.say("/add 2").await;
    bot.restart().await;
    ann.say("/add 3").await;
    assert!(foot(&home).contains("Total 5") && foot(&away).contains("总数 5"));

    ming.say("/leave").await;
    ann.say("/add 1").await;
    assert!(away.messages().iter().all(|it| !it.text().contains("总数")));
    ann.say("/leave").await.assert_refused("No other chat");
    ming.say(&join).await.assert_shows("总数 6");
}

#[tokio::test]
async fn a_slow_or_lost_chat_holds_up_no_other() {
    let bot = house().start().await;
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
    assert!(foot(&slow).contains("Total 0"));
    bot.advance(seconds(31)).await;
    assert!(foot(&slow).contains("Total 2"));
}

#[tokio::test]
async fn a_group_needs_an_admin_unless_its_settings_say_otherwise() {
    let bot = house().start().await;
    let group = bot.group();
    group.user("Bob").say("/tally").await;
    for line in ["/invite", "/join ABCDEFGH", "/leave"] {
        group.user("Bob").say(line).await.assert_refused("Only this chat's admins");
    }
    let ann = group.admin("Ann");
    ann.press(&ann.say("/settings").await.board(), "Invites: admins").await;
    bot.allow_deep_links();
    let offer = group.user("Bob").say("/invite").await.board();
    group.user("Cy").press(&offer, "Join in a private chat").await;
    assert!(foot(bot.private("Cy").chat()).contains("Total 0"));
}

#[tokio::test]
async fn a_join_that_cannot_be_leaves_the_game_there_untouched() {
    let bot = house().start().await;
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
async fn wrong_codes_are_rationed() {
    let bot = house().start().await;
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
