use encoding_rs::{BIG5, GBK};
use proptest::prelude::*;
use teahouse::{Lang, game::Rng};

use super::*;
use crate::{
    dictionary::{Dictionary, Level},
    score::tests::seeded,
};

/// Each idiom with its reading and any meaning given.
fn read(bytes: impl AsRef<[u8]>) -> Result<Vec<String>, String> {
    let line = |record: &Record| {
        let word = record.word().unwrap();
        format!("{} {} {}", word.text(Lang::En), word.reading(), record.meaning().unwrap_or(""))
            .trim()
            .to_owned()
    };
    Ok(parse(bytes.as_ref(), false, MAX_ROWS)?.iter().map(line).collect())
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
    for word in (0..1000).map(|_| dictionary.pick(Level::Common, &mut rng).unwrap()) {
        for (encoding, lang) in [(GBK, Lang::ZhCn), (GBK, Lang::ZhTw), (BIG5, Lang::ZhTw)] {
            let text = word.text(lang);
            if let (bytes, _, false) = encoding.encode(&text) {
                assert_eq!(parse(&bytes, false, 1).unwrap()[0].key(), word.key(), "{}", encoding.name());
            }
        }
    }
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
    let row = "成语接龙 cheng2 yü3 jie1 long2 文字游戏";
    assert_eq!(read(row).unwrap(), [row]);
}

#[test]
fn a_bad_row_is_named_with_its_cause() {
    for (text, line, cause) in [
        ("足不出户\r\n\r\n一心一", 3, "\"一心一\" has 3 Chinese characters"),
        ("一心一\n足不出户", 1, "has 3 Chinese characters"),
        ("足不出户\nword", 2, "has 'w' in its idiom"),
        ("????\n足不出户", 1, "has 0 Chinese characters"),
        ("足不出户\n結束遊戲", 2, "is the command"),
        ("足不出\u{2a6d6}", 1, "no known reading"),
        ("足不出户\n千方\u{fffd}百计", 2, "has a damaged character"),
        ("待在家里，不出门。,足不出户", 1, "put that first, or name the columns"),
        ("足不出户,一心一意", 1, "several idioms"),
        ("足不出户、一心一意、茶香四溢", 1, "several idioms"),
        ("足不出户,stay home,never go out", 1, "two cells"),
        ("word,meaning\n\n足不出户,stay home, never go out", 3, "more cells than the header"),
        ("word,meaning\n,stay home", 2, "has 0 Chinese characters"),
        ("word,meaning\n足不出户,\"stay home\n一心一意,devoted", 2, "opens a quotation"),
        ("word,meaning\n足不出户,\"stay home\n一心一意,\"devoted", 2, "opens a quotation"),
        (
            "足不出户,\"stay\nhome\"\n茶香四溢,cha2 xing1 si4 yi4",
            3,
            "reads 香 as \"xing1\"; it can be read xiang1",
        ),
        ("word,pinyin\n足不出户,zu2 bu4 chu1", 2, "not four syllables"),
        ("银行行长 yin2 hang2 hang2 zhang3\n银行行长 yin2 xing2 hang2 zhang3", 2, "zhang3 on line 1"),
        ("[\n\"足不出户\",\n{\n\"word\": \"一心一\"\n}\n]", 4, "has 3 Chinese characters"),
        ("[{\"word\": \"足不出户\",\n\"pinyin\": \"zu2\"}]", 2, "not four syllables"),
        ("[\n{\"name\": \"足不出户\"}]", 2, "has no idiom"),
        ("[{\"word\": \"足不出户\",\n\"word\": \"一心一意\"}]", 1, "a second \"word\""),
        ("[\"足不出户\",\ntrue]", 2, "not text"),
        ("[\"足不出户\"\n\"一心一意\"]", 2, "the JSON is broken"),
        ("{\"easy\": [\"足不出户\"],\n\"hard\": [\"一心一意\"]}", 2, "a second list"),
    ] {
        let error = read(text).unwrap_err();
        assert!(error.starts_with(&format!("line {line}: ")) && error.contains(cause), "{text}: {error}");
    }
}

#[test]
fn a_file_that_is_no_list_is_refused_as_a_whole() {
    for (text, cause) in
        [("\n# none yet\n", "no idioms"), ("[]", "no idioms"), ("PK\x03\x04", "save it as CSV")]
    {
        assert!(read(text).unwrap_err().contains(cause), "{text}");
    }
}

#[test]
fn the_row_past_the_limit_is_refused() {
    let text = "word\n足不出户\n一心一意\n茶香四溢".as_bytes();
    assert_eq!(parse(text, false, 3).unwrap().len(), 3);
    assert_eq!(
        parse(text, false, 2).unwrap_err(),
        "line 4: \"茶香四溢\" is past the limit of 2 idioms; use fewer"
    );
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn any_bytes_give_playable_answers_or_one_line_of_error(bytes: Vec<u8>) {
        prop_assert!(read(bytes).map_or_else(|error| error.lines().count() == 1, |all| !all.is_empty()));
    }

    #[test]
    fn so_does_any_jumble_of_a_files_parts(
        text in r#"(一心一意|银行|word|pinyin|yi1|xīn|u:|\u{301}|[\[\]{}",;:|#\t\n 1é]){0,24}"#
    ) {
        prop_assert!(read(text).map_or_else(|error| error.lines().count() == 1, |all| !all.is_empty()));
    }
}
