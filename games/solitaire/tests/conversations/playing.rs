//! Whole games, typed moves, and the ways that a game ends.

use std::time::Duration;

use teahouse::{Lang, testing::TestBot};
use teahouse_solitaire::Solitaire;

use crate::{
    fixtures::{DAY, TEXT, bot},
    player::{self, deal_number, piles},
};

#[tokio::test]
async fn a_game_is_played_to_a_win() {
    let bot = TestBot::new().game::<Solitaire>().seed(4).config(TEXT).start().await;
    let ann = bot.private("Ann");
    let mut board = ann.say("/solitaire").await.board();
    bot.advance(Duration::from_secs(200)).await;
    while piles(&board)[4..].iter().any(|pile| !pile.is_empty()) {
        assert!(!board.text().contains("You win"), "{board:?}");
        board = player::advance(&ann, board).await;
    }
    assert!(board.text().contains("You win! 79 moves in 3 min 20 s"), "{board:?}");
    assert_eq!(piles(&board)[..4], [["♣13"], ["♦13"], ["❤13"], ["♠13"]]);
    assert_eq!(board.labels(), ["Play again", "Replay"]);
    ann.press(&board, "Play again").await.assert_shows("Stock 24 · Relaxed · 0 moves");
}

#[tokio::test]
async fn each_player_has_a_game_that_nobody_else_can_touch() {
    let bot = bot(TEXT).await;
    let group = bot.group();
    let (ann, bob) = (group.user("Ann"), group.user("Bob"));
    let board = ann.say("/solitaire").await.assert_shows("Ann's solitaire").board();
    bob.press(&board, "Flip").await.assert_refused("Ann's game");
    assert_ne!(piles(&bob.say("/接龍").await.board()), piles(&board));
    bob.reply(&board, "/stop").await;
    assert_eq!(piles(&ann.say("/solitaire").await.board()), piles(&board));
}

#[tokio::test]
async fn a_game_outlasts_a_crash_and_a_month_away() {
    let bot = bot(TEXT).await;
    let ann = bot.private("Ann");
    let board = ann.say("/solitaire").await.board();
    bot.restart_after(29 * DAY).await.assert_silent();
    ann.press(&board, "Flip").await.assert_shows("🂠(4): ❤5");
}

#[tokio::test]
async fn fast_flips_all_count_and_the_twenty_fifth_turns_the_pile_back() {
    let bot = bot(TEXT).await;
    let ann = bot.private("Ann");
    let stale = ann.say("/solitaire").await.board();
    for left in (0..24).rev() {
        ann.press(&stale, "Flip").await.assert_shows(&format!("Stock {left} "));
    }
    assert_eq!(piles(&ann.press(&stale, "Flip").await.board()), piles(&stale));
    ann.press(&stale, "Flip").await.assert_shows("🂠(4): ❤5");
}

#[tokio::test]
async fn a_card_with_one_place_goes_there_and_one_with_several_asks() {
    let bot = bot(TEXT).await;
    let ann = bot.private("Ann");
    ann.say("/solitaire").await;
    ann.say("/move ♥\u{fe0f}J").await.assert_shows("row6(11): ❤11 ♠12 *").assert_shows("from 5 to 11");
    let asked = ann.say("/move 4c").await.assert_shows("Where should ♣4 go?").board();
    assert_eq!(asked.labels()[..3], ["♣4→♠5", "♣4→♣5", "Restart"]);
    let moved = ann.press(&asked, "♣4→♣5").await.assert_shows("row2(7): ♣4 ♣5 * *").board();
    assert!(!moved.text().contains("Where should"));

    ann.press(&asked, "♣4→♠5").await;
    assert_eq!(piles(&ann.say("/board").await.board()), piles(&moved));
}

#[tokio::test]
async fn bad_moves_say_why_and_change_nothing() {
    let bot = bot(TEXT).await;
    let ann = bot.private("Ann");
    let dealt = piles(&ann.say("/solitaire").await.board());
    for (request, reason) in [
        ("", "/move FROM N TO"),
        ("restart", "“restart” is not a card"),
        ("a b c", "no pile “a”"),
        ("12 0 5", "no pile “12”"),
        ("5 -1 6", "no card “-1”"),
        ("5 99999999999999999999999 6", "no card “9999999999999999…”"),
        ("11 3 5", "face down"),
        ("5 1 6", "Pile 5 has only one card"),
        ("5 0 5", "the same pile"),
        ("5 0 4", "Only Flip"),
        ("4 0 5", "Pile 4 is empty"),
        ("9 0 5", "♦7 needs an 8."),
        ("5 0 6", "❤11 needs a 12."),
        ("5 0", "❤11 goes home to pile 2"),
        ("5 2", "❤1 is next"),
        ("7d", "♦7 has nowhere to go"),
        ("5h", "❤5 is face down or covered"),
    ] {
        ann.say(&format!("/move {request}")).await.assert_refused(reason);
    }
    assert_eq!(piles(&ann.say("/board").await.assert_shows("0 moves").board()), dealt);
}

#[tokio::test]
async fn with_pictures_a_flip_redraws_in_place_and_refusals_use_letters() {
    let bot = bot("").await;
    let ann = bot.private("Ann");
    let board = ann.say("/solitaire").await.board();
    let flipped = ann.press(&board, "Flip").await.board();
    assert_eq!(flipped.id(), board.id());
    assert_ne!(flipped.picture().unwrap(), board.picture().unwrap());
    ann.say("/move 5 6").await.assert_refused("♥J needs a Q.");
}

#[tokio::test]
async fn restart_asks_only_once_a_card_has_moved() {
    let bot = bot(TEXT).await;
    let ann = bot.private("Ann");
    let first = ann.say("/solitaire").await.board();
    let flipped = ann.press(&first, "Flip").await.board();
    let second = ann.press(&flipped, "Restart").await.board();
    assert_ne!(piles(&second)[5..], piles(&first)[5..]);

    let begun = player::advance(&ann, second).await;
    let asked = ann.press(&begun, "Restart").await.assert_shows("Give up this game").board();
    let kept = ann.press(&asked, "Keep playing").await.board();
    assert_eq!(kept.text(), begun.text());
    let asked = ann.press(&kept, "Restart").await.board();
    ann.press(&asked, "Restart with a new deal").await.assert_shows("Stock 24 · Relaxed · 0 moves");
}

#[tokio::test]
async fn stop_asks_only_once_a_card_has_moved() {
    let bot = bot(TEXT).await;
    let ann = bot.private("Ann");
    ann.say("/solitaire").await;
    ann.say("/stop").await.assert_shows("Game ended");

    player::advance(&ann, ann.say("/solitaire").await.board()).await;
    let asked = ann.say("/stop").await.assert_shows("End this game?").board();
    ann.press(&asked, "End the game").await.assert_shows("Game ended · Relaxed · 1 move");
    ann.say("/move 5 6").await.assert_refused("/solitaire");
}

#[tokio::test]
async fn a_game_keeps_the_rules_that_it_was_dealt_under() {
    let deal = deal_number(&bot(TEXT).await.private("Ann").say("/solitaire").await.board());
    let bot = bot("pictures = false\ngames.solitaire.rules = 'classic'").await;
    let ann = bot.private("Ann");
    let board = ann.say(&format!("/solitaire {deal}")).await.assert_shows("Classic").board();
    bot.write(TestBot::CONFIG, TEXT);
    bot.restart().await;
    ann.say("/move 8 6").await.assert_refused("♣4 needs the other colour: ♦5 or ❤5.");
    ann.press(&board, "Restart").await.assert_shows("Relaxed");
}

#[tokio::test]
async fn unknown_rules_stop_the_bot_and_name_the_known_ones() {
    let setup = TestBot::new().game::<Solitaire>().config("games.solitaire.rules = 'vegas'");
    let error = setup.try_start().await.err().unwrap().to_string();
    assert!(["rules", "vegas", "classic"].iter().all(|word| error.contains(word)), "{error}");
}

#[tokio::test]
async fn the_game_speaks_both_scripts_of_chinese() {
    for (lang, heading, restart, refusal) in [
        (Lang::ZhCn, "小明 的纸牌接龙", "换一局", "♦7 暂时无处可放"),
        (Lang::ZhTw, "小明 的紙牌接龍", "換一局", "♦7 暫時無處可放"),
    ] {
        let bot = bot(TEXT).await;
        let ming = bot.private("小明").speaking(lang);
        let board = ming.say("/接龙").await.assert_shows(heading).board();
        assert!(["翻牌", restart].iter().all(|label| board.labels().contains(label)), "{board:?}");
        ming.say("/移動方塊７").await.assert_refused(refusal);
    }
}

#[test]
fn it_conforms() {
    teahouse::testing::conform::<Solitaire>();
}
