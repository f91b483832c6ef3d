//! The commands of nonebot-plugin-handle, from a NapCat that was set up for it.

use super::{
    NapCat,
    fixture::{ANSWER, Fixture},
};

const NEW_BOARD: &str = "10 次";
const CHINESE: &str = "locale = 'zh-CN'";
const CHINESE_TEXT: &str = "locale = 'zh-CN'\npictures = false";

#[tokio::test]
async fn a_group_plays_with_pictures_in_both_directions_and_both_formats() {
    for (napcat, uses_strings) in [(NapCat::client(), false), (NapCat::serve().await, true)] {
        napcat.lock().uses_strings = uses_strings;
        let Fixture { ann, bob, .. } = &Fixture::start_with(napcat, CHINESE).await;
        // Without a mention or a game, these are ordinary chat.
        for chat in ["猜成语", "一心一意", "提示", "结束"] {
            bob.say(chat);
        }
        let empty = ann.asks("@bot 猜成语", NEW_BOARD).await;
        let guessed = bob.asks("一心一意", "9 次").await;
        assert_eq!(ann.posts(), [empty.clone(), guessed.clone()]);
        let pictures = [empty, guessed].map(|post| image::load_from_memory(&post.picture.unwrap()).unwrap());
        assert!(pictures[0] != pictures[1]);
        assert!(bob.asks(ANSWER, "Bob").await.text.contains(ANSWER));
    }
}

#[tokio::test]
async fn every_way_to_start_and_to_stop_works() {
    let Fixture { ann, .. } = &Fixture::start(CHINESE_TEXT).await;
    for (start, is_strict, stop) in [
        ("@bot 猜成语", false, "结束"),
        ("@bot猜成语 --strict", true, "结束游戏"),
        ("@bot handle -s", true, "结束猜成语"),
        ("/猜成语 -s", true, "/结束"),
        ("/handle", false, "/handle_stop"),
    ] {
        assert_eq!(ann.asks(start, NEW_BOARD).await.text.contains("只能猜成语"), is_strict, "{start}");
        ann.asks(stop, "游戏已结束").await;
    }
    ann.in_private().asks("猜成语", NEW_BOARD).await;
}

#[tokio::test]
async fn every_way_to_ask_for_a_hint_works() {
    let Fixture { ann, .. } = &Fixture::start(CHINESE_TEXT).await;
    for hint in ["提示", "猜成语提示", "/提示", "/猜成语提示", "/handle_hint"] {
        ann.asks("@bot 猜成语", NEW_BOARD).await;
        ann.asks("举足轻重", "9 次").await;
        ann.asks(hint, "💡 提示").await;
        ann.asks("结束", "游戏已结束").await;
    }
}

#[tokio::test]
async fn a_repeated_guess_and_a_made_up_word_in_a_strict_game_cost_no_turn() {
    let Fixture { ann, bob, .. } = &Fixture::start(CHINESE_TEXT).await;
    ann.asks("@bot 猜成语 --strict", NEW_BOARD).await;
    bob.asks("一心一意", "9 次").await;
    ann.asks("一心一意", "猜过").await;
    ann.say("茶香四溢");
    bob.asks("举足轻重", "8 次").await;
}
