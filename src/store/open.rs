//! Opening the database, and bringing its schema up to date.

use std::{
    fmt::Display,
    path::{Path, PathBuf},
    time::Duration,
};

use sqlx::{AnyConnection, AnyPool, Executor, Row, any::AnyPoolOptions};

use super::{Store, sql};
use crate::Error;

/// Version N of the schema is the first N of these. A released one never changes.
const MIGRATIONS: &[&str] = &[include_str!("migrations/1.sql")];

const WRITER: &str = "PRAGMA synchronous = NORMAL; PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON";
const READER: &str = "PRAGMA query_only = ON";

impl Store {
    /// The file that a storage URL names. The error never quotes the URL, which may hold a password.
    pub fn locate(url: &str) -> Result<PathBuf, Error> {
        let path = url.strip_prefix("sqlite://").or_else(|| url.strip_prefix("sqlite:"));
        let path = path.filter(|path| !path.contains(":memory:") && !path.contains('?'));
        path.and_then(|path| std::path::absolute(path).ok())
            .ok_or_else(|| Error::new("must name an SQLite file, as in sqlite://teahouse.db"))
    }

    /// Opens the store, and creates it if there is none.
    pub async fn open(url: &str) -> Result<Self, Error> {
        sqlx::any::install_default_drivers();
        let path = Self::locate(url)?;
        let (url, failed) = (file_url(&path, "rwc")?, |cause| cannot_open(&path, cause));
        let explained = |error| failed(explain(&error));
        let write = pool(&url, 1, WRITER).map_err(explained)?;
        migrate(&write).await.map_err(explained)?.map_err(failed)?;
        Ok(Self { write, read: pool(&url, 2, READER).map_err(explained)? })
    }

    /// Frees the leases that an earlier run held on a platform's boards, so that they show at once.
    pub async fn release_leases(&self, platform: &str) -> super::Result<()> {
        let release = "UPDATE boards SET lease_until = 0 WHERE due_at IS NOT NULL
            AND EXISTS (SELECT 1 FROM chats WHERE id = chat_id AND platform = $1)";
        sql!(release, platform).execute(&self.write).await?;
        Ok(())
    }
}

pub(super) fn cannot_open(path: &Path, cause: impl Display) -> Error {
    Error::new(format!("cannot open the database {}: {cause}", path.display()))
}

pub(super) fn file_url(path: &Path, mode: &str) -> Result<String, Error> {
    let file = url::Url::from_file_path(path).map_err(|()| cannot_open(path, "use a plain path"))?;
    Ok(format!("sqlite://{}?mode={mode}", file.path()))
}

fn pool(url: &str, size: u32, pragmas: &'static str) -> sqlx::Result<AnyPool> {
    AnyPoolOptions::new()
        .max_connections(size)
        .acquire_timeout(Duration::from_secs(10))
        .test_before_acquire(false)
        .idle_timeout(None)
        .max_lifetime(None)
        .after_connect(move |connection, _| {
            Box::pin(async move { connection.execute(pragmas).await.map(drop) })
        })
        .connect_lazy(url)
}

/// The schema's version; 0 for an empty database. The inner error is one that is sound, but not ours to change.
pub(super) async fn format_of(db: &mut AnyConnection) -> sqlx::Result<Result<i64, String>> {
    let tables = sql!("SELECT name FROM sqlite_master WHERE type = 'table'").fetch_all(&mut *db).await?;
    if tables.is_empty() {
        return Ok(Ok(0));
    }
    if !tables.iter().any(|row| row.try_get(0).is_ok_and(|name: &str| name == "schema_versions")) {
        return Ok(Err("it belongs to another program; point storage.url at another file".into()));
    }
    let found: i64 =
        sql!("SELECT COALESCE(MAX(version), 0) FROM schema_versions").fetch_one(db).await?.try_get(0)?;
    let known = MIGRATIONS.len() as i64;
    let newer = || format!("its format is {found} and this build reads up to {known}; run a newer build");
    Ok(Some(found).filter(|&found| found <= known).ok_or_else(newer))
}

async fn migrate(pool: &AnyPool) -> sqlx::Result<Result<(), String>> {
    // The pool retries a failed connection until it times out, which would hide the cause.
    let mut db = sqlx::ConnectOptions::connect(&*pool.connect_options()).await?;
    if let Err(cause) = format_of(&mut db).await? {
        return Ok(Err(cause));
    }
    db.execute("PRAGMA journal_mode = WAL").await?;
    let mut tx = sqlx::Connection::begin_with(&mut db, "BEGIN IMMEDIATE").await?;
    // Read again under the lock, in case another process has just migrated it.
    let found = format_of(&mut tx).await?.unwrap_or(i64::MAX);
    tx.execute("CREATE TABLE IF NOT EXISTS schema_versions (version BIGINT PRIMARY KEY)").await?;
    for (version, migration) in (1_i64..).zip(MIGRATIONS).filter(|(version, _)| *version > found) {
        sqlx::raw_sql(*migration).execute(&mut *tx).await?;
        sql!("INSERT INTO schema_versions (version) VALUES ($1)", version).execute(&mut *tx).await?;
    }
    tx.commit().await?;
    sqlx::Connection::close(db).await.map(Ok)
}

pub(super) fn explain(error: &sqlx::Error) -> String {
    let Some(error) = error.as_database_error() else { return error.to_string() };
    // The primary result codes of https://sqlite.org/rescode.html
    let fix = match error.code().and_then(|code| code.parse::<u32>().ok()).map(|code| code & 0xff) {
        Some(5 | 6) => "stop the program that holds it",
        Some(11 | 26) => "restore a backup, or point storage.url at another file",
        Some(13) => "free some space",
        _ => "check that its folder exists and that this user may write there",
    };
    format!("{}; {fix}", error.message())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn url(folder: &tempfile::TempDir, name: &str) -> String {
        format!("sqlite://{}", folder.path().join(name).display())
    }

    async fn refusal(url: &str) -> String {
        Store::open(url).await.err().unwrap().to_string()
    }

    #[tokio::test]
    async fn a_newer_or_foreign_database_is_refused() {
        let folder = tempfile::tempdir().unwrap();
        let url = url(&folder, "茶 館 100%.db");
        let store = Store::open(&url).await.unwrap();
        assert!(folder.path().join("茶 館 100%.db").exists());
        store.write.execute("INSERT INTO schema_versions VALUES (999)").await.unwrap();
        assert!(refusal(&url).await.contains("run a newer build"));
        store.write.execute("DROP TABLE schema_versions").await.unwrap();
        assert!(refusal(&url).await.contains("another program"));
    }

    #[tokio::test]
    async fn a_bad_file_or_url_is_explained_and_left_alone() {
        let folder = tempfile::tempdir().unwrap();
        let notes = "These are notes, and no database. ".repeat(10);
        std::fs::write(folder.path().join("notes"), &notes).unwrap();
        assert!(refusal(&url(&folder, "notes")).await.contains("not a database; restore a backup"));
        assert_eq!(std::fs::read_to_string(folder.path().join("notes")).unwrap(), notes);
        assert!(refusal(&url(&folder, "no/such.db")).await.contains("folder exists"));
        assert!(!refusal("mysql://ann:hunter2@db/x").await.contains("hunter2"));
    }
}
