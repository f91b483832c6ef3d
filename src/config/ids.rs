//! Checking the `PLATFORM:ID` entries that name accounts and chats.

use super::slips::{LIST_SEPARATORS, QUOTES};
use crate::base::fold;

/// Whether an entry has the form `PLATFORM:ID`.
pub(super) fn is_id(entry: &str) -> bool {
    let (platform, id) = entry.split_once(':').unwrap_or_default();
    // `@ann` is a user name, and `@ann:example.org` is an id.
    let is_user_name = id.contains('@') && !id.contains(':');
    platform.starts_with(|c: char| c.is_ascii_lowercase())
        && !id.is_empty()
        && !id.contains(' ')
        && !is_user_name
}

/// Why an entry cannot be what was meant, on any platform.
pub(super) fn typing_slip(entry: &str) -> Option<&'static str> {
    if entry.contains(LIST_SEPARATORS) || entry.contains([',', ';']) {
        Some("holds several ids; make each an entry of its own, with a plain comma between entries")
    } else if entry.contains(QUOTES) {
        Some("has a quotation mark in it; remove that")
    } else {
        (fold(entry) != entry).then_some("has a full-width or invisible character; type it again")
    }
}

/// Why an entry is wrong, if it has a name for an id on one of the `numeric` platforms.
pub(super) fn not_a_number(entry: &str, numeric: &[&str]) -> Option<&'static str> {
    let (platform, id) = entry.split_once(':')?;
    (numeric.contains(&platform) && id != "*" && id.parse::<i128>().is_err())
        .then_some("must have a number after the colon; send /id to learn it")
}

/// Why an entry's platform is none of the `known` ones. `tables` pairs platforms with their tables of the config.
pub(super) fn unknown_platform(entry: &str, known: &[&str], tables: &[(&str, &str)]) -> Option<String> {
    let name = entry.split_once(':').map(|(name, _)| name).filter(|name| !known.contains(name))?;
    let likeness = |platform: &str| strsim::jaro_winkler(&name.to_lowercase(), platform);
    let nearest =
        known.iter().filter(|it| likeness(it) > 0.8).max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
    let of_table = tables.iter().find(|(_, table)| *table == name).map(|(platform, _)| platform);
    Some(match of_table.or(nearest) {
        Some(platform) => format!("names no platform of this bot; did you mean {platform}:ID?"),
        None => format!("names no platform of this bot; use {}", known.join(", ")),
    })
}
