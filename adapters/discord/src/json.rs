//! Reading Discord's JSON, with errors that are safe to log.

use serde::{Deserialize, de::DeserializeOwned};

/// Reads `text`, or names the field that fails. serde's own message is left out, because it can quote a
/// token or someone's words.
pub(crate) fn read<T: DeserializeOwned>(text: &str) -> Result<T, String> {
    serde_path_to_error::deserialize(&mut serde_json::Deserializer::from_str(text)).map_err(|error| {
        let (path, message) = (error.path().to_string(), error.inner().to_string());
        match message.strip_prefix("missing field `").and_then(|rest| rest.split_once('`')) {
            Some((field, _)) if path == "." => format!("the field {field} is missing"),
            Some((field, _)) => format!("the field {path}.{field} is missing"),
            None if error.inner().is_data() && path != "." => {
                format!("the field {path} has an unexpected value")
            }
            None => format!("the JSON is not as expected at {path}"),
        }
    })
}

/// Reads the data of a gateway frame, which is its field `d`.
pub(crate) fn frame_data<T: DeserializeOwned>(frame: &str) -> Result<T, String> {
    #[derive(Deserialize)]
    struct Frame<T> {
        d: T,
    }
    read::<Frame<T>>(frame).map(|frame| frame.d)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[derive(Debug, Deserialize)]
    struct Item {
        #[serde(rename = "id")]
        _id: u64,
    }

    #[test]
    fn an_error_names_the_field_and_quotes_no_value() {
        let error = |frame| frame_data::<Vec<Item>>(frame).unwrap_err();
        assert_eq!(error(r#"{"d": [{"id": "hunter2"}]}"#), "the field d[0].id has an unexpected value");
        assert_eq!(error(r#"{"d": [{"hunter2": 1}]}"#), "the field d[0].id is missing");
        assert_eq!(error("{}"), "the field d is missing");
        assert_eq!(error(r#""hunter2""#), "the JSON is not as expected at .");
    }
}
