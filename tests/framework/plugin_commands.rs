//! A plug-in's commands: arguments, cooldowns, buttons, prompts, options and config.

use teahouse::adapter::Input;
use teahouse::command::{Call, Command, CommandError, Request};
use teahouse::plugin::{Argument, Spec};
use teahouse::testing::TestBot;
use teahouse::view::View;
use teahouse::{Lang, async_trait};

use crate::probe::probe_bot;
use crate::setup::seconds;

#[tokio::test]
async fn typed_arguments_are_read_as_people_write_them() {
    let bot = probe_bot().start().await;
    let group = bot.group();
    let ann = group.user("Ann");
    group.user("Bob Lee").say("/quiz").await;
    group.user("Bob").with_handle("bobby").say("/where").await;
    for (line, read) in [
        ("/pour 2 green Bob Lee with love", "Some(2)/green/Bob Lee/with love/false"),
        ("/pour Earl Grey @BOBBY --hot", "None/earl grey/Bob//true"),
        ("/pour ３ 绿茶 “bob” Lee", "Some(3)/green/Bob/Lee/false"),
        ("/pour green Ann a hot cup", "None/green/Ann/a hot cup/false"),
        ("/pour green <@Ann> :) 7", "None/green/Ann/:) 7/false"),
    ] {
        ann.say(line).await.assert_refused(read);
    }
    let form = Call::new("pour", "green")
        .with_value("kind", "green")
        .with_value("for", "Bob")
        .with_value("cups", "4");
    ann.send(Input::Command(form), 2).await.assert_refused("Some(4)/green/Bob//false");
}

#[tokio::test]
async fn a_bad_argument_is_named_with_what_it_can_be() {
    let bot = probe_bot().start().await;
    let ann = bot.group().user("Ann");
    bot.private("Zed").say("/quiz").await;
    ann.say("/pour").await.assert_refused("KIND is missing. Send /pour [CUPS] KIND FOR [WORDS]");
    ann.say("/pour 10 green Ann").await.assert_refused("CUPS must be a whole number from 1 to 9.");
    ann.say("/pour 2 red Ann").await.assert_refused("KIND must be one of: green, earl grey.");
    ann.say("/pour red Ann").await.assert_refused("KIND must be one of");
    ann.say("/pour green Zed").await.assert_refused("FOR must name one person who has used the bot here");
    ann.say("/plan 25:00").await.assert_refused("TIME must be a time of day");
    ann.say("/where now").await.assert_refused("doesn't take “now”");
    ann.say("/boss").await.assert_refused("Only this chat's admins");
    let form =
        Call::new("pour", "").with_value("cups", "0").with_value("kind", "green").with_value("for", "Ann");
    ann.speaking(Lang::ZhCn).send(Input::Command(form), 1).await.assert_refused("“杯数”必须是 1 到 9");
}

#[tokio::test]
async fn a_cooldown_is_a_players_own_starts_only_with_a_success_and_outlasts_a_restart() {
    let bot = probe_bot().start().await;
    let group = bot.group();
    group.user("Ann").say("/slow refuse").await.assert_refused("Not today");
    group.user("Ann").say("/slow").await.assert_refused("Done");
    bot.restart_after(seconds(60)).await;
    bot.private("Ann").say("/slow").await.assert_refused("again in 30 s");
    group.user("Bob").say("/slow").await.assert_refused("Done");
    bot.advance(seconds(30)).await;
    group.user("Ann").say("/slow").await.assert_refused("Done");
}

#[tokio::test]
async fn buttons_and_prompts_outlast_a_restart_and_edit_one_message() {
    let bot = probe_bot().start().await;
    let group = bot.group();
    let ann = group.user("Ann");
    let menu = ann.say("/menu").await.board();
    bot.restart().await;
    ann.press(&menu, "Quick").await.assert_shows("Noted").assert_shows("Page Some(1): quick");
    ann.answer(&menu, "Write", "by form").await.assert_shows("Page Some(2): by form");
    let prompt = ann.press(&menu, "Write").await.assert_shows("Reply to this message: What to note").board();
    bot.restart().await;
    ann.reply(&prompt, "by reply").await.assert_shows("Page Some(2): by reply");
    bot.advance(seconds(30)).await;
    let [only] = &group.messages()[..] else { panic!("{:?}", group.messages()) };
    assert_eq!(only.id(), menu.id());
    group.delete(only);
    assert_ne!(ann.say("/note 3 again").await.board().id(), menu.id());
    let again = ann.say("/menu").await.board();
    assert_eq!(
        group.messages().iter().filter(|it| !it.labels().is_empty()).map(|it| it.id()).collect::<Vec<_>>(),
        [again.id()]
    );
    let help = ann.say("/help").await.text();
    assert!(help.contains("/menu") && !help.contains("/note"), "{help}");
}

#[tokio::test]
async fn a_call_knows_its_chat_its_options_and_its_time_zone() {
    let bot = probe_bot().config("timezone = 'Asia/Shanghai'").start().await;
    let group = bot.group();
    let (ann, boss) = (group.user("Ann"), group.admin("Boss"));
    ann.say("/where")
        .await
        .assert_shows(&format!("test:{} 2030-01-07 20:00 Asia/Shanghai calm  admin=false", group.id()));
    let menu = boss.say("/settings").await.board();
    let page = boss.press(&menu, "Probe").await.assert_shows("Mood: calm").board();
    boss.press(&boss.press(&page, "Mood").await.board(), "wild").await;
    for (typed, shown) in [
        ("utc-13", ""),
        ("Mars", ""),
        ("UTC+14", "08 02:00 UTC+14"),
        ("new york", "07 07:00 America/New_York"),
        ("-5", "07 07:00 UTC-5"),
    ] {
        let answer = boss.say(&format!("/settings timezone {typed}")).await;
        match shown {
            "" => drop(answer.assert_refused("I don't know that time zone")),
            _ => drop(boss.say("/where").await.assert_shows(&format!("2030-01-{shown} wild  admin=true"))),
        }
    }
    boss.say("/settings 时区 auto").await.assert_shows("Time zone: Asia/Shanghai");
    boss.say("/settings probe off").await;
    ann.say("/where").await.assert_refused("switched off in this chat");
}

#[tokio::test]
async fn its_table_of_the_config_reloads_or_else_stays() {
    let config = |table: &str| format!("admins = ['test:Ann']\n[plugins.probe]\n{table}");
    let bot = probe_bot().config(&config("word = 'one'")).start().await;
    let ann = bot.private("Ann");
    for (table, answer, word) in [
        ("word = 'two'", "is reloaded", "two"),
        ("word = 'two'", "plugins.probe: the word is two", "two"),
        ("word = 'poison'", "plugins.probe: a bad word", "two"),
        ("wrod = 'three'", "plugins.probe.wrod", "two"),
        ("enabled = false", "is reloaded", "no such command"),
    ] {
        bot.write(TestBot::CONFIG, config(table));
        ann.say("/reload").await.assert_shows(answer);
        ann.say("/where").await.assert_shows(word);
    }
}

#[tokio::test]
async fn it_reads_records_but_not_todays_answer() {
    let bot = probe_bot().start().await;
    let ann = bot.private("Ann");
    for line in ["/quiz", "/win 1", "/quiz", "/win 1", "/quiz daily"] {
        ann.say(line).await;
    }
    ann.say("/records").await.assert_shows(r#"["Ann 2"] streak 2 answer None"#);
}

#[tokio::test]
async fn the_example_counts_and_times() {
    let bot = TestBot::new().plugin::<crate::tea::Tea>().start().await;
    let ann = bot.private("Ann");
    ann.say("/tea 5").await.assert_shows("Brewing cup 1 for Ann");
    let ready = bot.advance(seconds(5)).await.assert_shows("The tea is ready").board();
    ann.press(&ready, "Another").await.assert_shows("cup 2");
}

struct Typed;

#[async_trait]
impl Command for Typed {
    fn spec(&self) -> Spec {
        Spec::new("typed").argument(Argument::time("time"))
    }

    async fn run(&self, _: &Request) -> Result<View, CommandError> {
        Ok(View::new(""))
    }
}

#[tokio::test]
async fn a_declaration_that_cannot_work_stops_the_start() {
    let error =
        async |setup: teahouse::testing::TestSetup| setup.try_start().await.err().unwrap().to_string();
    assert!(
        error(TestBot::new().command(Typed))
            .await
            .contains("only a Plugin's command can have typed arguments")
    );
    assert!(
        error(probe_bot().plugin::<crate::probe::Probe>())
            .await
            .contains("no game or other plug-in may have it")
    );
}
