//! Tapping one spot again and again. A chat grows upward, so a spot is counted from the last row.

use teahouse::{
    game::Rng,
    testing::{Shown, TestUser},
};

use crate::{
    fixtures::{TEXT, bot},
    player::{find_and_press, is_move, piles, winning_labels},
};

const CONTROLS: [&[&str]; 2] = [&["Flip", "Next", "Undo", "Hint"], &["Restart", "Replay"]];

/// The labels, from the last row up.
fn rows(board: &Shown) -> Vec<Vec<&str>> {
    board.message().rows.iter().rev().map(|row| row.iter().map(|key| key.label.as_str()).collect()).collect()
}

/// Presses a button above the controls, and then whatever is in its row, which must change nothing.
async fn tap_twice(user: &TestUser<'_>, board: &Shown, label: &str) -> Shown {
    let row = rows(board).iter().position(|row| row.contains(&label)).unwrap();
    let after = user.press(board, label).await.board();
    if let Some(labels) = rows(&after).get(row) {
        assert!(matches!(labels[..], [only] if only.starts_with('✓')), "{label} led to {labels:?}");
        for again in user.press(&after, labels[0]).await.messages() {
            assert_eq!((again.text(), again.labels()), (after.text(), after.labels()));
        }
    }
    after
}

#[tokio::test]
async fn the_controls_never_move_and_no_row_takes_a_second_tap() {
    let (bot, mut rng) = (bot(TEXT).await, Rng::seeded(1));
    let ann = bot.private("Ann");
    let (mut board, mut pressed) = (ann.say("/solitaire").await.board(), Vec::new());
    for _ in 0..400 {
        let rows = rows(&board);
        assert_eq!(rows[..2], CONTROLS);
        let mut labels = rows[2..].concat();
        labels.retain(|label| !label.starts_with('✓'));
        if labels.is_empty() || rng.below(4) == 0 {
            let control = ["Flip", "Flip", "Next", "Next", "Undo", "Hint"][rng.below(6)];
            let reaction = ann.press(&board, control).await;
            board = if reaction.text().contains("row0") { reaction.board() } else { board };
            continue;
        }
        let label = labels[rng.below(labels.len())].to_owned();
        board = tap_twice(&ann, &board, &label).await;
        pressed.push(label);
    }
    for kind in ["→", "More", "👉"] {
        assert!(pressed.iter().any(|label| label.contains(kind)), "{kind} was never pressed");
    }
}

#[tokio::test]
async fn a_question_keeps_the_controls_and_takes_one_answer() {
    let bot = bot(TEXT).await;
    for (ask, yes) in
        [("/restart", "Restart with a new deal"), ("/replay", "Replay this deal"), ("/stop", "End the game")]
    {
        let player = bot.private(&ask[1..]);
        player.say("/solitaire 1").await;
        let board = player.say("/next").await.board();
        player.press(&board, board.labels().into_iter().find(|it| is_move(it)).unwrap()).await;
        for answer in ["Keep playing", yes] {
            let asked = player.say(ask).await.board();
            assert_eq!(rows(&asked), [CONTROLS[0], CONTROLS[1], &["Keep playing"], &[yes]]);
            tap_twice(&player, &asked, answer).await;
        }
    }
}

#[tokio::test]
async fn a_second_tap_on_restart_or_replay_only_asks_again() {
    let bot = bot(TEXT).await;
    let ann = bot.private("Ann");
    ann.say("/solitaire").await;
    let moved = ann.say("jh").await.board();
    for label in ["Restart", "Replay"] {
        let asked = ann.press(&moved, label).await.board();
        ann.press(&asked, label).await;
        assert_eq!(piles(&ann.say("/board").await.board()), piles(&moved));
    }
}

#[tokio::test]
async fn one_place_is_picked_from_the_list_of_a_card() {
    let bot = bot(TEXT).await;
    let ann = bot.private("Ann");
    ann.say("/solitaire").await;
    let moved = tap_twice(&ann, &ann.say("4c").await.board(), "♣4→♣5").await;
    assert_eq!(rows(&moved)[2], ["✓ ♣4→♣5"]);
}

#[tokio::test]
async fn finish_leaves_no_button_under_the_finger() {
    let bot = bot(TEXT).await;
    let mut line = winning_labels(&bot.private("Bob"), "/solitaire 1").await;
    assert_eq!(line.pop().unwrap(), "Finish");
    let ann = bot.private("Ann");
    let mut board = ann.say("/solitaire 1").await.board();
    for label in &line {
        board = find_and_press(&ann, board, label).await;
    }
    assert_eq!(rows(&board)[..2], CONTROLS);
    assert_eq!(rows(&tap_twice(&ann, &board, "Finish").await), [["Play again", "Replay"]]);
}
