//! The `[games.idiom]` table of the config.

use std::{ops::RangeInclusive, path::PathBuf, time::Duration};

use serde::{Deserialize, Serialize};
use teahouse::{Error, game::Choice};

use crate::{dictionary::Level, options};

const TIMEOUTS: RangeInclusive<Duration> = Duration::from_secs(1)..=Duration::from_hours(30 * 24);

/// The `[games.idiom]` table of the config: the timeout, the word file, and the defaults of chats' options.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    pub(crate) strict_mode: bool,
    color_enhance: bool,
    level: Level,
    notation: String,
    hints: String,
    pause: String,
    overhear: String,
    timeout: String,
    pub(crate) answers_file: Option<PathBuf>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            strict_mode: false,
            color_enhance: false,
            level: Level::default(),
            notation: "digits".into(),
            hints: "generous".into(),
            pause: "off".into(),
            overhear: "idioms".into(),
            timeout: "10m".into(),
            answers_file: None,
        }
    }
}

impl Settings {
    /// The options that chats can set, with these defaults.
    pub(crate) fn choices(&self) -> Result<Vec<Choice>, Error> {
        let choice = |name: &'static str, values: &[&'static str], default: &str| {
            if values.iter().any(|value| value.eq_ignore_ascii_case(default.trim())) {
                Ok(Choice::new(name, values).default(default.trim()))
            } else {
                Err(Error::new(format!("{name} = {default:?} is not one of {}", values.join(", "))))
            }
        };
        let palettes = ["standard", "enhanced"];
        Ok(vec![
            choice(options::LEVEL, &Level::ALL.map(Level::name), self.level.name())?,
            Choice::switch(options::STRICT, self.strict_mode).locked(self.strict_mode),
            choice(options::PALETTE, &palettes, palettes[usize::from(self.color_enhance)])?,
            choice(options::NOTATION, options::NOTATIONS, &self.notation)?,
            choice(options::HINTS, options::HINT_KINDS, &self.hints)?,
            choice(options::PAUSE, options::PAUSES, &self.pause)?,
            choice(options::OVERHEAR, options::OVERHEARD, &self.overhear)?,
        ])
    }

    /// How long a game may lie idle.
    pub(crate) fn timeout(&self) -> Result<Duration, Error> {
        let cause = match humantime::parse_duration(self.timeout.trim()) {
            Ok(timeout) if TIMEOUTS.contains(&timeout) => return Ok(timeout),
            Ok(_) => "is not between 1 second and 30 days",
            Err(_) => "is not a length of time with a unit",
        };
        Err(Error::new(format!(
            "timeout = {:?} {cause}; write it as \"90s\", \"10m\" or \"2h\"",
            self.timeout
        )))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn timeout(text: &str) -> Result<Duration, Error> {
        Settings { timeout: text.into(), ..Settings::default() }.timeout()
    }

    #[test]
    fn a_timeout_needs_a_unit_and_a_sensible_size() {
        for (text, seconds) in [("90s", 90), (" 10 minutes ", 600), ("1h 30m", 5400), ("30d", 2_592_000)] {
            assert_eq!(timeout(text).unwrap().as_secs(), seconds);
        }
        for text in ["", "300", "soon", "-5m", "0", "0s", "10ms", "10M", "99999999999999999999y"] {
            assert!(
                timeout(text).unwrap_err().to_string().starts_with(&format!("timeout = {text:?} is not"))
            );
        }
    }
}
