//! The game as its players and its operator meet it.
#![allow(clippy::unwrap_used, reason = "a helper that fails ends its test")]

mod boards;
mod daily;
mod dictionary;
mod endings;
mod endless;
mod guesses;
mod hints;
mod options;
mod settings;
mod word_files;

use teahouse::testing::{TestBot, TestSetup};
use teahouse_idiom::Idiom;

/// Ten wrong guesses at 足不出户.
const MISSES: [&str; 10] = [
    "一心一意",
    "举足轻重",
    "安居乐业",
    "装腔作势",
    "户户素素",
    "我的天啊",
    "不三不四",
    "足智多谋",
    "走马观花",
    "闭门不出",
];

/// A config whose answers are in `words.txt`, with more keys for the game's table.
fn config(settings: &str) -> String {
    format!("admins = ['test:Root']\n[games.idiom]\nanswers_file = 'words.txt'\n{settings}")
}

fn setup(answers: impl AsRef<[u8]>, settings: &str) -> TestSetup {
    TestBot::new().game::<Idiom>().config(&config(settings)).file("words.txt", answers)
}

/// A bot whose only answer is `answer`.
async fn bot(answer: &str) -> TestBot {
    setup(answer, "").start().await
}

#[test]
fn it_conforms() {
    teahouse::testing::conform::<Idiom>();
}

#[test]
fn it_conforms_through_full_boards() {
    teahouse::testing::Trial::<Idiom>::new().answers(&MISSES).length(10, 150).run().unwrap();
}
