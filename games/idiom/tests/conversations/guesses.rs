//! What counts as a guess, and what does not.

use crate::fixtures::bot;

#[tokio::test]
async fn every_route_makes_a_guess() {
    let bot = bot("足不出户").await;
    let group = bot.group();
    let (ann, bob) = (group.user("Ann"), group.user("Bob"));
    let first = ann.say("@testbot 猜成語").await.board();
    assert_eq!(first.labels(), ["Guess", "Hint", "Sheet", "How to play"]);
    let board = ann.answer(&first, "Guess", "春夏秋冬").await.assert_shows("1. 春夏秋冬").board();
    bob.reply(&board, "“安居 乐业”！").await.assert_shows("2. 安居乐业 an1 jü1 le4 ye4 · Bob");
    bob.say("@testbot 哈哈哈哈").await.assert_shows("3. 哈哈哈哈");
    ann.say("/guess 一心，一意。").await.assert_shows("4. 一心一意");
    ann.say("馬不停蹄").await.assert_shows("5. 马不停蹄");
    ann.answer(&first, "Guess", "长治久安").await.assert_shows("6. 长治久安 chang2");
    bob.say("/handle").await.assert_shows("4 guesses left");

    let alone = bot.private("Cy");
    alone.say("/猜成语").await;
    alone.say("户户素素").await.assert_shows("1. 户户素素");
    alone.say("\u{2f00}\u{2f6f}\u{2f06}\u{2fc3}").await.assert_shows("2. 一石二鸟");
    alone.say("one heart").await.assert_refused("Chinese characters only");
}

#[tokio::test]
async fn a_bad_guess_is_explained_and_not_counted() {
    let bot = bot("足不出户").await;
    let ann = bot.group().user("Ann");
    ann.say("/handle -s").await.assert_shows("Known idioms only");
    ann.say("/guess 千方百计").await;
    for (guess, refusal) in [
        ("千方百計", "already guessed, in row 1"),
        ("", "Give four Chinese characters"),
        ("🦀🦀🦀🦀", "Give four Chinese characters"),
        ("一心一", "that has 3"),
        ("一心一意意", "that has 5"),
        ("1心1意", "Chinese characters only"),
        ("户户素素", "户户素素 is not an idiom that I know"),
        ("结束游戏", "use /stop"),
    ] {
        ann.say(&format!("/guess {guess}")).await.assert_refused(refusal);
    }
    ann.say("/guess 一心一意").await.assert_shows("8 guesses left");
}

#[tokio::test]
async fn a_character_without_a_reading_is_refused() {
    let bot = bot("足不出户").await;
    let ann = bot.private("Ann");
    ann.say("/handle").await;
    ann.say("足不出\u{2a6d6}").await.assert_refused("how \u{2a6d6} is read");
}

#[tokio::test]
async fn a_character_in_place_takes_the_answers_reading() {
    let bot = bot("长治久安").await;
    let ann = bot.private("Ann");
    ann.say("/handle").await;
    ann.say("长大成人").await.assert_shows("1. 长大成人 chang2 da4");
    ann.say("我们长大").await.assert_shows("2. 我们长大 wo3 men zhang3 da4");
}
