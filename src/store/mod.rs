//! The only truth: players, sessions, and what is owed to each chat.

mod census;
mod chats;
mod dailies;
mod file;
mod location;
mod open;
mod owed;
mod results;
mod sessions;
mod settings;
mod spaces;
mod tables;
mod transfer;

pub(crate) use chats::{Player, Room};
pub(crate) use dailies::Entrant;
pub(crate) use location::Location;
#[cfg(feature = "testing")]
pub(crate) use open::scratch_schema;
pub(crate) use owed::{LEASE, Owed, Showing};
pub(crate) use results::{Period, Place, Record};
pub(crate) use sessions::{Change, Commit, Opening, Slot, Stored, Table};
pub(crate) use settings::ChatSettings;
pub(crate) use spaces::{Edits, Shared, apply};
use sqlx::{Any, AnyPool, Executor};
pub(crate) use tables::{Guest, JOINED, LEFT};

use crate::{
    Error,
    clock::{DAY, HOUR, Millis},
    command::CommandError,
};

/// How long an event's id is remembered.
const EVENTS_KEPT: Millis = 48 * HOUR;
/// A daily puzzle's session is the record of its one attempt, so it outlasts its day whatever the config says.
const DAILIES_KEPT: Millis = 2 * DAY;

/// A query with its parameters, `$1` onward.
macro_rules! sql {
    ($text:expr $(, $parameter:expr)* $(,)?) => { sqlx::query::<sqlx::Any>($text)$(.bind($parameter))* };
}
use sql;

#[derive(Debug, thiserror::Error)]
#[error("the store failed: {0}")]
pub(crate) struct StoreError(#[from] sqlx::Error);

impl From<StoreError> for CommandError {
    fn from(error: StoreError) -> Self {
        Error::new(error).into()
    }
}

type Result<T, E = StoreError> = std::result::Result<T, E>;

pub(crate) struct Store {
    /// On SQLite, one connection, so that writers queue here rather than on the file's lock.
    write: AnyPool,
    read: AnyPool,
    /// Whether other nodes may be using it.
    is_shared: bool,
}

/// What makes an event count once.
#[derive(Clone, Debug)]
pub(crate) struct EventKey {
    pub source: String,
    pub id: String,
}

/// Records an event; false if it was already there.
async fn first_sight(db: impl Executor<'_, Database = Any>, event: &EventKey, now: Millis) -> Result<bool> {
    let insert = "INSERT INTO events (source, id, seen_at) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING";
    Ok(sql!(insert, &event.source, &event.id, now).execute(db).await?.rows_affected() == 1)
}

impl Store {
    /// Records an event that changes nothing else; false if it is a copy.
    pub async fn see(&self, event: &EventKey, now: Millis) -> Result<bool> {
        first_sight(&self.write, event, now).await
    }

    /// Deletes what has expired, in batches, so that moves get their turn on the connection.
    pub async fn prune(&self, now: Millis, [finished, abandoned]: [Millis; 2]) -> Result<()> {
        let events = "DELETE FROM events WHERE (source, id) IN
            (SELECT source, id FROM events WHERE seen_at < $1 LIMIT 500)";
        while sql!(events, now - EVENTS_KEPT).execute(&self.write).await?.rows_affected() > 0 {}
        let sessions = "DELETE FROM sessions WHERE id IN (SELECT id FROM sessions
            WHERE ended = $1 AND updated_at < $2 AND (day IS NULL OR updated_at < $3) LIMIT 100)";
        for (ended, kept) in [(1_i64, finished), (0, abandoned)] {
            let batch = || sql!(sessions, ended, now - kept, now - DAILIES_KEPT).execute(&self.write);
            while batch().await?.rows_affected() > 0 {}
        }
        for expired in
            ["DELETE FROM replies WHERE expires_at < $1", "DELETE FROM invites WHERE expires_at < $1"]
        {
            sql!(expired, now).execute(&self.write).await?;
        }
        Ok(())
    }

    pub async fn close(&self) {
        self.read.close().await;
        self.write.close().await;
    }
}
