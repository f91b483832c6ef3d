//! One connection, to SQLite or to PostgreSQL. Everything here blocks.

use std::{sync::Arc, time::Duration};

use rusqlite::{OpenFlags, config::DbConfig, types::ValueRef};
use sqlx::{AssertSqlSafe, Column, Connection, PgConnection, Row as _, TypeInfo, postgres::PgRow};
use tokio::runtime::Runtime;

use super::{
    Location,
    query::{Query, Result, Row, StoreError, Value, sql},
};

const PRAGMAS: &str = "PRAGMA synchronous = NORMAL; PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON;
    PRAGMA temp_store = MEMORY; PRAGMA cache_size = -8000";
/// A node that hangs inside a transaction must not hold its rows for ever.
const SETTINGS: &str = "SET statement_timeout = '20s'; SET idle_in_transaction_session_timeout = '20s'";
/// How long a server may take to accept a connection, and to answer on one.
const CONNECT_TIMEOUT: Duration = Duration::from_secs(10);
const ANSWER_TIMEOUT: Duration = Duration::from_secs(25);

/// What may be done to an SQLite file.
#[derive(Clone, Copy)]
pub(super) enum Access {
    Read,
    Write,
    Create,
}

pub(super) enum Db {
    Sqlite(rusqlite::Connection),
    /// With a runtime that does nothing but drive it.
    Postgres(Box<(PgConnection, Runtime)>),
}

impl From<rusqlite::Error> for StoreError {
    fn from(error: rusqlite::Error) -> Self {
        let code = error.sqlite_error().map(|error| (error.extended_code & 0xff).to_string());
        Self { cause: error.to_string(), code: code.unwrap_or_default() }
    }
}

fn wait<T>(runtime: &Runtime, limit: Duration, work: impl Future<Output = sqlx::Result<T>>) -> Result<T> {
    let done = runtime.block_on(async { tokio::time::timeout(limit, work).await });
    done.map_err(|_| StoreError::other("the server did not answer"))?.map_err(|error| match error {
        sqlx::Error::Database(error) => {
            StoreError { cause: error.message().into(), code: error.code().unwrap_or_default().into() }
        }
        error => StoreError::other(error),
    })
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
            Location::Postgres(url) => {
                let runtime = tokio::runtime::Builder::new_current_thread()
                    .enable_all()
                    .build()
                    .map_err(StoreError::other)?;
                let db = wait(&runtime, CONNECT_TIMEOUT, PgConnection::connect(url.as_str()))?;
                let mut db = Self::Postgres((db, runtime).into());
                db.script(SETTINGS).map(|()| db)
            }
        }
    }

    /// Runs several statements that have no parameters.
    pub fn script(&mut self, script: &str) -> Result<()> {
        match self {
            Self::Sqlite(db) => Ok(db.execute_batch(script)?),
            Self::Postgres(server) => {
                wait(&server.1, ANSWER_TIMEOUT, sqlx::raw_sql(AssertSqlSafe(script)).execute(&mut server.0))
                    .map(drop)
            }
        }
    }

    /// Does `work` as one, and commits it if it succeeds with a result that is worth keeping.
    pub fn transaction<T>(
        &mut self,
        work: impl FnOnce(&mut Self) -> Result<T>,
        keep: fn(&T) -> bool,
    ) -> Result<T> {
        sql!(if matches!(self, Self::Sqlite(_)) { "BEGIN IMMEDIATE" } else { "BEGIN" }).execute_in(self)?;
        let done = work(self).and_then(|done| {
            sql!(if keep(&done) { "COMMIT" } else { "ROLLBACK" }).execute_in(self).map(|_| done)
        });
        if done.is_err() {
            // The database may have rolled back by itself, or be gone.
            let _ = self.script("ROLLBACK");
        }
        done
    }
}

impl Query {
    /// Returns how many rows it changed.
    pub fn execute_in(self, db: &mut Db) -> Result<u64> {
        match db {
            Db::Sqlite(db) => Ok(self.for_sqlite(db)?.raw_execute()? as u64),
            Db::Postgres(server) => {
                Ok(wait(&server.1, ANSWER_TIMEOUT, self.for_postgres().execute(&mut server.0))?
                    .rows_affected())
            }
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

    pub fn one_in(self, db: &mut Db) -> Result<Row> {
        self.first_in(db)?.ok_or_else(|| StoreError::other("a row is missing"))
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
            Db::Postgres(server) => {
                for row in wait(&server.1, ANSWER_TIMEOUT, self.for_postgres().fetch_all(&mut server.0))? {
                    let names = names
                        .get_or_insert_with(|| row.columns().iter().map(|it| it.name().into()).collect());
                    let values =
                        (0..names.len()).map(|place| postgres_value(&row, place).map_err(StoreError::other));
                    take(Row { values: values.collect::<Result<_>>()?, names: names.clone() })?;
                }
            }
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
                None => return Err(StoreError::other("a parameter is missing")),
            }
        }
        Ok(statement)
    }

    fn for_postgres(self) -> sqlx::query::Query<'static, sqlx::Postgres, sqlx::postgres::PgArguments> {
        self.parameters.into_iter().fold(sqlx::query(AssertSqlSafe(self.text)), |query, value| match value {
            Value::Integer(number) => query.bind(number),
            Value::Text(text) => query.bind(text),
        })
    }
}

fn sqlite_value(value: ValueRef) -> Result<Value> {
    match value {
        ValueRef::Integer(number) => Ok(number.into()),
        other => other.as_str_or_null().map(Value::from).map_err(StoreError::other),
    }
}

fn postgres_value(row: &PgRow, place: usize) -> sqlx::Result<Value> {
    Ok(match row.try_column(place)?.type_info().name() {
        "INT8" => Value::Integer(row.try_get(place)?),
        "INT4" => Value::Integer(row.try_get::<Option<i32>, _>(place)?.map(Into::into)),
        _ => Value::Text(row.try_get(place)?),
    })
}
