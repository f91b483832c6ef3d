//! The words that stop a game without a command.

use super::word::Characters;

/// Every stop word, in both scripts.
pub const STOP_WORDS: &[&str] =
    &["结束", "结束游戏", "结束猜成语", "結束", "結束遊戲", "結束游戲", "結束猜成語"];

/// Whether these characters stop a game, so that they can be neither a guess nor an answer.
pub fn is_stop_word(written: Characters) -> bool {
    STOP_WORDS.iter().any(|word| word.chars().eq(written))
}
