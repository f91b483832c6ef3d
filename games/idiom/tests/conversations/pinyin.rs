//! Playing and searching without a Chinese keyboard.

use teahouse::Lang;

use crate::fixtures::{bot, setup};

#[tokio::test]
async fn a_guess_in_pinyin_offers_its_idioms_and_costs_nothing_until_one_is_pressed() {
    let bot = bot("足不出户").await;
    let ann = bot.private("Ann");
    ann.say("/handle").await;
    let offer = ann.say("han hu qi ci").await.assert_shows("the idiom that you mean").board();
    assert!(["含糊其词", "含糊其辞"].iter().all(|idiom| offer.labels().contains(idiom)), "{offer:?}");
    ann.press(&offer, "含糊其辞").await.assert_shows("9 guesses left").assert_shows("1. 含糊其辞");
    ann.say("ni hao a").await.assert_refused("No idiom that I know is spelt so");
    let offer = ann.say("/guess zúbùchūhù").await.board();
    ann.press(&offer, "足不出户").await.assert_shows("got it on guess 2");
}

#[tokio::test]
async fn a_group_is_offered_idioms_in_the_readers_script_where_characters_would_count() {
    let bot = bot("足不出户").await;
    let ann = bot.group().admin("Ann").speaking(Lang::ZhTw);
    let board = ann.say("/handle").await.board();
    assert_eq!(ann.say("ju zu qing zhong").await.board().labels(), ["舉足輕重"]);
    for chat in ["bu hao yi si", "see you at six"] {
        ann.say(chat).await.assert_silent();
    }
    assert_eq!(ann.reply(&board, "bu hao yi si").await.board().labels(), ["不好意思"]);
}

#[tokio::test]
async fn pinyin_is_chat_where_the_bot_does_not_overhear() {
    let bot = setup("足不出户", "overhear = 'nothing'").start().await;
    let ann = bot.group().user("Ann");
    ann.say("/handle").await;
    ann.say("zu bu chu hu").await.assert_silent();
}

#[tokio::test]
async fn a_look_up_takes_pinyin_or_a_word_of_the_meaning() {
    let bot = bot("茶香四溢 the scent of oolong").await;
    let ann = bot.private("Ann");
    for (query, shown) in [
        ("yi xin yi yi", "一心一意 yi1 xin1 yi1 yi4"),
        ("yixinyiyi", "一心一意 yi1 xin1 yi1 yi4"),
        ("chaxiangsiyi", "the scent of oolong"),
        ("Oolong", "茶香四溢"),
        ("snake feet", "画蛇添足"),
        ("非常", "There are more"),
        ("\u{2f00}心\u{2f00}意", "一心一意 yi1"),
    ] {
        ann.say(&format!("/idiom {query}")).await.assert_shows(shown);
    }
    ann.say("/idiom zzzz").await.assert_refused("No idiom matches");
    ann.say(&format!("/idiom {}", "word ".repeat(20))).await.assert_refused("up to 60 characters");
}
