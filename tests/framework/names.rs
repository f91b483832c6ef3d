//! Names that the font cannot spell, and names that nobody can see.

use teahouse::Lang;
use teahouse::testing::{Shown, TestChat};

use crate::setup::quiz_bot;

/// The leaderboard after each of these players has won once, in this order.
async fn top(group: &TestChat<'_>, names: &[&str]) -> Shown {
    for name in names {
        group.user(name).say("/quiz").await;
        group.user(name).say("/win 1").await;
    }
    group.user(names[0]).say("/top").await.board()
}

fn caption(shown: &Shown) -> String {
    shown.message().text.to_string()
}

#[tokio::test]
async fn a_leaderboards_caption_says_who_each_stand_in_is() {
    let bot = quiz_bot().start().await;
    let odd = top(&bot.group(), &["𝓐𝓷𝓷𝓪", "محمد", "Bob 🦀", "สมชาย", "🦀🦀"]).await;
    let plain = top(&bot.group(), &["Anna", "Player 2", "Bob", "Player 4", "Player 5"]).await;
    assert!(odd.picture().unwrap() == plain.picture().unwrap());
    assert_eq!(caption(&odd), caption(&plain) + "\nPlayer 2 = محمد · Player 4 = สมชาย · Player 5 = 🦀🦀");
}

#[tokio::test]
async fn names_that_would_look_the_same_are_told_apart() {
    let bot = quiz_bot().start().await;
    let shown = top(&bot.group(), &["Ann 🦀", "Ann", "Ann 🐱"]).await;
    assert!(caption(&shown).ends_with("week\nPlayer 1 = Ann 🦀 · Player 3 = Ann 🐱"), "{shown:?}");
}

#[tokio::test]
async fn a_chat_without_pictures_gets_no_stand_ins() {
    let bot = quiz_bot().config("pictures = false").start().await;
    let text = top(&bot.group(), &["محمد"]).await.text();
    assert!(text.contains("🥇 محمد · 1") && !text.contains("Player"), "{text}");
}

#[tokio::test]
async fn a_record_names_its_player_in_their_language() {
    let bot = quiz_bot().start().await;
    top(&bot.group(), &["🦀"]).await;
    bot.private("🦀").speaking(Lang::ZhCn).say("/stats quiz").await.assert_shows("\n玩家 1 = 🦀");
}

#[tokio::test]
async fn each_invisible_name_gets_a_lasting_stand_in() {
    let bot = quiz_bot().start().await;
    let group = bot.group();
    let text = top(&group, &["\u{3164}", "\u{200b}\u{2800}"]).await.text();
    assert!(text.contains("🥇 Player 743 · 1\n🥈 Player 574 · 1"), "{text}");
    bot.restart().await;
    group.user("\u{3164}").say("/stats").await.assert_shows("Player 743 · ");
}
