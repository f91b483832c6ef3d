//! The documented limits on what a bot sends. An error names the field at fault.

use std::{collections::HashSet, ops::RangeInclusive};

use serde_json::{Value, json};

use super::json::{list, string};

pub type CheckResult = Result<(), String>;

pub fn ensure(holds: bool, rule: &str) -> CheckResult {
    if holds { Ok(()) } else { Err(rule.into()) }
}

fn length(owner: &Value, field: &str, allowed: RangeInclusive<usize>) -> CheckResult {
    let length = owner[field].as_array().map_or_else(|| string(&owner[field]).chars().count(), Vec::len);
    ensure(allowed.contains(&length), &format!("the length of {field} is {length}, outside {allowed:?}"))
}

fn distinct<'a>(items: impl IntoIterator<Item = &'a Value>, field: &str) -> CheckResult {
    let mut seen = HashSet::new();
    let mut values = items.into_iter().filter_map(|item| item[field].as_str());
    ensure(values.all(|value| seen.insert(value)), &format!("{field} is repeated"))
}

pub fn buttons(message: &Value) -> impl Iterator<Item = &Value> {
    list(&message["components"]).iter().flat_map(|row| list(&row["components"]))
}

pub fn message(message: &Value) -> CheckResult {
    length(message, "content", 0..=2000)?;
    length(message, "nonce", 0..=25)?;
    length(message, "components", 0..=5)?;
    length(message, "attachments", 0..=10)?;
    list(&message["attachments"]).iter().try_for_each(|file| length(file, "description", 0..=1024))?;
    for row in list(&message["components"]) {
        ensure(row["type"] == 1, "a row has type 1")?;
        length(row, "components", 1..=5)?;
    }
    for button in buttons(message) {
        ensure(button["type"] == 2 && matches!(button["style"].as_u64(), Some(1..=5)), "not a button")?;
        length(button, "label", 1..=80)?;
        let is_link = button["style"] == 5;
        length(button, "url", if is_link { 1..=512 } else { 0..=0 })?;
        length(button, "custom_id", if is_link { 0..=0 } else { 1..=100 })?;
    }
    distinct(buttons(message), "custom_id")?;
    // Discord allows more, but this bot may notify only the users whom a message starts by mentioning.
    let mentions = &message["allowed_mentions"];
    let words = message["content"].as_str().unwrap_or_default().split(' ');
    let mut named: Vec<_> = words.map_while(|word| word.strip_prefix("<@")?.strip_suffix('>')).collect();
    let mut allowed: Vec<_> =
        list(&mentions["users"]).iter().map(|id| id.as_str().unwrap_or_default()).collect();
    named.sort_unstable();
    allowed.sort_unstable();
    ensure(named == allowed, "it pings others than it names")?;
    let is_narrow = mentions["parse"] == json!([]) && list(&mentions["roles"]).is_empty();
    ensure(is_narrow && mentions["replied_user"] != true, "it can ping")
}

pub fn modal(modal: &Value) -> CheckResult {
    length(modal, "custom_id", 1..=100)?;
    length(modal, "title", 1..=45)?;
    length(modal, "components", 1..=5)?;
    list(&modal["components"]).iter().try_for_each(|label| {
        ensure(label["type"] == 18 && label["component"]["type"] == 4, "not a text input in a label")?;
        length(label, "label", 1..=45)?;
        length(&label["component"], "custom_id", 1..=100)
    })
}

pub fn choices(owner: &Value) -> CheckResult {
    length(owner, "choices", 0..=25)?;
    list(&owner["choices"]).iter().try_for_each(|choice| {
        let translated = &choice["name_localizations"];
        let mut tags = translated.as_object().into_iter().flatten();
        tags.try_for_each(|(tag, _)| length(translated, tag, 1..=100))?;
        length(choice, "name", 1..=100).and(length(choice, "value", 1..=100))
    })
}

/// Checks that a message has no flags but the `allowed` ones.
pub fn flags(message: &Value, allowed: u64) -> CheckResult {
    ensure(message["flags"].as_u64().unwrap_or(0) & !allowed == 0, "a flag cannot be set here")
}

pub fn commands(commands: &[Value]) -> CheckResult {
    ensure(commands.len() <= 100, "over 100 commands")?;
    entries(commands)
}

/// Checks a list of commands, or the options of one command.
fn entries(entries: &[Value]) -> CheckResult {
    distinct(entries, "name")?;
    for tag in ["zh-CN", "zh-TW"] {
        distinct(entries.iter().map(|entry| &entry["name_localizations"]), tag)?;
        let is_taken = |entry: &Value| {
            entries.iter().any(|other| other != entry && other["name"] == entry["name_localizations"][tag])
        };
        ensure(!entries.iter().any(is_taken), "a translated name is another's default name")?;
    }
    entries.iter().try_for_each(|command| {
        let options = list(&command["options"]);
        length(command, "options", 0..=25)?;
        let subcommands = options.iter().filter(|option| option["type"] == 1).count();
        let alone = subcommands == options.len() && command["type"].is_null();
        ensure(subcommands == 0 || alone, "subcommands neither mix with other options nor nest")?;
        ensure(options.is_sorted_by_key(|option| option["required"] != true), "required options come first")?;
        choices(command)?;
        let offers = [!command["choices"].is_null(), command["autocomplete"] == true];
        ensure(offers != [true; 2], "choices and autocomplete exclude each other")?;
        ensure(offers == [false; 2] || command["type"] == 3, "only text has choices")?;
        name_and_description(command).and(self::entries(options))
    })
}

fn name_and_description(named: &Value) -> CheckResult {
    let versions = |field: &str| {
        let translated = named[format!("{field}_localizations")].as_object().into_iter().flatten();
        translated.map(|(_, text)| string(text)).chain([string(&named[field])]).collect::<Vec<_>>()
    };
    for name in versions("name") {
        let legal = |c: char| (c.is_alphanumeric() && !c.is_uppercase()) || "-_'".contains(c);
        ensure(
            (1..=32).contains(&name.chars().count()) && name.chars().all(legal),
            &format!("name {name:?}"),
        )?;
    }
    let fits = |description: &&str| (1..=100).contains(&description.chars().count());
    ensure(versions("description").iter().all(fits), "a description has 1 to 100 characters")
}
