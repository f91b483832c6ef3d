//! Saying what an unknown key was probably meant to be.

use serde_json::{Map, Value as Shape};

pub(super) fn join(path: &str, key: &str) -> String {
    if path.is_empty() { key.to_owned() } else { format!("{path}.{key}") }
}

pub(super) fn belongs_at_top(key: &str) -> String {
    format!("{key} is a top-level key; move it above the file's first [table]")
}

/// `known` holds the keys at `path`, and `root` those of the whole config.
pub(super) fn advice(path: &str, key: &str, known: &Map<String, Shape>, root: &Shape) -> String {
    let key = key.to_lowercase();
    if !path.is_empty() && !known.contains_key(&key) && root.get(&key).is_some() {
        return belongs_at_top(&key);
    }
    let mut names: Vec<String> = known.keys().cloned().collect();
    // One underscore for two is the usual slip in a variable's name.
    for (name, inner) in known.iter().filter_map(|(name, shape)| Some((name, shape.as_object()?))) {
        names.extend(inner.keys().map(|inner| join(name, inner)));
    }
    let likeness = |name: &String| {
        let last = name.rsplit('.').next().unwrap_or(name);
        // Other programs have longer names for the same thing, such as `access_token`.
        let as_last_word = if key.ends_with(&format!("_{name}")) { 0.9 } else { 0.0 };
        strsim::jaro_winkler(&key, &name.replace('.', "_"))
            .max(strsim::jaro_winkler(&key, last) - 0.01)
            .max(as_last_word)
    };
    let tables = tables_with(&key, root, "");
    match names.into_iter().map(|name| (likeness(&name), name)).max_by(|a, b| a.0.total_cmp(&b.0)) {
        Some((likeness, name)) if likeness > 0.8 => format!("did you mean {}?", join(path, &name)),
        _ if !tables.is_empty() => format!("it belongs under [{}]", tables.join("] or [")),
        _ => format!("those here are {}", known.keys().cloned().collect::<Vec<_>>().join(", ")),
    }
}

fn tables_with(key: &str, shape: &Shape, path: &str) -> Vec<String> {
    let inner = shape.as_object().into_iter().flatten();
    let below = inner.flat_map(|(name, shape)| tables_with(key, shape, &join(path, name)));
    shape.get(key).map(|_| path.to_owned()).into_iter().chain(below).collect()
}
