//! Checking and backing up a database, which a running bot may be using, without changing it. These block.

use std::path::Path;

use crate::Error;
use crate::store::db::{Access, Location, Result, connect, sql};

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
        Ok(format!("{self} is sound, in format {format}."))
    }

    /// Writes one moment of the database to a new file, which appears only once it is whole.
    pub fn back_up(&self, to: &Path) -> Result<(), Error> {
        if !self.is_sqlite() {
            return Err(Error::new("the store is PostgreSQL; back it up with pg_dump"));
        }
        let (mut db, _) = connect(self, Access::Read)?;
        let failed =
            |cause: &dyn std::fmt::Display| Error::new(format!("cannot write {}: {cause}", to.display()));
        let path = std::path::absolute(to).map_err(|cause| failed(&cause))?;
        let folder = path.parent().filter(|_| !path.exists());
        let folder = folder.ok_or_else(|| failed(&"it exists already; choose another name"))?;
        let folder =
            Some(folder).filter(|it| it.is_dir()).ok_or_else(|| failed(&"create its folder first"))?;
        let draft = tempfile::NamedTempFile::new_in(folder).map_err(|cause| failed(&cause.kind()))?;
        let copy = sql!("VACUUM INTO $1", draft.path().to_string_lossy().into_owned());
        copy.execute_in(&mut db).map_err(|error| failed(&self.explain(&error)))?;
        draft.as_file().sync_all().map_err(|cause| failed(&cause))?;
        draft.persist_noclobber(path).map(drop).map_err(|cause| failed(&cause))
    }
}
