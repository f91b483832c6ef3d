//! Giving clues.

use crate::table::{NAMES, Table, bot};

#[tokio::test]
async fn a_clue_comes_by_command_by_reply_or_by_button_and_only_in_turn() {
    let bot = bot("").await;
    let table = Table::of(&bot, 4).await;
    let first = table.speaker().unwrap();
    let [a, b, c, d] = [0, 1, 2, 3].map(|step| table.user((first + step) % 4));
    b.say("/clue too soon").await.assert_refused("It isn't your turn");
    b.reply(&table.board(), "hurry up").await.assert_silent();
    a.say("just chatting").await.assert_silent();
    table.chat.user("Zed").press(&table.board(), "My word").await.assert_refused("no seat");
    a.say("/clue I have one").await.assert_shows(&format!("{}: I have one", NAMES[first]));
    b.reply(&table.board(), "So do I").await.assert_shows(": So do I");
    c.answer(&table.board(), "Give clue", "**مرحبا** 🙂\n<b>@all")
        .await
        .assert_shows(": **مرحبا** 🙂 <b>@all");
    d.say(&format!("/clue {}", "x".repeat(121))).await.assert_refused("121 characters, and the limit is 120");
    d.say("/clue Me too").await.assert_shows("Round 1 · Vote").assert_shows(": I have one");
    a.say("/clue one more").await.assert_refused("The clues are over");
    a.reply(&table.board(), "I suspect Bob").await.assert_silent();
}

#[tokio::test]
async fn a_players_own_word_is_refused_but_the_other_word_is_a_clue_like_any_other() {
    let bot = bot("").await;
    let table = Table::of(&bot, 4).await;
    while let Some(seat) = table.speaker() {
        let (own, other) =
            (&table.words[seat], table.words.iter().find(|it| **it != table.words[seat]).unwrap());
        let refusal = table.user(seat).say(&format!("/clue It is {}!", own.to_uppercase())).await;
        assert!(!refusal.assert_refused("not allowed").text().to_lowercase().contains(&own.to_lowercase()));
        table.user(seat).say(&format!("/clue Not {other}")).await.assert_shows(&format!(": Not {other}"));
    }
}

#[tokio::test]
async fn a_chinese_chat_gets_chinese_words_in_its_own_script() {
    for (language, columns) in [("zh-CN", 0..2), ("zh-TW", 2..4)] {
        let bot = bot(&format!("locale = '{language}'\npictures = false")).await;
        for _ in 0..3 {
            let table = Table::of(&bot, 4).await;
            let seat = table.speaker().unwrap();
            let mut rows =
                include_str!("../../data/zh.tsv").lines().map(|it| it.split('\t').collect::<Vec<_>>());
            let is_dealt =
                |row: &Vec<&str>| table.words.iter().all(|it| row[columns.clone()].contains(&&it[..]));
            let row = rows.find(is_dealt).unwrap();
            let place = row.iter().position(|word| *word == table.words[seat]).unwrap() % 2;
            for form in [row[place], row[place + 2]] {
                table.user(seat).say(&format!("/clue 就是{form}啊")).await.assert_refused("not allowed");
            }
        }
    }
}

#[tokio::test]
async fn a_chat_has_no_pair_twice_in_51_games() {
    let bot = bot("pictures = false").await;
    let (group, mut seen) = (bot.group(), Vec::new());
    for _ in 0..51 {
        let table = Table::seat(group.clone(), &NAMES[..4]).await;
        assert!(!seen.contains(&table.words[0]), "{:?}", table.words);
        group
            .admin("Boss")
            .say("/stop")
            .await
            .assert_shows("The game was stopped")
            .assert_shows(&table.words[0]);
        seen.extend(table.words);
    }
}
