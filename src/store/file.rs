//! Checking and backing up a database, which a running bot may be using, without changing it.

use std::path::Path;

use sqlx::Row;

use super::{Location, Store, open::connect, sql};
use crate::{Error, tasks::blocking};

impl Store {
    /// Says how the database stands: an SQLite one after reading every page, and a server if `online`.
    pub async fn inspect(at: &Location, online: bool) -> Result<String, Error> {
        let path = match at {
            Location::Sqlite(path) => path,
            _ if online => return Ok(format!("{at} answers, in format {}.", connect(at, "ro").await?.1)),
            _ => return Ok(format!("{at} was not tried; --online does that.")),
        };
        let place = path.clone();
        match blocking(move || Ok((place.exists(), place.parent().is_some_and(Path::is_dir)))).await? {
            (false, true) => return Ok(format!("{} will be created on the first run.", path.display())),
            (false, false) => return Err(at.refusal("its folder does not exist; create it")),
            _ => {}
        }
        let (mut db, format) = connect(at, "ro").await?;
        let verdict = sql!("PRAGMA quick_check(1)").fetch_one(&mut db).await;
        let verdict: String = verdict.and_then(|row| row.try_get(0)).map_err(|error| at.failure(&error))?;
        if verdict != "ok" {
            return Err(at.refusal("it is damaged; restore a backup"));
        }
        Ok(format!("{} is sound, in format {format}.", path.display()))
    }

    /// Writes one moment of the database to a new file, which appears only once it is whole.
    pub async fn back_up(at: &Location, to: &Path) -> Result<(), Error> {
        if !at.is_sqlite() {
            return Err(Error::new("the store is PostgreSQL; back it up with pg_dump"));
        }
        let (mut db, _) = connect(at, "ro").await?;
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
        copy.execute(&mut db).await.map_err(|error| failed(at.explain(&error)))?;
        let kept = blocking(move || {
            draft.as_file().sync_all().map_err(Error::new)?;
            draft.persist_noclobber(to).map(drop).map_err(Error::new)
        });
        kept.await.map_err(|cause| failed(cause.to_string()))
    }
}
