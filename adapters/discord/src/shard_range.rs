//! The shards that the config gives this node.

use std::ops::RangeInclusive;

use teahouse::Error;

/// Far more than any bot has; it bounds what a typo or a faulty server can make us allocate.
pub(crate) const MAX_SHARDS: u32 = 1 << 16;

/// Some of a bot's shards, and how many it has on all nodes.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct ShardRange {
    pub ids: RangeInclusive<u32>,
    pub count: u32,
}

impl ShardRange {
    /// Reads `discord.shards` and checks `discord.shard_count`; `None` if there is no range.
    pub fn read(shards: Option<&str>, count: Option<u32>) -> Result<Option<Self>, Error> {
        if count.is_some_and(|count| !(1..=MAX_SHARDS).contains(&count)) {
            return Err(Error::new(format!("discord.shard_count must be from 1 to {MAX_SHARDS}")));
        }
        let Some(shards) = shards else { return Ok(None) };
        let Some(count) = count else {
            return Err(Error::new(
                "discord.shards needs discord.shard_count; set both, like shards = \"0-3\" and shard_count = 8",
            ));
        };
        let (first, last) = shards.split_once('-').unwrap_or((shards, shards));
        match (first.trim().parse(), last.trim().parse()) {
            (Ok(first), Ok(last)) if first <= last && last < count => {
                Ok(Some(Self { ids: first..=last, count }))
            }
            (Ok(first), Ok(last)) if first <= last => Err(Error::new(format!(
                "discord.shards names shard {last}, but with discord.shard_count = {count} they run from 0 to {}",
                count - 1
            ))),
            _ => Err(Error::new(
                "discord.shards is not a range; write it like \"0-3\", lowest first, or \"2\"",
            )),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_range_includes_both_ends() {
        assert_eq!(ShardRange::read(None, None).unwrap(), None);
        assert_eq!(ShardRange::read(None, Some(8)).unwrap(), None);
        assert_eq!(
            ShardRange::read(Some("0 - 7"), Some(8)).unwrap(),
            Some(ShardRange { ids: 0..=7, count: 8 })
        );
        assert_eq!(ShardRange::read(Some("2"), Some(8)).unwrap(), Some(ShardRange { ids: 2..=2, count: 8 }));
    }

    #[test]
    fn each_mistake_is_named() {
        let error = |shards, count| ShardRange::read(shards, count).unwrap_err().to_string();
        assert!(error(Some("0"), None).contains("set both") && error(None, Some(0)).contains("from 1 to"));
        assert!(error(Some("4-8"), Some(8)).contains("from 0 to 7"));
        for count in [0, u32::MAX] {
            assert!(error(Some("0"), Some(count)).contains("from 1 to"));
        }
        for bad in ["", "-1", "1-", "3-1", "0,1", "0-1-2", "一", "99999999999"] {
            assert!(error(Some(bad), Some(8)).contains("not a range"), "{bad}");
        }
    }
}
