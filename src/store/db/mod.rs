//! Connections to SQLite and PostgreSQL, the threads that own them, and migrations.

mod connection;
mod location;
mod open;
#[cfg(feature = "postgres")]
mod postgres;
mod query;
mod workers;

#[cfg(feature = "testing")]
pub(crate) use open::scratch_schema;

pub(crate) use connection::{Access, Db};
pub(crate) use location::Location;
pub(crate) use open::{connect, migrate};
pub(crate) use query::{Query, Result, Row, StoreError, Value, places, sql};
pub(crate) use workers::Store;
