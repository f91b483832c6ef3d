//! Tests that the guarantees hold when processes, stores and platforms fail.

mod database;
mod fake_clock;
mod play;
mod postgres;
mod timing;
mod two_platforms;

mod daily_post;
mod duplicates;
#[cfg(target_os = "linux")]
mod files;
mod flood;
mod isolation;
mod kills;
mod leases;
mod limits;
mod linking;
mod nodes;
mod order;
mod postgres_setups;
mod privacy;
mod resuming;
mod round_trips;
mod soak;
mod store;
mod store_copy;
mod undeliverable;
mod upgrades;
