//! The `[games.idiom]` table of the config.

use std::{ops::RangeInclusive, path::PathBuf, time::Duration};

use serde::{Deserialize, Serialize};
use teahouse::{Error, game::Choice};
use teahouse_dictionary::{Level, WordFile};

use crate::options::{self, DEFAULT_TIMEOUT, TIMEOUT, TIMEOUTS};

const TIMEOUT_RANGE: RangeInclusive<Duration> = Duration::from_secs(1)..=Duration::from_hours(30 * 24);

/// The `[games.idiom]` table of the config: the word file, and the defaults of chats' options.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    pub(crate) strict_mode: bool,
    color_enhance: bool,
    level: Level,
    notation: String,
    hints: String,
    pause: String,
    gap: String,
    overhear: String,
    timeout: String,
    answers_file: Option<PathBuf>,
    add_answers: bool,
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
            gap: "off".into(),
            overhear: "idioms".into(),
            timeout: "10m".into(),
            answers_file: None,
            add_answers: false,
        }
    }
}

impl Settings {
    pub(crate) fn word_file(&self) -> Option<WordFile<'_>> {
        let path = self.answers_file.as_deref().filter(|path| !path.as_os_str().is_empty())?;
        Some(if self.add_answers { WordFile::Adds(path) } else { WordFile::Replaces(path) })
    }

    /// The options that chats can set, with these defaults.
    pub(crate) fn choices(&self) -> Result<Vec<Choice>, Error> {
        let palettes = ["standard", "enhanced"];
        let level = Choice::configured(options::LEVEL, &Level::ALL.map(Level::name), self.level.name())?;
        Ok(vec![
            Level::ALL.into_iter().fold(level, |choice, it| choice.value_aliases(it.name(), it.aliases())),
            Choice::switch(options::STRICT, self.strict_mode).locked(self.strict_mode).aliases(&[
                "strict_mode",
                "known idioms only",
                "严格",
                "嚴格",
                "只能猜成语",
                "只能猜成語",
            ]),
            Choice::configured(options::PALETTE, &palettes, palettes[usize::from(self.color_enhance)])?
                .aliases(&["color_enhance", "colors"])
                .value_aliases("standard", &["off"])
                .value_aliases("enhanced", &["on", "color-blind"]),
            Choice::configured(options::NOTATION, options::NOTATIONS, &self.notation)?,
            Choice::configured(options::HINTS, options::HINT_KINDS, &self.hints)?,
            Choice::configured(options::OVERHEAR, options::OVERHEARD, &self.overhear)?
                .value_aliases("nothing", &["off"]),
            Choice::configured(options::PAUSE, options::PAUSES, &self.pause)?,
            Choice::configured(options::GAP, options::GAPS, &self.gap)?,
            timeout_choice(self.timeout()?),
        ])
    }

    /// How long a game lasts without a guess or a hint, unless its chat has chosen.
    pub(crate) fn timeout(&self) -> Result<Duration, Error> {
        let cause = match humantime::parse_duration(self.timeout.trim()) {
            Ok(timeout) if TIMEOUT_RANGE.contains(&timeout) => return Ok(timeout),
            Ok(_) => "is not between 1 second and 30 days",
            Err(_) => "is not a length of time with a unit",
        };
        Err(Error::new(format!(
            "timeout = {:?} {cause}; write it as \"90s\", \"10m\" or \"2h\"",
            self.timeout
        )))
    }
}

/// The timeouts that a chat can choose. The config's is one more, unless it is among them.
fn timeout_choice(default: Duration) -> Choice {
    match TIMEOUTS.iter().find(|value| humantime::parse_duration(value) == Ok(default)) {
        Some(value) => Choice::new(TIMEOUT, TIMEOUTS)
            .default(value)
            .value_aliases(value, &[DEFAULT_TIMEOUT, "默认", "預設"]),
        None => Choice::new(TIMEOUT, &[&[DEFAULT_TIMEOUT], TIMEOUTS].concat()),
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
