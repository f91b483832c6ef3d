//! Checking and backing up a database, which a running bot may be using, without changing it. These block.

use std::io::Write;
use std::path::Path;

use tempfile::NamedTempFile;

use crate::Error;
use crate::store::db::{Access, Db, Location, Result, connect, sql};

impl Location {
    /// As [`inspect`](Self::inspect), but it connects to a server.
    pub fn inspect_online(&self) -> Result<String, Error> {
        if self.is_sqlite() {
            self.inspect()
        } else {
            Ok(format!("{self} answers, in format {}.", connect(self, Access::Read)?.1))
        }
    }

    /// Says how an SQLite database stands, after reading every page.
    pub fn inspect(&self) -> Result<String, Error> {
        let Self::Sqlite(path) = self else {
            return Ok(format!("{self} was not tried; --online does that."));
        };
        match (path.exists(), path.parent().is_some_and(Path::is_dir)) {
            (false, true) => return Ok(format!("{self} will be created on the first run.")),
            (false, false) => return Err(self.refusal("its folder does not exist; create it")),
            _ => {}
        }
        let (mut db, format) = connect(self, Access::Read)?;
        let verdict = sql!("PRAGMA quick_check(1)").one_in(&mut db).and_then(|row| row.get::<String>(0));
        if verdict.map_err(|error| self.failure(&error))? != "ok" {
            return Err(self.refusal("it is damaged; restore a backup"));
        }
        if format == 0 {
            return Err(self.refusal("it is empty; restore a backup, or delete it to start with no games"));
        }
        Ok(format!("{self} is sound, in format {format}."))
    }

    /// Writes one moment of the database to a new file, which appears only once it is whole.
    pub fn back_up(&self, to: &Path) -> Result<(), Error> {
        let (mut db, _) = self.open_for_backup()?;
        let failed =
            |cause: &dyn std::fmt::Display| Error::new(format!("cannot write {}: {cause}", to.display()));
        let path = std::path::absolute(to).map_err(|cause| failed(&cause))?;
        let folder = path.parent().filter(|_| !path.exists());
        let folder = folder.ok_or_else(|| failed(&"it exists already; choose another name"))?;
        let folder =
            Some(folder).filter(|it| it.is_dir()).ok_or_else(|| failed(&"create its folder first"))?;
        let draft = self.copy_into(&mut db, folder).map_err(|cause| failed(&cause))?;
        draft.as_file().sync_all().map_err(|cause| failed(&cause))?;
        draft.persist_noclobber(path).map(drop).map_err(|cause| failed(&cause))
    }

    /// Writes one moment of the database to `out`. The copy is first made beside the database, because a container may
    /// have no other writable folder.
    pub fn back_up_to(&self, mut out: impl Write) -> Result<(), Error> {
        let (mut db, folder) = self.open_for_backup()?;
        let failed =
            |cause| Error::new(format!("cannot make a temporary copy in {}: {cause}", folder.display()));
        // This removes the file's name, so that nothing is left if the process is killed while a slow reader waits.
        let mut copy = self.copy_into(&mut db, folder).map_err(failed)?.into_file();
        let written = std::io::copy(&mut copy, &mut out).and_then(|_| out.flush());
        written.map_err(|cause| Error::new(format!("cannot write the backup: {cause}")))
    }

    /// A connection, and the database's folder.
    fn open_for_backup(&self) -> Result<(Db, &Path), Error> {
        let Self::Sqlite(path) = self else {
            return Err(Error::new("the store is PostgreSQL; back it up with pg_dump"));
        };
        if !path.exists() {
            return Err(
                self.refusal("it does not exist; run this in the folder where the bot runs, with its config")
            );
        }
        Ok((connect(self, Access::Read)?.0, path.parent().unwrap_or(path)))
    }

    fn copy_into(&self, db: &mut Db, folder: &Path) -> Result<NamedTempFile, String> {
        let draft = NamedTempFile::new_in(folder).map_err(|cause| cause.kind().to_string())?;
        let copy = sql!("VACUUM INTO $1", draft.path().to_string_lossy().into_owned());
        copy.execute_in(db).map(|_| draft).map_err(|error| self.explain(&error))
    }
}
