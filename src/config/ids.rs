//! Checking the `PLATFORM:ID` entries that name accounts and chats.

use super::slips::{LIST_SEPARATORS, QUOTES};
use crate::base::fold;

/// What the config knows of an adapter's platform, even while it is off.
#[derive(Clone, Copy)]
pub(crate) struct Platform {
    pub name: &'static str,
    /// The name of its table in the config.
    pub table: &'static str,
    pub has_numeric_ids: bool,
}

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

/// Why an entry is wrong, if it has a name for an id on a platform whose ids are numbers.
pub(super) fn not_a_number(entry: &str, platforms: &[Platform]) -> Option<&'static str> {
    let (platform, id) = entry.split_once(':')?;
    let is_numeric = platforms.iter().any(|it| it.name == platform && it.has_numeric_ids);
    (is_numeric && id != "*" && id.parse::<i128>().is_err())
        .then_some("must have a number after the colon; send /id to learn it")
}

/// Why an entry's platform is none of the `known` ones.
pub(super) fn unknown_platform(entry: &str, known: &[&str], platforms: &[Platform]) -> Option<String> {
    let name = entry.split_once(':').map(|(name, _)| name).filter(|name| !known.contains(name))?;
    let likeness = |platform: &str| strsim::jaro_winkler(&name.to_lowercase(), platform);
    let nearest =
        known.iter().filter(|it| likeness(it) > 0.8).max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
    let of_table = platforms.iter().find(|it| it.table == name).map(|it| &it.name);
    Some(match of_table.or(nearest) {
        Some(platform) => format!("names no platform of this bot; did you mean {platform}:ID?"),
        None => format!("names no platform of this bot; use {}", known.join(", ")),
    })
}
