//! Which messages in a group are guesses, and what a group is told about those that are not.

use crate::fixtures::{bot, setup};

const DECORATED: [&str; 22] = [
    "天马行空！",
    "天马行空？？",
    "“天马行空”",
    "「天馬行空」。",
    "'天马行空'",
    "«天马行空»",
    "<天马行空>",
    "ʼ天马行空ʼ",
    "天 马\u{3000}行 空",
    "天马行空🎉",
    "👨\u{200d}👩\u{200d}👧天马行空❤\u{fe0f}👍🏽",
    "天马行空1\u{fe0f}\u{20e3}#\u{fe0f}\u{20e3}",
    "天马行空🅰\u{fe0f}ℹ\u{fe0f}🇨🇳",
    "天\u{e0100}马行空",
    "天马行空 <:tea_cup:123456789012345678>",
    "<a:wave:1>天马行空",
    "天马行空 @bob_99",
    "天马行空@小明",
    "天马行空！＠bob @cy 🎉",
    "天马行空 <@123>",
    "天马行空<@!123> <@&45>",
    "@bob 天马行空",
];

#[tokio::test]
async fn punctuation_emoji_and_mentions_do_not_hide_a_guess() {
    let bot = bot("天马行空").await;
    for text in DECORATED {
        let ann = bot.group().user("Ann");
        ann.say("/handle endless").await;
        let board = ann.say(text).await.assert_shows("1 in a row").board();
        ann.reply(&board, text).await.assert_shows("2 in a row");
        ann.say(&format!("/guess {text}")).await.assert_shows("3 in a row");
    }
}

#[tokio::test]
async fn group_chatter_costs_nothing() {
    let bot = bot("天马行空").await;
    let ann = bot.group().user("Ann");
    let board = ann.say("/handle").await.board();
    for chatter in [
        "哈哈哈哈",
        "好难",
        "好的，谢谢",
        "hello",
        "天马行空吗",
        "我猜“天马行空”",
        "天马行空 lol",
        "天马行空 666",
        "天马行空，一心一意",
        "天马行空 @bob 你觉得呢",
        "天马行空@bob你觉得呢",
        "天马行空 <@123> 对吧",
        "@天马行空",
        "https://example.org/天马行空",
    ] {
        ann.say(chatter).await.assert_silent();
        ann.reply(&board, chatter).await.assert_silent();
    }
    ann.say("今天很冷").await.assert_silent();
    ann.say("/board").await.assert_shows("10 guesses left");
}

#[tokio::test]
async fn a_reply_counts_only_if_it_is_an_idiom_and_other_routes_take_any_four_characters() {
    let bot = bot("茶香四溢").await;
    let ann = bot.group().user("Ann");
    let board = ann.say("/handle").await.board();
    ann.reply(&board, "这也太难").await.assert_refused("send /guess 这也太难");
    ann.reply(&board, "我不会啊").await.assert_silent();
    ann.reply(&board, "“结束游戏”").await.assert_refused("use /stop");
    ann.say("@testbot 给个提示").await.assert_refused("For a hint");
    ann.reply(&board, "莫名其妙").await.assert_shows("1. 莫名其妙");
    ann.say("/guess 这也太难").await.assert_shows("2. 这也太难");
    ann.answer(&board, "Guess", "我不会啊").await.assert_shows("3. 我不会啊");
    ann.say("今天很冷 @testbot").await.assert_shows("4. 今天很冷");
    ann.reply(&board, "茶香四溢").await.assert_shows("Ann got it on guess 5");
}

#[tokio::test]
async fn where_any_four_characters_count_they_do_in_a_reply_too() {
    let bot = setup("足不出户", "overhear = 'any'").start().await;
    let ann = bot.group().user("Ann");
    let board = ann.say("/handle").await.board();
    ann.reply(&board, "这也太难").await.assert_shows("1. 这也太难");
    ann.say("今天很冷！").await.assert_shows("2. 今天很冷");
    ann.say("莫名其妙").await.assert_shows("3. 莫名其妙");
    ann.say("好的，谢谢").await.assert_silent();

    ann.say("/stop").await;
    let strict = ann.say("/handle strict").await.board();
    ann.reply(&strict, "这也太难").await.assert_silent();
}

#[tokio::test]
async fn a_group_is_told_once_why_an_everyday_phrase_did_not_count() {
    let bot = bot("乱七八糟").await;
    for group in [bot.group(), bot.group()] {
        let ann = group.user("Ann");
        ann.say("/handle").await;
        ann.say("莫名其妙！").await.assert_refused("To guess such a phrase, send /guess 莫名其妙");
        ann.say("不好意思").await.assert_silent();
        ann.say("/guess 莫名其妙").await.assert_shows("9 guesses left");
        ann.say("亂七八糟").await.assert_shows("Ann got it on guess 2");
        ann.say("/handle").await;
        ann.say("莫名其妙").await.assert_silent();
    }
}

#[tokio::test]
async fn where_plain_chat_never_counts_no_tip_sets_the_answer_apart() {
    let bot = setup("乱七八糟", "overhear = 'nothing'").start().await;
    let ann = bot.group().user("Ann");
    ann.say("/handle").await;
    for phrase in ["莫名其妙", "乱七八糟"] {
        ann.say(phrase).await.assert_silent();
    }
}
