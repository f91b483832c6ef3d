//! What hints tell, and when.

use std::time::Duration;

use crate::fixtures::bot;

#[tokio::test]
async fn a_hint_places_what_was_seen_and_then_gives_a_syllable_for_each_guess() {
    let bot = bot("足不出户").await;
    let ann = bot.group().user("Ann");
    let opening = ann.say("/handle").await.board();
    ann.press(&opening, "Hint").await.assert_refused("Make a guess first");

    let board = ann.say("/guess 举足轻重").await.board();
    assert!(!board.text().contains("Hint:"));
    ann.press(&board, "Hint").await.assert_shows("Hint: 足??? zu2 ?u4 ?u1 ?u4");
    bot.advance(Duration::from_secs(5)).await;
    ann.press(&board, "Hint").await.assert_shows("Hint: 足??? zu2 bu4 ?u1 ?u4");
    ann.say("/hint").await.assert_refused("Make another guess");

    let board = ann.say("/guess 一心一意").await.board();
    ann.reply(&board, "提示").await.assert_shows("Hint: 足??? zu2 bu4 chu1 ?u4");
    ann.say("/guess 安居乐业").await;
    ann.say("提示").await.assert_refused("No more to give away");
    ann.say("足不出户").await.assert_shows("on guess 4").assert_shows("Hints taken: 3");
}

#[tokio::test]
async fn a_hint_shows_that_there_is_no_initial() {
    let bot = bot("安居乐业").await;
    let ann = bot.private("Ann");
    ann.say("/handle").await;
    ann.say("我很可爱").await;
    ann.say("/hint").await.assert_shows("Hint: ???? Ø?? ??? ?e4 ?e4");
}

#[tokio::test]
async fn the_board_says_who_took_the_hints() {
    let bot = bot("足不出户").await;
    let group = bot.group();
    let (ann, bob) = (group.user("Ann"), group.user("Bob"));
    ann.say("/handle").await;
    let board = ann.say("举足轻重").await.board();
    let caption = bob.press(&board, "Hint").await.board().message().text.to_string();
    assert!(caption.contains("Hints taken: 1 (Bob)"), "{caption}");
    ann.say("/hint").await.assert_shows("Hints taken: 2 (Bob · Ann)");
    ann.say("一心一意").await;
    bob.say("提示").await.assert_shows("Hints taken: 3 (Bob ×2 · Ann)");
    ann.say("足不出户").await.assert_shows("Ann got it").assert_shows("Hints taken: 3 (Bob ×2 · Ann)");
}
