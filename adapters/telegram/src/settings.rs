//! The `[telegram]` table, and the client that it describes.

use std::{path::PathBuf, time::Duration};

use reqwest::Url;
use serde::{Deserialize, Serialize};
use teahouse_adapter_support::{Count, build_client};

use teahouse::{Error, Load, Secret, adapter::Limit};

use crate::{api::Api, client::Client, limits, poll::LONG_POLL_SECONDS, webhook::Webhook};

const TELEGRAM_SERVER: &str = "https://api.telegram.org";
/// One time-out serves every request, so it has to outlast a long poll.
const REQUEST_TIMEOUT: Duration = Duration::from_secs(LONG_POLL_SECONDS as u64 + 10);

/// The `[telegram]` table. Without a token, the adapter is off.
///
/// | Key | Holds |
/// |---|---|
/// | `token` | The token from `@BotFather` |
/// | `token_file` | A file that holds the token, relative to the config file |
/// | `api_url` | A Bot API server to use instead of Telegram's. With it set, proxy variables are ignored. |
/// | `webhook_url` | The public HTTPS URL that leads to `/telegram/webhook` on the HTTP port. Unset, the adapter polls; `"off"` removes any webhook first. |
/// | `webhook_secret` | What Telegram proves itself with: 1 to 256 of `A-Z`, `a-z`, `0-9`, `_` and `-` |
/// | `group_messages_per_minute` | How many messages one group is sent in a minute, and as many edits and reactions. The default is 20, and 0 turns pacing off. |
#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    token: Option<Secret>,
    token_file: Option<PathBuf>,
    api_url: Option<String>,
    webhook_url: Option<String>,
    webhook_secret: Option<Secret>,
    group_messages_per_minute: Option<Count>,
}

/// How updates arrive.
pub(crate) enum UpdateSource {
    Polling { remove_webhook: bool },
    Webhook(Webhook),
}

impl Settings {
    /// `None` if pacing is off.
    pub(crate) fn group_limit(&self) -> Option<Limit> {
        let count = self.group_messages_per_minute.map_or(limits::GROUP_MESSAGES_PER_MINUTE, |count| count.0);
        Limit::new(count, Duration::from_secs(60))
    }

    /// The errors quote neither key: a URL can hold a secret too.
    pub(crate) fn update_source(&self) -> Result<UpdateSource, Error> {
        let address = match (self.webhook_url.as_deref(), &self.webhook_secret) {
            (None, None) => return Ok(UpdateSource::Polling { remove_webhook: false }),
            (Some("off"), _) => return Ok(UpdateSource::Polling { remove_webhook: true }),
            (Some(address), _) => address,
            (None, Some(_)) => {
                return Err(Error::new(
                    "telegram.webhook_secret is set without telegram.webhook_url; set both, or neither",
                ));
            }
        };
        let allowed = |url: &Url| url.scheme() == "https" || url.scheme() == "http" && self.api_url.is_some();
        let url = Url::parse(address).ok().filter(allowed).ok_or_else(|| {
            Error::new(
                "telegram.webhook_url is not an https address; write it like \
                 https://bot.example.com/telegram/webhook, or \"off\"",
            )
        })?;
        if self.api_url.is_none() && url.port().is_some_and(|port| !limits::WEBHOOK_PORTS.contains(&port)) {
            return Err(Error::new(
                "telegram.webhook_url has a port that Telegram does not post to; use 443, 80, 88 or 8443",
            ));
        }
        let valid =
            |secret: &Secret| is_plain(secret.expose()) && secret.expose().len() <= limits::WEBHOOK_SECRET;
        let secret = self.webhook_secret.clone().filter(valid).ok_or_else(|| {
            Error::new(
                "telegram.webhook_url needs a telegram.webhook_secret of 1 to 256 of A-Z, a-z, 0-9, _ and -; \
                 make one with `openssl rand -hex 32`",
            )
        })?;
        Ok(UpdateSource::Webhook(Webhook::new(url, secret)))
    }

    /// The client, if there is a token.
    pub(crate) fn api(self, cx: &Load) -> Result<Option<Api>, Error> {
        let mut base = server(self.api_url.as_deref().unwrap_or(TELEGRAM_SERVER))?;
        let Some(token) = cx.token(self.token, self.token_file.as_deref())? else { return Ok(None) };
        let secret = secret_half(token.expose()).ok_or_else(|| {
            Error::new("the Telegram token is not of the form 123456:ABC-def; copy it again from @BotFather")
        })?;

        let client = teloxide::net::default_reqwest_settings().timeout(REQUEST_TIMEOUT);
        let http = build_client(client, cx, self.api_url.is_some())?;
        base.set_path(&format!("{}/bot{}", base.path().trim_end_matches('/'), token.expose()));
        Ok(Some(Api::new(Client { http, base, secret, proxied: cx.proxy().is_some() })))
    }
}

/// The part after the colon. URL encoding leaves it as it is, so hiding it hides the token in any form.
fn secret_half(token: &str) -> Option<Secret> {
    let (id, secret) = token.split_once(':')?;
    (id.parse::<u64>().is_ok() && is_plain(secret)).then(|| Secret::new(secret))
}

fn is_plain(secret: &str) -> bool {
    !secret.is_empty() && secret.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(&byte))
}

/// The error does not quote the address, which may hold a password.
fn server(address: &str) -> Result<Url, Error> {
    let url = Url::parse(address).ok().filter(|url| matches!(url.scheme(), "http" | "https"));
    url.ok_or_else(|| {
        Error::new("telegram.api_url is not a web address; write it like http://localhost:8081")
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_token_is_a_number_a_colon_and_a_secret() {
        assert_eq!(secret_half("12:aB-_9").unwrap().expose(), "aB-_9");
        for bad in ["12", "12:", ":abc", "bot12:abc", "12:a/b", "12:a b", "12:密"] {
            assert!(secret_half(bad).is_none(), "{bad}");
        }
    }

    #[test]
    fn a_server_is_a_web_address_with_any_path() {
        assert_eq!(server("http://localhost:8081/api/").unwrap().path(), "/api/");
        for bad in ["", "localhost:8081", "mailto:a@b", "file:///tmp"] {
            assert!(server(bad).is_err(), "{bad}");
        }
    }

    #[test]
    fn a_webhook_needs_https_an_allowed_port_and_a_plain_secret() {
        let accepts = |url: Option<&str>, secret: Option<&str>, api_url: Option<&str>| {
            let (webhook_url, webhook_secret) = (url.map(Into::into), secret.map(Secret::new));
            let api_url = api_url.map(Into::into);
            Settings { webhook_url, webhook_secret, api_url, ..Settings::default() }.update_source().is_ok()
        };
        let (https, http) = (Some("https://bot.example/hook"), Some("http://bot.example/hook"));
        assert!(accepts(https, Some(&"a".repeat(256)), None) && accepts(Some("off"), None, None));
        assert!(accepts(http, Some("aZ0_-"), Some("http://localhost")) && !accepts(http, Some("a"), None));
        assert!(!accepts(None, Some("a"), None) && !accepts(Some("bot.example"), Some("a"), None));
        let (allowed, other) = (Some("https://bot.example:8443/hook"), Some("https://bot.example:8080/hook"));
        assert!(accepts(allowed, Some("a"), None) && !accepts(other, Some("a"), None));
        assert!(accepts(other, Some("a"), Some("http://localhost")));
        for bad in [None, Some(""), Some("a b"), Some("密"), Some(&"a".repeat(257))] {
            assert!(!accepts(https, bad, None), "{bad:?}");
        }
    }

    #[test]
    fn without_a_token_the_adapter_is_off() {
        assert!(Settings::default().api(&Load::new(".")).unwrap().is_none());
    }
}
