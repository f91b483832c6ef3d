//! What boards look like, in each language and each kind of chat.

use teahouse::{
    Lang,
    game::Hearing,
    testing::{Shown, TestBot},
};
use teahouse_idiom::Idiom;

use crate::fixtures::{MISSES, bot, config, setup};

/// The longer side of the picture, from its PNG header.
fn long_side(board: &Shown) -> Option<u32> {
    let (sides, _) = board.picture()?[16..24].as_chunks();
    sides.iter().copied().map(u32::from_be_bytes).max()
}

#[tokio::test]
async fn the_text_board_has_two_lines_a_guess_in_the_readers_script() {
    let config = format!("pictures = false\n{}", config(""));
    let bot = TestBot::new().game::<Idiom>().config(&config).file("words.txt", "足不出户").start().await;
    for (lang, word, marks) in [
        (Lang::En, "举足轻重", "Char⬜🟧⬜⬜ Init⬜🟧⬜⬜ Final⬜🟩⬜⬜ Tone⬜🟧🟩🟩 Syl⬜🟧⬜⬜"),
        (Lang::ZhCn, "举足轻重", "字⬜🟧⬜⬜ 声⬜🟧⬜⬜ 韵⬜🟩⬜⬜ 调⬜🟧🟩🟩 音⬜🟧⬜⬜"),
        (Lang::ZhTw, "舉足輕重", "字⬜🟧⬜⬜ 聲⬜🟧⬜⬜ 韻⬜🟩⬜⬜ 調⬜🟧🟩🟩 音⬜🟧⬜⬜"),
    ] {
        let ann = bot.group().user("Ann").speaking(lang);
        ann.say("/handle").await;
        let board = ann.say("/guess 舉足轻重").await.board();
        assert!(board.picture().is_none());
        assert!(
            board.text().starts_with(&format!("1. {word} jü3 zu2 qing1 zhong4 · Ann\n{marks}\n")),
            "{board:?}"
        );
    }
}

#[tokio::test]
async fn a_traditional_board_converts_words_outside_the_dictionary() {
    let bot = bot("足不出户").await;
    let ann = bot.private("Ann").speaking(Lang::ZhTw);
    ann.say("/handle").await;
    ann.say("头发很长").await.assert_shows("1. 頭髮很長");
    ann.say("頭髮很長").await.assert_refused("已經猜過");
    ann.say("足不出户").await.assert_shows("足不出戶 zu2");
}

#[tokio::test]
async fn a_board_advertises_only_routes_that_work() {
    let bot = bot("足不出户").await;
    for (hearing, route) in [
        (Hearing::Everything, "say an idiom"),
        (Hearing::Replies, "reply with an idiom"),
        (Hearing::Commands, "press Guess, or use /guess"),
    ] {
        bot.set_hearing(hearing);
        bot.group().user("Ann").say("/handle").await.assert_shows(route);
    }
    bot.private("Ann").say("/handle").await.assert_shows("Send four characters");
}

#[tokio::test]
async fn the_picture_never_outgrows_a_chat_photo() {
    let bot = bot("足不出户").await;
    let ann = bot.group().user("A name far too long for its column");
    ann.say("/handle").await;
    for guess in MISSES {
        let board = ann.say(&format!("/guess {guess}")).await.board();
        assert!(long_side(&board).unwrap() <= 1280);
        ann.say("/hint").await;
    }
}

#[tokio::test]
async fn the_picture_follows_the_palette_and_spells_any_name() {
    let picture = async |settings, name| {
        let bot = setup("足不出户", settings).start().await;
        let player = bot.group().user(name);
        player.say("/handle").await;
        player.say("举足轻重").await.board().picture().unwrap().to_vec()
    };
    let ann = picture("", "Ann").await;
    assert!(picture("color_enhance = true", "Ann").await != ann);
    assert!(picture("", "🦀 𝓐𝓷𝓷").await == ann);
    let nameless = picture("", "🦀🦀").await;
    assert!(nameless == picture("", "Player 1").await && nameless != ann);
}

#[tokio::test]
async fn the_board_says_its_level_and_a_daily_is_always_common() {
    let bot = bot("足不出户").await;
    let ann = bot.private("Ann");
    ann.say("/settings idiom level standard").await;
    for (command, status) in [
        ("/handle", "10 guesses left · Standard\n"),
        ("/handle 困難 strict", "10 guesses left · Hard · Known idioms only\n"),
        ("/handle endless 简单", "10 guesses left · Endless · idiom 1 · Common\n"),
        ("/handle daily", "10 guesses left · Daily 2030-01-07 · Common\n"),
    ] {
        ann.say(command).await.assert_shows(status);
        ann.say("/stop").await;
    }
}
