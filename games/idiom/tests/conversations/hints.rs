//! What hints tell, and when.

use crate::bot;

#[tokio::test]
async fn a_hint_places_what_was_seen_and_then_gives_a_syllable_for_each_guess() {
    let bot = bot("足不出户").await;
    let ann = bot.group().user("Ann");
    let opening = ann.say("/handle").await.board();
    ann.press(&opening, "Hint").await.assert_refused("Make a guess first");

    let board = ann.say("/guess 举足轻重").await.board();
    assert!(!board.text().contains("Hint:"));
    ann.press(&board, "Hint").await.assert_shows("Hint: 足??? zu2 ?u4 ?u1 ?u4");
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
