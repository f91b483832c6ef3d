//! The rules that a chat has chosen. A game keeps the ones that it started with.

use std::time::Duration;

use serde::{Deserialize, Serialize};

/// The rules that a game started under.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ChatRules {
    /// Whether only known idioms may be guessed.
    pub strict: bool,
    #[serde(rename = "generous")]
    pub hints: HintKind,
    /// The least time between one player's guesses.
    pub pause: Duration,
    /// The least time between any two guesses at one idiom.
    #[serde(default)]
    pub gap: Duration,
    pub overhear: Overhear,
    /// How long the game lasts without a guess or a hint.
    pub timeout: Duration,
}

/// Which ordinary group messages count as guesses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Overhear {
    Idioms,
    Any,
    Nothing,
}

/// What a hint may show. It is stored as a boolean, which is true for `Generous`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "bool", into = "bool")]
pub enum HintKind {
    /// A hint may reveal a syllable that no guess has had.
    Generous,
    /// A hint only shows the right places of parts that guesses have had.
    Known,
}

impl From<bool> for HintKind {
    fn from(is_generous: bool) -> Self {
        if is_generous { Self::Generous } else { Self::Known }
    }
}

impl From<HintKind> for bool {
    fn from(kind: HintKind) -> Self {
        kind == HintKind::Generous
    }
}
