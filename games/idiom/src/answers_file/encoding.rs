//! From a file's bytes to its text.

use std::cmp::Reverse;

use encoding_rs::{BIG5, Encoding, GB18030, UTF_8, UTF_16BE, UTF_16LE};

use crate::{dictionary, word};

/// How much of a file decides its encoding.
const SAMPLE_BYTES: usize = 4096;
/// How zip files, which hold `.xlsx` and `.docx`, and the older Office files begin.
const OFFICE: [&[u8]; 2] = [b"PK\x03\x04", b"\xd0\xcf\x11\xe0"];

/// The text, with `\n` between its lines and without invisible marks.
pub fn decode(bytes: &[u8]) -> Result<String, &'static str> {
    if OFFICE.iter().any(|start| bytes.starts_with(start)) {
        return Err("it is a workbook, a document or an archive; save it as CSV or text");
    }
    let text = detect(bytes).ok_or("its encoding is unclear; save it as UTF-8 text")?.decode(bytes).0;
    let text = text.trim_end_matches(['\0', '\u{1a}']).replace("\r\n", "\n").replace('\r', "\n");
    Ok(text.replace(['\u{feff}', '\u{200b}'], ""))
}

/// The encoding that makes the most familiar Chinese of the bytes. Validity would not tell: nearly all
/// Big5 is valid GBK too.
fn detect(bytes: &[u8]) -> Option<&'static Encoding> {
    if Encoding::for_bom(bytes).is_some() || !bytes.contains(&0) && str::from_utf8(bytes).is_ok() {
        // Decoding obeys a byte-order mark, whichever encoding is asked for.
        return Some(UTF_8);
    }
    // A long preamble in ASCII tells nothing. The offset stays even for the sake of UTF-16.
    let start =
        bytes.iter().position(|&byte| byte == 0 || !byte.is_ascii()).unwrap_or(0).saturating_sub(8) & !1;
    let sample = &bytes[start..bytes.len().min(start + SAMPLE_BYTES)];
    let mut ranked = [UTF_8, GB18030, BIG5, UTF_16LE, UTF_16BE]
        .map(|encoding| (sense(&encoding.decode(sample).0), encoding));
    ranked.sort_by_key(|&(sense, _)| Reverse(sense));
    let [(best, encoding), (second, _), ..] = ranked;
    (best > second.max(0)).then_some(encoding)
}

/// Points for each familiar character and each known idiom, less one for anything strange.
fn sense(text: &str) -> i32 {
    let points = |character| match character {
        '\n' | '\r' | ' '..='~' => 1,
        '\t' | 'à'..='ǜ' | '，' | '。' => 0,
        _ if dictionary::is_familiar(character) => 4,
        _ => -2,
    };
    let runs = text.split(|character| !word::is_chinese(character));
    let idioms = runs.filter_map(|run| dictionary::look_up(word::characters(run).ok()?));
    text.chars().map(points).chain(idioms.map(|_| 16)).sum()
}
