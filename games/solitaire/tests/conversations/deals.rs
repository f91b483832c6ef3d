//! Choosing a deal: variants, numbers and the daily.

use teahouse::testing::{Shown, TestUser};

use crate::{
    DAY, TEXT, bot,
    player::{follow_hints, piles},
};

pub fn number(board: &Shown) -> String {
    board
        .text()
        .to_lowercase()
        .split_once("deal ")
        .unwrap()
        .1
        .chars()
        .take_while(char::is_ascii_digit)
        .collect()
}

#[tokio::test]
async fn settings_choose_the_variant_unless_the_command_does() {
    let bot = bot("pictures = false\ngames.solitaire.draw = 3").await;
    let ann = bot.private("Ann");
    ann.say("/settings solitaire rules classic").await;
    let board = ann.say("/solitaire").await.assert_shows("Classic · Draw 3").board();
    ann.press(&board, "Flip").await.assert_shows("Stock 21");
    ann.say("/solitaire relaxed").await.assert_shows("Stock 21").assert_shows("already running");
    ann.say("/stop").await;
    let board = ann.say("/接龙 宽松 draw 1").await.assert_shows("Relaxed · 0 moves").board();
    ann.press(&board, "Restart").await.assert_shows("Relaxed · 0 moves");
    ann.say("/stats").await.assert_shows("has finished no game");
}

#[tokio::test]
async fn a_number_names_a_deal_for_anyone_and_its_win_does_not_rank() {
    let bot = bot(TEXT).await;
    let (ann, bob) = (bot.private("Ann"), bot.private("Bob"));
    let dealt = ann.say("/solitaire classic").await.board();
    let same = bob.say(&format!("/solitaire #{} classic", number(&dealt))).await.board();
    assert_eq!(piles(&same), piles(&dealt));
    let won = follow_hints(&bob, bob.say("/hint").await.board()).await;
    assert!(won.text().contains("on no leaderboard"), "{won:?}");
    bob.say("/top").await.assert_shows("Nobody is on it");
    assert_eq!(bob.press(&won, "Replay").await.text(), same.text());
}

#[tokio::test]
async fn a_bad_wish_deals_nothing() {
    let bot = bot(TEXT).await;
    let ann = bot.private("Ann");
    for number in ["-5", "1000000000", "99999999999999999999", "1.5", "12x", "#"] {
        ann.say(&format!("/solitaire {number}")).await.assert_refused("from 0 to 999999999");
    }
    for words in ["vegas", "draw2", "classic relaxed", "1 2"] {
        ann.say(&format!("/solitaire {words}")).await.assert_refused("relaxed or classic");
    }
    ann.say("/solitaire daily 5").await.assert_refused("the same for everyone");
    ann.say("/board").await.assert_refused("No such game");
}

/// Wins the daily with hints, and returns the labels that were marked.
async fn scout(player: &TestUser<'_>) -> Vec<String> {
    player.say("/solitaire daily").await;
    let (mut board, mut line) = (player.say("/hint").await.board(), Vec::new());
    while let Some(label) = board.labels().iter().find_map(|label| label.strip_prefix("👉 ")) {
        line.push(label.to_owned());
        board = player.press(&board, "👉").await.board();
    }
    line
}

#[tokio::test]
async fn the_daily_ranks_first_attempts_without_hints_by_every_action() {
    let bot = bot(TEXT).await;
    let group = bot.group();
    let line = scout(&group.user("Ann")).await;
    for (name, detour) in
        [("Bob", &["Flip", "Undo"][..]), ("Cy", &[]), ("Di", &["Flip", "Replay", "Replay this deal"])]
    {
        let player = group.user(name);
        let mut board = player.say("/solitaire daily").await.board();
        for label in detour.iter().copied().chain(line.iter().map(String::as_str)) {
            if !board.labels().contains(&label) {
                board = player.press(&board, "More").await.board();
            }
            board = player.press(&board, label).await.board();
        }
        assert!(board.text().contains("You win"), "{board:?}");
    }
    let top = group.user("Ann").say("/top solitaire daily").await.text();
    assert!(top.contains(&format!("🥇 Cy · {}\n🥈 Bob · {}\n", line.len(), line.len() + 2)), "{top}");
    assert!(!top.contains("Ann ·") && !top.contains("Di ·"), "{top}");
}

#[tokio::test]
async fn the_dailys_number_is_hidden_until_the_next_day() {
    let bot = bot(TEXT).await;
    let ann = bot.private("Ann");
    let monday = ann.say("/solitaire daily").await.board();
    let revealed = number(&bot.advance(DAY).await.assert_shows("Game ended").board());
    assert!(!format!("{:?}", monday.message()).contains(&revealed));
    assert_eq!(number(&ann.say("/solitaire daily").await.board()), revealed);
    assert_eq!(piles(&ann.say(&format!("/solitaire {revealed}")).await.board()), piles(&monday));
    ann.say("/stats").await.assert_shows("Daily puzzles\nPlayed: 1 · Won (0%): 0");
}
