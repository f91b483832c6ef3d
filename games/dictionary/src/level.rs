//! The levels of difficulty.

use serde::{Deserialize, Serialize};

/// Which of the built-in idioms can be answers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Level {
    /// 300 of the commonest, which children learn at school.
    Beginner,
    /// The commonest 1,500.
    #[default]
    Common,
    /// The commonest 3,000.
    Standard,
    /// The 2,000 after those.
    Hard,
}

impl Level {
    /// Every level, from the easiest.
    pub const ALL: [Self; 4] = [Self::Beginner, Self::Common, Self::Standard, Self::Hard];

    /// Its name in the config and in a chat's settings.
    pub fn name(self) -> &'static str {
        ["beginner", "common", "standard", "hard"][self as usize]
    }

    /// The other words that it can be typed as.
    pub fn aliases(self) -> &'static [&'static str] {
        match self {
            Self::Beginner => &["入门", "入門"],
            Self::Common => &["常用", "简单", "簡單"],
            Self::Standard => &["标准", "標準"],
            Self::Hard => &["困难", "困難"],
        }
    }
}
