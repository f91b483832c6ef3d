//! Reading the gateway's JSON, with errors that are safe to log.

use serde::{Deserialize, de::DeserializeOwned};
use teahouse_adapter_support::read_json;

/// Reads the data of a gateway frame, which is its field `d`.
pub(crate) fn frame_data<T: DeserializeOwned>(frame: &str) -> Result<T, String> {
    #[derive(Deserialize)]
    struct Frame<T> {
        d: T,
    }
    read_json::<Frame<T>>(frame).map(|frame| frame.d)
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
