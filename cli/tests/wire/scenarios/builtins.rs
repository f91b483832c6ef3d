//! The framework's menus and records.

use super::setup::{ANSWER, NEW_BOARD_TEXT, TEXT_BOARDS, start_bot, win};
use crate::client::Client;

pub async fn settings_change_by_buttons_in_one_message<S: Client>() {
    let mut ann = start_bot::<S>("").await;
    let menu = ann.say("/settings", "Settings for this chat").await;
    ann.press("Pictures", "Pictures: on").await;
    ann.press("○ off", "Pictures: off").await;
    ann.press("Language", "Language").await;
    ann.press("简体", "设置").await;
    let closed = ann.press("完成", "保存").await;
    assert!(closed.buttons.is_empty() && (closed.id == menu.id || !S::EDITS), "{closed:?}");
    assert_eq!(ann.say("/handle", "猜成语").await.picture, None);
    ann.finish().await;
}

pub async fn a_win_counts_until_the_player_is_forgotten<S: Client>() {
    let mut ann = start_bot::<S>(TEXT_BOARDS).await;
    win(&mut ann).await;
    ann.say("/forgetme", "Ann, erase").await;
    ann.press("Keep", "Nothing was erased").await;
    ann.say("/stats idiom", "Played: 1").await;
    ann.say("/top idiom", "🥇 Ann · 1").await;

    let question = ann.say("/forgetme", "Ann, erase").await;
    let erased = ann.press("Erase", "Your data is erased").await;
    assert!(erased.buttons.is_empty() && (erased.id == question.id || !S::EDITS), "{erased:?}");
    ann.say("/stats idiom", "Ann has finished no game").await;
    ann.say("/top idiom", "Nobody is on it").await;
    ann.finish().await;
}

pub async fn the_leaderboard_turns_from_picture_to_text_and_back<S: Client>() {
    let mut ann = start_bot::<S>("").await;
    win(&mut ann).await;
    assert_eq!(ann.say("/stats idiom", "record").await.picture.is_some(), S::PICTURES);
    assert_eq!(ann.press("Leaderboard", "This chat").await.picture.is_some(), S::PICTURES);
    let empty = ann.press("Everywhere", "Nobody is on it").await;
    assert_eq!(empty.picture, None);
    let listed = ann.press("List me", "Ann is.").await;
    assert_eq!(listed.picture.is_some(), S::PICTURES);
    if S::EDITS {
        assert_eq!(listed.id, empty.id);
        let is_alone =
            || ann.client.screen().iter().filter(|it| it.text.contains("leaderboard")).count() == 1;
        crate::bot::until(|| is_alone().then_some(())).await;
    }
    ann.finish().await;
}

pub async fn a_finished_board_offers_another_game<S: Client>() {
    let mut ann = start_bot::<S>(TEXT_BOARDS).await;
    let result = win(&mut ann).await;
    ann.press("Play again", NEW_BOARD_TEXT).await;
    assert!(ann.client.screen().iter().any(|it| it.id == result.id && it.text.contains(ANSWER)));
    ann.say(ANSWER, "Ann got it").await;
    ann.finish().await;
}
