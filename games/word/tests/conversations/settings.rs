//! The config, and a chat's options.

use crate::fixtures::{bot, setup};

#[tokio::test]
async fn a_bad_config_says_what_is_wrong() {
    for (settings, cause) in [
        ("answers = ['crane', 'cat']", "\"cat\" is not five letters from A to Z"),
        ("timeout = '7m'", "timeout = \"7m\" is not one of 2m, 5m"),
        ("gap = 'soon'", "gap = \"soon\" is not one of off, 3s"),
    ] {
        let error = setup(settings).try_start().await.err().unwrap().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[tokio::test]
async fn an_operators_answer_can_be_guessed_even_after_a_reload_removes_it() {
    let bot = bot("rustc").await;
    let ann = bot.private("Ann");
    ann.say("/word").await;
    bot.write("teahouse.toml", "admins = ['test:Root']");
    bot.private("Root").say("/reload").await;
    ann.say("rustc").await.assert_shows("The word was RUSTC");
    ann.say("/word").await;
    ann.say("rustc").await.assert_refused("not a word that I know");
}

#[tokio::test]
async fn the_colour_blind_palette_changes_the_picture_at_once() {
    let bot = bot("crane").await;
    let ann = bot.private("Ann");
    ann.say("/word").await;
    let standard = ann.say("react").await.board();
    ann.say("/settings word colors color-blind").await;
    let enhanced = ann.say("/board").await.board();
    assert_eq!(standard.text(), enhanced.text());
    assert_ne!(standard.picture().unwrap(), enhanced.picture().unwrap());
}
