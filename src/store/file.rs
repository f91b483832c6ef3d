//! Checking and backing up a database, which a running bot may be using, without changing it. These block.

use std::path::Path;

use super::{Location, db::Access, open::connect, sql};
use crate::Error;

impl Location {
    /// Says how the database stands: an SQLite one after reading every page, and a server if `online`.
    pub fn inspect(&self, online: bool) -> Result<String, Error> {
        let path = match self {
            Self::Sqlite(path) => path,
            _ if online => {
                return Ok(format!("{self} answers, in format {}.", connect(self, Access::Read)?.1));
            }
            _ => return Ok(format!("{self} was not tried; --online does that.")),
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
        let folder = path
            .parent()
            .filter(|_| !path.exists())
            .ok_or_else(|| failed(&"it exists already; choose another name"))?;
        let draft = tempfile::NamedTempFile::new_in(folder).map_err(|cause| failed(&cause.kind()))?;
        let copy = sql!("VACUUM INTO $1", draft.path().to_string_lossy().into_owned());
        copy.execute_in(&mut db).map_err(|error| failed(&self.explain(&error)))?;
        draft.as_file().sync_all().map_err(|cause| failed(&cause))?;
        draft.persist_noclobber(path).map(drop).map_err(|cause| failed(&cause))
    }
}
