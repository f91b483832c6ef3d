//! One player's guesses, and how a game ends.

use std::{collections::HashSet, time::Duration};

use teahouse::Lang;

use crate::fixtures::{MISSES, answer_in, bot, setup};

#[tokio::test]
async fn bare_words_play_a_private_game_through_a_restart() {
    let bot = bot("crane").await;
    let ann = bot.private("Ann");
    ann.say("/word").await.assert_shows("6 guesses left\nSend a five-letter word.");
    let board = ann.say("Cedar").await.assert_shows("1. CEDAR 🟩🟧⬜🟧🟧 · Ann").board();
    assert!(board.text().contains("Absent: D\nNot tried: B F G H I J K L M N O P Q S T U V W X Y Z"));
    assert!(board.picture().is_some());
    bot.restart().await;
    ann.say("“ｃｒａｎｅ”! 🎉")
        .await
        .assert_shows("2. CRANE 🟩🟩🟩🟩🟩 · Ann")
        .assert_shows("Ann got it on guess 2!\nThe word was CRANE\nlarge long-necked wading bird");
    ann.say("/stats").await.assert_shows("Played: 1 · Won (100%): 1");
}

#[tokio::test]
async fn a_bad_guess_is_explained_and_costs_no_turn() {
    let bot = bot("crane").await;
    let ann = bot.private("Ann");
    ann.say("/word").await;
    ann.say("moist").await;
    for (line, reason) in [
        ("xxxxx", "XXXXX is not a word that I know"),
        ("MOIST", "MOIST was already guessed, in row 1"),
        ("/guess cat", "five letters, and that has 3"),
        ("/guess cranes", "five letters, and that has 6"),
        ("/guess ???", "Give a five-letter word"),
        ("/guess crâne", "the letters A to Z"),
        ("/guess cr4ne", "the letters A to Z"),
        ("/guess crane slate", "the letters A to Z"),
        ("/guess <b>crane</b>", "the letters A to Z"),
        ("/guess 一心一意", "the letters A to Z"),
    ] {
        ann.say(line).await.assert_refused(reason);
    }
    ann.say("colour").await.assert_refused("isn't a move");
    ann.say("fibre").await.assert_shows("4 guesses left");
}

#[tokio::test]
async fn every_ending_names_the_word() {
    let bot = bot("crane").await;
    let ann = bot.private("Ann");
    for (last, ending) in
        [("crate", "Out of guesses."), ("crane", "on the very last guess!"), ("/stop", "Game stopped.")]
    {
        ann.say("/word").await;
        for miss in &MISSES[..5] {
            assert!(!ann.say(miss).await.text().contains("CRANE"));
        }
        ann.say(last).await.assert_shows(&format!("{ending}\nThe word was CRANE"));
    }
    ann.say("/word").await;
    bot.advance(Duration::from_mins(9)).await.assert_silent();
    ann.say("moist").await;
    bot.advance(Duration::from_mins(9)).await.assert_silent();
    bot.advance(Duration::from_mins(1)).await.assert_shows("Time is up.\nThe word was CRANE");
    ann.say("/stats").await.assert_shows("Played: 4 · Won (25%): 1");
}

#[tokio::test]
async fn hard_mode_insists_on_what_has_been_found() {
    let bot = bot("erase").await;
    let ann = bot.private("Ann");
    ann.say("/word hard").await.assert_shows("Hard: use every letter found");
    ann.say("speed").await.assert_shows("🟧⬜🟧🟧⬜");
    ann.say("eerie").await.assert_refused("must contain S. No turn used");
    ann.say("stare").await.assert_refused("must contain E 2 times");
    ann.say("tease").await.assert_shows("⬜🟧🟩🟩🟩");
    ann.say("geese").await.assert_refused("letter 3 must be A");
    let ending = ann.say("erase").await.assert_shows("got it on guess 3").board();
    ann.press(&ending, "Play again").await.assert_shows("Hard");
}

#[tokio::test]
async fn a_chat_gets_every_answer_before_any_comes_again() {
    let bot = setup("answers = ['crane', 'moist', 'clamp', 'react', 'eerie', 'brace']").start().await;
    let (group, mut seen) = (bot.group(), HashSet::new());
    for name in ["Ann", "Bob", "Cy", "Ann", "Bob", "Cy"] {
        group.user(name).say("/word").await;
        assert!(seen.insert(answer_in(&group.user(name).say("/stop").await)), "{seen:?}");
        bot.restart().await;
    }
    group.user("Ann").say("/word").await.assert_shows("6 guesses left");
}

#[tokio::test]
async fn it_is_played_in_both_kinds_of_chinese() {
    let bot = bot("crane").await;
    for (name, lang, start, left) in [
        ("安", Lang::ZhCn, "/猜单词 困难", "还剩 6 次机会 · 困难"),
        ("平", Lang::ZhTw, "/猜單字", "還剩 6 次"),
    ] {
        let player = bot.private(name).speaking(lang);
        player.say(start).await.assert_shows(left);
        player.say("crane").await.assert_shows("答案是 CRANE");
    }
}
