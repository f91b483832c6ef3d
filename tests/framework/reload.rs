//! Reloading is for bot admins, and is all or nothing.

use teahouse::testing::TestBot;

use crate::setup::tally_bot;

const ADMINS: &str = "admins = ['test:Root']\n";

#[tokio::test]
async fn a_reload_changes_new_games_and_leaves_running_ones() {
    let bot = tally_bot().config(ADMINS).start().await;
    let ann = bot.private("Ann");
    ann.say("/tally").await;
    bot.write(TestBot::CONFIG, format!("{ADMINS}games.tally.goal = 7\ngames.solo.enabled = false"));
    ann.say("/reload").await.assert_refused("admins");
    bot.private("Root").say("/reload").await.assert_shows("is reloaded");
    ann.say("/board").await.assert_shows("of 100");
    ann.say("/solo").await.assert_refused("no such command");
    bot.private("Bob").say("/tally").await.assert_shows("of 7");
}

#[tokio::test]
async fn a_bad_config_is_named_and_none_of_it_applies() {
    let bot = tally_bot().config(ADMINS).start().await;
    for (line, cause) in [
        ("games.solo.gaol = 1", "teahouse.toml: games.solo.gaol: unknown key; did you mean games.solo.goal?"),
        ("games.solo.goal = 0", "games.solo: goal must be above 0"),
        ("games.solo.goal = 'x'", "games.solo.goal: expected"),
        ("start = 'chess'", "use tally or solo"),
        ("[oops", "line 3"),
    ] {
        bot.write(TestBot::CONFIG, format!("{ADMINS}games.tally.goal = 7\n{line}"));
        bot.private("Root").say("/reload").await.assert_shows("Nothing was changed").assert_shows(cause);
        bot.group().user("Ann").say("/tally").await.assert_shows("of 100");
    }
}

#[tokio::test]
async fn keys_that_need_a_restart_are_named() {
    let bot = tally_bot().config(ADMINS).start().await;
    bot.write(TestBot::CONFIG, format!("{ADMINS}http.listen = '127.0.0.1:1'"));
    bot.private("Root").say("/reload").await.assert_shows("need a restart: http.listen");
}

#[tokio::test]
async fn only_a_private_chat_is_shown_the_config_files_path_and_a_new_mistake_is_refused() {
    let old_mistake = "admins = ['test:Root', 'tset:Ann']";
    let bot = tally_bot().config(old_mistake).start().await;
    for (config, outcome) in [
        ("[oops", "Nothing was changed"),
        ("admins = ['tset:Root']", "Nothing was changed"),
        (old_mistake, "is reloaded"),
    ] {
        bot.write(TestBot::CONFIG, config);
        let in_group = bot.group().user("Root").say("/reload").await;
        assert!(!in_group.assert_shows(outcome).assert_shows("in private").text().contains(TestBot::CONFIG));
        bot.private("Root").say("/reload").await.assert_shows(outcome).assert_shows(TestBot::CONFIG);
    }
}
