//! Which chains of replies are the comments on a channel's post.
//!
//! Only a direct reply to the post shows that. A reply to a comment, or to a board among the comments, looks
//! like any other reply. So threads are remembered, and those that the bot has written in are stored.

use std::{convert::Infallible, time::Duration};

use dashmap::DashMap;
use teahouse::adapter::{Failure, Host};
use tokio::{sync::Notify, time::sleep};

use crate::{clock::now, ttl_cache::TtlCache};

/// A stored thread's key is this, the group's id, a slash and the post's id. Its value is a date.
const KEY_PREFIX: &str = "comments/";
const DAY_SECONDS: u64 = 24 * 3600;
/// How long a thread is remembered after it was last seen or written in.
const KEPT_SECONDS: u64 = 30 * DAY_SECONDS;
const STORE_RETRY: Duration = Duration::from_secs(1);

/// The ids of a group and of a post's copy in it.
pub type Thread = (i64, i32);

pub struct CommentThreads {
    seen: TtlCache<Thread>,
    written_in: DashMap<Thread, Written>,
    has_unsaved: Notify,
}

#[derive(Clone, Copy)]
struct Written {
    /// In Unix seconds. It is renewed once a day at most.
    date: u64,
    is_saved: bool,
}

impl CommentThreads {
    pub fn new() -> Self {
        Self { seen: TtlCache::new(), written_in: DashMap::new(), has_unsaved: Notify::new() }
    }

    pub fn contains(&self, thread: Thread) -> bool {
        self.written_in.contains_key(&thread) || self.seen.get(&thread).is_some()
    }

    pub fn note_seen(&self, thread: Thread) {
        self.seen.put(thread, true, Duration::from_secs(KEPT_SECONDS));
    }

    pub fn note_written_in(&self, thread: Thread) {
        if self.written_in.get(&thread).is_none_or(|written| written.is_older_than(DAY_SECONDS)) {
            self.written_in.insert(thread, Written { date: now(), is_saved: false });
            self.has_unsaved.notify_one();
        }
    }

    /// Adds the threads that an earlier process or another node has stored.
    pub async fn load(&self, host: &Host) -> Result<(), Failure> {
        let stored = host.stored().await;
        let stored =
            stored.map_err(|error| Failure::Transient(format!("cannot load comment threads: {error}")))?;
        for (thread, date) in stored.iter().filter_map(|(key, date)| parse_key(key).zip(date.parse().ok())) {
            let mut written = self.written_in.entry(thread).or_insert(Written { date, is_saved: true });
            written.date = written.date.max(date);
        }
        Ok(())
    }

    /// Stores each thread that is written in, and then deletes those that have expired.
    pub async fn keep_saved(&self, host: &Host) -> Infallible {
        loop {
            let is_due = |written: &Written| !written.is_saved || written.is_older_than(KEPT_SECONDS);
            let due = self.written_in.iter().filter(|it| is_due(it)).min_by_key(|it| it.is_saved);
            let Some((thread, written)) = due.map(|it| (*it.key(), *it)) else {
                self.has_unsaved.notified().await;
                continue;
            };
            let key = format!("{KEY_PREFIX}{}/{}", thread.0, thread.1);
            match host.store(key, (!written.is_saved).then(|| written.date.to_string())).await {
                Ok(()) if written.is_saved => drop(self.written_in.remove_if(&thread, |_, it| it.is_saved)),
                Ok(()) => self.written_in.alter(&thread, |_, it| Written { is_saved: true, ..it }),
                Err(error) => {
                    host.warn(format!("cannot save or delete a comment thread: {error}"));
                    sleep(STORE_RETRY).await;
                }
            }
        }
    }
}

impl Written {
    fn is_older_than(&self, seconds: u64) -> bool {
        now().saturating_sub(self.date) > seconds
    }
}

fn parse_key(key: &str) -> Option<Thread> {
    let (chat, post) = key.strip_prefix(KEY_PREFIX)?.split_once('/')?;
    Some((chat.parse().ok()?, post.parse().ok()?))
}
