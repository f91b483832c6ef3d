//! Moving a whole SQLite store to PostgreSQL.

use futures_util::TryStreamExt;
use serde_json::{Map, Value};
use sqlx::{AnyConnection, AssertSqlSafe, Column, Connection, Executor, Row, any::AnyRow};

use super::{
    Location, Store,
    open::{connect, migrate},
    sql,
};
use crate::Error;

const BATCH: usize = 2_000;

impl Store {
    /// Copies every row in one transaction, and tells `progress` of each batch. The source is left as it is.
    pub async fn transfer(from: &Location, to: &Location, progress: impl FnMut(&str)) -> Result<(), Error> {
        if !from.is_sqlite() || to.is_sqlite() {
            return Err(Error::new("a move is from an SQLite storage.url to a postgres:// URL"));
        }
        let (mut source, mut target) = (connect(from, "rw").await?.0, connect(to, "rw").await?.0);
        // A bot that went on playing would leave the copy behind. While one has the file open, this fails.
        let lock = source.execute("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; COMMIT").await;
        lock.map_err(|error| from.failure(&error))?;
        migrate(&mut source, from).await.map_err(|error| from.failure(&error))?;
        migrate(&mut target, to).await.map_err(|error| to.failure(&error))?;
        match copy(&mut source, &mut target, progress).await {
            Ok(true) => Ok(()),
            Ok(false) => Err(to.refusal("it already holds a bot's data; give an empty database")),
            Err(error) => Err(Error::new(format!("the move failed, and nothing was copied: {error}"))),
        }
    }
}

async fn count(db: &mut AnyConnection, table: &str) -> sqlx::Result<i64> {
    sql!(AssertSqlSafe(format!("SELECT COUNT(*) FROM \"{table}\""))).fetch_one(db).await?.try_get(0)
}

/// False, with nothing done, if the target is not empty.
async fn copy(
    source: &mut AnyConnection,
    target: &mut AnyConnection,
    mut progress: impl FnMut(&str),
) -> sqlx::Result<bool> {
    // In the order of their creation, which puts each after those that it refers to.
    let tables = "SELECT name FROM sqlite_master
        WHERE type = 'table' AND name NOT LIKE 'sqlite%' AND name <> 'schema_versions' ORDER BY rowid";
    let tables = sql!(tables).fetch_all(&mut *source).await?;
    let tables = tables.iter().map(|row| row.try_get(0)).collect::<Result<Vec<&str>, _>>()?;
    let mut tx = target.begin().await?;
    for table in &tables {
        sql!(AssertSqlSafe(format!("LOCK TABLE \"{table}\""))).execute(&mut *tx).await?;
        if count(&mut tx, table).await? > 0 {
            return Ok(false);
        }
    }
    for table in tables {
        let (total, mut done) = (count(source, table).await?, 0);
        let insert = format!(
            "INSERT INTO \"{table}\" SELECT * FROM json_populate_recordset(NULL::\"{table}\", $1::json)"
        );
        let rows = sql!(AssertSqlSafe(format!("SELECT * FROM \"{table}\""))).fetch(&mut *source);
        let batches = rows.and_then(async |row| json(&row)).try_chunks(BATCH).map_err(|failed| failed.1);
        let mut batches = std::pin::pin!(batches);
        while let Some(batch) = batches.try_next().await? {
            let batch = sql!(AssertSqlSafe(insert.as_str()), Value::Array(batch).to_string());
            done += batch.execute(&mut *tx).await?.rows_affected();
            progress(&format!("{table}: {done} of {total}"));
        }
    }
    // Old buttons name sessions by id, so even the ids of deleted rows are not used again.
    for row in sql!("SELECT name, seq FROM sqlite_sequence WHERE seq > 0").fetch_all(source).await? {
        let (table, last): (&str, i64) = (row.try_get(0)?, row.try_get(1)?);
        sql!("SELECT setval(pg_get_serial_sequence($1, 'id'), $2)", table, last).execute(&mut *tx).await?;
    }
    tx.commit().await.map(|()| true)
}

/// Every column is an integer or text.
fn json(row: &AnyRow) -> sqlx::Result<Value> {
    let field = |column: &<sqlx::Any as sqlx::Database>::Column| {
        let number = row.try_get::<Option<i64>, _>(column.ordinal()).map(Value::from);
        let value = number.or_else(|_| row.try_get::<Option<&str>, _>(column.ordinal()).map(Value::from))?;
        Ok((column.name().to_owned(), value))
    };
    row.columns().iter().map(field).collect::<sqlx::Result<Map<_, _>>>().map(Value::Object)
}
