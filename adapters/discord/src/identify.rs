//! When a shard may identify, which starts a new session.
//!
//! <https://discord.com/developers/docs/events/gateway#identifying>

use std::{sync::Mutex, time::Duration};

use serde::Deserialize;
use teahouse::adapter::Host;
use teahouse_adapter_support::lock;
use tokio::{
    sync::{Mutex as AsyncMutex, MutexGuard},
    time::{Instant, sleep, sleep_until},
};

use crate::{api_error::LONGEST_WAIT, shard_range::MAX_SHARDS};

/// The least time between two new sessions in one queue.
pub(crate) const IDENTIFY_INTERVAL: Duration = Duration::from_secs(5);
/// The same between two nodes. A node takes its turn before it connects, so this leaves time for that.
const TURN_INTERVAL: Duration = Duration::from_secs(6);
/// Sessions of the day's limit that are never used: spending the last one resets the bot's token.
pub(crate) const SPARE_SESSIONS: u64 = 5;

#[derive(Deserialize)]
pub(crate) struct SessionStartLimit {
    pub total: u64,
    pub remaining: u64,
    /// In milliseconds.
    pub reset_after: u64,
    max_concurrency: Option<u64>,
}

/// Keeps all of a node's shards within Discord's limits on new sessions.
pub(crate) struct IdentifyLimiter {
    /// For each of the `max_concurrency` queues, when its next shard may identify.
    queues: Vec<AsyncMutex<Instant>>,
    daily: Mutex<DailyLimit>,
}

/// The right to identify once. The other shards of its queue wait while it is held.
pub(crate) struct IdentifyPermit<'a> {
    next: MutexGuard<'a, Instant>,
    daily: &'a Mutex<DailyLimit>,
}

impl IdentifyLimiter {
    /// No shard identifies before `not_before`.
    pub fn new(limit: &SessionStartLimit, not_before: Instant) -> Self {
        let queues = limit.max_concurrency.unwrap_or(1).clamp(1, MAX_SHARDS.into());
        Self {
            queues: (0..queues).map(|_| AsyncMutex::new(not_before)).collect(),
            daily: Mutex::new(DailyLimit::new(limit, Instant::now())),
        }
    }

    /// Waits until a shard may identify.
    pub async fn permit(&self, host: &Host, shard: u32) -> IdentifyPermit<'_> {
        let queue = shard as usize % self.queues.len();
        let next = self.queues[queue].lock().await;
        sleep_until(*next).await;
        let wait = lock(&self.daily).wait(Instant::now());
        if !wait.is_zero() {
            tracing::warn!(
                ?wait,
                "the day's Discord sessions are spent; look for a crash loop or a second copy"
            );
            sleep(wait).await;
        }
        host.take_turn(&format!("identify {queue}"), TURN_INTERVAL).await;
        IdentifyPermit { next, daily: &self.daily }
    }
}

impl IdentifyPermit<'_> {
    /// Counts a new session against both limits.
    pub fn spend(mut self) {
        lock(self.daily).spend(Instant::now());
        *self.next = Instant::now() + IDENTIFY_INTERVAL;
    }
}

/// How many sessions may still start today, over all shards.
struct DailyLimit {
    total: u64,
    remaining: u64,
    resets: Instant,
}

impl DailyLimit {
    fn new(limit: &SessionStartLimit, now: Instant) -> Self {
        let resets = now + Duration::from_millis(limit.reset_after).min(LONGEST_WAIT);
        Self { total: limit.total, remaining: limit.remaining, resets }
    }

    fn wait(&self, now: Instant) -> Duration {
        if self.remaining > SPARE_SESSIONS { Duration::ZERO } else { self.resets.duration_since(now) }
    }

    fn spend(&mut self, now: Instant) {
        if now >= self.resets {
            (self.remaining, self.resets) = (self.total, now + LONGEST_WAIT);
        }
        self.remaining = self.remaining.saturating_sub(1);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_last_sessions_of_the_day_are_never_spent() {
        let (now, hour) = (Instant::now(), Duration::from_secs(3600));
        let mut limit = DailyLimit { total: 1000, remaining: SPARE_SESSIONS + 1, resets: now + hour };
        assert_eq!(limit.wait(now), Duration::ZERO);
        limit.spend(now);
        assert_eq!(limit.wait(now), hour);
        limit.spend(now + hour);
        assert_eq!((limit.remaining, limit.wait(now + hour)), (999, Duration::ZERO));
    }
}
