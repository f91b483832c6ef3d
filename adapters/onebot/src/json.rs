//! Reading the JSON that OneBot clients write.

use serde_json::Value;

/// Reads a frame. Clients written in JavaScript escape half of an emoji that QQ has cut in two, which a strict
/// parser refuses. Such halves become U+FFFD.
pub fn parse(frame: &str) -> Option<Value> {
    serde_json::from_str(frame).or_else(|_| serde_json::from_str(&without_surrogates(frame))).ok()
}

fn without_surrogates(frame: &str) -> String {
    let (mut repaired, mut rest) = (String::new(), frame);
    while let Some((before, escape)) = rest.split_once('\\') {
        let unit = escape.strip_prefix('u').and_then(|hex| u16::from_str_radix(hex.get(..4)?, 16).ok());
        let (kept, length) = match unit {
            Some(0xd800..=0xdfff) => ("\u{fffd}", 5),
            _ if escape.starts_with('\\') => (r"\\", 1),
            _ => (r"\", 0),
        };
        repaired.extend([before, kept]);
        rest = escape.get(length..).unwrap_or_default();
    }
    repaired + rest
}

/// An id or a count, which may be written as a number or as a string.
pub fn integer(value: &Value) -> Option<i64> {
    value.as_i64().or_else(|| value.as_str()?.trim().parse().ok())
}

/// A string, or an empty one in place of anything else.
pub fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn half_an_emoji_loses_nothing_else() {
        assert_eq!(parse(r#"["a\ud83d", "\\ud83d\n\u4e00"]"#), Some(json!(["a\u{fffd}", "\\ud83d\n一"])));
        assert_eq!(parse(r#""\ud83d\ude00""#), Some(json!("😀")));
        for bad in ["", "\\", r#""\u一二"#, r#""\ud8"#] {
            assert_eq!(parse(bad), None);
        }
    }
}
