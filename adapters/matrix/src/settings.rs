//! The `[matrix]` table, and the client that it describes.

use std::{path::PathBuf, time::Duration};

use reqwest::Url;
use serde::{Deserialize, Serialize};
use teahouse_adapter_support::{Count, build_client};

use teahouse::{
    Error, Load, Secret,
    adapter::{Abilities, Limit},
};

use crate::{client::Client, content::TEXT_LIMIT};

/// One time-out serves every request, so it has to outlast a long poll.
const REQUEST_TIMEOUT: Duration = Duration::from_secs(60);
const CONNECT_TIMEOUT: Duration = Duration::from_secs(10);

/// The `[matrix]` table. Without a token, the adapter is off.
///
/// | Key | Holds |
/// |---|---|
/// | `api_url` | The address of the account's homeserver, such as `https://matrix.example.org` |
/// | `token` | The account's access token |
/// | `token_file` | A file that holds the token, relative to the config file |
/// | `message_burst` | How many messages the account may send at once. The default is 10. |
/// | `messages_per_minute` | How many it may send after that, in all rooms together. The default is 12, and 0 turns pacing off. |
/// | `deletes` | Whether old boards and refusals are deleted. Each deletion counts as a message, so the default is `false`. |
#[derive(Debug, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    api_url: Option<String>,
    token: Option<Secret>,
    token_file: Option<PathBuf>,
    message_burst: Count,
    messages_per_minute: Count,
    deletes: bool,
}

impl Default for Settings {
    /// The limits are those of Synapse's default `rc_message`.
    fn default() -> Self {
        let (message_burst, messages_per_minute) = (Count(10), Count(12));
        Self {
            api_url: None,
            token: None,
            token_file: None,
            message_burst,
            messages_per_minute,
            deletes: false,
        }
    }
}

impl Settings {
    pub(crate) fn abilities(&self) -> Abilities {
        let gap = Duration::from_secs(60).checked_div(self.messages_per_minute.0);
        let mut abilities = Abilities::default();
        abilities.pictures = true;
        abilities.text_limit = TEXT_LIMIT;
        abilities.caption_limit = TEXT_LIMIT;
        abilities.buttons = false;
        // Not every client loads the new picture of an edited message.
        abilities.picture_edits = false;
        abilities.deletes = self.deletes;
        // Clients keep `/` for their own commands.
        abilities.prefix = "!";
        abilities.account_sends = gap.and_then(|gap| Limit::burst(self.message_burst.0, gap));
        abilities
    }

    /// The client, if there is a token. The errors quote no setting, as an address can hold a password.
    pub(crate) fn client(self, cx: &Load) -> Result<Option<Client>, Error> {
        let Some(token) = cx.token(self.token, self.token_file.as_deref())? else { return Ok(None) };
        if !token.expose().bytes().all(|byte| byte.is_ascii_graphic()) {
            return Err(Error::new(
                "the Matrix token has a space or an unusual character in it; copy it again",
            ));
        }
        let server = self.api_url.as_deref().and_then(server).ok_or_else(|| {
            Error::new(
                "matrix.api_url must be the homeserver's address; write it like https://matrix.example.org",
            )
        })?;

        let http = reqwest::Client::builder().timeout(REQUEST_TIMEOUT).connect_timeout(CONNECT_TIMEOUT);
        let http = build_client(http, cx, true)?;
        Ok(Some(Client::new(http, server, token, cx.proxy().is_some())))
    }
}

fn server(address: &str) -> Option<Url> {
    let url = Url::parse(address).ok().filter(|url| matches!(url.scheme(), "http" | "https"))?;
    let has_login = !url.username().is_empty() || url.password().is_some();
    (!has_login && url.query().is_none() && url.fragment().is_none()).then_some(url)
}

#[cfg(test)]
mod tests {
    use serde_json::{from_value, json};

    use super::*;

    #[test]
    fn a_token_turns_it_on_and_needs_a_web_address() {
        let is_on = |table| {
            let client = from_value::<Settings>(table).unwrap().client(&Load::new("."));
            client.ok().map(|client| client.is_some())
        };
        assert_eq!(is_on(json!({"api_url": "http://127.0.0.1:1"})), Some(false));
        assert_eq!(is_on(json!({"api_url": "http://127.0.0.1:1/chat/", "token": "syt_a"})), Some(true));
        assert_eq!(is_on(json!({"api_url": "http://127.0.0.1:1", "token": "Bearer syt_a"})), None);
        assert_eq!(is_on(json!({"token": "syt_a"})), None);
        for bad in ["", "localhost:1", "ftp://localhost", "http://a:b@localhost", "http://localhost/#/room"] {
            assert_eq!(is_on(json!({"api_url": bad, "token": "syt_a"})), None, "{bad}");
        }
    }

    #[test]
    fn pacing_can_be_changed_or_turned_off() {
        let limit = |table| from_value::<Settings>(table).ok().map(|it| it.abilities().account_sends);
        assert_eq!(limit(json!({})), Some(Limit::burst(10, Duration::from_secs(5))));
        let faster = json!({"message_burst": "50", "messages_per_minute": 120});
        assert_eq!(limit(faster), Some(Limit::burst(50, Duration::from_millis(500))));
        assert_eq!(limit(json!({"messages_per_minute": 0})), Some(None));
        assert_eq!(limit(json!({"messages_per_minute": 0.2})), None);
    }
}
