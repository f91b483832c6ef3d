//! The settings and first steps that the scenarios share.

use crate::client::{Client, Player, Shown};

pub const ANSWER: &str = "足不出户";
pub const TEXT_BOARDS: &str = "pictures = false";
/// The caption of a board with no guesses contains this.
pub const NEW_BOARD_TEXT: &str = "10 guesses left";

/// Starts a bot whose only possible answer is [`ANSWER`], and returns Ann.
pub async fn start_bot<S: Client>(settings: &str) -> Player<S> {
    Player::new(&format!("games.idiom.answers_file = 'answers.txt'\n{settings}"), &[("answers.txt", ANSWER)])
        .await
}

pub async fn win<S: Client>(ann: &mut Player<S>) -> Shown {
    ann.say("/handle", NEW_BOARD_TEXT).await;
    ann.say(&format!("/guess {ANSWER}"), "Ann got it").await
}
