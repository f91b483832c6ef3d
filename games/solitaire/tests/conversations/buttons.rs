//! Playing with one thumb.

use teahouse::{game::Rng, testing::TestBot};
use teahouse_solitaire::Solitaire;

use crate::{
    fixtures::{TEXT, bot},
    player::{find_and_press, follow_hints, is_move, piles, winning_labels},
};

#[tokio::test]
async fn the_marked_buttons_win_every_variant() {
    let bot = bot(TEXT).await;
    let ann = bot.private("Ann");
    for variant in ["relaxed", "classic", "relaxed draw3", "classic draw3"] {
        let dealt = ann.say(&format!("/solitaire {variant}")).await.board();
        let won = follow_hints(&ann, ann.press(&dealt, "Hint").await.board()).await;
        assert!(won.text().contains("You win!") && won.text().contains("with hints"), "{won:?}");
    }
    ann.say("/stats").await.assert_shows("Played: 4 · Won (100%): 4");
    ann.say("/top").await.assert_shows("Nobody is on it");
}

#[tokio::test]
async fn after_random_presses_hints_win_or_say_why_not() {
    let bot = TestBot::new().game::<Solitaire>().seed(3).config(TEXT).start().await;
    let (mut rng, mut wins) = (Rng::seeded(1), 0);
    for (name, variant) in ["A", "B", "C", "D", "E", "F"]
        .into_iter()
        .zip(["classic", "classic draw3", "relaxed"].into_iter().cycle())
    {
        let player = bot.private(name);
        let mut board = player.say(&format!("/solitaire {variant}")).await.board();
        for _ in 0..15 {
            let labels: Vec<_> =
                board.labels().into_iter().filter(|it| is_move(it) || *it == "Flip").collect();
            board = player.press(&board, labels[rng.below(labels.len())]).await.board();
        }
        let end = follow_hints(&player, player.say("/hint").await.board()).await.text();
        assert!(end.contains("You win") || end.contains("The search ran out"), "{end}");
        wins += usize::from(end.contains("You win"));
    }
    assert!(wins >= 4, "{wins}");
}

#[tokio::test]
async fn a_mark_lasts_until_another_press() {
    let bot = bot(TEXT).await;
    let ann = bot.private("Ann");
    let board = ann.say("/solitaire").await.board();
    ann.press(&board, "Undo").await.assert_refused("nothing to undo");
    let hinted = ann.say("/hint").await.board();
    bot.restart().await;
    let followed = ann.press(&hinted, "👉").await.board();
    assert_eq!(followed.labels().iter().filter(|label| label.starts_with("👉")).count(), 1);
    let undone = ann.press(&followed, "Undo").await.board();
    assert_eq!((undone.text(), undone.labels()), (board.text(), board.labels()));
}

#[tokio::test]
async fn a_move_from_an_outdated_board_moves_nothing() {
    let bot = bot(TEXT).await;
    let ann = bot.private("Ann");
    let stale = ann.say("/solitaire").await.board();
    let moved = ann.press(&stale, "♣4→♠5").await.board();
    ann.press(&stale, "♣4→♣5").await.assert_shows("The board had moved on");
    assert_eq!(piles(&ann.say("/board").await.board()), piles(&moved));
}

#[tokio::test]
async fn replay_asks_and_then_gives_the_same_deal() {
    let bot = bot(TEXT).await;
    let ann = bot.private("Ann");
    let dealt = ann.say("/solitaire").await.board();
    let moved = ann.press(&dealt, "→").await.board();
    let asked = ann.press(&moved, "Replay").await.assert_shows("Go back to the start").board();
    assert_eq!(ann.press(&asked, "Replay this deal").await.text(), dealt.text());
    ann.say("/stop yes").await;
    ann.say("/stats").await.assert_shows("Played: 1 · Won (0%)");
}

#[tokio::test]
async fn a_win_ranks_with_three_marked_steps_but_not_with_four() {
    for (marks, top) in [(3, "Ann · 1"), (4, "Nobody is on it")] {
        // The same seed deals the same game, so a first bot shows the way to win.
        let line = winning_labels(&bot(TEXT).await.private("Ann"), "/solitaire").await;
        let bot = bot(TEXT).await;
        let ann = bot.private("Ann");
        ann.say("/solitaire").await;
        let mut board = ann.say("/hint").await.assert_shows("at most 3 more").board();
        for _ in 0..marks {
            board = ann.press(&board, "👉").await.board();
        }
        board = ann.say("/replay yes").await.board();
        for label in &line {
            board = find_and_press(&ann, board, label).await;
        }
        assert_eq!(board.text().contains("on no leaderboard"), marks == 4, "{board:?}");
        ann.say("/top").await.assert_shows(top);
    }
}
