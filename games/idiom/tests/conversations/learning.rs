//! What helps a learner: the beginner level, the example, the Sheet and the notations.

use teahouse::testing::TestBot;
use teahouse_idiom::Idiom;

use crate::fixtures::{bot, setup};

#[tokio::test]
async fn a_beginners_first_hint_is_the_meaning_and_needs_no_guess() {
    let bot = TestBot::new().game::<Idiom>().start().await;
    let ann = bot.private("Ann");
    ann.say("/handle beginner").await.assert_shows("Beginner");
    let hinted = ann.say("/hint").await.text();
    let meaning = hinted.lines().find_map(|line| line.strip_prefix("Meaning: ")).unwrap();
    ann.say("/hint").await.assert_refused("Make a guess first");
    assert!(!ann.say("/guess 嗯嗯啊啊").await.assert_shows(meaning).text().contains("💡 Hint:"));
    ann.say("/hint").await.assert_shows("💡 Hint:").assert_shows("Hints taken: 2");
    ann.say("/stop").await.assert_shows(meaning);
}

#[tokio::test]
async fn a_meaning_that_quotes_the_answer_does_not_give_it_away() {
    let bot = setup("足不出户 他整天足不出户。", "level = 'beginner'").start().await;
    let ann = bot.private("Ann");
    ann.say("/handle").await;
    ann.say("/hint").await.assert_shows("Meaning: 他整天□□□□。");
}

#[tokio::test]
async fn an_answer_with_no_meaning_has_the_usual_hints_for_a_beginner() {
    let bot = bot("茶香四溢").await;
    let ann = bot.private("Ann");
    ann.say("/handle beginner").await;
    ann.say("/hint").await.assert_refused("Make a guess first");
}

#[tokio::test]
async fn the_first_board_explains_how_to_play() {
    let bot = bot("心想事成").await;
    let ann = bot.group().user("Ann");
    let board = ann.say("/handle").await.board();
    let how = ann.press(&board, "How to play").await;
    assert!(how.assert_shows("the initial is z, the final is u").board().picture().is_some());
    assert!(!ann.say("一心一意").await.board().labels().contains(&"How to play"));
}

#[tokio::test]
async fn the_sheet_has_what_hints_have_shown() {
    let bot = bot("足不出户").await;
    let ann = bot.private("Ann");
    ann.say("/handle").await;
    ann.say("一心一意").await;
    ann.say("/hint").await;
    let board = ann.say("/hint").await.board();
    ann.press(&board, "Sheet").await.assert_shows("Initials\n🟩 z\n").assert_shows("Finals\n🟩 u\n");
}

#[tokio::test]
async fn endings_and_look_ups_follow_the_notation_and_only_rows_keep_the_dots() {
    for (notation, row, reading) in [
        ("digits", "xüe2 fu4", "xue2 fu4 wu3 che1"),
        ("marks", "xüé fù", "xué fù wǔ chē"),
        ("zhuyin", "ㄒㄩㄝˊ ㄈㄨˋ", "ㄒㄩㄝˊ ㄈㄨˋ ㄨˇ ㄔㄜ"),
        ("xiaohe", "xt2 fu4", "xt2 fu4 wu3 ie1"),
        ("sogou", "xt2 fu4", "xt2 fu4 wu3 ie1"),
    ] {
        let bot = setup("学富五车", &format!("notation = '{notation}'")).start().await;
        let ann = bot.private("Ann");
        ann.say("/handle").await;
        ann.say("学富五车")
            .await
            .assert_shows(&format!("1. 学富五车 {row}"))
            .assert_shows(&format!("\n学富五车 {reading}\n"));
        ann.say("/idiom 学富五车").await.assert_shows(&format!("学富五车 {reading}\n"));
    }
}
