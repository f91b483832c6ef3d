//! Reading a platform's JSON, with errors that are safe to log.

use serde::de::DeserializeOwned;

/// Reads `text`.
///
/// # Errors
/// The error names the field that fails. serde's own message is left out, because it can quote a token or someone's
/// words.
pub fn read_json<T: DeserializeOwned>(text: &str) -> Result<T, String> {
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
