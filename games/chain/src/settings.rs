//! The `[games.chain]` table of the config, and the options that each chat can choose in `/settings`.

use serde::{Deserialize, Serialize};
use teahouse::{Error, game::Choice};

use crate::rules::{computer::Strength, matching::Matching};

pub const MATCH: &str = "match";
pub const STRENGTH: &str = "strength";
pub const TARGET: &str = "target";
pub const TIME: &str = "time";

/// The `[games.chain]` table of the config: the defaults of chats' options.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    #[serde(rename = "match")]
    matching: String,
    strength: String,
    target: u32,
    time: String,
}

impl Default for Settings {
    fn default() -> Self {
        Self { matching: "syllable".into(), strength: "normal".into(), target: 10, time: "1m".into() }
    }
}

impl Settings {
    /// The options that chats can set, with these defaults.
    pub(crate) fn choices(&self) -> Result<Vec<Choice>, Error> {
        Ok(vec![
            Choice::configured(MATCH, &Matching::ALL.map(Matching::name), &self.matching)?,
            Choice::configured(STRENGTH, &Strength::ALL.map(Strength::name), &self.strength)?
                .aliases(&["电脑水平", "電腦程度"]),
            Choice::configured(TARGET, &["5", "10", "20", "30"], &self.target.to_string())?,
            Choice::configured(TIME, &["30s", "1m", "2m", "5m"], &self.time)?,
        ])
    }
}
