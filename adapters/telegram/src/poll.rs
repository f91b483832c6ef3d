//! Long polling that loses nothing.
//!
//! Telegram forgets an update once a poll asks for a later one, so each poll starts at the first update
//! that is neither settled nor saved. Those after it come again, and are recognised and not submitted twice.

use std::{convert::Infallible, pin::pin, sync::Arc, time::Duration};

use serde_json::value::RawValue;
use teahouse::adapter::{Failure, Host, Identity};
use tokio::time::{Instant, timeout_at};

use crate::{
    api::{Account, Api},
    backlog::{Backlog, SlowUpdates},
    limits,
    update::Envelope,
};

/// How long Telegram holds a poll that has nothing to return. It allows 50.
pub const LONG_POLL_SECONDS: u32 = 20;
/// How long the rest of a batch gets to settle. Without this, each update that settled would cause a poll
/// that fetched all the others again.
const BATCH_WAIT: Duration = Duration::from_millis(10);
/// A slow update is saved once it keeps this many unconfirmed, so well before they fill a batch.
const SAVE_AT_UNCONFIRMED: usize = limits::BATCH / 4;

/// It outlives a connection, so that reconnecting submits nothing twice.
#[derive(Default)]
pub struct Poller {
    pub backlog: Backlog,
    /// The ids that Telegram may send again, in order of arrival. A short batch removes none of them.
    ///
    /// Nothing older is kept, not even the highest id: after a quiet week, ids start again at random.
    unconfirmed: Vec<i32>,
    last_poll: Option<LastPoll>,
}

struct LastPoll {
    offset: Option<i32>,
    /// The latest time at which the poll can have reached the server.
    reached: Instant,
}

impl Poller {
    /// Polls until a request fails.
    pub async fn run(&mut self, api: &Arc<Api>, host: &Host, me: &Account) -> Result<Infallible, Failure> {
        self.backlog.load(host, me.id).await?;
        // A webhook shows only when polling, and the bot is not online until that works.
        let mut batch = self.poll(api, host, 0).await?;
        host.online(Identity::new(me.id, &me.username));
        loop {
            for update in batch {
                let Some(envelope) = Envelope::read(host, update.get()) else { continue };
                let id = envelope.update_id;
                if self.unconfirmed.contains(&id) {
                    continue;
                }
                self.unconfirmed.push(id);
                // An earlier process may have saved it, and stopped before confirming it.
                if !self.backlog.contains(id)
                    && let Some((parsed, toast)) = envelope.receive(api, host, update.get(), me.id)
                {
                    self.backlog.push(id, parsed, toast);
                }
            }
            self.backlog.submit_ready(host);
            batch = self.poll(api, host, LONG_POLL_SECONDS).await?;
        }
    }

    /// Waits until a poll is due, and makes it. The backlog advances all the while.
    async fn poll(&mut self, api: &Api, host: &Host, seconds: u32) -> Result<Vec<Box<RawValue>>, Failure> {
        while let Some(due) = self.next_poll_at()
            && timeout_at(due, self.advance(host)).await.is_ok()
        {}
        let (offset, confirmed, asked) = (self.offset(), self.confirmable(), Instant::now());
        let mut request = pin!(api.updates(offset, seconds));
        let batch = loop {
            tokio::select! {
                batch = &mut request => break batch,
                () = self.advance(host) => {}
            }
        };
        // A poll that ran out of time reached the server that long ago.
        let (answered, timeout) = (Instant::now(), Duration::from_secs(seconds.into()));
        let ran_out = batch.as_ref().is_ok_and(Vec::is_empty) && answered >= asked + timeout;
        self.last_poll =
            Some(LastPoll { offset, reached: if ran_out { answered - timeout } else { answered } });
        batch.inspect(|_| drop(self.unconfirmed.drain(..confirmed)))
    }

    async fn advance(&mut self, host: &Host) {
        let may_save = self.unconfirmed.len() - self.confirmable() >= SAVE_AT_UNCONFIRMED;
        let slow = if may_save { SlowUpdates::Save } else { SlowUpdates::KeepInMemory };
        self.backlog.advance(host, slow).await;
    }

    /// `None` for at once.
    fn next_poll_at(&self) -> Option<Instant> {
        let last = self.last_poll.as_ref()?;
        if self.offset() == last.offset {
            return Some(last.reached + limits::REPEATED_OFFSET);
        }
        self.backlog.first_unsaved().map(|_| last.reached + BATCH_WAIT)
    }

    /// The first update that may not be confirmed yet.
    fn offset(&self) -> Option<i32> {
        self.backlog.first_unsaved().or_else(|| self.unconfirmed.last().map(|id| id.saturating_add(1)))
    }

    /// How many of the unconfirmed updates come before the offset.
    fn confirmable(&self) -> usize {
        let first = self.backlog.first_unsaved();
        self.unconfirmed.iter().take_while(|&&id| Some(id) != first).count()
    }
}
