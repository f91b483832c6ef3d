//! Solitaire by buttons alone.

use crate::{
    bot::until,
    client::{Client, Player},
};

pub async fn the_marked_buttons_win_a_game<S: Client>() {
    let mut ann = Player::<S>::new(super::setup::TEXT_BOARDS, &[]).await;
    ann.say("/solitaire 1", "Deal 1").await;
    let hinted = ann.press("Hint", "Presses left").await.text;
    let digits: String =
        hinted.split_once("left: ").unwrap().1.chars().take_while(char::is_ascii_digit).collect();
    for left in (1..digits.parse().unwrap()).rev() {
        ann.press_without_waiting("👉").await;
        let has_followed = |text: &str| text.trim_end().ends_with(&format!("Presses left: {left}"));
        until(|| ann.client.screen().pop().filter(|shown| has_followed(&shown.text))).await;
    }
    ann.press("👉 Finish", "You win!").await;
    ann.finish().await;
}
