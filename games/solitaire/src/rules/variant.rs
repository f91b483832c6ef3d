//! The variants of the game: which rules apply, and how many cards a flip turns over.

use serde::{Deserialize, Serialize};

/// What the columns accept.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase", try_from = "String")]
pub enum Rules {
    /// Any suit on any suit, and a foundation's card may go to an empty column.
    #[default]
    Relaxed,
    /// Alternating colours.
    Classic,
}

impl Rules {
    /// Their name in commands, settings and translations.
    pub fn name(self) -> &'static str {
        ["relaxed", "classic"][self as usize]
    }
}

impl TryFrom<String> for Rules {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        match name.as_str() {
            "relaxed" => Ok(Self::Relaxed),
            "classic" => Ok(Self::Classic),
            _ => Err(format!("there are no {name:?} rules; use \"relaxed\" or \"classic\"")),
        }
    }
}

/// How many cards a flip turns over.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "u8", into = "u8")]
pub enum Draw {
    #[default]
    One = 1,
    Three = 3,
}

impl TryFrom<u8> for Draw {
    type Error = String;

    fn try_from(count: u8) -> Result<Self, String> {
        match count {
            1 => Ok(Self::One),
            3 => Ok(Self::Three),
            _ => Err(format!("a draw is 1 or 3 cards, not {count}")),
        }
    }
}

impl From<Draw> for u8 {
    fn from(draw: Draw) -> Self {
        draw as Self
    }
}

/// A choice of rules and of draw.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Variant {
    pub rules: Rules,
    pub draw: Draw,
}
