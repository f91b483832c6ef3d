//! Rate limits, learnt from responses. Nothing here sleeps: a caller is told how long to wait.
//!
//! <https://discord.com/developers/docs/topics/rate-limits>

use std::{
    collections::{HashMap, VecDeque},
    mem::{Discriminant, discriminant},
    time::{Duration, Instant},
};

use reqwest::{Method, StatusCode, header::HeaderMap};
use serenity::http::{LightMethod, Route};

use crate::api_error::{ApiError, seconds};

/// Requests that a bot may make in [`GLOBAL_WINDOW`], not counting answers to interactions.
const GLOBAL_LIMIT: usize = 50;
const GLOBAL_WINDOW: Duration = Duration::from_secs(1);
/// Discord bans an address that draws 10,000 refusals in [`INVALID_WINDOW`]. The rest are left for answers
/// to interactions, which cannot wait.
const INVALID_LIMIT: usize = 9000;
const INVALID_WINDOW: Duration = Duration::from_secs(600);

type Endpoint = (Method, Discriminant<Route<'static>>);

/// What a limit applies to: an endpoint, and the channel or server in its path.
pub(crate) struct Target {
    endpoint: Endpoint,
    resource: u64,
}

impl Target {
    pub fn new(method: LightMethod, route: Route<'static>) -> Self {
        let resource = match route {
            Route::Channel { channel_id }
            | Route::ChannelMessages { channel_id }
            | Route::ChannelMessageReactionMe { channel_id, .. }
            | Route::ChannelMessage { channel_id, .. } => channel_id.get(),
            Route::Guild { guild_id } | Route::GuildMember { guild_id, .. } => guild_id.get(),
            _ => 0,
        };
        Self { endpoint: (method.reqwest_method(), discriminant(&route)), resource }
    }
}

#[derive(Default)]
pub(crate) struct Buckets {
    /// Discord's name for each endpoint's bucket. Endpoints with one name share a limit.
    names: HashMap<Endpoint, String>,
    buckets: HashMap<(String, u64), Bucket>,
    recent: VecDeque<Instant>,
    /// When the latest refusals that count towards a ban came.
    invalid: VecDeque<Instant>,
    all_held_until: Option<Instant>,
}

struct Bucket {
    remaining: u32,
    resets: Instant,
}

impl Buckets {
    /// Counts a request that is about to be made, or says how long it must wait.
    pub fn admit(&mut self, target: &Target, now: Instant) -> Result<(), Duration> {
        self.recent.retain(|&sent| now < sent + GLOBAL_WINDOW);
        let crowded = self.recent.front().filter(|_| self.recent.len() >= GLOBAL_LIMIT);
        let name = self.names.get(&target.endpoint);
        let bucket = name.and_then(|name| self.buckets.get_mut(&(name.clone(), target.resource)));
        let spent = bucket.as_ref().filter(|bucket| bucket.remaining == 0).map(|bucket| bucket.resets);
        let until = self.all_held_until.max(crowded.map(|&first| first + GLOBAL_WINDOW)).max(spent);
        if let Some(until) = until.filter(|&until| until > now) {
            return Err(until - now);
        }
        if let Some(bucket) = bucket {
            bucket.remaining = bucket.remaining.saturating_sub(1);
        }
        self.recent.push_back(now);
        Ok(())
    }

    /// Counts a response that brings a ban nearer, and holds every route if one is close.
    pub fn count_invalid(&mut self, status: StatusCode, headers: &HeaderMap, now: Instant) {
        let shared = headers.get("x-ratelimit-scope").is_some_and(|scope| scope == "shared");
        if shared || !matches!(status.as_u16(), 401 | 403 | 429) {
            return;
        }
        self.invalid.push_back(now);
        if self.invalid.len() >= INVALID_LIMIT
            && let Some(until) = self.invalid.pop_front().map(|first| first + INVALID_WINDOW)
            && until > now
        {
            tracing::warn!(wait = ?(until - now), "Discord has refused too many requests; pausing to avoid a ban");
            self.all_held_until = self.all_held_until.max(Some(until));
        }
    }

    /// Notes what a response says of the limits.
    pub fn learn(&mut self, target: &Target, headers: &HeaderMap, error: Option<&ApiError>, now: Instant) {
        let header = |name: &str| headers.get(name)?.to_str().ok();
        if let Some(name) = header("x-ratelimit-bucket") {
            self.names.insert(target.endpoint.clone(), name.into());
        }
        let (remaining, wait) = match error.and_then(ApiError::wait) {
            Some(wait) if error.is_some_and(|error| error.global) => {
                self.all_held_until = self.all_held_until.max(Some(now + wait));
                return;
            }
            Some(wait) => (Some(0), Some(wait)),
            None => (
                header("x-ratelimit-remaining").and_then(|count| count.parse().ok()),
                header("x-ratelimit-reset-after").and_then(|wait| seconds(wait.parse().ok()?)),
            ),
        };
        let (Some(remaining), Some(wait)) = (remaining, wait) else { return };
        let name = self.names.entry(target.endpoint.clone()).or_insert_with_key(|key| format!("{key:?}"));
        self.buckets.retain(|_, bucket| bucket.resets > now);
        // Responses can overtake each other, so within a window the stricter figures stand.
        let new = Bucket { remaining, resets: now + wait };
        let bucket = self.buckets.entry((name.clone(), target.resource)).or_insert(new);
        bucket.remaining = bucket.remaining.min(remaining);
        bucket.resets = bucket.resets.max(now + wait);
    }
}

#[cfg(test)]
mod tests {
    use serenity::all::ChannelId;

    use super::*;

    const SECOND: Duration = Duration::from_secs(1);

    fn target(method: LightMethod, channel: u64) -> Target {
        Target::new(method, Route::ChannelMessages { channel_id: ChannelId::new(channel) })
    }

    fn post(channel: u64) -> Target {
        target(LightMethod::Post, channel)
    }

    fn headers(remaining: &'static str) -> HeaderMap {
        [("bucket", "b"), ("remaining", remaining), ("reset-after", "2")]
            .map(|(name, value)| (format!("x-ratelimit-{name}").parse().unwrap(), value.parse().unwrap()))
            .into_iter()
            .collect()
    }

    #[test]
    fn a_spent_bucket_holds_its_own_channel_until_it_resets() {
        let (mut buckets, now) = (Buckets::default(), Instant::now());
        buckets.learn(&post(1), &headers("1"), None, now);
        assert_eq!(buckets.admit(&post(1), now), Ok(()));
        assert_eq!(buckets.admit(&post(1), now + SECOND), Err(SECOND));
        assert_eq!(buckets.admit(&post(2), now + SECOND), Ok(()));
        assert_eq!(buckets.admit(&post(1), now + 2 * SECOND), Ok(()));
    }

    #[test]
    fn endpoints_with_one_bucket_name_share_a_limit() {
        let (mut buckets, now) = (Buckets::default(), Instant::now());
        buckets.learn(&post(1), &headers("4"), None, now);
        buckets.learn(&target(LightMethod::Get, 1), &headers("0"), None, now);
        assert_eq!(buckets.admit(&post(1), now), Err(2 * SECOND));
    }

    #[test]
    fn only_a_global_429_holds_other_channels() {
        for global in [false, true] {
            let (mut buckets, now, none) = (Buckets::default(), Instant::now(), HeaderMap::new());
            let body = format!(r#"{{"retry_after": 1.0, "global": {global}}}"#);
            let error = ApiError::read(StatusCode::TOO_MANY_REQUESTS, &none, &body);
            buckets.learn(&post(1), &none, Some(&error), now);
            assert_eq!(buckets.admit(&post(1), now), Err(SECOND));
            assert_eq!(buckets.admit(&post(2), now).is_err(), global);
        }
    }

    #[test]
    fn requests_pause_before_refusals_bring_a_ban() {
        let (mut buckets, now, none) = (Buckets::default(), Instant::now(), HeaderMap::new());
        for _ in 1..INVALID_LIMIT {
            buckets.count_invalid(StatusCode::FORBIDDEN, &none, now);
        }
        let shared =
            HeaderMap::from_iter([("x-ratelimit-scope".parse().unwrap(), "shared".parse().unwrap())]);
        buckets.count_invalid(StatusCode::TOO_MANY_REQUESTS, &shared, now);
        buckets.count_invalid(StatusCode::NOT_FOUND, &none, now);
        assert_eq!(buckets.admit(&post(1), now), Ok(()));
        buckets.count_invalid(StatusCode::TOO_MANY_REQUESTS, &none, now + SECOND);
        assert_eq!(buckets.admit(&post(2), now + SECOND), Err(INVALID_WINDOW - SECOND));
        buckets.count_invalid(StatusCode::FORBIDDEN, &none, now + INVALID_WINDOW);
        assert_eq!(buckets.admit(&post(2), now + INVALID_WINDOW), Ok(()));
    }

    #[test]
    fn fifty_requests_fit_in_a_second() {
        let (mut buckets, now) = (Buckets::default(), Instant::now());
        assert_eq!((1..=60).filter(|&channel| buckets.admit(&post(channel), now).is_ok()).count(), 50);
        assert_eq!(buckets.admit(&post(1), now + SECOND), Ok(()));
    }
}
