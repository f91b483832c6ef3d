use encoding_rs::{BIG5, GBK};
use proptest::prelude::*;
use teahouse::{Lang, game::Rng};

use super::*;
use crate::{Dictionary, Level, Recent, fixtures::seeded};

/// Each idiom with its reading and any meaning given.
fn read(bytes: impl AsRef<[u8]>) -> Result<Vec<String>, String> {
    let line = |record: &Record| {
        let word = record.word().unwrap();
        format!("{} {} {}", word.text(Lang::En), word.reading(), record.meaning().unwrap_or(""))
            .trim()
            .to_owned()
    };
    Ok(parse(bytes.as_ref(), Format::Any, limits::ROWS)?.records.iter().map(line).collect())
}

/// What the operator is told.
fn report(text: &str) -> Vec<String> {
    let Parsed { records, report } = parse(text.as_bytes(), Format::Any, limits::ROWS).unwrap();
    report.lines(Path::new("words.txt"), &records)
}

const BARE: [&str; 2] = ["足不出户 zu2 bu4 chu1 hu4", "茶香四溢 cha2 xiang1 si4 yi4"];
const FULL: [&str; 2] =
    ["足不出户 zu2 bu4 chu1 hu4", "银行行长 yin2 hang2 hang2 zhang3 a bank's head, its boss"];

#[test]
fn a_file_reads_the_same_in_every_encoding() {
    for (text, expected) in [
        ("足不出戶\n茶香四溢", BARE),
        ("\r\n# 成語\r\n 足不出戶\u{3000}\r\n,,\r\n\"茶香四溢\",\r\n", BARE),
        ("足不出戶\r茶香四溢\r", BARE),
        (
            "成語;拼音;釋義\r\n足不出戶;;\r\n銀行行長;yin2 hang2 hang2 zhang3;a bank's head, its boss\r\n",
            FULL,
        ),
        ("[{\"word\": \"足不出戶\"}, \"茶香四溢\"]", BARE),
    ] {
        let marked = format!("\u{feff}{text}");
        let mut files = vec![GBK.encode(text).0.to_vec(), BIG5.encode(text).0.to_vec()];
        for text in [text, &marked] {
            files.push(text.into());
            files.push(text.encode_utf16().flat_map(u16::to_le_bytes).collect());
            files.push(text.encode_utf16().flat_map(u16::to_be_bytes).collect());
        }
        for file in files {
            assert_eq!(read(&file), Ok(expected.map(String::from).to_vec()), "{file:?}");
        }
    }
}

#[test]
fn one_idiom_is_enough_to_tell_gbk_from_big5() {
    let (dictionary, mut rng) = (Dictionary::common(), Rng::seeded(1));
    let pool = dictionary.pool(Level::Common);
    for word in (0..1000).map(|_| dictionary.word(Recent::default().pick(pool, &mut rng).unwrap()).unwrap()) {
        for (encoding, lang) in [(GBK, Lang::ZhCn), (GBK, Lang::ZhTw), (BIG5, Lang::ZhTw)] {
            let text = word.text(lang);
            if let (bytes, _, false) = encoding.encode(&text) {
                assert_eq!(
                    parse(&bytes, Format::Any, 1).unwrap().records[0].key(),
                    word.key(),
                    "{}",
                    encoding.name()
                );
            }
        }
    }
}

#[test]
fn made_up_words_are_read_in_gbk_and_big5() {
    let traditional = "茶香四溢\n銀行行長\n週末加班";
    for (encoding, text) in [(GBK, "茶香四溢\n银行行长\n周末加班"), (GBK, traditional), (BIG5, traditional)]
    {
        assert_eq!(read(encoding.encode(text).0), Ok(read(text).unwrap()), "{}", encoding.name());
    }
}

#[test]
fn a_made_up_word_with_a_rare_character_is_never_misread() {
    for rare in ('一'..='龥').step_by(41) {
        let text = format!("茶{rare}四溢");
        for encoding in [GBK, BIG5] {
            if let (bytes, _, false) = encoding.encode(&text) {
                match read(bytes) {
                    Ok(words) => assert_eq!(Ok(words), read(&text), "{}", encoding.name()),
                    Err(error) => assert!(error.contains("save the file as UTF-8"), "{error}"),
                }
            }
        }
    }
}

#[test]
fn utf16_that_is_also_valid_utf8_is_read() {
    let file = Vec::from_iter("七上八下\n".encode_utf16().flat_map(u16::to_le_bytes));
    assert!(file.is_ascii());
    assert_eq!(read(file).unwrap(), ["七上八下 qi1 shang4 ba1 xia4"]);
}

#[test]
fn titles_numbers_and_repeats_are_passed_over() {
    for text in [
        "常用成语\n足不出户\n茶香四溢",
        "My idioms, 2030\n=====\n\nword\n足不出户\n茶香四溢",
        "成语 拼音 释义\n1. 足不出户\n2、茶香四溢",
        "足不出户\t5127\n茶香四溢 \t 12\n足不出戶\t3",
        "1,足不出户,足不出戶\n2,茶香四溢,茶香四溢",
        "sep=;\n一年级用\n#;Idiom;Source\n#1;足不出户;a book\n#;Idiom;Source\n#2;茶香四溢;",
        r#"{"version": 2, "list": ["足不出户", "\u8336香四溢"]}"#,
    ] {
        assert_eq!(read(text), Ok(BARE.map(String::from).to_vec()), "{text}");
    }
}

#[test]
fn a_reading_and_a_meaning_are_found_in_every_layout() {
    for layout in [
        "足不出户\n银行行长 READING MEANING",
        "足不出户\n银行行长（READING）：MEANING",
        "足不出户,,\n银行行长,READING,\"MEANING\"",
        "足不出户\n银行行长\tMEANING\tREADING",
        "Meaning (English),ID,Word,汉语拼音\nNULL,1,足不出户\n\"a bank's head,\nits boss\",2,银行行长,READING",
        "| 成语 | 拼音 | 释义 |\n|---|---|---|\n| 足不出户 | | |\n| 银行行长 | READING | MEANING |",
        "成语,注音,释义\n足不出户,,\n银行行长,READING,\"MEANING\"",
        "編號\t成語\t注音\t漢語拼音\t釋義\n1\t足不出戶\t\t\t\n2\t銀行行長\tㄧㄣˊ ㄏㄤˊ ㄏㄤˊ ㄓㄤˇ\tREADING\tMEANING",
        "足不出戶\tㄗㄨˊ ㄅㄨˋ ㄔㄨ ㄏㄨˋ\n銀行行長\t一ㄣˊ ㄏㄤˊ ㄏㄤˊ ㄓㄤˇ\tREADING\tMEANING",
        "足不出戶\n銀行行長（ㄧㄣˊ ㄏㄤˊ ㄏㄤˊ ㄓㄤˇ）READING MEANING",
        "足不出户\n银行行长;READING\n银行行长;MEANING",
        r#"[{"word": "足不出户", "pinyin": null}, {"explanation": "MEANING", "word": "银行行长", "pinyin": "READING"}]"#,
        "{\"word\": \"足不出户\"}\n{\"word\": \"银行行长\", \"meaning\": \"MEANING\", \"pinyin\": [\"READING\"]}",
        r#"{"足不出户": "", "银行行长": {"pinyin": "READING", "meaning": "MEANING"}}"#,
        r#"{"tags": [], "answers": [["足不出户"], ["银行行长", "READING", "MEANING"]]}"#,
    ] {
        for reading in ["yín háng háng zhǎng", "yin2hang2hang2zhang3"] {
            let text = layout.replace("READING", reading).replace("MEANING", "a bank's head, its boss");
            assert_eq!(read(&text), Ok(FULL.map(String::from).to_vec()), "{text}");
        }
    }
}

#[test]
fn a_reading_marks_a_row_that_could_be_a_title_or_two_idioms() {
    let row = "成语接龙 cheng2 yu3 jie1 long2 文字游戏";
    assert_eq!(read(row).unwrap(), [row]);
}

#[test]
fn an_anki_export_gives_neither_html_nor_tags() {
    for text in [
        "#separator:tab\n#html:true\n#tags column:3\n<b>足不出户</b>[sound:a.mp3]\t\thsk\n\
         银行行长\t<div>yín háng háng zhǎng</div><div>a bank&#x27;s&nbsp;head,<br>its boss</div>\thsk",
        "#separator:Semicolon\n#html:false\n#guid column:1\n#notetype column:2\n#deck column:3\n#tags column:7\n\
         \"#f3K\";Basic;成语;足不出户;;;hsk\nq7;Basic;成语;银行行长;yin2 hang2 hang2 zhang3;a bank's head, its boss;",
        "#separator:|\n#deck:成语\n#columns:Meaning|Example|Hanzi|Pinyin\n|an example|足不出户|\n\
         <i>a bank's head</i>, its boss|another|银行行长|yínháng hángzhǎng",
        "#separator:tab\n#tags column:3\n足不出户;;hsk\n银行行长;yínháng hángzhǎng a bank's head, its boss;hsk",
        "#columns:Front\tBack\tTags\n足不出户\t\thsk\n银行行长\tyínháng hángzhǎng<br>a bank's head, its boss\thsk",
    ] {
        assert_eq!(read(text), Ok(FULL.map(String::from).to_vec()), "{text}");
    }
    assert_eq!(read("#html:false\n足不出户\t<br> stays").unwrap(), ["足不出户 zu2 bu4 chu1 hu4 <br> stays"]);
}

#[test]
fn a_heading_is_no_answer_but_a_headword_is() {
    for heading in [
        "【历史故事】",
        "[历史故事]（12个）",
        "历史故事：",
        "== 历史故事 ==",
        "一、动物类",
        "第二单元",
        "寓言成语",
    ] {
        for text in [
            format!("【足不出户】\n{heading}\n茶香四溢"),
            format!("{heading}\n足不出户\n茶香四溢"),
            format!("word,meaning\n{heading},\n足不出户,\n茶香四溢,"),
            format!("[\"{heading}\", \"足不出户\", \"茶香四溢\"]"),
        ] {
            assert_eq!(read(&text), Ok(BARE.map(String::from).to_vec()), "{text}");
        }
    }
    assert_eq!(read("【茶香四溢】很香").unwrap(), ["茶香四溢 cha2 xiang1 si4 yi4 很香"]);
    assert_eq!(read("【茶香四溢】\n【周末加班】\n【一心一意】").unwrap().len(), 3);
}

#[test]
fn a_known_idiom_takes_the_dictionarys_reading_if_its_own_is_unusable() {
    for (reading, cause) in [
        ("yī zhāo yī xì", "reads 夕 as \"xi4\""),
        ("yi1 zhao1 yi1", "not four syllables"),
        ("yi chao yi xi", "without its tone"),
        ("yī zhao yī xī", "without its tone"),
        ("ㄧ ㄓㄠ ㄧ ㄒㄧˋ", "has zhuyin"),
    ] {
        for layout in [
            "一朝一夕 READING 很短的时间",
            "一朝一夕,READING,很短的时间",
            "成語,注音,釋義\n一朝一夕,READING,很短的时间",
        ] {
            let text = layout.replace("READING", reading);
            assert_eq!(read(&text).unwrap(), ["一朝一夕 yi1 zhao1 yi1 xi1 很短的时间"], "{text}");
            assert!(report(&text)[3].contains(cause), "{:?}", report(&text));
        }
    }
}

#[test]
fn a_digit_gives_a_known_idiom_the_neutral_tone() {
    assert_eq!(read("一朝一夕 yi1 zhao5 yi1 xi1").unwrap(), ["一朝一夕 yi1 zhao yi1 xi1"]);
}

#[test]
fn a_repeats_tones_win_over_guessed_ones() {
    let text = "好茶好水 hao cha hao shui\n好茶好水 hao4 cha2 hao4 shui3\n好茶好水 hao cha hao shui";
    assert_eq!(read(text).unwrap(), ["好茶好水 hao4 cha2 hao4 shui3"]);
    assert!(!report(text).concat().contains("guessed"));
}

#[test]
fn a_bad_row_is_skipped_and_named_with_its_cause() {
    let check = |text: String, line: usize, cause: &str| {
        assert_eq!(read(&text), Ok(BARE.map(String::from).to_vec()), "{text}");
        let skipped = &report(&text)[3];
        assert!(
            skipped.starts_with(&format!("skipped line {line}: ")) && skipped.contains(cause),
            "{skipped}"
        );
    };
    for (row, cause) in [
        ("一心一", "\"一心一\" has 3 Chinese characters"),
        ("word", "has 'w' in its idiom"),
        ("????", "has 0 Chinese characters"),
        ("結束遊戲", "is the command"),
        ("足不出\u{2a6d6}", "no known reading"),
        ("千方\u{fffd}百计", "has a damaged character"),
        ("千方百计,想\u{fffd}办法", "has a damaged character"),
        ("释义：专心", "has punctuation inside"),
        ("【历史故事】", "seems to be a heading"),
        ("一言既出，驷马难追", "several idioms"),
        ("一言既出，驷马难追：说话算数", "a saying in two parts"),
        ("冰冻三尺，非一日之寒", "a saying in two parts"),
        ("冰冻三尺，非一日之寒 bīng dòng sān chǐ，fēi yī rì zhī hán", "a saying in two parts"),
        ("冰冻三尺，非一日之寒,bīng dòng sān chǐ fēi yī rì zhī hán", "a saying in two parts"),
        ("待在家里，不出门。,足不出户", "put that first, or name the columns"),
        ("千方百计,一心一意", "several idioms"),
        ("千方百计、一心一意、茶香四溢", "several idioms"),
        ("千方百计,stay home,never go out", "two cells"),
        ("周末加班,zhou1 mo4 jia1 bang1", "reads 班 as \"bang1\"; it can be read ban1"),
        ("周末加班,zhou1 mo4 jia1", "not four syllables"),
    ] {
        check(format!("足不出户,\r\n\r\n{row}\r\n茶香四溢,"), 3, cause);
    }
    for (row, cause) in [
        ("一心一意,stay home, never go out", "more cells than the header"),
        (",stay home", "has 0 Chinese characters"),
        ("千方百计,\"stay home\n一心一意,devoted", "takes in 2 rows"),
        ("千方百计,\"stay home\n一心一意,\"devoted", "takes in 2 rows"),
    ] {
        check(format!("word,meaning\n足不出户,\n茶香四溢,\n{row}"), 4, cause);
    }
    for (row, cause) in [
        (r#"{"word": "一心一"}"#, "has 3 Chinese characters"),
        (r#"{"name": "一心一意"}"#, "has no idiom"),
        (r#"{"word": "千方百计", "word": "一心一意"}"#, "a second \"word\""),
        ("true", "not text"),
    ] {
        check(format!("[\"足不出户\",\n{row},\n\"茶香四溢\"]"), 2, cause);
    }
    check("source,word\na,足不出户\nb,茶香四溢\nan old book,莫须有".into(), 4, ": \"莫须有\" has 3");
    check("一心一\n足不出户\n茶香四溢".into(), 1, "has 3 Chinese characters");
    check(
        "足不出户 zu2 bu4 chu1 hu4\n茶香四溢\n足不出户 ju4 bu4 chu1 hu4".into(),
        3,
        "another reading on line 1",
    );
}

#[test]
fn the_report_counts_everything_and_shows_the_first_few() {
    let text = "足不出户\n足不出戶\n一\n二\n三\n四\n一朝一夕 yī zhāo yī xì 很短\n一日三秋 yi1 ri4 san1 qiu\n\
                好好先生 hào hào xiān shēng\n银行行长\n茶香四溢 chá xiāng sì yì\n周末加班 zhou mo jia ban\n天天喝茶 ㄊㄧㄢ";
    let lines = report(text);
    assert_eq!(
        lines[..3],
        [
            "answers_file words.txt: rows: 13, idioms: 8, repeats: 1, skipped: 4",
            "readings from the file: 3, replaced by the dictionary's: 2, meanings from the file: 1",
            "one row as read: 一朝一夕 yi1 zhao1 yi1 xi1, with the meaning \"很短\"",
        ]
    );
    assert!(
        lines[5].starts_with("skipped line 5: ")
            && lines[6].starts_with("replaced the reading on line 7: 一朝一夕")
    );
    assert_eq!(
        lines[8..],
        [
            "readings kept that differ from the dictionary's: 1 (好好先生 hao4 hao4 xian1 sheng1)",
            "words that the dictionary lacks: 4 (银行行长, 茶香四溢, 周末加班, …)",
            "readings guessed, which may be wrong: 3 (银行行长 yin2 xing2 xing2 zhang3, 周末加班 zhou1 mo4 jia1 ban1, \
             天天喝茶 tian1 tian1 he1 cha2)",
        ]
    );
}

#[test]
fn skipping_rows_lets_no_garbled_text_in() {
    let dictionary = Dictionary::common();
    let words =
        dictionary.pool(Level::Common).iter().map(|&key| dictionary.word(key).unwrap().text(Lang::ZhTw));
    for words in Vec::from_iter(words).chunks_exact(6).take(100) {
        let text = words.join("\n") + "\n莫須有";
        for (right, wrong) in [(BIG5, GBK), (GBK, BIG5), (UTF_8, GBK), (UTF_8, BIG5)] {
            let (bytes, _, false) = right.encode(&text) else { continue };
            assert_eq!(read(&bytes), Ok(read(&text).unwrap()), "{text} in {}", right.name());
            // An editor opened it in the wrong encoding, and saved it as UTF-8.
            let garbled = wrong.decode(&bytes).0;
            assert!(read(&*garbled).is_err(), "{garbled}");
        }
    }
    let error = read(GBK.encode("茶香四溢\n银行行长\n周末加班\n奶茶").0).unwrap_err();
    assert!(error.starts_with("line 4: ") && error.contains("save the file as UTF-8"), "{error}");
}

#[test]
fn a_file_that_is_no_list_or_mostly_unusable_is_refused_as_a_whole() {
    for (text, cause) in [
        ("\n# none yet\n", "no idioms"),
        ("[]", "no idioms"),
        ("PK\x03\x04", "save it as CSV"),
        ("足不出户\n一\n二", "line 2: \"一\" has 1 Chinese characters"),
        ("足不出户\n一\n二", "2 of 3 rows cannot be used"),
        ("足不出户,\n千方百计,\"stay home\n一心一意,devoted", "2 of 3 rows cannot be used"),
        ("[\"足不出户\"\n\"一心一意\"]", "line 2: the JSON is broken"),
        ("{\"easy\": [\"足不出户\"],\n\"hard\": [\"一心一意\"]}", "is a second list"),
    ] {
        assert!(read(text).unwrap_err().contains(cause), "{text}");
    }
}

#[test]
fn the_row_past_the_limit_is_refused() {
    let text = "word\n足不出户\n一心一意\n茶香四溢".as_bytes();
    assert_eq!(parse(text, Format::Any, 3).unwrap().records.len(), 3);
    assert_eq!(
        parse(text, Format::Any, 2).unwrap_err(),
        "line 4: \"茶香四溢\" is past the limit of 2 rows; use fewer"
    );
}

#[test]
fn json_past_the_limit_of_rows_is_refused() {
    for text in [
        r#"["足不出户", "一心一意", "茶香四溢", 0]"#,
        r#"["足不出户", "一心一意", 0, "茶香四溢"]"#,
        r#"{"足不出户": "", "一心一意": "", "茶香四溢": ""}"#,
    ] {
        let error = parse(text.as_bytes(), Format::Json, 2).unwrap_err();
        assert!(error.contains("past the limit of 2"), "{error}");
    }
}

#[test]
fn a_row_may_fill_its_limit_and_no_more() {
    let padded = |bytes: usize| format!("一心一意{}\n", ",".repeat(bytes - "一心一意\n".len()));
    let blank = "\n".repeat(3 * limits::ROW_BYTES);
    assert_eq!(read(format!("足不出户,\n{blank}{}茶香四溢", padded(limits::ROW_BYTES))).unwrap().len(), 3);

    let many = |part: &str| part.repeat(limits::ROW_BYTES);
    for text in [
        format!("足不出户,\n{}", padded(limits::ROW_BYTES + 1)),
        format!("足不出户\n{}\n一心一意", many(",,")),
        format!("足不出户\n一心一意,{}", many("专")),
        format!("足不出户,\n一心一意{}", many(",\"\n\"")),
        format!("\n{}\nword,meaning\n一心一意,", many("ab")),
        format!("[\"足不出户\",\n[\"一心一意\"{}]]", many(",0")),
        format!("[\"足不出户\",\n{}{}]", many("["), many("]")),
        format!("{{\"足不出户\": \"\",\n\"一心一意\": \"{}\"}}", many("a")),
        format!("{{\"足不出户\": \"\",\n\"{}\": \"\"}}", many("专")),
    ] {
        let error = read(&text).unwrap_err();
        assert!(error.starts_with("line 2: ") && error.contains("over 64 KiB"), "{error}");
    }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn any_bytes_give_playable_answers_or_one_line_of_error(bytes: Vec<u8>) {
        prop_assert!(read(bytes).map_or_else(|error| error.lines().count() == 1, |all| !all.is_empty()));
    }

    #[test]
    fn so_does_any_jumble_of_a_files_parts(
        text in r#"(一心一意|银行|ㄧ|#html:true\n|#columns:|#tags column:|<a |&|word|pinyin|yi1|xīn|u:|\u{301}|[\[\]{}",;:|#\t\n 1é]){0,24}"#
    ) {
        prop_assert!(read(text).map_or_else(|error| error.lines().count() == 1, |all| !all.is_empty()));
    }
}

#[test]
fn radicals_are_characters_and_a_comma_can_come_before_every_meaning() {
    let text = "\u{2f00}心\u{2f00}意，专心\n茶香四溢，茶很香\n周末加班，不休息\n学富五车 xue2 fu4 wu3 che1";
    let Parsed { records, report } = parse(text.as_bytes(), Format::Any, 9).unwrap();
    assert_eq!((records[0].written().as_str(), records[0].meaning()), ("一心一意", Some("专心")));
    assert_eq!((report.skipped.count, report.origins[1]), (2, given::Origin::Dictionary));
    let Parsed { records, .. } =
        parse("茶香四溢，茶很香\n周末加班，不休息".as_bytes(), Format::Any, 9).unwrap();
    assert_eq!(Vec::from_iter(records.iter().filter_map(Record::meaning)), ["茶很香", "不休息"]);
}

#[test]
fn a_colon_shows_that_four_more_characters_are_a_meaning() {
    let Parsed { records, .. } =
        parse("画蛇添足：多此一举\n守株待兔:不劳而获".as_bytes(), Format::Any, 9).unwrap();
    assert_eq!(Vec::from_iter(records.iter().filter_map(Record::meaning)), ["多此一举", "不劳而获"]);
}

#[test]
fn lists_side_by_side_are_reported() {
    for (header, expected) in [("成语,拼音,成语,拼音", true), ("简体,拼音,繁体,备注", false)]
    {
        let text = format!("{header}\n一心一意,,足不出户,");
        let Parsed { records, report } = parse(text.as_bytes(), Format::Any, 9).unwrap();
        let lines = report.lines(Path::new("words.csv"), &records);
        assert_eq!(lines.iter().any(|line| line.contains("only the first is read")), expected);
    }
}
