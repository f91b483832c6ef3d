//! The `[games.word]` table of the config, and the options that each chat can choose in `/settings`.

use serde::{Deserialize, Serialize};
use teahouse::{
    Error,
    game::{Choice, Setup},
};

use crate::rules::{state::Rules, word::Word};

pub const HARD: &str = "hard";
pub const PALETTE: &str = "palette";
pub const ENHANCED: &str = "enhanced";
const OVERHEAR: &str = "overhear";
const PAUSE: &str = "pause";
const GAP: &str = "gap";
const TIMEOUT: &str = "timeout";

/// The `[games.word]` table of the config: the operator's answers, and the defaults of chats' options.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    pub(crate) answers: Vec<Word>,
    color_enhance: bool,
    overhear: bool,
    pause: String,
    gap: String,
    timeout: String,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            answers: Vec::new(),
            color_enhance: false,
            overhear: false,
            pause: "off".into(),
            gap: "off".into(),
            timeout: "10m".into(),
        }
    }
}

impl Settings {
    /// The options that chats can set, with these defaults.
    pub(crate) fn choices(&self) -> Result<Vec<Choice>, Error> {
        let palettes = ["standard", ENHANCED];
        Ok(vec![
            Choice::configured(PALETTE, &palettes, palettes[usize::from(self.color_enhance)])?
                .aliases(&["color_enhance", "colors"])
                .value_aliases("standard", &["off"])
                .value_aliases(ENHANCED, &["on", "color-blind"]),
            Choice::switch(OVERHEAR, self.overhear).aliases(&["普通消息", "一般訊息"]),
            Choice::configured(PAUSE, &["off", "10s", "30s", "1m", "2m"], &self.pause)?
                .aliases(&["个人间隔", "個人間隔"]),
            Choice::configured(GAP, &["off", "3s", "5s", "10s", "30s"], &self.gap)?,
            Choice::configured(TIMEOUT, &["2m", "5m", "10m", "30m", "1h", "6h", "1d"], &self.timeout)?,
        ])
    }
}

/// The rules of a new game. A daily puzzle is ranked, so a chat's waits do not apply to it.
pub fn rules(cx: &Setup) -> Rules {
    let duration = |name| {
        humantime::parse_duration(cx.option(name)).ok().filter(|_| cx.daily().is_none()).unwrap_or_default()
    };
    Rules {
        hard: cx.call().flag(HARD),
        overhear: cx.option(OVERHEAR) == "on",
        pause: duration(PAUSE),
        gap: duration(GAP),
        timeout: duration(TIMEOUT),
    }
}
