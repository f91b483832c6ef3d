//! A queue for each key, whose jobs run one at a time.

use std::collections::VecDeque;
use std::hash::Hash;

use dashmap::DashMap;
use dashmap::mapref::entry::Entry;

/// A key has an entry exactly while its worker runs.
pub(crate) struct Lanes<K, T>(DashMap<K, VecDeque<T>>);

pub(crate) enum Pushed<T> {
    Queued,
    /// The lane was empty, so the caller must start a worker with this job.
    First(T),
    Full(T),
}

impl<K: Clone + Eq + Hash, T> Lanes<K, T> {
    pub fn new() -> Self {
        Self(DashMap::new())
    }

    pub fn push(&self, at: &K, job: T, limit: usize) -> Pushed<T> {
        match self.0.entry(at.clone()) {
            Entry::Occupied(lane) if lane.get().len() >= limit => Pushed::Full(job),
            Entry::Occupied(mut lane) => {
                lane.get_mut().push_back(job);
                Pushed::Queued
            }
            Entry::Vacant(lane) => {
                lane.insert(VecDeque::new());
                Pushed::First(job)
            }
        }
    }

    pub fn waiting(&self, at: &K) -> usize {
        self.0.get(at).map_or(0, |lane| lane.len())
    }

    pub fn for_each(&self, at: &K, change: impl FnMut(&mut T)) {
        if let Some(mut lane) = self.0.get_mut(at) {
            lane.iter_mut().for_each(change);
        }
    }

    /// The worker's next job. After `None` the worker must end.
    pub fn next(&self, at: &K) -> Option<T> {
        let mut next = None;
        self.0.remove_if_mut(at, |_, lane| {
            next = lane.pop_front();
            next.is_none()
        });
        next
    }
}
