//! Reading and routing what people type.

use teahouse::{
    Error, Lang, async_trait,
    command::{Command, CommandError, Request, Role, Spec},
    view::View,
};

use crate::setup::{seconds, tally_bot};

#[tokio::test]
async fn commands_are_read_as_people_type_them() {
    let bot = tally_bot().config("prefixes = ['!']").start().await;
    let ann = bot.group().user("Ann");
    ann.say("/计数").await.assert_shows("Total 0 ");
    let ways = [
        "/add 1",
        "/ADD@TestBot 1",
        "！ａｄｄ　１",
        "／加1",
        "@testbot /add 1",
        "@TestBot, 加 1",
        " !add\n1 ",
    ];
    for (done, way) in ways.iter().enumerate() {
        ann.say(way).await.assert_shows(&format!("Total {} ", done + 1));
    }
}

#[tokio::test]
async fn a_flag_takes_any_dashes_or_none() {
    let bot = tally_bot().start().await;
    for flag in ["--timed", "—timed", "-t", "TIMED", "－－timed"] {
        bot.group().user("Ann").say(&format!("/tally {flag}")).await;
        bot.advance(seconds(600)).await.assert_shows("timed out");
    }
    bot.group().user("Ann").say("/tally --slow").await.assert_refused("doesn't take “--slow”");
}

#[tokio::test]
async fn what_is_not_for_this_bot_gets_no_answer_in_a_group() {
    let bot = tally_bot().start().await;
    let ann = bot.group().user("Ann");
    for text in ["+1", "不玩了"] {
        ann.say(text).await.assert_silent();
    }
    ann.say("/tally").await;
    for text in [
        "/add@otherbot 1",
        "/add@testbot2 1",
        "/nonsense",
        "/adder 1",
        "add 1",
        "hello",
        "1",
        "@testbots 1",
        "/",
    ] {
        ann.say(text).await.assert_silent();
    }
    bot.private("Ann").say("/nonsense").await.assert_refused("/help");
    bot.private("Ann").say("hello").await.assert_refused("/tally");
}

#[tokio::test]
async fn an_empty_prefix_lets_bare_words_work_without_taking_over_chat() {
    let bot = tally_bot().config("prefixes = ['']").start().await;
    let ann = bot.group().user("Ann");
    ann.say("tally ho").await.assert_silent();
    ann.say("tally").await.assert_shows("Total 0 ");
}

#[tokio::test]
async fn chat_is_a_move_when_overheard_mentioned_or_in_reply() {
    let bot = tally_bot().start().await;
    let ann = bot.group().user("Ann");
    let replaced = ann.say("/tally").await.board();
    ann.say("+2").await.assert_shows("Total 2 ");
    ann.say("@testbot 3").await.assert_shows("Total 5 ");
    ann.reply(&replaced, "4").await.assert_shows("Total 9 ");
    ann.reply(&replaced, "nice").await.assert_silent();
    ann.say("不玩了").await.assert_shows("over");
}

#[tokio::test]
async fn a_shared_verb_goes_to_the_board_replied_to_or_else_the_last_game_played() {
    let bot = tally_bot().start().await;
    let group = bot.group();
    let (ann, bob) = (group.user("Ann"), group.user("Bob"));
    ann.say("/add 1").await.assert_refused("tally /tally · solo /solo");
    let tally = ann.say("/tally").await.board();
    ann.say("/solo").await;
    ann.say("/add 1").await.assert_shows("Solo");
    bob.say("/add 1").await.assert_shows("Tally");
    ann.say("/add 1").await.assert_shows("Solo");
    ann.reply(&tally, "/add 1").await.assert_shows("Tally");
    ann.say("/board").await.assert_shows("Tally");
}

#[tokio::test]
async fn start_begins_the_configured_game_and_greets_once() {
    let bot = tally_bot().config("start = 'solo'").start().await;
    let ann = bot.private("Ann");
    ann.say("/start").await.assert_shows("Solo").assert_shows("also play tally /tally");
    assert_eq!(ann.say("/start").await.messages().len(), 1);
    ann.say("/start tally").await.assert_shows("Tally");
}

#[tokio::test]
async fn help_lists_what_the_asker_may_run_and_starts_games() {
    let bot = tally_bot().config("admins = ['test:Root']").start().await;
    let ann = bot.private("Ann");
    let help = ann.say("/help").await.board();
    assert!(help.text().contains("/add – Add a number") && !help.text().contains("/reload"));
    bot.private("Root").say("/help").await.assert_shows("/reload");
    ann.press(&help, "How to play")
        .await
        .assert_shows("Add up to the goal.")
        .assert_shows("NUMBER What to add");
    ann.press(&help, "solo").await.assert_shows("Solo");
    ann.say("/help nothing").await.assert_refused("No game or command");
    ann.say("/id").await.assert_shows("test:Ann");
}

#[tokio::test]
async fn a_player_who_floods_is_told_once_and_recovers() {
    let bot = tally_bot().config("limits.actions_per_minute = 3").start().await;
    let group = bot.group();
    let ann = group.user("Ann");
    for text in ["/tally", "+1", "+1"] {
        ann.say(text).await.assert_shows("Total");
    }
    ann.say("/add 1").await.assert_refused("too fast");
    ann.say("/add 1").await.assert_silent();
    group.user("Bob").say("+1").await.assert_shows("Total 3 ");
    bot.advance(seconds(20)).await;
    ann.say("+1").await.assert_shows("Total 4 ");
}

#[tokio::test]
async fn boards_and_notices_choose_their_languages() {
    let bot = tally_bot().start().await;
    let group = bot.group();
    group.user("Mei").speaking(Lang::ZhCn).say("/tally").await.assert_shows("总数 0");
    group.user("Ann").say("+1").await.assert_shows("总数 1");
    group.user("Ann").say("+0").await.assert_refused("Zero adds nothing");

    let bot = tally_bot().config("locale = 'zh-CN'").start().await;
    bot.group().user("Ann").say("/tally").await.assert_shows("总数 0");
    bot.private("Ann").say("/tally").await.assert_shows("Total 0");
}

struct Shout;

#[async_trait]
impl Command for Shout {
    fn spec(&self) -> Spec {
        Spec::new("shout").text("words").role(Role::ChatAdmin)
    }

    async fn run(&self, cx: &Request) -> Result<View, CommandError> {
        match cx.call().text() {
            "fail" => Err(Error::new("a detail for the log").into()),
            "panic" => panic!("a cursed command"),
            words => Ok(View::new(words.to_uppercase())),
        }
    }
}

#[tokio::test]
async fn a_plug_in_is_guarded_by_its_role_and_its_faults_are_apologised_for() {
    let bot = tally_bot().command(Shout).start().await;
    let group = bot.group();
    group.user("Ann").say("/shout hi").await.assert_refused("admins");
    let admin = group.admin("Root");
    admin.say("/shout hi").await.assert_shows("HI");
    admin.say("/shout fail").await.assert_refused("Sorry");
    admin.say("/shout panic").await.assert_refused("Sorry");
    admin.say(&format!("/shout {}", "a".repeat(501))).await.assert_refused("too long");
}

#[tokio::test]
async fn two_commands_cannot_share_a_name() {
    let error = tally_bot().command(Shout).command(Shout).try_start().await.err().unwrap();
    assert!(error.to_string().contains("two commands are called \"shout\""));
}
