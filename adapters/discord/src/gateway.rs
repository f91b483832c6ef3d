//! The set of shards: how many there are, and when each may start a session.
//!
//! <https://discord.com/developers/docs/events/gateway#sharding>

use std::{sync::Mutex, time::Duration};

use futures_util::{StreamExt, stream::FuturesUnordered};
use reqwest::Url;
use serenity::{
    all::{BotGateway, GatewayIntents, SessionStartLimit},
    http::Route,
};
use teahouse::adapter::Failure;
use tokio::{
    sync::{Mutex as Queue, MutexGuard as Turn},
    time::{Instant, sleep, sleep_until},
};

use crate::{
    inbox::Inbox,
    lock,
    refusal::LONGEST_WAIT,
    rest::Rest,
    shard::{Fatal, Shard},
    share::{MAX_SHARDS, Share},
};

/// The least time between two new sessions in one lane.
pub(crate) const IDENTIFY_INTERVAL: Duration = Duration::from_secs(5);
/// Sessions of the day's allowance that are never used: spending the last one resets the bot's token.
pub(crate) const SPARE_SESSIONS: u64 = 5;

/// What the shards share.
pub(crate) struct Gateway<'a> {
    pub rest: &'a Rest,
    pub url: Url,
    pub share: Share,
    pub intents: GatewayIntents,
    /// For each of the `max_concurrency` lanes, when it may next identify.
    lanes: Vec<Queue<Instant>>,
    allowance: Mutex<Allowance>,
}

/// Runs the `fixed` shards, or else as many as Discord recommends, until one of them cannot go on. They
/// are futures of this one, not tasks, so dropping it closes them all.
pub(crate) async fn run(
    rest: &Rest,
    intents: GatewayIntents,
    fixed: Option<&Share>,
    inbox: &Mutex<Inbox<'_>>,
) -> Failure {
    let mut too_few = 0;
    loop {
        let gateway = match Gateway::discover(rest, intents, fixed).await {
            Ok(gateway) if gateway.share.count > too_few => gateway,
            Ok(_) => {
                let text =
                    "Discord wants more shards than it recommends (close code 4011); restart the bot later";
                return Failure::Rejected(text.into());
            }
            Err(failure) => return failure,
        };
        let mut shards: FuturesUnordered<_> =
            gateway.share.ids.clone().map(|id| Shard::new(id, &gateway, inbox).run()).collect();
        match (shards.next().await, fixed) {
            (Some(Fatal::Rejected(text)), _) => return Failure::Rejected(text),
            // The nodes must agree on the count, so one cannot change it alone.
            (Some(Fatal::TooFewShards), Some(_)) => {
                let text =
                    "Discord wants more shards (close code 4011); raise discord.shard_count on every node";
                return Failure::Rejected(text.into());
            }
            (Some(Fatal::InvalidShard), Some(_)) => {
                let text = "Discord refused the shards (close code 4010); set discord.shard_count on every \
                            node to a multiple of what `teahouse check --online` recommends";
                return Failure::Rejected(text.into());
            }
            (Some(Fatal::InvalidShard), None) => {
                let text = "Discord refused the shards that it recommends (close code 4010); update Teahouse";
                return Failure::Rejected(text.into());
            }
            _ => {}
        }
        drop(shards);
        too_few = gateway.share.count;
        lock(inbox).lost(0);
        sleep(IDENTIFY_INTERVAL).await;
    }
}

/// Asks where the gateway is, how many shards to run, and how many sessions may start. It starts none.
pub(crate) async fn locate(rest: &Rest) -> Result<(Url, u32, SessionStartLimit), Failure> {
    let BotGateway { url, shards, session_start_limit: limit, .. } = rest.get(Route::GatewayBot).await?;
    let url = rest.gateway_url(&url).ok_or_else(|| {
        Failure::Rejected(format!(
            "the gateway {url:?} is not on the API's own host; unset discord.api_url, or serve both from it"
        ))
    })?;
    Ok((url, shards.clamp(1, MAX_SHARDS), limit))
}

impl<'a> Gateway<'a> {
    async fn discover(
        rest: &'a Rest,
        intents: GatewayIntents,
        fixed: Option<&Share>,
    ) -> Result<Self, Failure> {
        let (url, recommended, limit) = locate(rest).await?;
        let share = fixed.cloned().unwrap_or_else(|| Share::all(recommended));
        let lanes = (0..limit.max_concurrency.clamp(1, share.count.into()))
            .map(|_| Queue::new(Instant::now()))
            .collect();
        Ok(Self {
            rest,
            url,
            share,
            intents,
            lanes,
            allowance: Mutex::new(Allowance::new(&limit, Instant::now())),
        })
    }

    /// Waits until a shard may identify. It holds the turn until it has, and leaves the next time in it.
    pub async fn turn(&self, shard: u32) -> Turn<'_, Instant> {
        let turn = self.lanes[shard as usize % self.lanes.len()].lock().await;
        sleep_until(*turn).await;
        let wait = lock(&self.allowance).wait(Instant::now());
        if !wait.is_zero() {
            tracing::warn!(
                ?wait,
                "the day's Discord sessions are spent; look for a crash loop or a second copy"
            );
            sleep(wait).await;
        }
        turn
    }

    /// Counts a new session against the day's allowance.
    pub fn spend(&self) {
        lock(&self.allowance).spend(Instant::now());
    }
}

/// How many sessions may still start today, over all shards.
struct Allowance {
    total: u64,
    remaining: u64,
    resets: Instant,
}

impl Allowance {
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
        let mut allowance = Allowance { total: 1000, remaining: SPARE_SESSIONS + 1, resets: now + hour };
        assert_eq!(allowance.wait(now), Duration::ZERO);
        allowance.spend(now);
        assert_eq!(allowance.wait(now), hour);
        allowance.spend(now + hour);
        assert_eq!((allowance.remaining, allowance.wait(now + hour)), (999, Duration::ZERO));
    }
}
