//! Who the bot may write to in private: its friends, and people who wrote to it first.
//!
//! QQ restricts accounts that write to strangers. All of this is kept in memory only.

use std::{collections::HashSet, sync::Mutex, time::Duration};

use serde_json::json;
use teahouse_adapter_support::{Recent, lock};
use tokio::time::Instant;

use crate::{
    actions::{ActionError, Actions},
    json,
};

/// How long a list of friends is used before it is asked for again.
const FRIENDS_LAST: Duration = Duration::from_secs(60);

#[derive(Default)]
pub struct Contacts {
    /// The bot's account, which the rest belongs to.
    account: Mutex<Option<i64>>,
    allowed: Mutex<Recent<i64, ()>>,
    nicknames: Mutex<Recent<i64, String>>,
    /// Locked during the request, so that several callers make one.
    friends: tokio::sync::Mutex<Option<(Instant, HashSet<i64>)>>,
}

impl Contacts {
    /// Forgets whom another account could write to.
    pub async fn use_account(&self, account: i64) {
        if lock(&self.account).replace(account) != Some(account) {
            *lock(&self.allowed) = Recent::default();
            *self.friends.lock().await = None;
        }
    }

    /// Notes that someone has written in private, or has become a friend.
    pub fn allow(&self, user: i64) {
        lock(&self.allowed).insert(user, ());
    }

    /// Remembers a nickname that an event gives. For an event without one, returns the last that was given.
    pub fn nickname(&self, user: i64, given: Option<String>) -> Option<String> {
        let mut nicknames = lock(&self.nicknames);
        if let Some(nickname) = given {
            nicknames.insert(user, nickname);
        }
        nicknames.get(&user).cloned()
    }

    pub async fn may_write_to(&self, user: i64, actions: &Actions) -> Result<bool, ActionError> {
        if lock(&self.allowed).get(&user).is_some() {
            return Ok(true);
        }
        let mut friends = self.friends.lock().await;
        if friends.as_ref().is_none_or(|(read_at, _)| read_at.elapsed() > FRIENDS_LAST) {
            let list = actions.call("get_friend_list", json!({})).await?;
            let ids = list.as_array().into_iter().flatten().filter_map(|it| json::integer(&it["user_id"]));
            *friends = Some((Instant::now(), ids.collect()));
        }
        Ok(friends.as_ref().is_some_and(|(_, ids)| ids.contains(&user)))
    }
}
