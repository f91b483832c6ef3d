//! A chat does not get an answer that it has had lately.

use std::collections::HashSet;

use teahouse::testing::TestUser;

use crate::fixtures::setup;

const WORDS: [&str; 6] = ["一心一意", "举足轻重", "安居乐业", "装腔作势", "足智多谋", "走马观花"];

/// Stops the game, and returns its answer.
async fn give_up(player: &TestUser<'_>) -> String {
    let text = player.say("/stop yes").await.text();
    text.split_once("The idiom was:\n").unwrap().1.chars().take(4).collect()
}

/// Tries each word until an endless run moves on, and returns the one that was right.
async fn solve(player: &TestUser<'_>) -> String {
    for word in WORDS {
        if player.say(word).await.text().contains("On to the next") {
            return word.into();
        }
    }
    unreachable!("one of the words is the answer")
}

#[tokio::test]
async fn a_short_list_is_used_up_before_any_answer_returns_even_across_restarts() {
    let bot = setup(WORDS.join("\n"), "").start().await;
    let ann = bot.private("Ann");
    let mut answers = Vec::new();
    for command in ["/handle", "/handle endless"].repeat(9) {
        ann.say(command).await;
        answers.push(give_up(&ann).await);
        if answers.len() == 3 {
            bot.restart().await;
        }
    }
    assert_eq!(HashSet::<_>::from_iter(&answers[..6]).len(), 6);
    assert!(answers.windows(4).all(|four| HashSet::<_>::from_iter(four).len() == 4), "{answers:?}");
}

#[tokio::test]
async fn single_games_dailies_and_endless_runs_avoid_each_others_answers() {
    for seed in 0..3 {
        let bot = setup(WORDS.join("\n"), "").seed(seed).start().await;
        let ann = bot.private("Ann");
        ann.say("/handle daily").await;
        let mut answers = HashSet::from([give_up(&ann).await]);
        ann.say("/handle").await;
        answers.insert(give_up(&ann).await);
        ann.say("/handle endless").await;
        for _ in 0..2 {
            answers.insert(solve(&ann).await);
            bot.advance(std::time::Duration::from_mins(1)).await;
        }
        answers.insert(give_up(&ann).await);
        ann.say("/handle").await;
        answers.insert(give_up(&ann).await);
        assert_eq!(answers.len(), 6);
    }
}
