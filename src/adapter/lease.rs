//! What a node asks of the store to run parts of a platform's connection, and what it is granted.

use std::collections::BTreeSet;
use std::time::Duration;

/// The time between two renewals of a node's leases.
pub(crate) const RENEW_EVERY: Duration = Duration::from_secs(1);
/// How long after asking for its last renewal a node stops its parts.
pub(crate) const HOLD_FOR: Duration = Duration::from_secs(15);
/// How long after a node's last renewal the others take its parts.
pub(crate) const LEASE_LASTS: Duration = Duration::from_secs(20);

const _: () = assert!(HOLD_FOR.as_secs() < LEASE_LASTS.as_secs(), "a node stops before another starts");
const _: () = assert!(LEASE_LASTS.as_secs() + 2 * RENEW_EVERY.as_secs() < 30, "a takeover has 30 seconds");

/// One part of a connection that the nodes [share](super::Host::share).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Part {
    pub(crate) index: u32,
    pub(crate) count: u32,
}

impl Part {
    /// Which part it is, from 0.
    pub fn index(self) -> u32 {
        self.index
    }

    /// How many parts there are on all nodes together.
    pub fn count(self) -> u32 {
        self.count
    }
}

/// A node's request to join, or to renew its leases.
pub(crate) struct Claim {
    pub node: i64,
    /// How many parts it would have in all.
    pub count: u32,
    /// The parts that it is running.
    pub held: BTreeSet<Part>,
    /// Whether to take over at once from nodes that have no connection to the store.
    pub is_starting: bool,
}

pub(crate) struct Grant {
    /// The parts to run. Any other that the node holds stays leased to it until its next claim.
    pub parts: BTreeSet<Part>,
    pub is_alone: bool,
    /// Whether each of the other parts is with a node that is online.
    pub are_others_up: bool,
}
