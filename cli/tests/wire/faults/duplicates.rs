//! A kill between sending a board and recording it.

use serde_json::json;
use sqlx::Row;

use super::{
    play::{WRONG_GUESSES, assert_no_violations, guesses},
    two_platforms::TwoPlatforms,
};
use crate::{
    bot::until,
    discord::stand_in::{ANN, DM, Fault},
    telegram::{Person, Post},
};

/// Kills the bot when the board for a line has been sent. Returns that board, once it has been sent again.
async fn leave_duplicate(both: &mut TwoPlatforms, ann: &Person, line: &str) -> Post {
    let hold = both.telegram.hold(|call| call.method == "sendmessage");
    ann.say(line);
    let _hold = hold.reached().await;
    both.bot.kill();
    let duplicate = ann.posts().pop().unwrap();
    both.bot.restart();
    ann.finds(|post| post.id > duplicate.id).await;
    both.database().await.delivered().await;
    duplicate
}

#[tokio::test]
async fn on_telegram_a_duplicate_is_deleted_when_it_is_pressed_or_replied_to() {
    let mut both = TwoPlatforms::start("").await;
    let (ann, bob) = (both.person(10, "Ann"), both.person(11, "Bob"));
    let duplicate = leave_duplicate(&mut both, &ann, "/handle").await;
    ann.reply(&duplicate, WRONG_GUESSES[0]);
    let shown = || ann.posts().iter().map(|post| guesses(&post.content.text)).collect::<Vec<_>>();
    until(|| (shown() == [&WRONG_GUESSES[..1]]).then_some(())).await;

    let duplicate = leave_duplicate(&mut both, &bob, "/solitaire").await;
    let board = bob.board("Flip").await;
    bob.press(&duplicate, "Flip").await;
    until(|| (bob.posts().iter().map(|post| post.id).eq([board.id])).then_some(())).await;
    bob.finds(|post| post.content != board.content).await;
    assert_no_violations(&both.telegram);
}

#[tokio::test]
async fn a_board_that_is_not_recorded_yet_and_a_message_that_is_no_board_are_kept() {
    let both = TwoPlatforms::start("").await;
    let (ann, mut db) = (both.person(10, "Ann"), both.database().await);
    ann.say("/help");
    let help = ann.sees("Idiom Wordle").await;
    let hold = both.telegram.hold(|call| call.method == "sendmessage");
    ann.say("/solitaire");
    let (hold, board) = (hold.reached().await, ann.board("Flip").await);
    ann.press(&board, "Flip").await;
    assert_eq!(db.count("possible_duplicates").await, 1);
    drop(hold);
    ann.press_raw(help.to_json(), board.content.button("Flip").unwrap()).await;
    db.wait_until_no_rows("possible_duplicates").await;
    db.delivered().await;
    assert_eq!(ann.posts().iter().map(|post| post.id).collect::<Vec<_>>(), [help.id, board.id]);
}

#[tokio::test]
async fn a_node_that_hung_while_another_showed_the_board_deletes_its_own_message() {
    let both = TwoPlatforms::start("").await;
    let (ann, mut db) = (both.person(10, "Ann"), both.database().await);
    ann.starts_idiom().await;
    db.delivered().await;
    let (first, hold) = (ann.posts()[0].id, both.telegram.hold(|call| call.method == "sendmessage"));
    ann.say(WRONG_GUESSES[0]);
    let hold = hold.reached().await;
    db.run("UPDATE boards SET shown = wanted, message = '999', due_at = NULL").await;
    drop(hold);
    until(|| ann.posts().iter().map(|post| post.id).eq([first]).then_some(())).await;
    assert_eq!(db.count("boards WHERE message = '999'").await, 1);
}

/// Kills the bot when Discord has taken the board of Ann's first guess, but has not said so. The stored session is
/// then from before the guess.
async fn kill_after_a_send_to_discord() -> TwoPlatforms {
    let mut both = TwoPlatforms::start("").await;
    both.start_idiom_on_discord(DM).await;
    let mut db = both.database().await;
    db.delivered().await;
    let session: String = db.rows("SELECT value FROM key_values WHERE owner = 'discord'").await[0].get(0);
    let request = format!("POST /channels/{}/messages", DM.channel);
    let fault = || Fault { request: request.clone(), status: 502, body: json!({}), takes_effect: true };
    both.discord.state().faults.extend(std::iter::repeat_with(fault).take(10));
    both.discord.state().say(ANN, DM, WRONG_GUESSES[0]);
    both.on_discord(DM, "9 guesses left").await;
    both.bot.kill();
    both.discord.state().faults.clear();
    db.run(&format!("UPDATE key_values SET value = '{session}' WHERE owner = 'discord'")).await;
    both
}

async fn shows_one_board(both: &TwoPlatforms, count: usize) {
    let shown = || -> Vec<_> {
        both.discord.state().shown(DM).map(|post| guesses(&post.content.replace('\\', ""))).collect()
    };
    until(|| (shown() == [&WRONG_GUESSES[..count]]).then_some(())).await;
    assert_eq!(both.discord.state().violations, [""; 0]);
}

#[tokio::test]
async fn discord_drops_a_board_that_is_sent_again() {
    let mut both = kill_after_a_send_to_discord().await;
    both.bot.restart();
    shows_one_board(&both, 1).await;
    assert_eq!(both.discord.state().posts.len(), 2);
}

#[tokio::test]
async fn on_discord_a_duplicate_is_deleted_if_the_game_has_moved_on() {
    let mut both = kill_after_a_send_to_discord().await;
    // The board has changed, even if it is tried again before the next guess is played.
    both.database().await.run("UPDATE boards SET wanted = wanted + 1").await;
    both.discord.state().say(ANN, DM, WRONG_GUESSES[1]);
    both.bot.restart();
    shows_one_board(&both, 2).await;
}
