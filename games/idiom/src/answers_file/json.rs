//! JSON and JSON Lines. Values stay as slices of the text, so that a bad one can be placed.

use std::fmt;

use serde::{
    Deserializer,
    de::{MapAccess, Visitor},
};
use serde_json::value::RawValue;

use super::{Cause, List, field::Fields, rows};
use crate::{dictionary::Record, word};

const NO_IDIOM: &str = "has no idiom; write each as \"一心一意\" or {\"word\": \"一心一意\"}";

/// Whether text opens as JSON does, rather than with an idiom or a title in brackets.
pub fn is_likely(text: &str) -> bool {
    let mut opening = text.chars().filter(|character| !character.is_whitespace());
    matches!((opening.next(), opening.next()), (Some('[' | '{'), Some('"' | '[' | '{' | ']' | '}')))
}

/// Adds every idiom in the list's text.
pub fn read(list: &mut List) -> Result<(), String> {
    let values = serde_json::Deserializer::from_str(list.text).into_iter::<&RawValue>();
    for value in values {
        let value = value.map_err(|error| {
            format!("line {}: the JSON is broken ({error}); look for a comment, or a stray or missing comma or quote", error.line())
        })?;
        match members(value) {
            Some(members) => object(list, value, &members)?,
            None => items(list, value)?,
        }
    }
    Ok(())
}

/// An outermost object is a table keyed by idiom, a wrapper around the list, or one row of JSON Lines.
fn object(list: &mut List, whole: &RawValue, members: &[(String, &RawValue)]) -> Result<(), String> {
    let lists: Vec<_> = members.iter().filter(|(_, value)| value.get().starts_with('[')).collect();
    let fields = Fields::find(members.iter().map(|(name, _)| name.as_str()));
    let is_keyed = members.iter().all(|(name, _)| name.contains(word::is_chinese))
        && members.iter().any(|(name, _)| word::characters(name).is_ok())
        && !lists.iter().any(|(_, value)| value.get().contains(word::is_chinese));
    match (fields.map(|fields| members[fields.idiom].1), &lists[..]) {
        (Some(named), _) if named.get().starts_with('[') => items(list, named),
        (None, _) if is_keyed => {
            members.iter().try_for_each(|(idiom, value)| list.add(offset(list, value), keyed(idiom, value)))
        }
        (None, [(_, only)]) => items(list, only),
        (None, [_, (_, second), ..]) => {
            Err(list.error(offset(list, second), "is a second list; name the one of idioms \"answers\""))
        }
        _ => row(list, whole),
    }
}

/// Adds the rows of an array, or else the one row that `value` is.
fn items(list: &mut List, value: &RawValue) -> Result<(), String> {
    let items = serde_json::from_str(value.get()).unwrap_or_else(|_| vec![value]);
    items.into_iter().try_for_each(|item| row(list, item))
}

fn row(list: &mut List, value: &RawValue) -> Result<(), String> {
    let Some(members) = members(value) else {
        let cells = serde_json::from_str(value.get()).unwrap_or_else(|_| vec![value]);
        let cells: Result<Vec<_>, _> = cells.into_iter().map(text).collect();
        let record = cells.and_then(|cells| rows::unnamed(&Vec::from_iter(cells.iter().map(String::as_str))));
        return list.add(offset(list, value), record);
    };
    match Fields::find(members.iter().map(|(name, _)| name.as_str())) {
        Some(fields) => {
            let name = &members[fields.idiom].0;
            let value = |place: usize| text(members[place].1);
            let is_single = members.iter().filter(|(other, _)| other == name).count() == 1;
            let record = if is_single {
                fields.record(value)
            } else {
                Err(Cause(format!("is in an object with a second {name:?}; give each idiom its own")))
            };
            // Each member usually has a line of its own, so point to the one at fault.
            let is_misread =
                record.is_err() && is_single && Fields { reading: None, ..fields }.record(value).is_ok();
            let place = fields.reading.filter(|_| is_misread).unwrap_or(fields.idiom);
            list.add(offset(list, members[place].1), record)
        }
        None => list.add(offset(list, value), Err(NO_IDIOM.into())),
    }
}

/// The record of `"一心一意": value`, where the value is a reading, a meaning, or an object that has them.
fn keyed(idiom: &str, value: &RawValue) -> Result<Record, Cause> {
    Record::new(idiom)
        .map_err(|fault| Cause(format!("is under {idiom:?}, which {}", Cause::from(fault).0)))?;
    let Some(members) = members(value) else { return rows::unnamed(&[idiom, &text(value)?]) };
    let fields = Fields::find(["word"].into_iter().chain(members.iter().map(|(name, _)| name.as_str())));
    fields.ok_or(NO_IDIOM)?.record(|place| match place.checked_sub(1) {
        Some(place) => text(members[place].1),
        None => Ok(idiom.to_owned()),
    })
}

/// A value as text: a list of syllables or of senses is joined, and `null` is empty.
fn text(value: &RawValue) -> Result<String, Cause> {
    let json = value.get();
    match json.as_bytes().first() {
        Some(b'"') => serde_json::from_str(json).ok(),
        Some(b'[') => serde_json::from_str::<Vec<String>>(json).ok().map(|parts| parts.join("; ")),
        Some(b'n') => Some(String::new()),
        Some(b'0'..=b'9') => Some(json.into()),
        _ => None,
    }
    .ok_or_else(|| "has a value that is not text; write it as a string".into())
}

fn offset(list: &List, value: &RawValue) -> usize {
    value.get().as_ptr().addr().saturating_sub(list.text.as_ptr().addr())
}

/// An object's members in order, repeats included; `None` for any other value.
fn members(value: &RawValue) -> Option<Vec<(String, &RawValue)>> {
    struct Members;

    impl<'de> Visitor<'de> for Members {
        type Value = Vec<(String, &'de RawValue)>;

        fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
            out.write_str("an object")
        }

        fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
            std::iter::from_fn(|| map.next_entry().transpose()).collect()
        }
    }

    serde_json::Deserializer::from_str(value.get()).deserialize_map(Members).ok()
}
