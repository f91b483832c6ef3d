//! Moving a whole SQLite store to PostgreSQL. This blocks.

use std::collections::BTreeMap;

use crate::Error;
use crate::store::db::{Access, Db, Location, Result, Row, StoreError, connect, migrate, sql};

const BATCH: usize = 2_000;

impl Location {
    /// Copies every row in one transaction, and tells `progress` of each batch. The source keeps its data.
    pub fn transfer(&self, to: &Self, progress: impl FnMut(&str)) -> Result<(), Error> {
        if !self.is_sqlite() || to.is_sqlite() {
            return Err(Error::new("a move is from an SQLite storage.url to a postgres:// URL"));
        }
        let (mut source, mut target) = (connect(self, Access::Write)?.0, connect(to, Access::Write)?.0);
        // A bot that went on playing would leave the copy behind. While one has the file open, this fails.
        let lock = source.script("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; COMMIT");
        lock.and_then(|()| migrate(&mut source, self)).map_err(|error| self.failure(&error))?;
        migrate(&mut target, to).map_err(|error| to.failure(&error))?;
        match target.atomic(|target| copy(&mut source, target, progress), |&copied| copied) {
            Ok(true) => Ok(()),
            Ok(false) => Err(to.refusal("it already holds a bot's data; give an empty database")),
            Err(error) => Err(Error::new(format!("nothing was copied, because {error}"))),
        }
    }
}

fn count(db: &mut Db, table: &str) -> Result<i64> {
    sql!(format!("SELECT COUNT(*) FROM \"{table}\"")).one_in(db)?.get(0)
}

/// False, with nothing done, if the target is not empty.
fn copy(source: &mut Db, target: &mut Db, mut progress: impl FnMut(&str)) -> Result<bool> {
    // In the order of their creation, which puts each after those that it refers to.
    let tables = "SELECT name FROM sqlite_master
        WHERE type = 'table' AND name NOT LIKE 'sqlite%' AND name <> 'schema_versions' ORDER BY rowid";
    let tables =
        sql!(tables).all_in(source)?.iter().map(|row| row.get(0)).collect::<Result<Vec<String>>>()?;
    for table in &tables {
        target.script(&format!("LOCK TABLE \"{table}\""))?;
        if count(target, table)? > 0 {
            return Ok(false);
        }
    }
    for table in &tables {
        let (total, mut done, mut batch) = (count(source, table)?, 0, Vec::new());
        sql!(format!("SELECT * FROM \"{table}\"")).each_in(source, |row| {
            batch.push(row);
            done += 1;
            if batch.len() == BATCH || done == total {
                insert(target, table, &std::mem::take(&mut batch))?;
                progress(&format!("{table}: {done} of {total}"));
            }
            Ok(())
        })?;
    }
    // Old buttons name sessions by id, so even the ids of deleted rows are not used again.
    for row in sql!("SELECT name, seq FROM sqlite_sequence WHERE seq > 0").all_in(source)? {
        let (table, last): (&str, i64) = (row.get(0)?, row.get(1)?);
        sql!("SELECT setval(pg_get_serial_sequence($1, 'id'), $2)", table, last).execute_in(target)?;
    }
    Ok(true)
}

fn insert(target: &mut Db, table: &str, rows: &[Row]) -> Result<u64> {
    let objects: Vec<BTreeMap<_, _>> =
        rows.iter().map(|row| row.names.iter().zip(&row.values).collect()).collect();
    let insert =
        format!("INSERT INTO \"{table}\" SELECT * FROM json_populate_recordset(NULL::\"{table}\", $1::json)");
    sql!(insert, serde_json::to_string(&objects).map_err(StoreError::permanent)?).execute_in(target)
}
