//! Numbers that are random enough for jitter.

use std::{
    hash::{BuildHasher, RandomState},
    time::Duration,
};

/// A random part of `whole`.
pub(crate) fn jitter(whole: Duration) -> Duration {
    whole * u32::from(RandomState::new().hash_one(()) as u8) / 256
}
