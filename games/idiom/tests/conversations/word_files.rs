//! The operator's own answers, from the file to the end of a game.

use teahouse::testing::TestBot;
use teahouse_idiom::Idiom;

use crate::fixtures::{bot, setup};

/// What a game reveals when it is stopped.
async fn revealed(bot: &TestBot) -> String {
    let ann = bot.private("Ann");
    ann.say("/handle").await;
    ann.say("/stop").await.text()
}

#[tokio::test]
async fn the_files_reading_and_meaning_are_revealed() {
    let sheet = "成语\t拼音\t释义\r\n银行行长\tyín háng háng zhǎng\t银行的负责人\r\n";
    let json =
        r#"[{"explanation": "银行的负责人", "word": "银行行长", "pinyin": "yin2 hang2 hang2 zhang3"}]"#;
    for (name, contents) in [
        ("words.txt", "我的成语\n\n銀行行長 yínháng hángzhǎng 银行的负责人\n".into()),
        ("words.csv", encoding_rs::GBK.encode(&sheet.replace('\t', ";")).0.to_vec()),
        ("words.tsv", format!("\u{feff}{sheet}").encode_utf16().flat_map(u16::to_le_bytes).collect()),
        ("answers.json", json.into()),
    ] {
        let config = format!("games.idiom.answers_file = '{name}'");
        let bot = TestBot::new().game::<Idiom>().config(&config).file(name, contents).start().await;
        let text = revealed(&bot).await;
        assert!(text.contains("银行行长 yin2 hang2 hang2 zhang3\n银行的负责人"), "{name}: {text}");
    }
}

#[tokio::test]
async fn the_files_meaning_replaces_the_built_in_one_and_yields_to_a_fix() {
    let bot = bot("word,meaning\n一心一意,Of one mind\n足不出户,").await;
    let root = bot.private("Root");
    root.say("/idiom 足不出户").await.assert_shows("never step outside");
    root.say("/idiom 一心一意").await.assert_shows("Of one mind");
    root.say("/idiom fix 一心一意 Devoted").await;
    root.say("/idiom 一心一意").await.assert_shows("Devoted");
}

#[tokio::test]
async fn a_reload_with_a_mostly_unusable_file_keeps_the_old_list() {
    let bot = bot("足不出户").await;
    let root = bot.private("Root");
    bot.write("words.txt", "word,pinyin\n一心一意,\n\n茶香四溢,cha2 xing1 si4 yi4\n莫须有,\n");
    let refused = root.say("/reload").await;
    refused
        .assert_shows("Nothing was changed")
        .assert_shows("words.txt: line 4")
        .assert_shows("香 as \"xing1\"");
    assert!(revealed(&bot).await.contains("足不出户"));

    bot.write("words.txt", "word,pinyin\n茶香四溢,cha2 xiang1 si4 yi4\n");
    root.say("/reload").await.assert_shows("is reloaded");
    assert!(revealed(&bot).await.contains("茶香四溢"));
}

#[tokio::test]
async fn a_reload_skips_bad_rows_and_says_what_it_understood() {
    let bot = bot("足不出户").await;
    bot.write("words.txt", "【历史故事】\n一朝一夕 yī zhāo yī xì 很短的时间\n");
    bot.private("Root")
        .say("/reload")
        .await
        .assert_shows("is reloaded")
        .assert_shows("games.idiom: answers_file words.txt: rows: 2, idioms: 1, repeats: 0, skipped: 1")
        .assert_shows("skipped line 1: \"【历史故事】\" seems to be a heading")
        .assert_shows("replaced the reading on line 2: 一朝一夕 reads 夕 as \"xi4\"");
    assert!(revealed(&bot).await.contains("一朝一夕 yi1 zhao1 yi1 xi1\n很短的时间"));
}

#[tokio::test]
async fn a_mostly_unusable_file_stops_start_up() {
    let file = "[\n\"足不出户\",\n\"一心一\",\n\"莫须有\"\n]";
    let error = setup(file, "").try_start().await.err().unwrap().to_string();
    assert!(error.contains("words.txt: line 3") && error.contains("has 3 Chinese characters"), "{error}");
}
