//! Checking and copying an SQLite file, which a running bot may be using, without changing it.

use std::path::Path;

use sqlx::{AnyConnection, Connection, Row};

use super::{
    Store,
    open::{cannot_open, explain, file_url, format_of},
    sql,
};
use crate::{Error, tasks::blocking};

async fn read_only(path: &Path) -> Result<(AnyConnection, i64), Error> {
    sqlx::any::install_default_drivers();
    let failed = |error| cannot_open(path, explain(&error));
    let mut db = AnyConnection::connect(&file_url(path, "ro")?).await.map_err(failed)?;
    let format = format_of(&mut db).await.map_err(failed)?.map_err(|cause| cannot_open(path, cause))?;
    Ok((db, format))
}

impl Store {
    /// Reads every page of the database, and says how it stands.
    pub async fn inspect(url: &str) -> Result<String, Error> {
        let path = Self::locate(url)?;
        let place = path.clone();
        match blocking(move || Ok((place.exists(), place.parent().is_some_and(Path::is_dir)))).await? {
            (false, true) => return Ok(format!("{} will be created on the first run.", path.display())),
            (false, false) => return Err(cannot_open(&path, "its folder does not exist; create it")),
            _ => {}
        }
        let (mut db, format) = read_only(&path).await?;
        let verdict = sql!("PRAGMA quick_check(1)").fetch_one(&mut db).await;
        let verdict: String =
            verdict.and_then(|row| row.try_get(0)).map_err(|error| cannot_open(&path, explain(&error)))?;
        if verdict != "ok" {
            return Err(cannot_open(&path, "it is damaged; restore a backup"));
        }
        Ok(format!("{} is sound, in format {format}.", path.display()))
    }

    /// Writes one moment of the database to a new file, which appears only once it is whole.
    pub async fn back_up(url: &str, to: &Path) -> Result<(), Error> {
        let (mut db, _) = read_only(&Self::locate(url)?).await?;
        let (name, to) = (to.display().to_string(), std::path::absolute(to).map_err(Error::new)?);
        let failed = |cause: String| Error::new(format!("cannot write {name}: {cause}"));
        let target = to.clone();
        let draft = blocking(move || match target.parent() {
            Some(folder) if !target.exists() => {
                tempfile::NamedTempFile::new_in(folder).map_err(|cause| Error::new(cause.kind()))
            }
            _ => Err(Error::new("it exists already; choose another name")),
        });
        let draft = draft.await.map_err(|cause| failed(cause.to_string()))?;
        let copy = sql!("VACUUM INTO $1", draft.path().to_string_lossy().into_owned());
        copy.execute(&mut db).await.map_err(|error| failed(explain(&error)))?;
        let kept = blocking(move || {
            draft.as_file().sync_all().map_err(Error::new)?;
            draft.persist_noclobber(to).map(drop).map_err(Error::new)
        });
        kept.await.map_err(|cause| failed(cause.to_string()))
    }
}
