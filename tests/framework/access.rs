//! Allowed chats and bans.

use teahouse::adapter::Input;
use teahouse::testing::TestBot;

use crate::probe::probe_bot;
use crate::setup::{seconds, tally_bot, text_only};
use crate::sharing::invitation;

const ADMINS: &str = "admins = ['test:Root']\n";
const NOT_ALLOWED: &str = "hasn't allowed me";

async fn reload(bot: &TestBot, config: &str) {
    bot.write(TestBot::CONFIG, format!("{ADMINS}{config}"));
    bot.private("Root").say("/reload").await.assert_shows("is reloaded");
}

#[tokio::test]
async fn a_group_that_is_not_listed_is_told_once_and_can_learn_its_id() {
    let bot = tally_bot().config(&format!("{ADMINS}allowed_chats = ['test:home']")).start().await;
    let group = bot.group();
    let (ann, id) = (group.user("Ann"), format!("test:{}", group.id()));
    ann.say("+5").await.assert_silent();
    ann.send(Input::Added, 1).await.assert_refused(NOT_ALLOWED);
    ann.say("/tally").await.assert_silent();
    ann.say("/status").await.assert_silent();
    group.user("Root").say("/tally").await.assert_silent();
    group.user("Root").say("/status").await.assert_shows("Teahouse");
    ann.say("/id").await.assert_shows(&id);
    bot.private("Ann").say("/tally").await.assert_shows("Total 0");
    bot.channel("home").user("Ann").say("/tally").await.assert_shows("Total 0");
    bot.channel("away").user("Ann").say("/id").await.assert_shows("server's id is test:away");

    reload(&bot, &format!("allowed_chats = ['{id}']")).await;
    ann.say("/tally").await.assert_shows("Total 0");
    reload(&bot, "allowed_chats = ['test:*']\nbanned_chats = ['test:home']").await;
    ann.say("/add 5").await.assert_shows("Total 5");
    bot.channel("home").user("Ann").say("/tally").await.assert_refused(NOT_ALLOWED);
}

#[tokio::test]
async fn private_chats_can_be_kept_for_admins_and_those_listed() {
    let config = format!("{ADMINS}private_chats = false\nallowed_chats = ['test:Bob']");
    let bot = tally_bot().config(&config).start().await;
    bot.private("Ann").say("/tally").await.assert_refused(NOT_ALLOWED);
    bot.private("Ann").say("/id").await.assert_shows("chat's id is test:Ann");
    for name in ["Bob", "Root"] {
        bot.private(name).say("/tally").await.assert_shows("Total 0");
    }
}

#[tokio::test]
async fn a_banned_account_cannot_play_and_erasing_it_lifts_no_ban() {
    for setup in [tally_bot(), tally_bot().abilities(text_only())] {
        let bot = setup.config(ADMINS).start().await;
        let group = bot.group();
        let (ann, bob) = (group.user("Ann"), group.user("Bob"));
        bob.say("/tally").await;
        reload(&bot, "banned_accounts = ['test:Bob', 'test:Root']").await;
        for line in ["+5", "/add 5", "/do 1", "/settings"] {
            bob.say(line).await.assert_silent();
        }
        ann.say("+1").await.assert_shows("Total 1 ");
        group.user("Root").say("/add 1").await.assert_shows("Total 2 ");
        let bob = bot.private("Bob");
        bob.press(&bob.say("/forgetme").await.board(), "Erase").await.assert_shows("is erased");
        bob.say("/tally").await.assert_silent();
    }
}

#[tokio::test]
async fn every_barred_press_is_answered() {
    let bot = tally_bot().config(ADMINS).start().await;
    let group = bot.group();
    let board = group.user("Ann").say("/tally").await.board();
    reload(&bot, "allowed_chats = ['test:home']\nbanned_accounts = ['test:Bob']").await;
    for _ in 0..2 {
        group.user("Ann").press(&board, "+1").await.assert_refused(NOT_ALLOWED);
        group.user("Bob").press(&board, "+1").await.assert_refused("barred you");
    }
}

#[tokio::test]
async fn a_shared_board_waits_until_its_chat_is_allowed_again() {
    let bot = tally_bot().config(ADMINS).start().await;
    let (group, bob) = (bot.group(), bot.private("Bob"));
    group.user("Ann").say("/tally").await;
    bob.say(&invitation(&group.admin("Ann")).await).await;
    reload(&bot, "allowed_chats = ['test:home']").await;
    let moved = bob.say("/add 7").await;
    assert!(moved.assert_shows("Total 7").messages().iter().all(|it| it.chat().private));
    bot.advance(seconds(5)).await.assert_silent();
    bot.private("Root").say("/status").await.assert_shows("Boards owed: 0");
    reload(&bot, "").await;
    group.user("Ann").say("/board").await.assert_shows("Total 7");
}

#[tokio::test]
async fn schedules_are_skipped_while_their_chat_or_account_is_barred() {
    let bot = probe_bot().config(ADMINS).start().await;
    bot.group().user("Ann").say("/plan every").await;
    bot.private("Bob").say("/plan every").await;
    reload(&bot, "allowed_chats = ['test:home']\nbanned_accounts = ['test:Bob']").await;
    bot.advance(seconds(3600)).await.assert_silent();
    reload(&bot, "").await;
    assert_eq!(bot.advance(seconds(3600)).await.messages().len(), 2);
}
