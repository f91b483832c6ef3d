//! Reading Telegram's JSON without depending on more of it than is needed.

use serde::{Deserialize, Deserializer, de::DeserializeOwned};
use serde_json::value::RawValue;

/// For `#[serde(default, deserialize_with)]`: a field that cannot be read counts as absent.
pub fn lenient<'de, D: Deserializer<'de>, T: DeserializeOwned + Default>(field: D) -> Result<T, D::Error> {
    Ok(serde_json::from_str(<&RawValue>::deserialize(field)?.get()).unwrap_or_default())
}

/// The error names the field that fails. It never quotes a value, which a person may have written.
pub fn parse<T: DeserializeOwned>(json: &str) -> Result<T, String> {
    serde_path_to_error::deserialize(&mut serde_json::Deserializer::from_str(json)).map_err(|error| {
        let (path, cause) = (error.path(), error.inner().to_string());
        let missing = cause.strip_prefix("missing field `").and_then(|rest| rest.split_once('`'));
        match (path.iter().next(), missing) {
            (Some(_), Some((field, _))) => format!("{path}.{field} is missing"),
            (None, Some((field, _))) => format!("{field} is missing"),
            (Some(_), None) => format!("{path} has an unexpected value"),
            (None, None) => "it has an unexpected form".into(),
        }
    })
}
