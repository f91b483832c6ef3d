//! Every way that an event can end without a change.

use std::sync::Arc;

use crate::base::Catalog;
use crate::store::{Commit, Saved, StoreError};
use crate::{Error, Refusal};

pub(crate) enum Halt {
    /// With the translations of whoever refused; the framework's if `None`.
    Refused(Refusal, Option<Arc<Catalog>>),
    /// A game's refusal that only its player may learn of.
    RefusedInSecret(Refusal, Arc<Catalog>),
    Failed(Error),
    Store(StoreError),
    /// A duplicate of an event, or chat that was no move.
    Ignored,
    /// The button's board is behind the game.
    Outdated,
    /// The platform must first be asked whether the sender is an admin.
    NeedsAdmin,
}

/// How the handling of an event ends.
pub(crate) type Handled = Result<(), Halt>;

/// Refuses in the framework's words.
pub(crate) fn refuse<T>(key: &'static str) -> Result<T, Halt> {
    Err(Refusal::new(key).into())
}

impl From<Refusal> for Halt {
    fn from(refusal: Refusal) -> Self {
        Self::Refused(refusal, None)
    }
}

impl From<Error> for Halt {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

impl From<StoreError> for Halt {
    fn from(error: StoreError) -> Self {
        Self::Store(error)
    }
}

impl Commit {
    /// What is now to be delivered; `None` after a conflict.
    pub fn saved(self) -> Result<Option<Saved>, Halt> {
        match self {
            Self::Done(saved) => Ok(Some(*saved)),
            Self::Duplicate => Err(Halt::Ignored),
            Self::Conflict => Ok(None),
        }
    }

    /// As [`saved`](Self::saved), with a refusal for a conflict.
    pub fn saved_or(self, conflict: &'static str) -> Result<Saved, Halt> {
        self.saved()?.map_or_else(|| refuse(conflict), Ok)
    }
}
