//! The calls that wait for each plug-in.

use std::collections::HashMap;
use std::sync::Arc;

use dashmap::DashSet;
use futures_util::future::BoxFuture;
use tokio::sync::{Mutex, Notify, Semaphore};

use crate::base::{ChatKey, Lanes, Pushed, Tasks, guarded};

/// The most calls of one plug-in that wait or run, for one chat and in all.
const MAX_IN_CHAT: usize = 64;
const MAX_CALLS: usize = 1_000;

/// The lock only lets threads share the lane that holds it.
type Work = Mutex<BoxFuture<'static, ()>>;

pub(crate) struct PluginQueues {
    queues: HashMap<&'static str, Arc<PluginQueue>>,
    /// Notified when a job may have become ready to start.
    pub has_jobs: Notify,
    /// The bot's time zone when the schedules were last checked against it.
    pub checked_zone: Mutex<String>,
}

pub(crate) struct PluginQueue {
    lanes: Lanes<ChatKey, Work>,
    permits: Arc<Semaphore>,
    /// The ids of the chats' rows that have a stored job among its calls.
    pub chats_with_job: DashSet<i64>,
    /// Held by a call that is run again because another was first.
    pub retry_lock: Mutex<()>,
}

impl PluginQueues {
    pub fn new(ids: impl Iterator<Item = &'static str>) -> Self {
        let queue = || PluginQueue {
            lanes: Lanes::new(),
            permits: Arc::new(Semaphore::new(MAX_CALLS)),
            chats_with_job: DashSet::new(),
            retry_lock: Mutex::default(),
        };
        let queues = ids.map(|id| (id, Arc::new(queue()))).collect();
        Self { queues, has_jobs: Notify::new(), checked_zone: Mutex::default() }
    }

    pub fn of(&self, plugin: &str) -> Option<Arc<PluginQueue>> {
        self.queues.get(plugin).cloned()
    }
}

impl PluginQueue {
    /// Has `work` run after the plug-in's earlier calls for a chat. If too many wait, it is never made.
    pub fn push<F>(self: &Arc<Self>, tasks: &Tasks, chat: &ChatKey, work: impl FnOnce() -> F) -> bool
    where
        F: Future<Output = ()> + Send + 'static,
    {
        let permit = self.permits.clone().try_acquire_owned().ok();
        let Some(permit) = permit.filter(|_| self.lanes.waiting(chat) < MAX_IN_CHAT) else { return false };
        let work = guarded(work());
        let work: Work = Mutex::new(Box::pin(async move { drop((work.await, permit)) }));
        if let Pushed::First(first) = self.lanes.push(chat, work, usize::MAX) {
            let (queue, chat, mut next) = (self.clone(), chat.clone(), Some(first));
            tasks.spawn(async move {
                while let Some(work) = next.take().or_else(|| queue.lanes.next(&chat)) {
                    work.into_inner().await;
                }
            });
        }
        true
    }
}
