//! A call's view of its plug-in's storage: what is stored, with the call's own writes on top.

use std::collections::HashMap;

use serde::de::DeserializeOwned;

use super::backend::{Backend, Effects, Read, Row, Rows};
use super::schedule::Schedule;
use super::scope::Scope;
use crate::Error;
use crate::base::Millis;

const MAX_KEY_BYTES: usize = 200;
const MAX_VALUE_BYTES: usize = 16 << 10;
/// These three are for one call, all of which the store must take at once.
const MAX_ACCESSES: usize = 1_000;
const MAX_WRITTEN_BYTES: usize = 1 << 20;
pub(crate) const MAX_READ_BYTES: usize = 4 << 20;

impl Read {
    fn covers(&self, scope: Scope, key: &str) -> bool {
        match self {
            Self::Key(wanted, whole) => *wanted == scope && key == whole,
            Self::Prefix(wanted, start) => *wanted == scope && key.starts_with(start),
            Self::Members(whole) => matches!(scope, Scope::Member(_)) && key == whole,
            Self::Schedule(_) => false,
        }
    }
}

/// PostgreSQL cannot store a NUL.
pub(super) fn check_name(name: &str) -> Result<(), Error> {
    if name.len() > MAX_KEY_BYTES || name.contains('\0') {
        return Err(Error::new(format!(
            "a key or a name may have {MAX_KEY_BYTES} bytes at most, and no NUL"
        )));
    }
    Ok(())
}

pub(super) fn parse<T: DeserializeOwned>(row: &Row) -> Result<T, Error> {
    serde_json::from_str(&row.value)
        .map_err(|cause| Error::new(format!("the stored value {:?} does not parse: {cause}", row.key)))
}

impl Effects {
    /// The rows in the order of their keys.
    pub(super) async fn read(&mut self, backend: &dyn Backend, read: Read) -> Result<Rows, Error> {
        let (Read::Key(_, name) | Read::Prefix(_, name) | Read::Members(name) | Read::Schedule(name)) = &read;
        check_name(name)?;
        let stored = match self.reads.iter().find(|(earlier, _)| *earlier == read) {
            Some((_, rows)) => rows.clone(),
            None => {
                let rows = backend.read(&read).await?;
                self.reads.push((read.clone(), rows.clone()));
                self.bytes_read += rows.iter().map(|row| row.key.len() + row.value.len()).sum::<usize>();
                if self.reads.len() > MAX_ACCESSES || self.bytes_read > MAX_READ_BYTES {
                    return Err(Error::new("one call may make 1,000 reads, of 4 MiB in all"));
                }
                rows
            }
        };
        let mut all: HashMap<_, _> =
            stored.into_iter().map(|it| ((it.scope, it.key), Some(it.value))).collect();
        let written = self.writes.iter().filter(|((scope, key), _)| read.covers(*scope, key));
        all.extend(written.map(|(place, value)| (place.clone(), value.clone())));
        let mut rows: Rows = all
            .into_iter()
            .filter_map(|((scope, key), value)| Some(Row { scope, key, value: value? }))
            .collect();
        rows.sort_by(|one, other| one.key.cmp(&other.key));
        Ok(rows)
    }

    pub(super) fn set_schedule(
        &mut self,
        name: &str,
        schedule: Option<(Schedule, Millis)>,
    ) -> Result<(), Error> {
        check_name(name)?;
        if self.schedules.len() >= MAX_ACCESSES {
            return Err(Error::new("one call may change 1,000 schedules at most"));
        }
        self.schedules.insert(name.into(), schedule);
        Ok(())
    }

    pub(super) fn write(&mut self, scope: Scope, key: &str, json: Option<String>) -> Result<(), Error> {
        check_name(key)?;
        if json.as_ref().is_some_and(|json| json.len() > MAX_VALUE_BYTES) {
            return Err(Error::new(format!("the value {key:?} is over {MAX_VALUE_BYTES} bytes of JSON")));
        }
        self.bytes_written += json.as_ref().map_or(0, String::len);
        if self.writes.len() >= MAX_ACCESSES || self.bytes_written > MAX_WRITTEN_BYTES {
            return Err(Error::new("one call may change 1,000 values, of 1 MiB in all"));
        }
        self.writes.insert((scope, key.to_owned()), json);
        Ok(())
    }
}
