//! The `[onebot]` table.

use std::{path::PathBuf, time::Duration};

use serde::{Deserialize, Serialize};
use teahouse::{
    Error, Load, Secret,
    adapter::{Abilities, Limit},
};
use teahouse_adapter_support::Count;

use crate::{
    connector::Connector,
    listener::{Listener, NO_HTTP_PORT},
};

/// QQ publishes no limit for a message's length. This one is cautious.
const TEXT_LIMIT: usize = 2000;
/// How many messages may go out together before pacing spaces them.
const BURST: u32 = 5;

/// The `[onebot]` table. Without a token, the adapter is off.
///
/// | Key | Holds |
/// |---|---|
/// | `token` | The access token, which the OneBot client must have too |
/// | `token_file` | A file that holds the token, relative to the config file |
/// | `url` | The client's WebSocket server, such as `ws://127.0.0.1:3001`. Unset, the client connects to the bot. |
/// | `accept_friends` | Whether to accept every friend request. The default is `false`. |
/// | `recall_old_messages` | Whether to recall replaced boards and old refusals. The default is `false`. |
/// | `messages_per_minute` | The pace of the whole account. The default is 60, and 0 turns it off. |
/// | `group_messages_per_minute` | The pace of one group. The default is 30, and 0 turns it off. |
#[derive(Debug, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    token: Option<Secret>,
    token_file: Option<PathBuf>,
    /// A secret, because it can hold `?access_token=`.
    url: Option<Secret>,
    pub(crate) accept_friends: bool,
    recall_old_messages: bool,
    messages_per_minute: Count,
    group_messages_per_minute: Count,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            token: None,
            token_file: None,
            url: None,
            accept_friends: false,
            recall_old_messages: false,
            messages_per_minute: Count(60),
            group_messages_per_minute: Count(30),
        }
    }
}

fn per_minute(Count(count): Count) -> Option<Limit> {
    Limit::burst(count.min(BURST), Duration::from_secs(60).checked_div(count)?)
}

/// Which side opens the WebSocket.
pub(crate) enum Direction {
    Listen(Listener),
    Connect(Connector),
}

impl Settings {
    pub(crate) fn abilities(&self) -> Abilities {
        let mut abilities = Abilities::default();
        abilities.pictures = true;
        abilities.text_limit = TEXT_LIMIT;
        abilities.caption_limit = TEXT_LIMIT;
        abilities.buttons = false;
        abilities.edits = false;
        abilities.picture_edits = false;
        abilities.deletes = self.recall_old_messages;
        abilities.account_sends = per_minute(self.messages_per_minute);
        abilities.group_sends = per_minute(self.group_messages_per_minute);
        abilities
    }

    /// `None` if the adapter is off.
    pub(crate) fn direction(self, cx: &Load) -> Result<Option<Direction>, Error> {
        let url = self.url.filter(|url| !url.expose().trim().is_empty());
        match (cx.token(self.token, self.token_file.as_deref())?, url) {
            (None, None) => Ok(None),
            (None, Some(_)) => Err(Error::new(
                "onebot.url is set without onebot.token; set the same token here and in the OneBot client",
            )),
            (Some(token), _) if !token.expose().bytes().all(|byte| byte.is_ascii_graphic()) => Err(
                Error::new("onebot.token must be ASCII without spaces; make one with `openssl rand -hex 16`"),
            ),
            (Some(_), None) if !cx.has_http_port() => Err(Error::new(NO_HTTP_PORT)),
            (Some(token), None) => Ok(Some(Direction::Listen(Listener::new(token)))),
            (Some(token), Some(url)) => Ok(Some(Direction::Connect(Connector::new(&url, token, cx)?))),
        }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;

    fn read(table: Value) -> Result<Settings, serde_json::Error> {
        serde_json::from_value(table)
    }

    #[test]
    fn the_token_turns_it_on_and_the_url_chooses_the_direction() {
        let direction = |table| read(table).unwrap().direction(&Load::new("."));
        assert!(matches!(direction(json!({})), Ok(None)));
        assert!(matches!(direction(json!({ "token": "a", "url": "" })), Ok(Some(Direction::Listen(_)))));
        let table = json!({ "token": "a", "url": "ws://127.0.0.1:1" });
        assert!(matches!(direction(table), Ok(Some(Direction::Connect(_)))));
        for (table, advice) in [
            (json!({ "url": "ws://127.0.0.1:1" }), "without onebot.token"),
            (json!({ "token": "hunter2 密" }), "ASCII"),
            (json!({ "token": "a", "url": "localhost:1/?access_token=hunter2" }), "like ws://"),
        ] {
            let error = direction(table).err().unwrap().to_string();
            assert!(error.contains(advice) && !error.contains("hunter2"), "{error}");
        }
    }

    #[test]
    fn a_pace_is_a_whole_number_and_zero_turns_it_off() {
        let usual = Settings::default().abilities();
        assert_eq!(usual.account_sends, Limit::burst(5, Duration::from_secs(1)));
        assert_eq!(usual.group_sends, Limit::burst(5, Duration::from_secs(2)));
        let set =
            read(json!({ "messages_per_minute": 0, "group_messages_per_minute": "2" })).unwrap().abilities();
        assert_eq!((set.account_sends, set.group_sends), (None, Limit::burst(2, Duration::from_secs(30))));
        for bad in [json!(-1), json!(0.5), json!(true), json!("fast")] {
            assert!(read(json!({ "messages_per_minute": bad })).is_err());
        }
    }
}
