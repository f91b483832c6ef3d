//! Turns a file's bytes into text.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;

use super::limits;

/// How much the detector reads, counted from the first byte that is not ASCII.
const SAMPLE_BYTES: usize = 64 << 10;
/// The detector takes a country's domain as a hint. Singapore's makes it expect both GBK and Big5.
const DOMAIN_HINT: &[u8] = b"sg";
/// How zip files, which hold `.xlsx` and `.docx`, and the older Office files begin.
const OFFICE: [&[u8]; 2] = [b"PK\x03\x04", b"\xd0\xcf\x11\xe0"];

/// Refuses a file that is text in no encoding.
pub fn refuse_office(bytes: &[u8]) -> Result<(), String> {
    if OFFICE.iter().any(|start| bytes.starts_with(start)) {
        return Err("it is a workbook, a document or an archive; save it as CSV or text".into());
    }
    Ok(())
}

/// The encoding that `chardetng` finds, which may be wrong.
pub fn guess(bytes: &[u8]) -> &'static Encoding {
    let end = bytes.len().min(Encoding::ascii_valid_up_to(bytes) + SAMPLE_BYTES);
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&bytes[..end], end == bytes.len());
    detector.guess(Some(DOMAIN_HINT), Utf8Detection::Allow)
}

/// The text, with `\n` between its lines and without invisible marks. A byte-order mark overrides `encoding`.
pub fn decode(bytes: &[u8], encoding: &'static Encoding) -> Result<String, String> {
    let text = encoding.decode(bytes).0;
    let text = text.trim_end_matches(['\0', '\u{1a}']);
    if text.len() as u64 > limits::FILE_MIB << 20 {
        return Err(format!("it is over {} MiB as UTF-8; use a smaller file", limits::FILE_MIB));
    }
    let mut text = text.replace("\r\n", "\n");
    text = text.replace('\r', "\n");
    text.retain(|character| !matches!(character, '\u{feff}' | '\u{200b}'));
    Ok(text)
}
