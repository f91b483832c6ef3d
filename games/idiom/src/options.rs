//! What each chat can choose in `/settings`.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use teahouse::game::Setup;

pub const LEVEL: &str = "level";
pub const STRICT: &str = "strict";
pub const PALETTE: &str = "palette";
pub const NOTATION: &str = "notation";
pub const HINTS: &str = "hints";
pub const PAUSE: &str = "pause";
pub const OVERHEAR: &str = "overhear";

pub const NOTATIONS: &[&str] = &["digits", "marks", "zhuyin"];
pub const HINT_KINDS: &[&str] = &["generous", "known"];
pub const PAUSES: &[&str] = &["off", "10s", "30s", "1m", "2m"];
pub const OVERHEARD: &[&str] = &["idioms", "any", "nothing"];

/// The rules that a game started under.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Terms {
    pub strict: bool,
    /// Whether a hint may give a syllable away.
    pub generous: bool,
    /// The least time between one player's guesses.
    pub pause: Duration,
    pub overhear: Overhear,
    pub timeout: Duration,
}

/// What plain group chat counts as a guess.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Overhear {
    Idioms,
    Any,
    Nothing,
}

impl Terms {
    /// The chat's choices. A daily puzzle is ranked, so it has the same terms for everyone.
    pub fn new(cx: &Setup, always_strict: bool, timeout: Duration) -> Self {
        let chosen = |name| if cx.daily().is_some() { "" } else { cx.option(name) };
        Self {
            strict: always_strict || cx.call().flag(STRICT) || chosen(STRICT) == "on",
            generous: chosen(HINTS) != "known",
            pause: humantime::parse_duration(chosen(PAUSE)).unwrap_or_default(),
            overhear: match chosen(OVERHEAR) {
                "any" => Overhear::Any,
                "nothing" => Overhear::Nothing,
                _ => Overhear::Idioms,
            },
            timeout,
        }
    }
}
