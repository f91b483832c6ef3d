//! A number of messages in the config.

use serde::{Deserialize, Serialize};
use serde_json::Value;

/// How many messages pacing allows. It is read from any value, because the config would turn `true` into 1, and round
/// a fraction.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(try_from = "Value")]
pub struct Count(pub u32);

impl TryFrom<Value> for Count {
    type Error = &'static str;

    fn try_from(value: Value) -> Result<Self, Self::Error> {
        let count = value.as_str().map_or_else(|| value.to_string().parse(), |text| text.trim().parse());
        count.map(Self).map_err(|_| "must be a whole number, such as 20; 0 turns pacing off")
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn only_a_whole_number_is_a_count() {
        let read = |value| Count::try_from(value).ok().map(|count| count.0);
        assert_eq!([json!(0), json!(" 20 ")].map(read), [Some(0), Some(20)]);
        assert_eq!(
            [json!(true), json!(0.2), json!(-1), json!("many"), json!(1u64 << 32)].map(read),
            [None; 5]
        );
    }
}
