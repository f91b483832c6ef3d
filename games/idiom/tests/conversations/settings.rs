//! The operator's settings, at start-up and on reload.

use std::{collections::HashSet, time::Duration};

use teahouse::testing::TestBot;
use teahouse_idiom::Idiom;

use crate::fixtures::{bot, config, setup};

#[tokio::test]
async fn by_default_answers_are_common_idioms() {
    let bot = TestBot::new().game::<Idiom>().seed(7).config("pictures = false").start().await;
    let ann = bot.private("Ann");
    let common: Vec<_> = include_str!("../../../dictionary/data/idioms.tsv")
        .lines()
        .filter(|row| row.ends_with("\t1"))
        .collect();
    let mut answers = HashSet::new();
    for _ in 0..10 {
        ann.say("/handle").await;
        let text = ann.say("/stop").await.text();
        let (answer, _) = text.split_once("The idiom was:\n").unwrap().1.split_once(' ').unwrap();
        assert!(common.iter().any(|row| row.starts_with(answer)), "{answer}");
        answers.insert(answer.to_owned());
    }
    assert_eq!(answers.len(), 10);
}

#[tokio::test]
async fn strict_mode_accepts_the_operators_answers_and_the_built_in_idioms() {
    let bot = setup("茶館開張", "strict_mode = true").start().await;
    let ann = bot.private("Ann");
    ann.say("/handle").await;
    ann.say("户户素素").await.assert_refused("this game is strict");
    ann.say("一心一意").await.assert_shows("9 guesses left");
    ann.say("茶馆开张").await.assert_shows("Ann got it on guess 2").assert_shows("cha2 guan3 kai1 zhang1");
}

#[tokio::test]
async fn a_reload_leaves_a_running_game_as_it_was() {
    let bot = bot("茶香四溢").await;
    let ann = bot.group().user("Ann");
    ann.say("/handle").await;
    bot.write("words.txt", "足不出户");
    bot.write(TestBot::CONFIG, config("strict_mode = true\ntimeout = '90s'"));
    bot.private("Root").say("/reload").await;

    ann.say("/guess 户户素素").await.assert_shows("9 guesses left");
    bot.advance(Duration::from_mins(5)).await.assert_silent();
    ann.say("茶香四溢").await.assert_shows("Ann got it");
    ann.say("/handle").await.assert_shows("Known idioms only");
    bot.advance(Duration::from_secs(91)).await.assert_shows("Time is up").assert_shows("足不出户");
}

#[tokio::test]
async fn a_bad_setting_stops_start_up_with_its_cause() {
    let missing = TestBot::new().game::<Idiom>().config(&config(""));
    for (setup, causes) in [
        (setup("足不出户\n\n足不出\n不出户", ""), ["words.txt: line 3", "has 3 Chinese characters"]),
        (setup("", ""), ["words.txt", "no idioms"]),
        (missing, ["words.txt", "cannot read"]),
        (setup("足不出户", "timeout = 300"), ["timeout", "with a unit"]),
        (setup("足不出户", "timeout = '0s'"), ["timeout", "between 1 second and 30 days"]),
    ] {
        let error = setup.try_start().await.err().unwrap().to_string();
        assert!(causes.iter().all(|cause| error.contains(cause)), "{error}");
    }
}
