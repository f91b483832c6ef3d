//! The bots and guesses that the tests share.

use teahouse::testing::{Reaction, TestBot, TestSetup};
use teahouse_word::FiveLetters;

/// Six wrong guesses at CRANE.
pub const MISSES: [&str; 6] = ["moist", "clamp", "react", "eerie", "brace", "crate"];

/// A bot with these keys in `[games.word]`.
pub fn setup(settings: &str) -> TestSetup {
    TestBot::new().game::<FiveLetters>().config(&format!("admins = ['test:Root']\n[games.word]\n{settings}"))
}

/// A bot whose only answer is `answer`.
pub async fn bot(answer: &str) -> TestBot {
    setup(&format!("answers = ['{answer}']")).start().await
}

/// The answer that an ending names.
pub fn answer_in(ending: &Reaction) -> String {
    ending.text().split_once("The word was ").unwrap().1[..5].to_owned()
}
