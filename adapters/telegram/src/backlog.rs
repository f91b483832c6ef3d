//! The updates that have arrived and are not settled yet.
//!
//! A slow one can be saved in the store, so that Telegram need not keep it. The copy is deleted when the
//! update settles, and submitted again if the bot restarts first.

use std::{collections::HashSet, time::Duration};

use futures_util::{FutureExt, StreamExt, future::BoxFuture, stream::FuturesUnordered};
use teahouse::adapter::{Failure, Host};
use teahouse_adapter_support::read_json;
use tokio::{
    task::JoinSet,
    time::{Instant, sleep, sleep_until},
};

use crate::{
    clock::now,
    parsed_update::{ParsedUpdate, STALE},
    toast::Toast,
};

/// An update that has been pending for this long is slow.
const SLOW_AFTER: Duration = Duration::from_secs(2);
/// The pause after a write to the store fails.
const STORE_RETRY: Duration = Duration::from_secs(1);
/// A saved update's key is this, the bot's id, a slash and the update's id.
const KEY_PREFIX: &str = "update/";

/// It outlives a connection, so that reconnecting submits nothing twice.
#[derive(Default)]
pub struct Backlog {
    /// The bot's own id, once its saved updates are loaded.
    bot: Option<u64>,
    /// In order of arrival.
    pending: Vec<Pending>,
    /// Each ends with its update's id, and whether that settled.
    receipts: FuturesUnordered<BoxFuture<'static, (i32, bool)>>,
    keys_to_delete: Vec<String>,
    /// One at most, so that updates are saved in order and a delete never overtakes its save.
    writes: JoinSet<(Write, bool)>,
}

struct Pending {
    id: i32,
    update: ParsedUpdate,
    toast: Option<Toast>,
    arrived: Instant,
    submitted: bool,
    saved: Saved,
}

#[derive(PartialEq)]
enum Saved {
    No,
    /// A write is under way, or has failed. One that reports failure can still have taken effect.
    Perhaps,
    Yes,
}

enum Write {
    Save(i32),
    Delete(String),
}

/// What is done with the first unsaved update once it is slow.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum SlowUpdates {
    Save,
    KeepInMemory,
}

impl Backlog {
    /// Adds what an earlier process saved for this bot. Only the first call that succeeds does anything.
    pub async fn load(&mut self, host: &Host, bot: u64) -> Result<(), Failure> {
        if self.bot.is_some() {
            return Ok(());
        }
        let stored = host.stored().await;
        let stored =
            stored.map_err(|error| Failure::Transient(format!("cannot load saved updates: {error}")))?;
        self.bot = Some(bot);
        for (key, value) in stored {
            let Some((owner, id)) = parse_key(&key) else { continue };
            match read_json::<ParsedUpdate>(&value) {
                Err(why) => host.warn(format!("skipped a saved update that cannot be read: {why}")),
                Ok(update) if update.is_stale(now()) => host.warn(STALE),
                Ok(update) => {
                    if owner == bot {
                        self.pending.push(Pending { saved: Saved::Yes, ..Pending::new(id, update, None) });
                    }
                    continue;
                }
            }
            self.keys_to_delete.push(key);
        }
        self.pending.sort_by_key(|pending| pending.id);
        Ok(())
    }

    pub fn is_loaded(&self) -> bool {
        self.bot.is_some()
    }

    /// Adds an update, for [`submit_ready`](Self::submit_ready) to submit.
    pub fn push(&mut self, id: i32, update: ParsedUpdate, toast: Option<Toast>) {
        self.pending.push(Pending::new(id, update, toast));
    }

    pub fn contains(&self, id: i32) -> bool {
        self.pending.iter().any(|pending| pending.id == id)
    }

    /// The first update that would be lost if Telegram forgot it.
    pub fn first_unsaved(&self) -> Option<i32> {
        self.pending.iter().find(|pending| pending.saved != Saved::Yes).map(|pending| pending.id)
    }

    /// Submits the new updates in order. Those of a new supergroup wait for its migration to settle, as a
    /// move must not get there before its game does.
    pub fn submit_ready(&mut self, host: &Host) {
        let mut migrating = HashSet::new();
        for pending in &mut self.pending {
            let must_wait = match &pending.update {
                ParsedUpdate::Action(action) => migrating.contains(&action.chat),
                ParsedUpdate::Migration { to, .. } => {
                    migrating.insert(*to);
                    false
                }
            };
            if !pending.submitted && !must_wait {
                pending.submitted = true;
                let (id, receipt) =
                    (pending.id, pending.update.clone().submit(host, pending.id, pending.toast.take()));
                self.receipts.push(receipt.settled().map(move |settled| (id, settled)).boxed());
            }
        }
    }

    /// Waits for one thing to happen, and deals with it. Dropping the future loses nothing.
    pub async fn advance(&mut self, host: &Host, slow: SlowUpdates) {
        let save_at = self.slow_at().filter(|_| slow == SlowUpdates::Save && self.writes.is_empty());
        if save_at.is_some_and(|at| at <= Instant::now()) {
            return self.save_first(host);
        }
        if self.writes.is_empty()
            && let Some(key) = self.keys_to_delete.pop()
        {
            return self.write(host, Write::Delete(key.clone()), key, None);
        }
        tokio::select! {
            // An update that does not settle stays pending, and so unconfirmed: the bot is stopping.
            Some((id, settled)) = self.receipts.next() => if settled { self.remove(host, id) },
            Some(written) = self.writes.join_next() => match written {
                Ok((Write::Save(id), true)) => {
                    self.pending.iter_mut().filter(|it| it.id == id).for_each(|it| it.saved = Saved::Yes);
                }
                Ok((Write::Delete(key), false)) => self.keys_to_delete.insert(0, key),
                _ => {}
            },
            () = sleep_until(save_at.unwrap_or_else(Instant::now)), if save_at.is_some() => {}
            else => std::future::pending().await,
        }
    }

    /// When the first unsaved update counts as slow: at once, if it is queued behind a saved one.
    fn slow_at(&self) -> Option<Instant> {
        let place = self.pending.iter().position(|pending| pending.saved != Saved::Yes)?;
        let (saved, first) = (&self.pending[..place], &self.pending[place]);
        let is_queued = saved.iter().any(|it| it.update.chat_and_place() == first.update.chat_and_place());
        Some(if is_queued { first.arrived } else { first.arrived + SLOW_AFTER })
    }

    fn save_first(&mut self, host: &Host) {
        let Some(first) = self.pending.iter_mut().find(|pending| pending.saved != Saved::Yes) else { return };
        first.saved = Saved::Perhaps;
        let (id, value) = (first.id, serde_json::json!(first.update).to_string());
        self.write(host, Write::Save(id), self.key(id), Some(value));
    }

    fn write(&mut self, host: &Host, write: Write, key: String, value: Option<String>) {
        let host = host.clone();
        self.writes.spawn(async move {
            let Err(error) = host.store(key, value).await else { return (write, true) };
            host.warn(format!("cannot save or delete a slow update: {error}"));
            sleep(STORE_RETRY).await;
            (write, false)
        });
    }

    fn remove(&mut self, host: &Host, id: i32) {
        let Some(place) = self.pending.iter().position(|pending| pending.id == id) else { return };
        let settled = self.pending.remove(place);
        if settled.saved != Saved::No {
            self.keys_to_delete.push(self.key(id));
        }
        if matches!(settled.update, ParsedUpdate::Migration { .. }) {
            self.submit_ready(host);
        }
    }

    fn key(&self, id: i32) -> String {
        format!("{KEY_PREFIX}{}/{id}", self.bot.unwrap_or_default())
    }
}

impl Pending {
    fn new(id: i32, update: ParsedUpdate, toast: Option<Toast>) -> Self {
        Self { id, update, toast, arrived: Instant::now(), submitted: false, saved: Saved::No }
    }
}

/// The ids of the bot and of the update.
fn parse_key(key: &str) -> Option<(u64, i32)> {
    let (bot, id) = key.strip_prefix(KEY_PREFIX)?.split_once('/')?;
    Some((bot.parse().ok()?, id.parse().ok()?))
}
