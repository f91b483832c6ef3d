//! The framework's own settings, and the layered source of everyone's.

mod access;
mod ids;
mod slips;
mod tree;
mod unknown;

use std::net::SocketAddr;
use std::path::PathBuf;

use jiff::tz::TimeZone;
use serde::{Deserialize, Serialize};

use crate::base::{HOUR, Millis, millis};
use crate::{Day, Error, Lang, Secret};

use access::Access;
pub(crate) use ids::Platform;
pub(crate) use tree::{Source, Tree};

/// The keys that belong to no game or adapter.
#[derive(Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Config {
    locale: Option<String>,
    timezone: String,
    pub pictures: bool,
    pub admins: Vec<String>,
    allowed_chats: Vec<String>,
    private_chats: bool,
    banned_accounts: Vec<String>,
    banned_chats: Vec<String>,
    pub prefixes: Vec<String>,
    pub start: Option<String>,
    pub proxy: Option<Secret>,
    pub ca_file: Option<PathBuf>,
    pub storage: Storage,
    http: Http,
    pub log: Log,
    pub limits: Limits,
    #[serde(skip)]
    zone: Option<TimeZone>,
}

#[derive(Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Storage {
    pub url: String,
    keep_finished: String,
    keep_abandoned: String,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Log {
    pub format: LogFormat,
}

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum LogFormat {
    #[default]
    Text,
    Json,
}

#[derive(Serialize, Deserialize)]
#[serde(default)]
struct Http {
    listen: String,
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
            allowed_chats: Vec::new(),
            private_chats: true,
            banned_accounts: Vec::new(),
            banned_chats: Vec::new(),
            prefixes: vec!["/".into()],
            start: None,
            proxy: None,
            ca_file: None,
            log: Log::default(),
            storage: Storage::default(),
            http: Http::default(),
            limits: Limits::default(),
            zone: None,
        }
    }
}

impl Default for Storage {
    fn default() -> Self {
        Self { url: "sqlite://teahouse.db".into(), keep_finished: "30d".into(), keep_abandoned: "30d".into() }
    }
}

impl Storage {
    /// How long after its last move a game is kept: a finished one, and an unfinished one.
    pub fn keep(&self) -> [Millis; 2] {
        [&self.keep_finished, &self.keep_abandoned].map(|text| span(text).unwrap_or(Millis::MAX))
    }
}

fn span(text: &str) -> Option<Millis> {
    humantime::parse_duration(text.trim()).ok().map(millis).filter(|&span| span >= HOUR)
}

impl Default for Http {
    fn default() -> Self {
        Self { listen: "127.0.0.1:8080".into() }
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
        let mut mistakes = Vec::new();
        for (key, at, entry) in config.ids() {
            // Release 0.1 started with such a slip in `admins`, so there it is only a warning.
            let cause = match ids::typing_slip(entry) {
                Some(slip) if key != "admins" || !ids::is_id(entry) => slip,
                _ if !ids::is_id(entry) => "is not PLATFORM:ID; /id tells anyone theirs, and their chat's",
                _ if key == "banned_accounts" && entry.ends_with(":*") => {
                    "bans nobody; only a list of chats takes a *"
                }
                _ => continue,
            };
            mistakes.push(tree.error(key, format!("entry {at} {cause}")).to_string());
        }
        if !mistakes.is_empty() {
            return Err(Error::new(mistakes.join("\n")));
        }
        let Storage { keep_finished: finished, keep_abandoned: abandoned, .. } = &config.storage;
        for (key, text) in [("storage.keep_finished", finished), ("storage.keep_abandoned", abandoned)] {
            if span(text).is_none() {
                return Err(tree.error(key, "is not an hour or longer; write it as \"12h\" or \"30d\""));
            }
        }
        if config.listen().is_none() && !config.http.listen.trim().eq_ignore_ascii_case("off") {
            let cause = "is not an address and a port; write it as \"127.0.0.1:8080\", or \"off\"";
            return Err(tree.error("http.listen", cause));
        }
        config.proxy.take_if(|proxy| proxy.expose().trim().is_empty());
        // HTTP clients accept a URL that is no URI, or has a bad port, and then connect directly.
        let is_proxy = |uri: http::Uri| {
            let (host, whole) = (uri.host().unwrap_or(""), uri.authority().map_or("", |it| it.as_str()));
            let is_known = matches!(uri.scheme_str(), Some("http" | "https" | "socks5" | "socks5h"));
            is_known && !host.is_empty() && (uri.port().is_some() || whole.ends_with(host))
        };
        if config.proxy.as_ref().is_some_and(|proxy| !proxy.expose().parse().is_ok_and(is_proxy)) {
            let cause = "is not an http, https, socks5 or socks5h URL; write it as \"http://127.0.0.1:7890\"";
            return Err(tree.error("proxy", cause));
        }
        Ok(config)
    }

    /// Every entry that names an account or a chat, with its key and its number in the list.
    fn ids(&self) -> impl Iterator<Item = (&'static str, usize, &str)> {
        let lists = [
            ("admins", &self.admins),
            ("allowed_chats", &self.allowed_chats),
            ("banned_accounts", &self.banned_accounts),
            ("banned_chats", &self.banned_chats),
        ];
        lists
            .into_iter()
            .flat_map(|(key, list)| list.iter().zip(1..).map(move |(entry, at)| (key, at, entry.as_str())))
    }

    /// The mistakes that fail a check but do not stop the bot, given the names of all its platforms.
    pub fn warnings(&self, tree: &Tree, platforms: &[&str]) -> Vec<String> {
        let mut warnings = tree.warnings();
        for (key, at, entry) in self.ids().filter(|(key, ..)| !tree.has_warning(key)) {
            let slip = ids::typing_slip(entry)
                .or_else(|| ids::not_a_number(entry, tree.platforms()))
                .map(String::from);
            let cause = slip.or_else(|| ids::unknown_platform(entry, platforms, tree.platforms()));
            warnings.extend(cause.map(|cause| tree.error(key, format!("entry {at} {cause}")).to_string()));
        }
        warnings
    }

    pub fn access(&self) -> Access<'_> {
        let Self { admins, allowed_chats, private_chats, banned_accounts, banned_chats, .. } = self;
        Access { admins, allowed_chats, private_chats: *private_chats, banned_accounts, banned_chats }
    }

    /// Where the HTTP port listens, unless it is off.
    pub fn listen(&self) -> Option<SocketAddr> {
        self.http.listen.trim().replace("localhost", "127.0.0.1").parse().ok()
    }

    pub fn zone(&self) -> &TimeZone {
        static UTC: TimeZone = TimeZone::UTC;
        self.zone.as_ref().unwrap_or(&UTC)
    }

    pub fn day(&self, now: Millis) -> Day {
        Day::at(now, self.zone())
    }

    pub fn time_of_day(&self, now: Millis) -> Millis {
        Day::time_at(now, self.zone())
    }

    pub fn end_of(&self, day: Day) -> Millis {
        day.end(self.zone())
    }

    pub fn locale(&self) -> Option<Lang> {
        self.locale.as_deref().and_then(Lang::from_tag)
    }
}
