//! Long polling that loses nothing.
//!
//! Telegram forgets an update once a poll asks for a later one, so each poll starts at the first update
//! that is not settled yet. Those after it come again, and are recognised and not submitted twice.

use std::{collections::BTreeMap, convert::Infallible, mem, sync::Arc, time::Duration};

use futures_util::{
    FutureExt,
    future::{BoxFuture, MaybeDone, join_all, maybe_done},
};
use serde_json::Value;
use teahouse::adapter::{Failure, Host, Identity};
use tokio::time::{Instant, sleep, sleep_until, timeout};

use crate::{api::Api, update};

/// How long Telegram holds a poll that has nothing to return. It allows 50.
pub const LONG_POLL_SECONDS: u32 = 20;
/// The longest that a slow update delays the next poll, and the least time between fruitless polls.
const PACE: Duration = Duration::from_millis(250);
const FIRST_RETRY: Duration = Duration::from_secs(1);
const LONGEST_RETRY: Duration = Duration::from_secs(30);

/// The updates of the latest poll by id.
///
/// Nothing older is kept, not even the highest id: after a quiet week, ids start again at random.
#[derive(Default)]
pub struct Poller(BTreeMap<i32, Progress>);

/// The wait for an update to settle; `None` while it is held back.
type Progress = Option<MaybeDone<BoxFuture<'static, ()>>>;

impl Poller {
    /// Polls until a request fails.
    pub async fn run(&mut self, api: &Arc<Api>, host: &Host) -> Result<Infallible, Failure> {
        let me = api.sign_in().await?;
        // A webhook shows only when polling, and the bot is not online until that works.
        let mut batch = api.updates(self.offset(), 0).await?;
        host.online(Identity::new(me.id, &me.username));
        let mut asked = Instant::now();
        loop {
            let news = self.admit(batch, |id, update| settle(api, host, id, update, me.id));
            let _ = timeout(PACE, join_all(self.0.values_mut().flatten())).await;
            if !news {
                sleep_until(asked + PACE).await;
            }
            asked = Instant::now();
            batch = api.updates(self.offset(), LONG_POLL_SECONDS).await?;
        }
    }

    /// Replaces the last batch, calling `start` on each update that was not in it. True if there was one.
    fn admit(
        &mut self,
        batch: Vec<Value>,
        mut start: impl FnMut(i32, Value) -> BoxFuture<'static, ()>,
    ) -> bool {
        let mut known = mem::take(&mut self.0);
        let (mut news, mut awaited) = (false, Vec::new());
        for update in batch {
            let Some(id) = update::id(&update) else {
                continue;
            };
            // A move made in a new supergroup must not get there before its game does.
            let (chat, supergroup) = update::chat_and_supergroup(&update);
            let mut progress = known.remove(&id).flatten();
            if progress.is_none() && !chat.is_some_and(|chat| awaited.contains(&chat)) {
                news = true;
                progress = Some(maybe_done(start(id, update)));
            }
            awaited.extend(supergroup.filter(|_| !is_settled(&progress)));
            self.0.insert(id, progress);
        }
        news
    }

    /// The first update that may not be confirmed yet.
    fn offset(&self) -> Option<i32> {
        match self.0.iter().find(|(_, progress)| !is_settled(progress)) {
            Some((&id, _)) => Some(id),
            None => self.0.last_key_value().map(|(id, _)| id.saturating_add(1)),
        }
    }
}

fn is_settled(progress: &Progress) -> bool {
    matches!(progress, Some(MaybeDone::Done(())))
}

/// Submits an update at once, which keeps the batch in order. The future ends when it is settled.
fn settle(api: &Arc<Api>, host: &Host, id: i32, update: Value, me: u64) -> BoxFuture<'static, ()> {
    let Some((news, toast)) = update::receive(api, update, me) else { return async {}.boxed() };
    let mut receipt = news.submit(host, id, toast);
    let host = host.clone();
    Box::pin(async move {
        let mut pause = FIRST_RETRY;
        while !receipt.settled().await {
            sleep(pause).await;
            pause = LONGEST_RETRY.min(pause * 2);
            receipt = news.submit(&host, id, None);
        }
    })
}

#[cfg(test)]
mod tests {
    use std::future::pending;

    use serde_json::json;

    use super::*;

    /// Admits updates, of which only the one numbered 11 never settles. Returns those that were new.
    fn admit(poller: &mut Poller, ids: &[i32]) -> Vec<i32> {
        let mut started = Vec::new();
        let batch = ids.iter().map(|id| json!({"update_id": id})).chain([json!("nonsense")]).collect();
        let news = poller.admit(batch, |id, _| {
            started.push(id);
            if id == 11 { pending().boxed() } else { async {}.boxed() }
        });
        assert_eq!(news, !started.is_empty());
        join_all(poller.0.values_mut().flatten()).now_or_never();
        started
    }

    #[test]
    fn an_unsettled_update_stays_unconfirmed_while_later_ones_go_on() {
        let mut poller = Poller::default();
        assert_eq!(admit(&mut poller, &[10, 11, 12]), [10, 11, 12]);
        assert_eq!(poller.offset(), Some(11));
        assert_eq!(admit(&mut poller, &[11, 12, 13]), [13]);
        assert_eq!(admit(&mut poller, &[11, 12, 13]), [0; 0]);
        assert_eq!(poller.offset(), Some(11));
    }

    #[test]
    fn only_a_new_supergroup_waits_for_its_migration() {
        let batch = vec![
            json!({"update_id": 1, "message": {"chat": {"id": -1}, "migrate_to_chat_id": -2}}),
            json!({"update_id": 2, "message": {"chat": {"id": -2}}}),
            json!({"update_id": 3, "message": {"chat": {"id": -3}}}),
        ];
        let (mut poller, mut started) = (Poller::default(), Vec::new());
        for offset in [2, 4] {
            poller.admit(batch.clone(), |id, _| {
                started.push(id);
                async {}.boxed()
            });
            join_all(poller.0.values_mut().flatten()).now_or_never();
            assert_eq!(poller.offset(), Some(offset));
        }
        assert_eq!(started, [1, 3, 2]);
    }

    #[test]
    fn ids_may_start_again_lower() {
        let mut poller = Poller::default();
        admit(&mut poller, &[900]);
        assert_eq!(poller.offset(), Some(901));
        admit(&mut poller, &[]);
        assert_eq!(poller.offset(), None);
        assert_eq!(admit(&mut poller, &[5]), [5]);
        assert_eq!(poller.offset(), Some(6));
    }
}
