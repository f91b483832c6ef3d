//! `/settings`, and what games and plug-ins store.

use teahouse::{
    async_trait,
    command::{Command, CommandError, Request, Spec},
    testing::{Shown, TestBot, TestUser},
    view::View,
};

use crate::{
    setup::{quiz_bot, tally_bot},
    tally::Tally,
};

/// Opens the menu and presses its buttons in turn.
async fn choose(admin: &TestUser<'_>, labels: &[&str]) -> Shown {
    let mut menu = admin.say("/settings").await.board();
    for label in labels {
        let reaction = admin.press(&menu, label).await;
        menu = reaction.messages().iter().find(|it| it.id() == menu.id()).unwrap().clone();
    }
    menu
}

#[tokio::test]
async fn only_admins_open_the_menu_or_press_its_buttons() {
    let bot = quiz_bot().start().await;
    let group = bot.group();
    group.user("Ann").say("/settings").await.assert_refused("admins");
    let menu = choose(&group.admin("Root"), &[]).await;
    group.user("Ann").press(&menu, "Pictures").await.assert_refused("admins");
    assert_eq!(choose(&bot.private("Ann"), &["Done"]).await.text(), "The settings are saved.");
}

#[tokio::test]
async fn language_and_pictures_change_the_running_board_of_this_chat_alone() {
    let bot = tally_bot().start().await;
    let group = bot.group();
    let board = group.user("Ann").say("/tally").await.board();
    choose(&group.admin("Root"), &["Pictures", "○ off", "Language", "简体中文", "完成"]).await;
    let now = group.messages().into_iter().find(|it| it.id() == board.id()).unwrap();
    assert!(now.picture().is_none() && now.text().contains("总数 0"), "{now:?}");
    assert!(bot.group().user("Ann").say("/tally").await.assert_shows("Total 0").board().picture().is_some());
}

#[tokio::test]
async fn an_option_follows_the_config_until_it_is_chosen_or_locked() {
    let config = "admins = ['test:Ann']\ngames.quiz.level = 'hard'";
    let bot = quiz_bot().config(config).start().await;
    let ann = bot.private("Ann");
    assert_eq!(
        choose(&ann, &["Quiz", "Level"]).await.labels(),
        ["○ easy", "● hard", "Level", "Game on or off", "‹ Back"]
    );
    assert!(choose(&ann, &["Quiz", "Level", "easy"]).await.text().contains("Level: easy"));
    bot.restart().await;
    ann.say("/quiz").await.assert_shows("A easy quiz");
    ann.say("/stop").await;
    bot.write(TestBot::CONFIG, format!("{config}\ngames.quiz.locked = true"));
    ann.say("/reload").await;
    ann.say("/settings quiz level easy").await.assert_refused("fixed");
    ann.say("/quiz").await.assert_shows("A hard quiz");
}

#[tokio::test]
async fn a_setting_is_typed_by_any_of_its_names() {
    let bot = quiz_bot().game::<Tally<false>>().start().await;
    for (typed, shown) in [
        ("quiz level hard", "Level: hard"),
        ("QUIZ Level: Hard", "Level: hard"),
        ("level hard", "Level: hard"),
        ("quiz hard_mode true", "Level: hard"),
        ("games.quiz.hard_mode = true", "Level: hard"),
        ("问答难度困难", "Level: hard"),
        ("quiz off", "Game on or off: off"),
        ("quiz enabled false", "Game on or off: off"),
        ("Pictures no", "Pictures: off"),
        ("图片 关", "Pictures: off"),
        ("links on", "Invites: anyone"),
        ("invites anyone", "Invites: anyone"),
        ("language zh-hant", "語言：繁體中文"),
        ("语言 繁体", "語言：繁體中文"),
        ("语言 简体中文", "语言：简体中文"),
        ("ignore a player", "Nobody else has played"),
    ] {
        bot.group().admin("Ann").say(&format!("/settings {typed}")).await.assert_shows(shown);
    }
}

#[tokio::test]
async fn a_wrong_name_or_value_lists_the_right_ones() {
    let bot = quiz_bot().start().await;
    for (typed, listed) in [
        ("quiz level impossible", "Level can be: easy · hard"),
        ("quiz level not hard", "Level can be: easy · hard"),
        ("quiz size 3", "You can set: Level · Game on or off"),
        ("chess", "You can set: Language · Pictures · Time zone · Quiz"),
        ("server on", "You can set: Language · Pictures · Time zone · Quiz"),
        ("!?", "You can set: Language · Pictures · Time zone · Quiz"),
        ("language fr", "Language can be: Auto · English · 简体中文 · 繁體中文"),
        ("pictures maybe", "Pictures can be: on · off"),
        ("ignore nobody", "Nobody with that id"),
    ] {
        bot.private("Ann").say(&format!("/settings {typed}")).await.assert_refused(listed);
    }
}

#[tokio::test]
async fn a_servers_channels_can_share_their_settings_and_get_their_own_back() {
    let bot = quiz_bot().start().await;
    let [here, old, new] = [(); 3].map(|()| bot.channel("tea").admin("Ann"));
    let level = async |player: &TestUser<'_>| {
        let is_hard = player.say("/quiz").await.text().contains("A hard quiz");
        player.say("/stop").await;
        if is_hard { "hard" } else { "easy" }
    };
    old.say("/settings pictures off").await;
    here.say("/settings server on").await.assert_shows("Settings for this whole server");
    old.say("/settings quiz level hard").await;
    let elsewhere = bot.channel("coffee").admin("Ann");
    assert_eq!([level(&here).await, level(&new).await, level(&elsewhere).await], ["hard", "hard", "easy"]);
    new.say("/settings server off").await;
    assert_eq!(level(&here).await, "easy");
    old.say("/settings").await.assert_shows("Pictures: off");
}

#[tokio::test]
async fn a_game_that_is_off_cannot_be_started_but_can_be_finished() {
    let bot = tally_bot().start().await;
    let ann = bot.private("Ann");
    ann.say("/tally").await;
    choose(&ann, &["tally", "Game on or off", "○ off"]).await;
    ann.say("100").await.assert_shows("over");
    ann.say("/tally").await.assert_refused("switched off");
    ann.say("/start").await.assert_shows("Solo");
    ann.say("/settings").await.assert_shows("tally: off");
    choose(&ann, &["tally", "Game on or off", "○ on"]).await;
    ann.say("/tally").await.assert_shows("Total 0 ");
}

#[tokio::test]
async fn an_ignored_player_gets_nothing_even_after_being_forgotten() {
    let bot = tally_bot().start().await;
    let group = bot.group();
    let (root, bob) = (group.admin("Root"), group.user("Bob"));
    let board = bob.say("/tally").await.board();
    assert!(choose(&root, &["Ignore", "Bob"]).await.labels().contains(&"🔇 Bob"));
    bob.press(&bob.say("/forgetme").await.board(), "Erase").await.assert_shows("is erased");
    for text in ["+1", "/help", "/tally x", "/settings"] {
        bob.say(text).await.assert_silent();
    }
    bob.press(&board, "+1").await.assert_silent();
    bot.private("Bob").say("/tally").await.assert_shows("Total");
    root.say("/settings ignore Root").await.assert_refused("yourself");
    choose(&root, &["Ignore", "🔇"]).await;
    bob.say("+1").await.assert_shows("Total 1 ");
}

#[tokio::test]
async fn what_a_game_stores_reaches_its_rules_at_once_and_lasts() {
    let bot = quiz_bot().config("admins = ['test:Root']").start().await;
    let (root, ann) = (bot.private("Root"), bot.private("Ann"));
    ann.say("/motto set mine").await.assert_refused("admins");
    root.say("/motto 改tea first").await.assert_shows("Set");
    ann.say("/quiz").await.assert_shows("quiz tea first");
    root.say("/motto set poison").await.assert_refused("games.quiz: a bad motto");
    bot.restart().await;
    ann.say("/motto").await.assert_shows("Motto: tea first");
}

struct Swap;

#[async_trait]
impl Command for Swap {
    fn spec(&self) -> Spec {
        Spec::new("swap").text("word")
    }

    async fn run(&self, cx: &Request) -> Result<View, CommandError> {
        let old = cx.stored("word").await?;
        cx.store("word", Some(cx.call().text().repeat(10))).await?;
        Ok(View::new(format!("{old:?}")))
    }
}

#[tokio::test]
async fn a_plug_in_has_its_own_limited_storage() {
    let bot = tally_bot().command(Swap).start().await;
    let ann = bot.private("Ann");
    ann.say("/swap a").await.assert_shows("None");
    ann.say(&format!("/swap {}", "b".repeat(450))).await.assert_refused("Sorry");
    bot.restart().await;
    ann.say("/swap c").await.assert_shows("aaaaaaaaaa");
}
