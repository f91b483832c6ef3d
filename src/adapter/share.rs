//! Running the parts of a platform's connection that this node has leased, and no others.

use std::collections::{BTreeMap, BTreeSet};
use std::hash::{BuildHasher, RandomState};
use std::pin::Pin;
use std::task::Poll;
use std::time::Duration;

use tokio::time::{Instant, sleep, sleep_until};

use super::host::Host;
use super::lease::{Claim, HOLD_FOR, Part, RENEW_EVERY};

/// For this long after it joins, a node also takes the parts of nodes that have no connection to the store. One of
/// those may be its own earlier process. A node that has run for longer does not, because a restart of the store
/// closes the connections of nodes that are alive.
const STARTING_FOR: Duration = Duration::from_secs(5);
/// The pause between two attempts to take a turn.
const TURN_RETRY: Duration = Duration::from_millis(500);

type Running<F> = BTreeMap<Option<Part>, Pin<Box<F>>>;

/// Gives up a node's leases when it is dropped.
struct Membership<'a> {
    host: &'a Host,
    node: i64,
}

impl Drop for Membership<'_> {
    fn drop(&mut self) {
        self.host.0.leave(self.node);
    }
}

impl Host {
    /// Shares `count` parts of the connection, such as shards, evenly among the nodes that use one store. For a
    /// connection with one part, implement [`Adapter::is_exclusive`](super::Adapter::is_exclusive) instead.
    ///
    /// `run` is called for each part that this node gets, and its future is dropped when the part goes to another
    /// node. It is called with `None` for as long as the node has no part. If nodes give different counts, all use the
    /// largest. This returns when one of the futures does, and then gives up every part. Have one call of it at a time.
    pub async fn share<F: Future>(&self, count: u32, mut run: impl FnMut(Option<Part>) -> F) -> F::Output {
        let count = count.max(1);
        if !self.0.has_shared_store() {
            let all = (0..count).map(|index| Some(Part { index, count }));
            return first(&mut all.map(|part| (part, Box::pin(run(part)))).collect()).await;
        }
        // It is declared first, so that the parts have stopped when it is dropped.
        let member = Membership { host: self, node: RandomState::new().hash_one(()).cast_signed() };
        let node = member.node;
        let (mut running, joined, mut stop_at) = (Running::new(), Instant::now(), None);
        let renew = |at, held: BTreeSet<Part>| async move {
            sleep_until(at).await;
            let (asked, is_starting) = (Instant::now(), joined.elapsed() < STARTING_FOR);
            (asked, self.0.renew(Claim { node, count, held, is_starting }).await)
        };
        let mut renewal = Box::pin(renew(joined, BTreeSet::new()));
        loop {
            let (parts, next) = tokio::select! {
                biased;
                () = sleep_until(stop_at.unwrap_or(joined)), if stop_at.is_some() => {
                    self.warn("the leases cannot be renewed, so this node leaves the connection to the others");
                    stop_at = None;
                    (BTreeSet::new(), None)
                }
                (asked, grant) = &mut renewal => match grant.filter(|_| asked.elapsed() < HOLD_FOR) {
                    Some(grant) => {
                        // Nothing could take over from a lone node, so its events wait for the store as usual.
                        stop_at = (!grant.is_alone && !grant.parts.is_empty()).then_some(asked + HOLD_FOR);
                        (grant.parts, Some(asked + RENEW_EVERY))
                    }
                    None => {
                        renewal.set(renew(asked + RENEW_EVERY, running.keys().flatten().copied().collect()));
                        continue;
                    }
                },
                output = first(&mut running) => return output,
            };
            let idle = parts.is_empty().then_some(None);
            let wanted: BTreeSet<_> = parts.iter().copied().map(Some).chain(idle).collect();
            let has_stopped_any = running.keys().any(|part| !wanted.contains(part));
            if let Some(part) = parts.first().filter(|part| part.count > 1 && !running.keys().eq(&wanted)) {
                let indices = Vec::from_iter(parts.iter().map(|part| part.index));
                tracing::info!(shards = ?indices, of = part.count, "this node's share has changed");
            }
            running.retain(|part, _| wanted.contains(part));
            for part in wanted {
                running.entry(part).or_insert_with(|| Box::pin(run(part)));
            }
            if let Some(next) = next {
                renewal.set(renew(if has_stopped_any { Instant::now() } else { next }, parts));
            }
        }
    }

    /// Waits until no other node has taken the turn called `name` within `gap`, and takes it. Use it for a limit that
    /// the platform sets on all nodes together. It does not space out this node's own turns, and it returns
    /// if the store fails.
    pub async fn take_turn(&self, name: &str, gap: Duration) {
        while self.0.has_shared_store() && !self.0.try_turn(name, gap).await {
            sleep(TURN_RETRY).await;
        }
    }
}

/// The output of the future that ends first. It never comes if there is none.
async fn first<F: Future>(running: &mut Running<F>) -> F::Output {
    std::future::poll_fn(|cx| {
        running
            .values_mut()
            .map(|future| future.as_mut().poll(cx))
            .find(Poll::is_ready)
            .unwrap_or(Poll::Pending)
    })
    .await
}
