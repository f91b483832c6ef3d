//! The idiom game's modes and extras.

use super::setup::{ANSWER, NEW_BOARD_TEXT, TEXT_BOARDS, start_bot};
use crate::client::{Client, GroupClient, Player};

const ADMINS: &str = "admins = ['terminal:you', 'telegram:5000000001', 'discord:1']\npictures = false";

pub async fn five_in_a_row_earn_a_certificate<S: Client>() {
    let mut ann = start_bot::<S>("").await;
    ann.say("/handle endless", "Endless · idiom 1").await;
    for solved in 1..=5 {
        ann.say(&format!("/guess {ANSWER}"), &format!("{solved} in a row. On to the next")).await;
        ann.sees(&format!("Endless · idiom {}", solved + 1)).await;
    }
    let certificate = ann.sees("汉林学士 (Hanlin Scholar) goes to Ann").await;
    assert_eq!(certificate.picture.is_some(), S::PICTURES);
    ann.say("结束", "End this game for good?").await;
    ann.press("Yes, end it", "The run ends with 5 solved").await;
    ann.finish().await;
}

pub async fn the_daily_is_one_attempt_beside_an_ordinary_game<S: Client>() {
    let mut ann = start_bot::<S>(TEXT_BOARDS).await;
    ann.say("/handle", NEW_BOARD_TEXT).await;
    ann.say("/guess 一心一意", "9 guesses left").await;
    ann.say("/handle daily", "10 guesses left · Daily").await;
    let grid = ann.say(ANSWER, "1/10\n🟩🟩🟩🟩").await;
    assert!(grid.text.contains("Streak: 1") && !grid.text.contains(ANSWER), "{grid:?}");
    ann.say("/handle daily", "Ann got it").await;
    ann.say("/board", "9 guesses left").await;
    ann.finish().await;
}

pub async fn a_groups_daily_is_played_in_private_and_its_results_appear_in_the_group<S: GroupClient>() {
    let mut ann = start_bot::<S>(TEXT_BOARDS).await;
    ann.switch_chat(true);
    ann.say("/handle daily", "the results appear here").await;
    ann.press_without_waiting("Play today").await;
    ann.switch_chat(false);
    ann.sees(NEW_BOARD_TEXT).await;
    ann.say(ANSWER, "Ann got it").await;
    ann.switch_chat(true);
    ann.sees("🥇 Ann 1/10").await;
    assert!(ann.client.screen().iter().all(|shown| !shown.text.contains(ANSWER)));
    ann.finish().await;
}

pub async fn the_level_picks_the_pool<S: Client>() {
    let mut ann = Player::<S>::new(TEXT_BOARDS, &[]).await;
    for (level, rank) in [("common", "\t1"), ("hard", "\t3")] {
        ann.say(&format!("/handle {level}"), NEW_BOARD_TEXT).await;
        let text = ann.say("/stop", "The idiom was").await.text;
        let answer: String = text.split_once("was:\n").unwrap().1.chars().take(4).collect();
        let mut rows = include_str!("../../../../games/dictionary/data/idioms.tsv").lines();
        assert!(rows.any(|row| row.starts_with(&answer) && row.ends_with(rank)), "{answer}");
    }
    ann.finish().await;
}

pub async fn the_sheet_replaces_the_board_and_gives_it_back<S: Client>() {
    let mut ann = start_bot::<S>(TEXT_BOARDS).await;
    ann.say("/handle", NEW_BOARD_TEXT).await;
    let board = ann.say("/guess 举足轻重", "9 guesses left").await;
    let sheet = ann.press("Sheet", "Initials\n🟧 z\n⬜ j q zh").await;
    assert!(sheet.id == board.id || !S::EDITS);
    ann.press("Board", "举足轻重").await;
    ann.finish().await;
}

pub async fn boards_follow_the_notation_and_the_script<S: Client>() {
    let mut ann = start_bot::<S>(TEXT_BOARDS).await;
    ann.say("/handle", NEW_BOARD_TEXT).await;
    ann.say("/guess 举足轻重", "jü3 zu2 qing1 zhong4").await;
    for (choice, reading) in [("tone marks", "jǚ zú qīng zhòng"), ("zhuyin", "ㄐㄩˇ ㄗㄨˊ ㄑㄧㄥ ㄓㄨㄥˋ")]
    {
        ann.say("/settings", "Settings for this chat").await;
        ann.press("Idiom Wordle", "Idiom Wordle").await;
        ann.press("Notation", "Notation").await;
        ann.press(choice, "Idiom Wordle").await;
        ann.say("/board", reading).await;
    }
    ann.say("/settings", "Settings for this chat").await;
    ann.press("Language", "Language").await;
    ann.press("繁體", "設定").await;
    ann.say("/board", "舉足輕重").await;
    ann.finish().await;
}

pub async fn a_bot_admin_edits_the_dictionary<S: Client>() {
    let mut ann = start_bot::<S>(ADMINS).await;
    ann.say("/handle strict", NEW_BOARD_TEXT).await;
    ann.say("/guess 茶香四溢", "not an idiom that I know").await;
    ann.say("/idiom add 茶香四溢 cha2 xiang1 si4 yi4", "Added").await;
    ann.say("/guess 茶香四溢", "9 guesses left").await;
    ann.say("/idiom fix 举足轻重 ju3 zu2 qing1 chong2", "chong2").await;
    ann.say("/guess 举足轻重", "qing1 chong2").await;
    ann.say("/idiom remove 一心一意", "一心一意").await;
    ann.say("/guess 一心一意", "not an idiom that I know").await;
    ann.finish().await;
}

pub async fn others_only_look_idioms_up<S: Client>() {
    let mut ann = start_bot::<S>(TEXT_BOARDS).await;
    ann.say("/idiom show 举足轻重", "qing1 zhong4").await;
    ann.say("/idiom remove 举足轻重", "Only the bot's admins").await;
    ann.finish().await;
}

pub async fn a_csv_file_gives_answers_readings_and_meanings<S: Client>() {
    let words = "\u{feff}word;pinyin;explanation\r\n长乐茶行;cháng lè chá háng;A tea shop\r\n";
    let mut ann = Player::<S>::new("games.idiom.answers_file = 'words.csv'", &[("words.csv", words)]).await;
    ann.say("/handle", NEW_BOARD_TEXT).await;
    ann.say("/stop", "长乐茶行 chang2 le4 cha2 hang2\nA tea shop").await;
    ann.finish().await;
}
