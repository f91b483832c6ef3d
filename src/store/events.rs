//! Recording each event once, in the same transaction as what it does.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use super::db::{Db, Query, Result, Store, sql};
use crate::base::Millis;

/// Identifies an event, so that a duplicate of it is not handled again.
#[derive(Clone, Debug)]
pub(crate) struct EventKey {
    source: String,
    pub id: String,
    /// Whether this copy of the event is the one that was recorded, and so the one to answer.
    recorded: Arc<AtomicBool>,
}

impl EventKey {
    pub fn new(source: String, id: String) -> Self {
        Self { source, id, recorded: Arc::default() }
    }

    /// Another key from the same source.
    pub(super) fn with_id(&self, id: String) -> Self {
        Self::new(self.source.clone(), id)
    }

    fn is_recorded(&self) -> bool {
        self.recorded.load(Ordering::Relaxed)
    }

    pub(super) fn set_recorded(&self) {
        self.recorded.store(true, Ordering::Relaxed);
    }

    /// Changes no row if the event is a duplicate.
    pub(super) fn insert(&self, now: Millis) -> Query {
        let insert = "INSERT INTO events (source, id, seen_at) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING";
        sql!(insert, &self.source, &self.id, now)
    }
}

impl Store {
    /// Records an event that changes nothing else; false if it is a duplicate.
    pub async fn mark_seen(&self, event: &EventKey) -> Result<bool> {
        if !event.is_recorded() && event.insert(self.now()).execute(self).await? == 1 {
            event.set_recorded();
        }
        Ok(event.is_recorded())
    }

    /// Whether an event has been recorded.
    pub async fn has_seen(&self, event: &EventKey) -> Result<bool> {
        let find = sql!("SELECT seen_at FROM events WHERE source = $1 AND id = $2", &event.source, &event.id);
        Ok(find.first(self).await?.is_some())
    }

    /// Records an event together with a change that does no harm if this node repeats it, as it does when a
    /// later step fails. `None` if the event is a duplicate.
    pub(super) async fn with_event<T: Send + 'static>(
        &self,
        event: &EventKey,
        work: impl FnOnce(&mut Db) -> Result<T> + Send + 'static,
    ) -> Result<Option<T>> {
        let (insert, is_repeat) = (event.insert(self.now()), event.is_recorded());
        let work =
            move |db: &mut Db| (is_repeat || insert.execute_in(db)? == 1).then(|| work(db)).transpose();
        Ok(self.transact(work).await?.inspect(|_| event.set_recorded()))
    }
}
