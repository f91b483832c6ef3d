//! The config file with the environment over it, and errors that say where a key came from.

use std::fmt::Display;
use std::path::{Path, PathBuf};

use config::{ConfigError, Environment, File, FileFormat, Map, Value, ValueKind};
use serde::de::DeserializeOwned;
use serde_json::Value as Shape;

use super::ids::Platform;
use super::slips::{LIST_SEPARATORS, is_own_port, is_quoted, is_service_variable, is_several};
use super::unknown::{advice, belongs_at_top, join};
use crate::base::{MAX_CREDENTIAL_BYTES, fold};
use crate::{Error, Load};

const DEFAULT_FILE: &str = "config/teahouse.toml";
/// The parser can take 700 times a file's size in memory.
const MAX_FILE_BYTES: u64 = 256 << 10;
const ENV_PREFIX: &str = "TEAHOUSE_";

/// Where settings come from.
#[derive(Clone, Default)]
pub(crate) struct Source {
    /// `None` reads the default file, if it exists.
    pub file: Option<PathBuf>,
    pub env: Vec<(String, String)>,
    /// The platform of each adapter.
    pub platforms: Vec<Platform>,
}

impl Source {
    /// The variables of this process that are settings.
    pub fn process_env() -> Vec<(String, String)> {
        let text = |value: std::ffi::OsString| value.to_string_lossy().into_owned();
        let all = std::env::vars_os().map(|(name, value)| (text(name), text(value)));
        all.filter(|(name, _)| name.starts_with(ENV_PREFIX)).collect()
    }
}

/// Every setting that was given, with its keys checked and its values not yet.
#[derive(Clone)]
pub(crate) struct Tree {
    root: Value,
    source: Source,
    /// Keys that are accepted but are probably mistakes, each with the cause.
    warnings: Vec<(String, String)>,
}

impl Tree {
    /// `shape` holds every known key, with its default.
    pub fn read(source: &Source, shape: &Shape) -> Result<Self, Error> {
        let default = || Some(PathBuf::from(DEFAULT_FILE)).filter(|file| file.exists());
        let mut source = Source { file: source.file.clone().or_else(default), ..source.clone() };
        let is_foreign = |name: &str| {
            let first_key = name.trim_start_matches(ENV_PREFIX).split("__").next().unwrap_or_default();
            is_service_variable(name) && shape.get(first_key.to_lowercase()).is_none()
        };
        let foreign: Vec<_> = source.env.extract_if(.., |(name, _)| is_foreign(name)).collect();
        let mut layers = config::Config::builder();
        if let Some(file) = &source.file {
            layers = layers.add_source(File::from_str(&text_of(file)?, FileFormat::Toml));
        }
        let env =
            Environment::with_prefix("TEAHOUSE").prefix_separator("_").separator("__").ignore_empty(true);
        let built = layers.add_source(env.source(Some(source.env.iter().cloned().collect()))).build();
        let mut tree = Self { root: Value::default(), source, warnings: Vec::new() };
        let mut root =
            built.map_err(|error| Error::new(format!("{}: {}", tree.file(), cause(&error))))?.cache;
        tree.conform(&mut root, shape, "", shape)?;
        for (name, value) in foreign.into_iter().filter(|(name, value)| is_own_port(name, value)) {
            let key = name.trim_start_matches(ENV_PREFIX).replace("__", ".").to_lowercase();
            tree.warnings.push((key, "unknown key; the bot's own port is set by http.listen".into()));
            tree.source.env.push((name, value));
        }
        tree.warnings.sort();
        tree.root = root;
        Ok(tree)
    }

    /// The context for building games and adapters.
    pub fn load(&self) -> Load {
        Load::new(self.source.file.as_deref().and_then(Path::parent).unwrap_or(Path::new("")))
    }

    /// The table at a dotted `path`, or its default if none was given.
    pub fn get<T: DeserializeOwned + Default>(&self, path: &str) -> Result<T, Error> {
        self.get_without(path, "")
    }

    /// As [`get`](Self::get), less one key.
    pub fn get_without<T: DeserializeOwned + Default>(&self, path: &str, key: &str) -> Result<T, Error> {
        let mut table = self.table(path).cloned().unwrap_or_default();
        table.remove(key);
        if table.is_empty() {
            return Ok(T::default());
        }
        loop {
            let error = match serde_path_to_error::deserialize(Value::new(None, table.clone())) {
                Ok(settings) => return Ok(settings),
                Err(error) => error,
            };
            // A word that is refused as it was typed gets a second chance in plain lower case.
            let key = error.path().to_string();
            match table.get_mut(&key).map(|value| &mut value.kind) {
                Some(ValueKind::String(word)) if *word != fold(word).to_lowercase() => {
                    *word = fold(word).to_lowercase()
                }
                _ => return Err(self.error(&join(path, &key), cause(error.inner()))),
            }
        }
    }

    /// The keys at or under `path` whose values differ in `other`.
    pub fn changes(&self, other: &Self, path: &str) -> std::collections::BTreeSet<String> {
        let (parent, name) = path.rsplit_once('.').unwrap_or(("", path));
        let keys: Vec<_> =
            [self, other].into_iter().filter_map(|tree| tree.table(path)).flat_map(Map::keys).collect();
        let value = |tree: &Self| tree.table(parent)?.get(name).map(ToString::to_string);
        if keys.is_empty() && value(self) != value(other) {
            return [path.to_owned()].into();
        }
        keys.into_iter().flat_map(|key| self.changes(other, &join(path, key))).collect()
    }

    /// An error that names a key and the file or variable that it came from. A warning about the key follows, since it
    /// may be the real cause.
    pub fn error(&self, key: &str, cause: impl Display) -> Error {
        let is_related =
            |name: &str| name.strip_prefix(key).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'));
        let related = self.warnings.iter().filter(|(name, _)| is_related(name));
        let more: String = related.map(|(name, cause)| format!(" ({name} {cause})")).collect();
        Error::new(format!("{}: {key}: {cause}{more}", self.place(key)))
    }

    pub fn warnings(&self) -> Vec<String> {
        self.warnings.iter().map(|(key, cause)| format!("{}: {key}: {cause}", self.place(key))).collect()
    }

    pub fn has_warning(&self, key: &str) -> bool {
        self.warnings.iter().any(|(name, _)| name == key)
    }

    pub fn platforms(&self) -> &[Platform] {
        &self.source.platforms
    }

    /// The config file, if there is one.
    pub fn path(&self) -> Option<&Path> {
        self.source.file.as_deref()
    }

    fn place(&self, key: &str) -> String {
        self.variable(key).cloned().unwrap_or_else(|| self.file())
    }

    /// The variable that sets a key.
    fn variable(&self, key: &str) -> Option<&String> {
        let variable = format!("{ENV_PREFIX}{}", key.replace('.', "__").to_uppercase());
        let sets_key = |(name, _): &&(String, String)| {
            let name = name.to_uppercase();
            name == variable || (self.source.file.is_none() && name.starts_with(&format!("{variable}__")))
        };
        self.source.env.iter().find(sets_key).map(|(name, _)| name)
    }

    fn file(&self) -> String {
        self.source.file.as_ref().map_or_else(|| "config".into(), |file| file.display().to_string())
    }

    fn table(&self, path: &str) -> Option<&Map<String, Value>> {
        fn entries(value: &Value) -> Option<&Map<String, Value>> {
            if let ValueKind::Table(table) = &value.kind { Some(table) } else { None }
        }
        let mut keys = path.split('.').filter(|key| !key.is_empty());
        keys.try_fold(entries(&self.root)?, |table, key| entries(table.get(key)?))
    }

    /// Refuses unknown keys, and splits a list that was given as one string. No message here quotes a
    /// value, which could be a token in the wrong place.
    fn conform(&mut self, value: &mut Value, shape: &Shape, path: &str, root: &Shape) -> Result<(), Error> {
        if let Some(cause) = self.slip(value, shape, path) {
            self.warnings.push((path.to_owned(), cause.into()));
        }
        match (shape, &mut value.kind) {
            // An empty table in the shape is a map whose keys the operator chooses.
            (Shape::Object(known), ValueKind::Table(given)) if !known.is_empty() => {
                for (key, value) in given {
                    let here = join(path, key);
                    let Some(shape) = known.get(key) else {
                        let advice = match self.platforms().iter().find(|it| it.name == here.to_lowercase()) {
                            Some(Platform { name, table, .. }) => {
                                format!("the table for {name} is [{table}]")
                            }
                            None => advice(path, key, known, root),
                        };
                        return Err(self.error(&first_leaf(value, &here), format!("unknown key; {advice}")));
                    };
                    self.conform(value, shape, &here, root)?;
                }
            }
            // Any other top-level name, such as `start`, could be meant as a key of the map.
            (Shape::Object(_), ValueKind::Table(given)) => {
                let misplaced = given.keys().filter(|key| root.get(key).is_some_and(Shape::is_array));
                self.warnings.extend(misplaced.map(|key| (join(path, key), belongs_at_top(key))));
            }
            (Shape::Object(_), _) => return Err(self.error(path, format!("must be a table: write [{path}]"))),
            (Shape::Array(_), ValueKind::String(list)) => {
                value.kind = list.split(',').map(|item| item.trim().to_owned()).collect::<Vec<_>>().into();
            }
            _ => {}
        }
        Ok(())
    }

    /// What is probably wrong with a value that can be read.
    fn slip(&self, value: &Value, shape: &Shape, path: &str) -> Option<&'static str> {
        const SEVERAL: &str = "has entries joined by a Chinese comma; separate them with a plain one";
        let is_secret = path.ends_with("token") || path.ends_with("secret");
        match &value.kind {
            ValueKind::String(text) if is_quoted(text) && (is_secret || self.variable(path).is_some()) => {
                Some("has quotation marks as part of its value; remove them")
            }
            ValueKind::String(file) if path.ends_with(".token_file") && self.holds_quoted_text(file) => {
                Some("names a file whose token is in quotation marks; remove them")
            }
            ValueKind::String(list) if shape.is_array() && list.split(',').any(is_several) => Some(SEVERAL),
            ValueKind::Array(items) if items.iter().any(|item| is_several(&item.to_string())) => {
                Some(SEVERAL)
            }
            _ => None,
        }
    }

    /// A pipe can be read only once, so it is left for its adapter.
    fn holds_quoted_text(&self, file: &str) -> bool {
        self.path().and_then(Path::parent).unwrap_or(Path::new("")).join(file).is_file()
            && (self.load().read_at_most(file, MAX_CREDENTIAL_BYTES))
                .is_ok_and(|bytes| is_quoted(&encoding_rs::UTF_8.decode(&bytes).0))
    }
}

/// The whole name of a key under `value`, so that an unknown table is traced to its variable.
fn first_leaf(value: &Value, path: &str) -> String {
    let ValueKind::Table(table) = &value.kind else { return path.to_owned() };
    let first = table.iter().min_by_key(|(key, _)| *key);
    first.map_or_else(|| path.to_owned(), |(key, value)| first_leaf(value, &join(path, key)))
}

fn text_of(file: &Path) -> Result<String, Error> {
    let bytes = Load::new("").read_at_most(file, MAX_FILE_BYTES)?;
    // A byte-order mark overrides UTF-8, which covers Notepad's "Unicode".
    let (text, _, malformed) = encoding_rs::UTF_8.decode(&bytes);
    if malformed || text.contains('\0') {
        return Err(Error::new(format!("{}: not UTF-8 text; save it as UTF-8", file.display())));
    }
    // Files that earlier releases read must still be read. Old Macs end lines with a bare CR, and
    // text pasted from a web page has spaces that TOML forbids.
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let plain_spaces = |line: &str| {
        let (outside, quoted) = line.split_at(line.find(['"', '\'']).unwrap_or(line.len()));
        outside.replace(char::is_whitespace, " ") + quoted.trim_end() + "\n"
    };
    Ok(text.lines().map(plain_spaces).collect())
}

/// One line. The parser's quotation of the file is dropped, as it may hold a token.
fn cause(error: &ConfigError) -> String {
    match error {
        ConfigError::FileParse { cause, .. } => {
            let text = cause.to_string();
            let is_quote = |line: &&str| {
                line.trim_start_matches(|c: char| c == ' ' || c.is_ascii_digit()).starts_with('|')
            };
            let has_chinese_marks = text.contains(LIST_SEPARATORS)
                || text.contains(['“', '”', '‘', '’', '「', '＂', '＝', '［', '【']);
            let hint = if has_chinese_marks {
                "; TOML needs plain commas, quotes and brackets, not Chinese ones"
            } else {
                ""
            };
            text.lines().filter(|line| !is_quote(line)).collect::<Vec<_>>().join(": ") + hint
        }
        ConfigError::Type { expected, .. } => format!("expected {expected}"),
        ConfigError::At { error, .. } => cause(error),
        // The config crate words an unknown enum value for programmers.
        other => match other.to_string().split_once(" does not have variant constructor ") {
            Some((_, value)) => format!("{value:?} is not one of this key's values"),
            None => other.to_string(),
        },
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::config::Config;

    fn read(file: impl AsRef<[u8]>, env: &[(&str, &str)]) -> Result<Config, String> {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("t.toml");
        std::fs::write(&path, file).unwrap();
        let env = env.iter().map(|&(name, value)| (name.into(), value.into())).collect();
        let shape = serde_json::to_value(Config::default()).unwrap();
        let config = Tree::read(&Source { file: Some(path.clone()), env, ..Source::default() }, &shape)
            .and_then(|tree| Config::read(&tree));
        config.map_err(|error| error.to_string().replace(&path.display().to_string(), "t.toml"))
    }

    #[test]
    fn the_environment_overrides_the_file_which_overrides_the_defaults() {
        let env = [("TEAHOUSE_LIMITS__ACTIONS_PER_MINUTE", "7"), ("TEAHOUSE_ADMINS", "a:1, b:2")];
        let config = read("pictures = false\nlimits.actions_per_minute = 5", &env).unwrap();
        assert_eq!((config.pictures, config.limits.actions_per_minute), (false, 7));
        assert_eq!((config.admins, config.prefixes), (vec!["a:1".into(), "b:2".into()], vec!["/".into()]));
    }

    #[test]
    fn an_unknown_key_names_its_source_and_the_nearest_known_one() {
        assert_eq!(
            read("picture = true", &[]).err().unwrap(),
            "t.toml: picture: unknown key; did you mean pictures?"
        );
        assert_eq!(
            read("", &[("TEAHOUSE_STORAGE_URL", "x")]).err().unwrap(),
            "TEAHOUSE_STORAGE_URL: storage_url: unknown key; did you mean storage.url?"
        );
        assert_eq!(
            read("", &[("TEAHOUSE_STORGE__URL", "x")]).err().unwrap(),
            "TEAHOUSE_STORGE__URL: storge.url: unknown key; did you mean storage?"
        );
    }

    #[test]
    fn a_bad_value_names_its_key_in_one_line_and_quotes_no_secret() {
        for (file, expected) in [
            ("pictures = 'hunter2'", "t.toml: pictures: expected a boolean"),
            ("storage = 'hunter2'", "t.toml: storage: must be a table"),
            ("\nstorage.url = hunter2", "line 2"),
            ("admins = ['hunter2']", "admins: entry 1"),
            ("limits.actions_per_minute = -1", "limits.actions_per_minute: "),
            ("proxy = 'socks5h://hunter2@代理:1080'", "proxy: is not"),
            ("locale = 'fr'", "use en, zh-CN or zh-TW"),
            ("timezone = 'Mars'", "not a time zone"),
        ] {
            let error = read(file, &[]).err().unwrap();
            assert!(
                error.contains(expected) && !error.contains("hunter2") && !error.contains('\n'),
                "{error}"
            );
        }
    }

    #[test]
    fn every_malformed_id_has_a_line() {
        let error = read("admins = ['ann', 'a:1', 'bob']\nbanned_chats = ['7']", &[]).err().unwrap();
        let places: Vec<_> = error.lines().filter_map(|line| Some(line.split_once(" is not")?.0)).collect();
        assert_eq!(
            places,
            ["t.toml: admins: entry 1", "t.toml: admins: entry 3", "t.toml: banned_chats: entry 1"]
        );
    }

    #[test]
    fn a_pasted_file_reads_the_same() {
        let config =
            read("pictures\u{a0}=\u{3000}' ＦＡＬＳＥ'\rprefixes = ['a\u{a0}']\u{a0}\r", &[]).unwrap();
        assert_eq!((config.pictures, config.prefixes), (false, vec!["a\u{a0}".into()]));
    }

    #[test]
    fn a_file_saved_by_notepad_reads_the_same() {
        let text = "\u{feff}pictures = false\r\n";
        assert!(!read(text, &[]).unwrap().pictures);
        assert!(
            !read(text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>(), &[]).unwrap().pictures
        );
    }
}
