//! The names and values of the options that each chat can choose in `/settings`.

pub const LEVEL: &str = "level";
pub const STRICT: &str = "strict";
pub const PALETTE: &str = "palette";
pub const NOTATION: &str = "notation";
pub const HINTS: &str = "hints";
pub const PAUSE: &str = "pause";
pub const GAP: &str = "gap";
pub const TIMEOUT: &str = "timeout";
pub const OVERHEAR: &str = "overhear";

pub const NOTATIONS: &[&str] = &["digits", "marks", "zhuyin", "xiaohe", "sogou"];
pub const HINT_KINDS: &[&str] = &["generous", "known"];
pub const PAUSES: &[&str] = &["off", "10s", "30s", "1m", "2m"];
pub const GAPS: &[&str] = &["off", "3s", "5s", "10s", "30s"];
pub const TIMEOUTS: &[&str] = &["2m", "5m", "10m", "30m", "1h", "6h", "1d"];
/// Stands for the config's timeout.
pub const DEFAULT_TIMEOUT: &str = "default";
pub const OVERHEARD: &[&str] = &["idioms", "any", "nothing"];
