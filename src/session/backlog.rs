//! The events that have arrived and are not yet handled.

use std::collections::VecDeque;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use dashmap::DashMap;

use crate::base::{ChatKey, Millis};

#[derive(Default)]
pub(crate) struct Backlog {
    /// When each of a chat's events arrived, by the steady clock.
    arrivals: DashMap<ChatKey, VecDeque<Millis>>,
    count: AtomicUsize,
}

/// One event's place in the backlog, which it has until this is dropped.
pub(crate) struct Waiting {
    backlog: Arc<Backlog>,
    chat: ChatKey,
    arrived: Millis,
}

impl Backlog {
    pub fn add(self: &Arc<Self>, chat: ChatKey, arrived: Millis) -> Waiting {
        self.count.fetch_add(1, Ordering::Relaxed);
        self.arrivals.entry(chat.clone()).or_default().push_back(arrived);
        Waiting { backlog: self.clone(), chat, arrived }
    }

    pub fn len(&self) -> usize {
        self.count.load(Ordering::Relaxed)
    }

    /// When the oldest waiting event of a chat arrived.
    pub fn oldest(&self, chat: &ChatKey) -> Option<Millis> {
        self.arrivals.get(chat)?.front().copied()
    }
}

impl Drop for Waiting {
    fn drop(&mut self) {
        self.backlog.count.fetch_sub(1, Ordering::Relaxed);
        self.backlog.arrivals.remove_if_mut(&self.chat, |_, arrivals| {
            arrivals.iter().position(|&at| at == self.arrived).map(|place| arrivals.remove(place));
            arrivals.is_empty()
        });
    }
}
