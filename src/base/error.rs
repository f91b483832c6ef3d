//! The operator's problem.

use std::fmt::Display;

/// The operator's problem. It is logged or printed as one line, so name the cause and the fix.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{0}")]
pub struct Error(String);

impl Error {
    /// An error that reads as `message`.
    pub fn new(message: impl Display) -> Self {
        Self(message.to_string())
    }
}
