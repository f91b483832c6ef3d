//! Choosing a deal: variants, numbers and the daily.

use crate::{
    fixtures::{DAY, TEXT, bot},
    player::{deal_number, find_and_press, follow_hints, piles, winning_labels},
};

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
    let same = bob.say(&format!("/solitaire #{} classic", deal_number(&dealt))).await.board();
    assert_eq!(piles(&same), piles(&dealt));
    let won = follow_hints(&bob, bob.say("/hint").await.board()).await;
    assert!(won.text().contains("on no leaderboard"), "{won:?}");
    bob.say("/top").await.assert_shows("Nobody is on it");
    assert_eq!(bob.press(&won, "Replay").await.text(), same.text());
}

#[tokio::test]
async fn bad_start_options_deal_nothing() {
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

#[tokio::test]
async fn the_daily_ranks_first_attempts_without_hints_by_every_action() {
    let bot = bot(TEXT).await;
    let group = bot.group();
    let line = winning_labels(&group.user("Ann"), "/solitaire daily").await;
    for (name, detour) in
        [("Bob", &["Flip", "Undo"][..]), ("Cy", &[]), ("Di", &["Flip", "Replay", "Replay this deal"])]
    {
        let player = group.user(name);
        let mut board = player.say("/solitaire daily").await.board();
        for label in detour.iter().copied().chain(line.iter().map(String::as_str)) {
            board = find_and_press(&player, board, label).await;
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
    let revealed = deal_number(&bot.advance(DAY).await.assert_shows("Game ended").board());
    assert!(!format!("{:?}", monday.message()).contains(&revealed));
    assert_eq!(deal_number(&ann.say("/solitaire daily").await.board()), revealed);
    assert_eq!(piles(&ann.say(&format!("/solitaire {revealed}")).await.board()), piles(&monday));
    ann.say("/stats").await.assert_shows("Daily puzzles\nPlayed: 1 · Won (0%): 0");
}

#[tokio::test]
async fn a_setting_is_typed_by_any_name_that_the_docs_or_the_menu_give_it() {
    let bot = bot(TEXT).await;
    let ann = bot.private("Ann");
    for (words, shown) in [
        ("solitaire draw 3", "Draw: Three cards"),
        ("solitaire draw draw1", "Draw: One card"),
        ("接龙 每次翻牌 翻三张", "Draw: Three cards"),
        ("Solitaire Draw One card", "Draw: One card"),
        ("games.solitaire.rules = \"classic\"", "Rules: Classic"),
        ("接龍 玩法 寬鬆", "Rules: Relaxed"),
    ] {
        ann.say(&format!("/settings {words}")).await.assert_shows(shown);
    }
}
