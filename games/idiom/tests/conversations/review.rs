//! The review of a finished round.

use teahouse::{adapter::Input, testing::TestBot};
use teahouse_idiom::Idiom;

use crate::fixtures::{bot, setup};

#[tokio::test]
async fn a_review_counts_the_answers_that_each_guess_left() {
    let bot = setup("一心一意\n一生一世\n一朝一夕\n足不出户", "").start().await;
    let group = bot.group();
    let (ann, bob) = (group.user("Ann"), group.user("Bob"));
    ann.say("/handle").await;
    ann.say("/guess 嗯嗯啊啊").await;
    bob.say("/guess 一心二用").await;
    let end = ann.say("/stop").await.board();
    bot.restart().await;
    let review = bob.press(&end, "Review").await;
    review
        .assert_shows("one of 4 answers")
        .assert_shows("1. 嗯嗯啊啊 · Ann · 4 → ")
        .assert_shows("2. 一心二用 · Bob · ");
    review.assert_shows("narrowed the answers most").assert_shows("Only one was left after guess");
    assert!(review.board().picture().is_some());
    assert!(group.messages().iter().any(|it| it.text() == end.text()), "the ending stays");
}

#[tokio::test]
async fn every_kind_of_ending_has_a_review_even_once_the_next_game_has_begun() {
    let bot = bot("足不出户").await;
    let ann = bot.private("Ann");
    let mut endings = Vec::new();
    for last in ["足不出户", "/stop", ""] {
        ann.say("/handle").await;
        ann.say("举足轻重").await;
        let hour = std::time::Duration::from_hours(1);
        endings.push(if last.is_empty() { bot.advance(hour).await } else { ann.say(last).await }.board());
    }
    ann.say("/handle").await;
    for end in endings {
        ann.press(&end, "Review").await.assert_shows("1. 举足轻重 · Ann · 1 → 1");
    }
}

#[tokio::test]
async fn a_running_round_has_no_review_even_for_a_forged_button() {
    let bot = TestBot::new().game::<Idiom>().start().await;
    let ann = bot.private("Ann");
    ann.say("/handle").await;
    ann.say("/guess 嗯嗯啊啊").await;
    for data in ["1:1:1:2:vreview 0", "1:1:1:2:preview 0"] {
        let text = ann.send(Input::Press(data.into()), 1).await.assert_shows("9 guesses left").text();
        assert!(!text.contains("answers"), "{text}");
    }
}

#[tokio::test]
async fn a_run_reviews_the_last_idiom_solved_and_never_the_open_one() {
    let bot = bot("足不出户").await;
    let ann = bot.private("Ann");
    ann.say("/handle endless").await;
    let solved = ann.say("足不出户").await.messages()[0].clone();
    ann.say("举足轻重").await;
    ann.press(&solved, "Review").await.assert_shows("1. 足不出户");
    ann.send(Input::Press("1:1:1:2:vreview 1".into()), 1).await.assert_shows("The run has moved on");
    let end = ann.say("/stop").await.board();
    ann.press(&end, "Review").await.assert_shows("1. 举足轻重");
}

#[tokio::test]
async fn a_daily_is_reviewed_only_in_its_players_private_chat() {
    let bot = bot("足不出户").await;
    let (in_group, ann) = (bot.group().user("Ann"), bot.private("Ann"));
    in_group.say("/handle daily").await;
    ann.say("/handle daily").await;
    let shown = ann.say("足不出户").await;
    let with_review = Vec::from_iter(shown.messages().iter().filter(|it| it.labels().contains(&"Review")));
    let [end] = with_review[..] else { panic!("{with_review:?}") };
    ann.press(end, "Review").await.assert_shows("1. 足不出户");
    for session in 1..=2 {
        in_group.send(Input::Press(format!("1:{session}:1:0:vreview 0")), 1).await;
    }
    assert!(in_group.chat().messages().iter().all(|it| !it.text().contains("足不出户")));
}
