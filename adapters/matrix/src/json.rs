//! Reading answers as plain JSON.
//!
//! ruma's own types refuse a whole event for one odd field, and anyone in a room can write such a field.

use std::collections::BTreeMap;

use ruma::serde::Raw;
use serde::de::DeserializeOwned;
use serde_json::{Value, value::RawValue};

use crate::failure::{CallError, CallResult};

/// The deepest field in use is less deep than this, even in the answer to a sync.
const MAX_DEPTH: usize = 16;

/// Reads JSON, with null in place of any part that cannot be read.
///
/// An event can hold what `serde_json` refuses, such as a list nested 200 deep or half of a surrogate pair. Failing
/// on that would stop the sync for every room.
pub fn parse(bytes: &[u8]) -> Value {
    serde_json::from_slice(bytes).unwrap_or_else(|_| in_parts(&String::from_utf8_lossy(bytes), MAX_DEPTH))
}

fn in_parts(json: &str, depth: usize) -> Value {
    let part = |part: &RawValue| match serde_json::from_str(part.get()) {
        Err(_) if depth > 0 => in_parts(part.get(), depth - 1),
        whole => whole.unwrap_or_default(),
    };
    if let Ok(fields) = serde_json::from_str::<BTreeMap<String, &RawValue>>(json) {
        return fields.into_iter().map(|(name, value)| (name, part(value))).collect();
    }
    serde_json::from_str::<Vec<&RawValue>>(json)
        .map_or(Value::Null, |all| all.into_iter().map(part).collect())
}

/// The items of a list. Anything else has none.
pub fn items(list: &Value) -> &[Value] {
    list.as_array().map_or(&[], Vec::as_slice)
}

/// The fields of an object. Anything else has none.
pub fn fields(object: &Value) -> impl Iterator<Item = (&String, &Value)> {
    object.as_object().into_iter().flatten()
}

/// A field that an answer must have.
pub fn field<T: DeserializeOwned>(answer: &Value, name: &str) -> CallResult<T> {
    T::deserialize(&answer[name])
        .map_err(|_| CallError::Unavailable(format!("the homeserver's answer has no usable {name}")))
}

/// JSON as the body of one of ruma's requests.
pub fn raw<T>(json: &Value) -> CallResult<Raw<T>> {
    serde_json::value::to_raw_value(json).map(Raw::from_json).map_err(CallError::invalid)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_part_that_cannot_be_read_loses_nothing_else() {
        for odd in [format!("{}{}", "[".repeat(5000), "]".repeat(5000)), r#""\ud800""#.into(), "1e999".into()]
        {
            let answer = parse(format!(r#"{{"events": [{{"odd": {odd}, "body": "a"}}, 2]}}"#).as_bytes());
            assert!(answer["events"][0]["body"] == "a" && answer["events"][1] == 2);
        }
        assert_eq!(parse(b"<html>\xff"), Value::Null);
    }
}
