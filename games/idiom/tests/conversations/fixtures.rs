//! The bots and guesses that the tests share.

use teahouse::testing::{TestBot, TestSetup};
use teahouse_idiom::Idiom;

/// Ten wrong guesses at 足不出户.
pub const MISSES: [&str; 10] = [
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
pub fn config(settings: &str) -> String {
    format!("admins = ['test:Root']\n[games.idiom]\nanswers_file = 'words.txt'\n{settings}")
}

pub fn setup(answers: impl AsRef<[u8]>, settings: &str) -> TestSetup {
    TestBot::new().game::<Idiom>().config(&config(settings)).file("words.txt", answers)
}

/// A bot whose only answer is `answer`.
pub async fn bot(answer: &str) -> TestBot {
    setup(answer, "").start().await
}
