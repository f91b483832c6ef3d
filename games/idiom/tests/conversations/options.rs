//! What a chat's settings change.

use std::time::Duration;

use teahouse::Lang;

use crate::fixtures::{bot, setup};

#[tokio::test]
async fn a_pause_holds_back_only_the_player_who_has_just_guessed() {
    let bot = bot("足不出户").await;
    let group = bot.group();
    let (ann, bob) = (group.admin("Ann"), group.user("Bob"));
    ann.say("/settings idiom pause 30s").await;
    ann.say("/handle").await;
    ann.say("一心一意").await;
    bot.advance(Duration::from_secs(10)).await;
    ann.say("安居乐业").await.assert_refused("again in 20 s");
    bob.say("安居乐业").await.assert_shows("8 guesses left");
    bot.advance(Duration::from_secs(20)).await;
    ann.say("足不出户").await.assert_shows("Ann got it");
    bob.say("/stats").await.assert_shows("Played: 1 · Won (0%): 0");
}

#[tokio::test]
async fn a_chat_chooses_what_plain_chat_counts() {
    let bot = bot("足不出户").await;
    for (choice, left) in [("any", 8), ("idioms", 9), ("nothing", 10)] {
        let ann = bot.group().admin("Ann");
        ann.say(&format!("/settings idiom overhear {choice}")).await;
        let board = ann.say("/handle").await.board();
        assert_eq!(board.text().contains("say an idiom"), choice != "nothing");
        for line in ["今天下雨", "哈哈哈哈", "一心一意"] {
            ann.say(line).await;
        }
        let board = ann.say("/board").await.assert_shows(&format!("{left} guesses left")).board();
        ann.reply(&board, "足不出户").await.assert_shows("Ann got it");
    }
}

#[tokio::test]
async fn hints_can_be_kept_from_giving_anything_away() {
    let bot = setup("足不出户", "hints = 'known'").start().await;
    let ann = bot.private("Ann");
    ann.say("/handle").await;
    ann.say("举足轻重").await;
    ann.say("/hint").await.assert_shows("Hint: 足???");
    ann.say("/hint").await.assert_refused("Nothing new to show");
}

#[tokio::test]
async fn looks_change_at_once_and_rules_with_the_next_game() {
    let bot = bot("足不出户").await;
    let ann = bot.private("Ann");
    ann.say("/handle").await;
    let mut pictures = vec![ann.say("举足轻重").await.board().picture().unwrap().to_vec()];
    for setting in ["palette enhanced", "notation marks", "notation zhuyin"] {
        ann.say(&format!("/settings idiom {setting}")).await;
        let picture = ann.say("/board").await.board().picture().unwrap().to_vec();
        assert!(!pictures.contains(&picture), "{setting}");
        pictures.push(picture);
    }
    ann.say("/settings idiom strict on").await;
    ann.say("今天下雨").await.assert_shows("8 guesses left");
    ann.say("/stop").await;
    ann.say("/handle").await.assert_shows("Known idioms only");
}

#[tokio::test]
async fn the_config_locks_strict_and_refuses_an_unknown_default() {
    let bot = setup("足不出户", "strict_mode = true").start().await;
    bot.private("Ann").say("/settings idiom strict off").await.assert_refused("operator has fixed");
    bot.private("Ann").say("/handle fiendish").await.assert_refused("common, standard or hard");
    let error = setup("足不出户", "notation = 'ipa'").try_start().await.err().unwrap().to_string();
    assert!(error.contains("notation = \"ipa\" is not one of digits, marks, zhuyin"), "{error}");
}

#[tokio::test]
async fn the_sheet_keeps_each_sounds_best_mark_and_a_guess_returns_to_the_board() {
    let bot = bot("足不出户").await;
    let ann = bot.private("Ann");
    ann.say("/handle").await;
    ann.say("举足轻重").await;
    let board = ann.say("自由呼吸").await.board();
    let sheet = ann.press(&board, "Sheet").await.board();
    assert!(sheet.text().contains("Initials\n🟩 z\n🟧 h\n⬜ j q x y zh\nNot tried: b p"), "{sheet:?}");
    ann.answer(&sheet, "Guess", "一心一意").await.assert_shows("3. 一心一意");
}

#[tokio::test]
async fn chinese_boards_give_a_chinese_meaning_in_their_own_script() {
    let bot = bot("画蛇添足").await;
    let meaning = include_str!("../../../dictionary/data/meanings.tsv")
        .lines()
        .find_map(|row| row.strip_prefix("画蛇添足\t")?.split('\t').next())
        .unwrap();
    for (name, lang) in [("Ann", Lang::ZhCn), ("Bob", Lang::ZhTw)] {
        let player = bot.private(name).speaking(lang);
        player.say("/handle").await;
        let text = player.say("/stop").await.text();
        assert!(text.ends_with('。') && text.ends_with(meaning) == (lang == Lang::ZhCn), "{text}");
    }
}
