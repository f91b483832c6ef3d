//! JSON and JSON Lines. Values stay as slices of the text, so that an error can give their line.

use std::fmt;

use serde::{
    Deserializer,
    de::{IgnoredAny, MapAccess, SeqAccess, Visitor},
};
use serde_json::value::RawValue;

use super::{
    cause::Cause,
    field::Fields,
    given::Given,
    limits,
    list::{List, QUOTED_CHARACTERS},
    unnamed,
};
use crate::{Record, word};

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
    if let Some((_, value)) = members.get(list.max_rows) {
        let cause = format!("is past the limit of {} members in an object; use fewer", list.max_rows);
        return Err(list.error(offset(list, value), &cause));
    }
    if let Some((_, value)) = members.iter().find(|(name, _)| name.len() > limits::ROW_BYTES) {
        return Err(list.error(offset(list, value), "is under a key of over 64 KiB; shorten the key"));
    }
    let lists: Vec<_> = members.iter().filter(|(_, value)| value.get().starts_with('[')).collect();
    let fields = Fields::find(members.iter().map(|(name, _)| name.as_str()));
    let is_keyed = members.iter().all(|(name, _)| name.contains(word::is_chinese))
        && members.iter().any(|(name, _)| word::characters(name).is_ok())
        && !lists.iter().any(|(_, value)| value.get().contains(word::is_chinese));
    match (fields.map(|fields| members[fields.idiom].1), &lists[..]) {
        (Some(named), _) if named.get().starts_with('[') => items(list, named),
        (None, _) if is_keyed => members.iter().try_for_each(|(idiom, value)| {
            refuse_long(list, value)?;
            list.add(offset(list, value), keyed(idiom, value))
        }),
        (None, [(_, only)]) => items(list, only),
        (None, [_, (_, second), ..]) => {
            Err(list.error(offset(list, second), "is a second list; name the one of idioms \"answers\""))
        }
        _ => row(list, whole),
    }
}

/// Adds the rows of an array, or else the one row that `value` is.
fn items(list: &mut List, value: &RawValue) -> Result<(), String> {
    elements(value).into_iter().try_for_each(|item| row(list, item))
}

fn refuse_long(list: &List, row: &RawValue) -> Result<(), String> {
    if row.get().len() > limits::ROW_BYTES {
        return Err(list.error(offset(list, row), limits::LONG_ROW));
    }
    Ok(())
}

fn row(list: &mut List, value: &RawValue) -> Result<(), String> {
    refuse_long(list, value)?;
    let Some(members) = members(value) else {
        let cells: Result<Vec<_>, _> = elements(value).into_iter().map(text).collect();
        let given = cells.and_then(|cells| unnamed::row(&Vec::from_iter(cells.iter().map(String::as_str))));
        return list.add(offset(list, value), given);
    };
    match Fields::find(members.iter().map(|(name, _)| name.as_str())) {
        Some(fields) => {
            let name = &members[fields.idiom].0;
            let given = if members.iter().filter(|(other, _)| other == name).count() == 1 {
                fields.row(|place| text(members[place].1))
            } else {
                Err(Cause(format!("is in an object with a second {name:?}; give each idiom its own")))
            };
            list.add(offset(list, members[fields.idiom].1), given)
        }
        None => list.add(offset(list, value), Err(NO_IDIOM.into())),
    }
}

/// The row `"一心一意": value`, where the value is a reading, a meaning, or an object that has them.
fn keyed(idiom: &str, value: &RawValue) -> Result<Given, Cause> {
    Record::new(idiom).map_err(|fault| {
        let quoted: String = idiom.chars().take(QUOTED_CHARACTERS).collect();
        Cause(format!("is under {quoted:?}, which {}", Cause::from(fault).0))
    })?;
    let Some(members) = members(value) else { return unnamed::row(&[idiom, &text(value)?]) };
    let fields = Fields::find(["word"].into_iter().chain(members.iter().map(|(name, _)| name.as_str())));
    fields.ok_or(NO_IDIOM)?.row(|place| match place.checked_sub(1) {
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

/// An object's members in order, repeats included, up to the first that is past the limit of rows. `None`
/// for any other value.
fn members(value: &RawValue) -> Option<Vec<(String, &RawValue)>> {
    struct Members;

    impl<'de> Visitor<'de> for Members {
        type Value = Vec<(String, &'de RawValue)>;

        fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
            out.write_str("an object")
        }

        fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
            let members = std::iter::from_fn(|| map.next_entry().transpose()).take(limits::ROWS + 1);
            let members = members.collect::<Result<_, _>>()?;
            while map.next_entry::<IgnoredAny, IgnoredAny>()?.is_some() {}
            Ok(members)
        }
    }

    // serde's error for a value of another type would hold a copy of it.
    let object = Some(value.get()).filter(|json| json.starts_with('{'))?;
    serde_json::Deserializer::from_str(object).deserialize_map(Members).ok()
}

/// An array's elements, up to the first that is past the limit of rows. Any other value is its own element.
fn elements(value: &RawValue) -> Vec<&RawValue> {
    struct Elements;

    impl<'de> Visitor<'de> for Elements {
        type Value = Vec<&'de RawValue>;

        fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
            out.write_str("an array")
        }

        fn visit_seq<A: SeqAccess<'de>>(self, mut array: A) -> Result<Self::Value, A::Error> {
            let elements = std::iter::from_fn(|| array.next_element().transpose()).take(limits::ROWS + 1);
            let elements = elements.collect::<Result<_, _>>()?;
            while array.next_element::<IgnoredAny>()?.is_some() {}
            Ok(elements)
        }
    }

    let array = Some(value.get()).filter(|json| json.starts_with('['));
    let elements =
        array.and_then(|json| serde_json::Deserializer::from_str(json).deserialize_seq(Elements).ok());
    elements.unwrap_or_else(|| vec![value])
}
