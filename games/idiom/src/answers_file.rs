//! The operator's own answers: one idiom a line, however their editor saved it.

use std::{borrow::Cow, cmp::Reverse, path::Path};

use encoding_rs::{BIG5, Encoding, GB18030, UTF_8, UTF_16BE, UTF_16LE};
use teahouse::{Error, Load};

use crate::{
    dictionary::{self, Entry},
    rules::is_stop_word,
    word::{self, Malformed},
};

/// How much of a file decides its encoding.
const SAMPLE_BYTES: usize = 4096;
/// How much of a bad line an error quotes.
const QUOTED_CHARACTERS: usize = 24;

/// The answers in the file at `path`; at least one.
pub fn load(path: &Path, cx: &Load) -> Result<Vec<Entry>, Error> {
    let bytes = cx.read(path).map_err(|error| Error::new(format!("answers_file: {error}")))?;
    parse(&bytes).map_err(|cause| Error::new(format!("answers_file {}: {cause}", path.display())))
}

fn parse(bytes: &[u8]) -> Result<Vec<Entry>, String> {
    let text = decode(bytes).ok_or("its encoding is unclear; save it as UTF-8 text")?.replace("\r\n", "\n");
    let mut answers = Vec::new();
    for (number, line) in (1..).zip(text.split(['\n', '\r']).map(str::trim)) {
        let entry = entry(line).map_err(|cause| {
            let quoted: String = line.chars().take(QUOTED_CHARACTERS).collect();
            format!("line {number}: {quoted:?} {cause}")
        })?;
        answers.extend(entry);
    }
    if answers.is_empty() {
        return Err("it has no idioms; write one a line, or remove the setting".into());
    }
    Ok(answers)
}

/// The idiom on a line; `None` for a comment or a line without words.
fn entry(line: &str) -> Result<Option<Entry>, String> {
    const FIX: &str = "write one four-character idiom a line, and start any other line with #";
    if line.starts_with(['#', '＃']) {
        return Ok(None);
    }
    if line.contains(char::REPLACEMENT_CHARACTER) {
        return Err("has a damaged character; retype it and save the file as UTF-8 text".into());
    }
    let written = word::characters(line);
    if written.is_ok_and(is_stop_word) {
        return Err("is the command that stops a game; remove it".into());
    }
    match written.and_then(Entry::new) {
        Ok(entry) => Ok(Some(entry)),
        // An editor that cannot encode a character saves a question mark.
        Err(Malformed::Length(0)) if !line.contains('?') => Ok(None),
        Err(Malformed::Length(count)) => Err(format!("has {count} Chinese characters; {FIX}")),
        Err(Malformed::NotChinese(letter)) => Err(format!("has {letter:?}, not a Chinese character; {FIX}")),
        Err(Malformed::NoReading(character)) => {
            Err(format!("has {character:?}, which has no known reading; remove it"))
        }
    }
}

/// The text, in the encoding that makes the most familiar Chinese of it. Validity would not tell:
/// nearly all Big5 is valid GBK too.
fn decode(bytes: &[u8]) -> Option<Cow<'_, str>> {
    if Encoding::for_bom(bytes).is_some() || !bytes.contains(&0) && str::from_utf8(bytes).is_ok() {
        return Some(UTF_8.decode(bytes).0);
    }
    let sample = &bytes[..bytes.len().min(SAMPLE_BYTES)];
    let mut ranked = [UTF_8, GB18030, BIG5, UTF_16LE, UTF_16BE]
        .map(|encoding| (sense(&encoding.decode(sample).0), encoding));
    ranked.sort_by_key(|&(sense, _)| Reverse(sense));
    let [(best, encoding), (second, _), ..] = ranked;
    (best > second.max(0)).then(|| encoding.decode(bytes).0)
}

/// Points for each familiar character and each known idiom, less one for anything strange.
fn sense(text: &str) -> i32 {
    let points = |character| match character {
        '\n' | '\r' => 1,
        ' '..='~' | '\t' => 0,
        _ if dictionary::is_familiar(character) => 2,
        _ => -1,
    };
    let idioms = text.lines().filter_map(|line| dictionary::look_up(word::characters(line).ok()?));
    text.chars().map(points).chain(idioms.map(|_| 8)).sum()
}

#[cfg(test)]
mod tests {
    use encoding_rs::GBK;
    use proptest::prelude::*;
    use teahouse::{Lang, game::Rng};

    use super::*;
    use crate::{dictionary::Dictionary, score::tests::seeded};

    fn idioms(bytes: &[u8]) -> Result<Vec<String>, String> {
        Ok(parse(bytes)?.iter().map(|entry| entry.word().unwrap().text(Lang::En)).collect())
    }

    #[test]
    fn a_list_reads_the_same_however_it_is_saved() {
        for text in [
            "足不出戶\n茶香四溢",
            "\r\n# 成語\r\n 足不出戶\u{3000}\r\n,,\r\n\"茶香四溢\",\r\n",
            "足不出戶\r茶香四溢\r",
        ] {
            let marked = format!("\u{feff}{text}");
            let mut files = vec![GBK.encode(text).0.to_vec(), BIG5.encode(text).0.to_vec()];
            for text in [text, &marked] {
                files.push(text.into());
                files.push(text.encode_utf16().flat_map(u16::to_le_bytes).collect());
                files.push(text.encode_utf16().flat_map(u16::to_be_bytes).collect());
            }
            for file in files {
                assert_eq!(idioms(&file).unwrap(), ["足不出户", "茶香四溢"], "{file:?}");
            }
        }
    }

    #[test]
    fn one_idiom_is_enough_to_tell_gbk_from_big5() {
        let (dictionary, mut rng) = (Dictionary::common(), Rng::seeded(1));
        for word in (0..1000).map(|_| dictionary.pick(dictionary::Level::Common, &mut rng).unwrap()) {
            for (encoding, lang) in [(GBK, Lang::ZhCn), (GBK, Lang::ZhTw), (BIG5, Lang::ZhTw)] {
                let text = word.text(lang);
                if let (bytes, _, false) = encoding.encode(&text) {
                    assert_eq!(idioms(&bytes), Ok(vec![word.text(Lang::En)]), "{}", encoding.name());
                }
            }
        }
    }

    #[test]
    fn a_bad_line_is_named_with_its_cause() {
        let damaged = ["足不出户\n一心一意\n千方".as_bytes(), b"\xff", "百计".as_bytes()].concat();
        for (file, expected) in [
            ("足不出户\r\n\r\n一心一".as_bytes(), "line 3: \"一心一\" has 3 Chinese characters"),
            ("word\n足不出户".as_bytes(), "line 1: \"word\" has 'w', not a Chinese character"),
            ("足不出户\n????".as_bytes(), "line 2: \"????\" has 0 Chinese characters"),
            ("足不出户\n結束遊戲".as_bytes(), "line 2: \"結束遊戲\" is the command"),
            ("足不出\u{2a6d6}".as_bytes(), "no known reading"),
            (&damaged, "line 3: \"千方�百计\" has a damaged character"),
            (b"\n# none yet\n", "it has no idioms"),
        ] {
            let error = parse(file).unwrap_err();
            assert!(error.contains(expected), "{error}");
        }
    }

    proptest! {
        #![proptest_config(seeded())]

        #[test]
        fn any_bytes_give_playable_answers_or_one_line_of_error(bytes: Vec<u8>) {
            match parse(&bytes) {
                Ok(answers) => prop_assert!(answers.iter().all(|entry| entry.word().is_some())),
                Err(error) => prop_assert_eq!(error.lines().count(), 1),
            }
        }
    }
}
