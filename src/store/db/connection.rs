//! One connection, to SQLite or to PostgreSQL. Everything here blocks.

use std::sync::Arc;
use std::time::Duration;

use rusqlite::OpenFlags;
use rusqlite::config::DbConfig;
use rusqlite::types::ValueRef;

use super::location::Location;
use super::query::{ANSWER_TIMEOUT, Field, Query, Result, Row, StoreError, Value, sql};

const PRAGMAS: &str = "PRAGMA synchronous = NORMAL; PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON;
    PRAGMA temp_store = MEMORY; PRAGMA cache_size = -2000";

/// How long a running bot waits for another program's lock. Reads queue behind a write that waits, and its caller
/// will try it again.
pub(super) const BUSY_TIMEOUT: Duration = Duration::from_millis(500);

/// What may be done to an SQLite file.
#[derive(Clone, Copy)]
pub(crate) enum Access {
    Read,
    Write,
    Create,
}

pub(crate) enum Db {
    Sqlite(rusqlite::Connection),
    #[cfg(feature = "postgres")]
    Postgres(Box<super::postgres::Postgres>),
}

impl From<rusqlite::Error> for StoreError {
    fn from(error: rusqlite::Error) -> Self {
        let code = error.sqlite_error().map(|error| error.extended_code & 0xff);
        // From https://sqlite.org/rescode.html: busy, locked, no memory, read-only, interrupted, an I/O
        // error, a full disk, a file that cannot be opened, and a lost race for a lock.
        let is_temporary = matches!(code, Some(5..=10 | 13..=15));
        let code = code.map(|it| it.to_string()).unwrap_or_default();
        Self { cause: error.to_string(), code, is_temporary }
    }
}

impl Db {
    pub fn open(at: &Location, access: Access) -> Result<Self> {
        match at {
            Location::Sqlite(path) => {
                let flags = match access {
                    Access::Read => OpenFlags::SQLITE_OPEN_READ_ONLY,
                    Access::Write => OpenFlags::SQLITE_OPEN_READ_WRITE,
                    Access::Create => OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_CREATE,
                };
                let db =
                    rusqlite::Connection::open_with_flags(path, flags | OpenFlags::SQLITE_OPEN_NO_MUTEX)?;
                // Otherwise a statement that could use a partial index is planned again for each value.
                db.set_db_config(DbConfig::SQLITE_DBCONFIG_ENABLE_QPSG, true)?;
                db.set_prepared_statement_cache_capacity(128);
                db.execute_batch(PRAGMAS)?;
                Ok(Self::Sqlite(db))
            }
            #[cfg(feature = "postgres")]
            Location::Postgres(url) => {
                Ok(Self::Postgres(super::postgres::Postgres::open(url.as_str())?.into()))
            }
        }
    }

    /// Runs several statements that have no parameters.
    pub fn script(&mut self, script: &str) -> Result<()> {
        self.script_within(ANSWER_TIMEOUT, script)
    }

    /// As [`script`](Self::script), with another limit on the wait for a server's answer.
    pub fn script_within(&mut self, limit: Duration, script: &str) -> Result<()> {
        match self {
            Self::Sqlite(db) => Ok(db.execute_batch(script)?),
            #[cfg(feature = "postgres")]
            Self::Postgres(server) => server.script(limit, script),
        }
    }

    /// Runs writes in one round trip, and returns how many rows each changed. None may read or write a row
    /// that another writes.
    pub fn execute_together(&mut self, writes: Vec<Query>) -> Result<Vec<u64>> {
        match self {
            #[cfg(feature = "postgres")]
            Self::Postgres(server) if writes.len() > 1 => server.execute_together(writes),
            _ => writes.into_iter().map(|write| write.execute_in(self)).collect(),
        }
    }

    /// What ends a `SELECT` whose rows nobody may change until this transaction is over.
    pub fn for_share(&self) -> &'static str {
        if matches!(self, Self::Sqlite(_)) { "" } else { " FOR SHARE" }
    }

    /// Does `work` as one, and commits it if it succeeds with a result that is worth keeping.
    pub fn atomic<T>(&mut self, work: impl FnOnce(&mut Db) -> Result<T>, keep: fn(&T) -> bool) -> Result<T> {
        let (begin, commit, roll_back) = match self {
            _ if self.is_in_transaction() => ("SAVEPOINT job", "RELEASE job", "ROLLBACK TO job; RELEASE job"),
            Self::Sqlite(_) => ("BEGIN IMMEDIATE", "COMMIT", "ROLLBACK"),
            #[cfg(feature = "postgres")]
            Self::Postgres(_) => ("BEGIN", "COMMIT", "ROLLBACK"),
        };
        sql!(begin).execute_in(self)?;
        let done = work(self).and_then(|done| {
            if keep(&done) { sql!(commit).execute_in(self).map(drop) } else { self.script(roll_back) }
                .map(|()| done)
        });
        if done.is_err() {
            // The database may have rolled back by itself, or be gone.
            let _ = self.script(roll_back);
        }
        done
    }

    /// Only ever true on SQLite.
    pub fn is_in_transaction(&self) -> bool {
        matches!(self, Self::Sqlite(db) if !db.is_autocommit())
    }

    /// Begins a transaction for several jobs, unless that would have to wait for another program's lock.
    pub fn begin_shared(&mut self) -> bool {
        let Self::Sqlite(db) = self else { return false };
        let begun = db
            .busy_timeout(Duration::ZERO)
            .and_then(|()| db.prepare_cached("BEGIN IMMEDIATE")?.raw_execute());
        let _ = db.busy_timeout(BUSY_TIMEOUT);
        begun.is_ok()
    }

    pub fn commit_shared(&mut self) -> Result<()> {
        if !self.is_in_transaction() {
            return Err(StoreError::temporary("an error has undone the transaction"));
        }
        sql!("COMMIT").execute_in(self).map(drop).inspect_err(|_| drop(self.script("ROLLBACK")))
    }
}

impl Query {
    /// Returns how many rows it changed.
    pub fn execute_in(self, db: &mut Db) -> Result<u64> {
        match db {
            Db::Sqlite(db) => Ok(self.for_sqlite(db)?.raw_execute()? as u64),
            #[cfg(feature = "postgres")]
            Db::Postgres(server) => server.execute(self),
        }
    }

    pub fn all_in(self, db: &mut Db) -> Result<Vec<Row>> {
        let mut rows = Vec::new();
        self.each_in(db, |row| {
            rows.push(row);
            Ok(())
        })?;
        Ok(rows)
    }

    pub fn first_in(self, db: &mut Db) -> Result<Option<Row>> {
        Ok(self.all_in(db)?.into_iter().next())
    }

    /// The first column of the first row, if there is one.
    pub fn value_in<T: for<'a> Field<'a>>(self, db: &mut Db) -> Result<Option<T>> {
        self.first_in(db)?.map(|row| row.get(0)).transpose()
    }

    pub fn one_in(self, db: &mut Db) -> Result<Row> {
        self.first_in(db)?.ok_or_else(|| StoreError::permanent("a row is missing"))
    }

    /// On SQLite, the rows are never all in memory.
    pub fn each_in(self, db: &mut Db, mut take: impl FnMut(Row) -> Result<()>) -> Result<()> {
        let mut names: Option<Arc<[String]>> = None;
        match db {
            Db::Sqlite(db) => {
                let mut statement = self.for_sqlite(db)?;
                let mut rows = statement.raw_query();
                while let Some(row) = rows.next()? {
                    let names =
                        names.get_or_insert_with(|| row.as_ref().column_names().map(Into::into).collect());
                    let values = (0..names.len()).map(|place| sqlite_value(row.get_ref(place)?));
                    take(Row { values: values.collect::<Result<_>>()?, names: names.clone() })?;
                }
            }
            #[cfg(feature = "postgres")]
            Db::Postgres(server) => server.all(self)?.into_iter().try_for_each(take)?,
        }
        Ok(())
    }

    fn for_sqlite<'a>(&self, db: &'a rusqlite::Connection) -> Result<rusqlite::CachedStatement<'a>> {
        let mut statement = db.prepare_cached(&self.text)?;
        // To SQLite `$2` is a name, and its place is that of its first use.
        for place in 1..=statement.parameter_count() {
            let number =
                statement.parameter_name(place).and_then(|name| name.get(1..)?.parse::<usize>().ok());
            match number.and_then(|number| self.parameters.get(number.checked_sub(1)?)) {
                Some(Value::Integer(number)) => statement.raw_bind_parameter(place, number)?,
                Some(Value::Text(text)) => statement.raw_bind_parameter(place, text)?,
                None => return Err(StoreError::permanent("a parameter is missing")),
            }
        }
        Ok(statement)
    }
}

fn sqlite_value(value: ValueRef) -> Result<Value> {
    match value {
        ValueRef::Integer(number) => Ok(number.into()),
        other => other.as_str_or_null().map(Value::from).map_err(StoreError::permanent),
    }
}
