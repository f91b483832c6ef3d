//! Binary search in sorted text, so that megabytes of embedded data need no loading.

/// Lines of `key<TAB>value`, sorted by key.
#[derive(Clone, Copy)]
pub struct SortedLines(pub &'static str);

impl SortedLines {
    /// The rest of the line that has this key.
    pub fn get(self, key: &str) -> Option<&'static str> {
        let mut lines = self.0;
        while !lines.is_empty() {
            let middle = lines.floor_char_boundary(lines.len() / 2);
            let (before, rest) = lines.split_at(lines[..middle].rfind('\n').map_or(0, |end| end + 1));
            let (line, after) = rest.split_once('\n').unwrap_or((rest, ""));
            let (found, value) = line.split_once('\t').unwrap_or((line, ""));
            if found == key {
                return Some(value.trim_end());
            }
            lines = if found < key { after } else { before };
        }
        None
    }

    /// Asserts that a search finds every line, as it does only if they are sorted.
    #[cfg(test)]
    pub fn assert_searchable(self) {
        let rows = self.0.lines().filter(|line| !line.starts_with('#'));
        for (key, value) in rows.filter_map(|line| line.split_once('\t')) {
            assert_eq!(self.get(key), Some(value), "{key}");
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_whole_keys_are_found() {
        let lines = SortedLines("一\t1\r\n三三\t3\n二\t2");
        assert_eq!(["一", "三三", "二"].map(|key| lines.get(key)), [Some("1"), Some("3"), Some("2")]);
        assert_eq!(["", "a", "三", "三三三", "龙"].map(|key| lines.get(key)), [None; 5]);
    }
}
