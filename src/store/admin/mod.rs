//! What an operator does to the store: check it, back it up, copy it and prune it.

mod backup;
mod copy;
mod prune;
