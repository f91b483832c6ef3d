//! One connection to a PostgreSQL server. Everything here blocks.

use std::sync::Arc;
use std::time::Duration;

use sqlx::postgres::{PgArguments, PgConnectOptions, PgRow};
use sqlx::{AssertSqlSafe, Column, Connection, PgConnection, Row as _, TypeInfo};
use tokio::runtime::{Builder, Runtime};

use super::query::{ANSWER_TIMEOUT, Query, Result, Row, StoreError, Value};

/// A node that hangs inside a transaction must not hold its rows for ever. A statement keeps the plan that it got while
/// its tables were small, so that plan must use the indexes. The cost that this puts on a scan would set off compiling.
const SETTINGS: &str =
    "SET statement_timeout = '20s'; SET lock_timeout = '5s'; SET idle_in_transaction_session_timeout = '20s';
    SET enable_seqscan = off; SET jit = off";
const CONNECT_TIMEOUT: Duration = Duration::from_secs(10);

pub(crate) struct Postgres {
    connection: PgConnection,
    /// It does nothing but drive the connection.
    runtime: Runtime,
}

impl From<sqlx::Error> for StoreError {
    fn from(error: sqlx::Error) -> Self {
        // From https://www.postgresql.org/docs/current/errcodes-appendix.html: the connection, a read-only
        // standby, the login, the database, a deadlock, resources, a lock, a shutdown, and the system.
        const TEMPORARY_CLASSES: [&str; 9] = ["08", "25", "28", "3D", "40", "53", "55", "57", "58"];
        let sqlx::Error::Database(error) = error else { return Self::temporary(error) };
        let code: String = error.code().unwrap_or_default().into();
        let is_temporary = TEMPORARY_CLASSES.iter().any(|class| code.starts_with(class));
        Self { cause: error.message().into(), code, is_temporary }
    }
}

fn wait<T>(runtime: &Runtime, limit: Duration, work: impl Future<Output = sqlx::Result<T>>) -> Result<T> {
    let done = runtime.block_on(async { tokio::time::timeout(limit, work).await });
    Ok(done.map_err(|_| StoreError::temporary("the server did not answer"))??)
}

impl Postgres {
    pub fn open(url: &str) -> Result<Self> {
        let runtime = Builder::new_current_thread().enable_all().build().map_err(StoreError::temporary)?;
        // PgBouncer refuses a connection that sets this, and no column holds a float.
        let options = url.parse::<PgConnectOptions>()?.extra_float_digits(None);
        let connection = wait(&runtime, CONNECT_TIMEOUT, PgConnection::connect_with(&options))?;
        let mut db = Self { connection, runtime };
        db.script(ANSWER_TIMEOUT, SETTINGS).map(|()| db)
    }

    pub fn script(&mut self, limit: Duration, script: &str) -> Result<()> {
        wait(&self.runtime, limit, sqlx::raw_sql(AssertSqlSafe(script)).execute(&mut self.connection))
            .map(drop)
    }

    pub fn execute(&mut self, query: Query) -> Result<u64> {
        Ok(wait(&self.runtime, ANSWER_TIMEOUT, bind(query).execute(&mut self.connection))?.rows_affected())
    }

    pub fn all(&mut self, query: Query) -> Result<Vec<Row>> {
        let rows = wait(&self.runtime, ANSWER_TIMEOUT, bind(query).fetch_all(&mut self.connection))?;
        let names: Arc<[_]> =
            rows.iter().take(1).flat_map(PgRow::columns).map(|it| it.name().into()).collect();
        let read = |row| {
            let values = (0..names.len()).map(|place| value(row, place).map_err(StoreError::permanent));
            Ok(Row { values: values.collect::<Result<_>>()?, names: names.clone() })
        };
        rows.iter().map(read).collect()
    }

    /// Sends several writes as one statement.
    pub fn execute_together(&mut self, writes: Vec<Query>) -> Result<Vec<u64>> {
        let (mut steps, mut counts, mut parameters) = (Vec::new(), Vec::new(), Vec::new());
        for (step, write) in writes.into_iter().enumerate() {
            // The highest number goes first, because `$1` is also the start of `$10`.
            let renumber =
                |text: String, n| text.replace(&format!("${n}"), &format!("\0{}", n + parameters.len()));
            let text = (1..=write.parameters.len()).rev().fold(write.text.into_owned(), renumber);
            steps.push(format!("step{step} AS ({} RETURNING 1)", text.replace('\0', "$")));
            counts.push(format!("(SELECT COUNT(*) FROM step{step})"));
            parameters.extend(write.parameters);
        }
        let text = format!("WITH {} SELECT {}", steps.join(", "), counts.join(", ")).into();
        let rows = self.all(Query { text, parameters })?;
        rows.iter()
            .flat_map(|row| (0..counts.len()).map(|step| row.get(step).map(i64::unsigned_abs)))
            .collect()
    }
}

fn bind(query: Query) -> sqlx::query::Query<'static, sqlx::Postgres, PgArguments> {
    query.parameters.into_iter().fold(sqlx::query(AssertSqlSafe(query.text)), |query, value| match value {
        Value::Integer(number) => query.bind(number),
        Value::Text(text) => query.bind(text),
    })
}

fn value(row: &PgRow, place: usize) -> sqlx::Result<Value> {
    Ok(match row.try_column(place)?.type_info().name() {
        "INT8" => Value::Integer(row.try_get(place)?),
        "INT4" => Value::Integer(row.try_get::<Option<i32>, _>(place)?.map(Into::into)),
        _ => Value::Text(row.try_get(place)?),
    })
}
