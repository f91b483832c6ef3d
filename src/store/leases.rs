//! Which node runs which parts of a platform's connection. Only PostgreSQL has several nodes, so only it is asked.

use std::collections::BTreeSet;
use std::hash::{BuildHasher, RandomState};
use std::sync::LazyLock;
use std::time::Duration;

use super::db::{Result, Row, Store, sql};
use crate::adapter::{Claim, Grant, LEASE_LASTS, Part};
use crate::base::{Millis, SECOND, millis};

/// The server's time, so that no lease depends on a node's clock.
const NOW: &str = "CAST(EXTRACT(EPOCH FROM clock_timestamp()) * 1000 AS BIGINT)";
/// A node that has not renewed for this long counts as offline, although it keeps its parts.
const SILENT_AFTER: Millis = 5 * SECOND;

/// Another node's row.
struct Peer {
    count: u32,
    parts: BTreeSet<u32>,
    is_online: bool,
}

impl Peer {
    fn of(row: &Row) -> Result<Self> {
        let parts = row.get::<&str>("parts")?.split(' ').filter_map(|part| part.parse().ok()).collect();
        let is_online = row.get("is_online")? && row.get::<i64>("silent_for")? < SILENT_AFTER;
        Ok(Self { count: row.get("part_count")?, parts, is_online })
    }
}

/// The parts of `count` for a node that holds `held`, and that joined after `rank` of its `peers`. Nodes that joined
/// earlier get the remainder, so a node that joins takes no part unless that makes the shares more even.
fn grant(held: &BTreeSet<Part>, count: u32, rank: usize, peers: &[Peer]) -> Grant {
    let (total, nodes) = (count as usize, peers.len() + 1);
    let quota = total / nodes + usize::from(rank < total % nodes);
    // Parts of different counts overlap, so all the old ones stop before any new one starts.
    let is_changing = held.iter().any(|part| part.count != count)
        || peers.iter().any(|peer| peer.count != count && !peer.parts.is_empty());
    let holder = |part: &Part| peers.iter().find(|peer| peer.parts.contains(&part.index));
    let all = (0..count).map(|index| Part { index, count });
    let candidates = held.iter().copied().chain(all.clone().filter(|part| !held.contains(part)));
    let parts: BTreeSet<_> =
        candidates.filter(|part| !is_changing && holder(part).is_none()).take(quota).collect();
    let are_others_up = !is_changing
        && all
            .filter(|part| !parts.contains(part))
            .all(|part| holder(&part).is_some_and(|peer| peer.is_online));
    Grant { parts, is_alone: peers.is_empty(), are_others_up }
}

impl Store {
    /// Renews a node's leases, and gives it its share of the parts that are free.
    pub async fn renew_leases(&self, platform: &'static str, claim: Claim, is_online: bool) -> Result<Grant> {
        let Claim { node, count, held, is_starting } = claim;
        // A node that hangs in this transaction must not keep the others from renewing.
        let take_turn = "SELECT set_config('idle_in_transaction_session_timeout', '3s', true),
            CAST(pg_advisory_xact_lock(hashtext('teahouse nodes ' || current_schema() || $1)) AS TEXT)";
        // Each connection that renews for a node keeps a shared lock on the node's id until it is closed.
        let expire = format!(
            "DELETE FROM nodes WHERE platform = $1 AND (renewed_at < {NOW} - $4
                OR CASE WHEN $3 = 1 AND node <> $2 THEN pg_try_advisory_xact_lock(node) ELSE false END)"
        );
        let find = format!(
            "SELECT node, part_count, parts, is_online, {NOW} - renewed_at AS silent_for
             FROM nodes WHERE platform = $1 ORDER BY joined_at, node"
        );
        let save = format!(
            "INSERT INTO nodes (platform, node, part_count, parts, is_online, joined_at, renewed_at)
             VALUES ($1, $2, $3, $4, $5, {NOW}, {NOW}) ON CONFLICT (platform, node)
             DO UPDATE SET part_count = $3, parts = $4, is_online = $5, renewed_at = {NOW}
             RETURNING CAST(pg_try_advisory_lock_shared(node) AS TEXT)"
        );
        self.transact(move |db| {
            sql!(take_turn, platform).execute_in(db)?;
            sql!(expire, platform, node, is_starting, millis(LEASE_LASTS)).execute_in(db)?;
            let rows = sql!(find, platform).all_in(db)?;
            let mut peers = rows.iter().map(Peer::of).collect::<Result<Vec<_>>>()?;
            let count = peers.iter().map(|peer| peer.count).fold(count, u32::max);
            let place = rows.iter().position(|row| row.get::<i64>("node").is_ok_and(|id| id == node));
            place.map(|place| peers.remove(place));
            let grant = grant(&held, count, place.unwrap_or(peers.len()), &peers);
            let leased: Vec<_> = held.union(&grant.parts).map(|part| part.index.to_string()).collect();
            let count = i64::from(held.first().map_or(count, |part| part.count));
            sql!(save, platform, node, count, leased.join(" "), is_online).execute_in(db)?;
            Ok(grant)
        })
        .await
    }

    pub async fn end_leases(&self, platform: &str, node: i64) -> Result<()> {
        sql!("DELETE FROM nodes WHERE platform = $1 AND node = $2", platform, node)
            .execute(self)
            .await
            .map(drop)
    }

    /// Takes a turn, unless another process has within `gap`.
    pub async fn try_turn(&self, platform: &str, name: &str, gap: Duration) -> Result<bool> {
        static PROCESS: LazyLock<i64> = LazyLock::new(|| RandomState::new().hash_one(()).cast_signed());
        let take = format!(
            "INSERT INTO turns AS t (platform, name, process, taken_at) VALUES ($1, $2, $3, {NOW})
             ON CONFLICT (platform, name) DO UPDATE SET process = $3, taken_at = {NOW}
             WHERE t.process = $3 OR ABS({NOW} - t.taken_at) >= $4"
        );
        Ok(sql!(take, platform, name, *PROCESS, millis(gap)).execute(self).await? > 0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn peer(count: u32, parts: impl IntoIterator<Item = u32>) -> Peer {
        Peer { count, parts: parts.into_iter().collect(), is_online: true }
    }

    fn parts(count: u32, indices: impl IntoIterator<Item = u32>) -> BTreeSet<Part> {
        indices.into_iter().map(|index| Part { index, count }).collect()
    }

    #[test]
    fn a_node_that_joins_gets_its_share_once_that_is_given_up() {
        assert_eq!(grant(&parts(5, []), 5, 0, &[]).parts, parts(5, 0..5));
        assert_eq!(grant(&parts(5, []), 5, 1, &[peer(5, 0..5)]).parts, parts(5, []));
        assert_eq!(grant(&parts(5, 0..5), 5, 0, &[peer(5, [])]).parts, parts(5, 0..3));
        assert_eq!(grant(&parts(5, []), 5, 1, &[peer(5, 0..3)]).parts, parts(5, 3..5));
        assert_eq!(grant(&parts(1, [0]), 1, 0, &[peer(1, [])]).parts, parts(1, [0]));
    }

    #[test]
    fn a_part_that_another_has_taken_is_lost() {
        assert_eq!(grant(&parts(2, [0]), 2, 1, &[peer(2, [0])]).parts, parts(2, [1]));
    }

    #[test]
    fn no_part_of_a_new_count_starts_while_an_old_one_runs() {
        assert_eq!(grant(&parts(4, []), 4, 1, &[peer(2, [0])]).parts, parts(4, []));
        assert_eq!(grant(&parts(2, [0]), 4, 0, &[peer(4, [])]).parts, parts(4, []));
        assert_eq!(grant(&parts(4, []), 4, 0, &[peer(2, [])]).parts, parts(4, 0..2));
    }

    #[test]
    fn the_others_are_up_only_if_each_of_their_parts_is_online() {
        let are_up = |peer| grant(&parts(2, [0]), 2, 0, &[peer]).are_others_up;
        assert!(are_up(peer(2, [1])));
        assert!(!are_up(peer(2, [])) && !are_up(Peer { is_online: false, ..peer(2, [1]) }));
    }
}
