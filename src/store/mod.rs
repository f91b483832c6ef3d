//! The only truth: players, sessions, and what is owed to each chat.

mod census;
mod chats;
mod dailies;
mod db;
mod file;
mod location;
mod open;
mod owed;
mod query;
mod results;
mod sessions;
mod settings;
mod spaces;
mod tables;
mod transfer;
mod workers;

pub(crate) use chats::{Player, Room};
pub(crate) use dailies::Entrant;
use db::Db;
pub(crate) use location::Location;
#[cfg(feature = "testing")]
pub(crate) use open::scratch_schema;
pub(crate) use owed::{LEASE, Owed, Showing};
pub(crate) use query::StoreError;
use query::{Query, Result, Row, sql};
pub(crate) use results::{Period, Place, Record};
pub(crate) use sessions::{Change, Commit, Opening, Slot, Stored, Table};
pub(crate) use settings::ChatSettings;
pub(crate) use spaces::{Edits, Shared, apply};
pub(crate) use tables::{Guest, JOINED, LEFT};
pub(crate) use workers::Store;

use crate::{
    Error,
    clock::{DAY, HOUR, Millis},
    command::CommandError,
};

/// How long an event's id is remembered.
const EVENTS_KEPT: Millis = 48 * HOUR;
/// A daily puzzle's session is the record of its one attempt, so it outlasts its day whatever the config says.
const DAILIES_KEPT: Millis = 2 * DAY;

impl From<StoreError> for CommandError {
    fn from(error: StoreError) -> Self {
        Error::new(error).into()
    }
}

/// What makes an event count once.
#[derive(Clone, Debug)]
pub(crate) struct EventKey {
    pub source: String,
    pub id: String,
}

/// Records an event, and changes no row if it is a copy.
fn sighting(event: &EventKey, now: Millis) -> Query {
    let insert = "INSERT INTO events (source, id, seen_at) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING";
    sql!(insert, &event.source, &event.id, now)
}

impl Store {
    /// Records an event that changes nothing else; false if it is a copy.
    pub async fn see(&self, event: &EventKey, now: Millis) -> Result<bool> {
        Ok(sighting(event, now).execute(self).await? == 1)
    }

    /// Records an event together with what it does, or else neither. A timer has no event.
    async fn settle(
        &self,
        event: Option<&EventKey>,
        now: Millis,
        work: impl FnOnce(&mut Db) -> Result<Commit> + Send + 'static,
    ) -> Result<Commit> {
        let sighting = event.map(|event| sighting(event, now));
        let work = move |db: &mut Db| match sighting.map(|sighting| sighting.execute_in(db)).transpose()? {
            Some(0) => Ok(Commit::Duplicate),
            _ => work(db),
        };
        self.run(|db| db.transaction(work, |commit| matches!(commit, Commit::Done(_)))).await
    }

    /// Deletes what has expired, in batches, so that moves get their turn on the connection.
    pub async fn prune(&self, now: Millis, [finished, abandoned]: [Millis; 2]) -> Result<()> {
        let events = "DELETE FROM events WHERE (source, id) IN
            (SELECT source, id FROM events WHERE seen_at < $1 LIMIT 500)";
        while sql!(events, now - EVENTS_KEPT).execute(self).await? > 0 {}
        let sessions = "DELETE FROM sessions WHERE id IN (SELECT id FROM sessions
            WHERE ended = $1 AND updated_at < $2 AND (day IS NULL OR updated_at < $3) LIMIT 100)";
        for (ended, kept) in [(1_i64, finished), (0, abandoned)] {
            let batch = || sql!(sessions, ended, now - kept, now - DAILIES_KEPT).execute(self);
            while batch().await? > 0 {}
        }
        for expired in
            ["DELETE FROM replies WHERE expires_at < $1", "DELETE FROM invites WHERE expires_at < $1"]
        {
            sql!(expired, now).execute(self).await?;
        }
        Ok(())
    }
}
