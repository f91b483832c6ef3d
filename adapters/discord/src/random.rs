//! Numbers that are random enough for jitter and nonces.

use std::{
    hash::{BuildHasher, RandomState},
    time::Duration,
};

pub(crate) fn random() -> u64 {
    RandomState::new().hash_one(())
}

/// A random part of `whole`.
pub(crate) fn jitter(whole: Duration) -> Duration {
    whole * u32::from(random() as u8) / 256
}
