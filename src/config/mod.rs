//! The framework's own settings, and the layered source of everyone's.

mod tree;

use std::net::SocketAddr;

use jiff::tz::TimeZone;
use serde::{Deserialize, Serialize};
pub(crate) use tree::{Source, Tree};

use crate::{Day, Error, Lang, clock::Millis};

/// The keys that belong to no game or adapter.
#[derive(Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Config {
    locale: Option<String>,
    timezone: String,
    pub pictures: bool,
    pub admins: Vec<String>,
    pub prefixes: Vec<String>,
    pub start: Option<String>,
    pub storage: Storage,
    http: Http,
    pub limits: Limits,
    #[serde(skip)]
    zone: Option<TimeZone>,
}

#[derive(Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Storage {
    pub url: String,
}

#[derive(Serialize, Deserialize)]
#[serde(default)]
struct Http {
    listen: SocketAddr,
}

#[derive(Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Limits {
    pub actions_per_minute: u32,
}

impl Default for Config {
    fn default() -> Self {
        Self {
            locale: None,
            timezone: "UTC".into(),
            pictures: true,
            admins: Vec::new(),
            prefixes: vec!["/".into()],
            start: None,
            storage: Storage::default(),
            http: Http::default(),
            limits: Limits::default(),
            zone: None,
        }
    }
}

impl Default for Storage {
    fn default() -> Self {
        Self { url: "sqlite://teahouse.db".into() }
    }
}

impl Default for Http {
    fn default() -> Self {
        Self { listen: ([127, 0, 0, 1], 8080).into() }
    }
}

impl Default for Limits {
    fn default() -> Self {
        Self { actions_per_minute: 240 }
    }
}

impl Config {
    pub fn read(tree: &Tree) -> Result<Self, Error> {
        let mut config: Self = tree.get("")?;
        if let (Some(locale), None) = (&config.locale, config.locale()) {
            return Err(tree.error("locale", format!("{locale:?} is not a language; use en, zh-CN or zh-TW")));
        }
        config.zone = TimeZone::get(&config.timezone).ok();
        if config.zone.is_none() {
            let cause = format!("{:?} is not a time zone; use a name such as Asia/Shanghai", config.timezone);
            return Err(tree.error("timezone", cause));
        }
        let is_account = |admin: &&String| {
            admin.split_once(':').is_some_and(|(platform, id)| {
                platform.starts_with(|c: char| c.is_ascii_lowercase())
                    && !id.is_empty()
                    && !id.contains([' ', '@'])
            })
        };
        if let Some(at) = config.admins.iter().position(|admin| !is_account(&admin)) {
            let cause = format!("entry {} is not PLATFORM:ID; /id tells anyone theirs", at + 1);
            return Err(tree.error("admins", cause));
        }
        Ok(config)
    }

    pub fn day(&self, now: Millis) -> Day {
        Day::at(now, self.zone.as_ref().unwrap_or(&TimeZone::UTC))
    }

    pub fn end_of(&self, day: Day) -> Millis {
        day.end(self.zone.as_ref().unwrap_or(&TimeZone::UTC))
    }

    pub fn locale(&self) -> Option<Lang> {
        self.locale.as_deref().and_then(Lang::from_tag)
    }
}
