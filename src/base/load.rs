//! What games and adapters are built from, besides their settings.

use std::fmt;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use serde::{Deserialize, Serialize, Serializer};

use super::error::Error;

/// The largest file that [`Load::read`] accepts.
const MAX_FILE_BYTES: u64 = 64 << 20;
/// The largest token or certificate file.
pub(crate) const MAX_CREDENTIAL_BYTES: u64 = 1 << 20;

/// The context in which a game or an adapter is built. Blocking on files is fine here.
#[derive(Clone, Debug)]
pub struct Load {
    folder: PathBuf,
    pub(crate) space: KeyValues,
    pub(crate) proxy: Option<Secret>,
    pub(crate) certificates: Option<Vec<u8>>,
    pub(crate) has_platform: bool,
    pub(crate) has_http_port: bool,
    notes: Arc<Mutex<Vec<String>>>,
}

pub(crate) type KeyValues = std::collections::BTreeMap<String, String>;

impl Load {
    /// A context whose relative paths start at `folder`, as they do at the config file's.
    pub fn new(folder: impl Into<PathBuf>) -> Self {
        let (folder, space) = (folder.into(), KeyValues::new());
        Self {
            folder,
            space,
            proxy: None,
            certificates: None,
            has_platform: false,
            has_http_port: true,
            notes: Arc::default(),
        }
    }

    /// The config's `proxy`, an `http`, `https`, `socks5` or `socks5h` URL, for an adapter's connections.
    pub fn proxy(&self) -> Option<&Secret> {
        self.proxy.as_ref()
    }

    /// The contents of the config's `ca_file`: certificates in PEM form, which an adapter's connections trust
    /// as well as the usual ones.
    pub fn certificates(&self) -> Option<&[u8]> {
        self.certificates.as_deref()
    }

    /// Whether an adapter that was added before this one is switched on.
    pub fn has_platform(&self) -> bool {
        self.has_platform
    }

    /// Whether the bot will have an HTTP port, for an adapter that cannot work without one.
    pub fn has_http_port(&self) -> bool {
        self.has_http_port
    }

    /// The keys and values that a game has [stored](crate::game::CommandContext::store), in order of key.
    pub fn stored(&self) -> impl Iterator<Item = (&str, &str)> {
        self.space.iter().map(|(key, value)| (key.as_str(), value.as_str()))
    }

    /// Tells the operator something about a game or a plug-in that is being built, such as how much of a file was
    /// understood. `teahouse check`, the reply to `/reload` and the log show each note as a line, so keep them few and
    /// short. An adapter has [`diagnose`](crate::adapter::Adapter::diagnose) instead.
    pub fn note(&self, line: impl Into<String>) {
        self.notes.lock().unwrap_or_else(PoisonError::into_inner).push(line.into());
    }

    /// The notes so far, each after `path`, which names the table of the config that they are about.
    pub(crate) fn notes(&self, path: &str) -> Vec<String> {
        let notes = self.notes.lock().unwrap_or_else(PoisonError::into_inner);
        notes.iter().map(|note| format!("{path}: {note}")).collect()
    }

    /// The bytes of a file that the config names.
    ///
    /// # Errors
    /// If the file cannot be read, or is over 64 MiB. The error names it.
    pub fn read(&self, path: impl AsRef<Path>) -> Result<Vec<u8>, Error> {
        self.read_at_most(path, MAX_FILE_BYTES)
    }

    /// As [`read`](Self::read), for a file of at most `limit` bytes.
    ///
    /// # Errors
    /// If the file cannot be read, or is larger. The error names it.
    pub fn read_at_most(&self, path: impl AsRef<Path>, limit: u64) -> Result<Vec<u8>, Error> {
        let path = self.folder.join(path);
        let mut bytes = Vec::new();
        let failed = |cause| Error::new(format!("cannot read {}: {cause}; check the path", path.display()));
        let file = std::fs::File::open(&path).map_err(failed)?;
        file.take(limit.saturating_add(1)).read_to_end(&mut bytes).map_err(failed)?;
        if bytes.len() as u64 > limit {
            let size = match limit {
                ..0x400 => format!("{limit} bytes"),
                0x400..0x10_0000 => format!("{} KiB", limit >> 10),
                _ => format!("{} MiB", limit >> 20),
            };
            return Err(Error::new(format!("{} is over {size}; use a smaller file", path.display())));
        }
        Ok(bytes)
    }

    /// The token given by an adapter's `token` or `token_file` key, trimmed; `None` if neither is set.
    ///
    /// # Errors
    /// If both are set, or the file is unreadable or empty.
    pub fn token(&self, token: Option<Secret>, file: Option<&Path>) -> Result<Option<Secret>, Error> {
        let trimmed = |text: &str| Some(Secret::new(text.trim())).filter(|token| !token.0.is_empty());
        match (token.and_then(|token| trimmed(&token.0)), file) {
            (Some(_), Some(_)) => Err(Error::new("both token and token_file are set; keep one")),
            (None, Some(file)) => {
                let bytes = self.read_at_most(file, MAX_CREDENTIAL_BYTES)?;
                let token = trimmed(&encoding_rs::UTF_8.decode(&bytes).0);
                let empty = || Error::new(format!("{} is empty; put the token in it", file.display()));
                token.map(Some).ok_or_else(empty)
            }
            (token, None) => Ok(token),
        }
    }
}

/// A setting that must never reach a log: it prints and serialises as `[secret]`.
#[derive(Clone, Deserialize)]
#[serde(transparent)]
pub struct Secret(String);

const HIDDEN: &str = "[secret]";

impl Secret {
    /// Wraps `value`.
    pub fn new(value: impl Into<String>) -> Self {
        Self(value.into())
    }

    /// The value itself.
    pub fn expose(&self) -> &str {
        &self.0
    }

    /// `text` with every copy of the value hidden. Pass a library's errors through this.
    pub fn redact(&self, text: impl fmt::Display) -> String {
        let text = text.to_string();
        if self.0.is_empty() { text } else { text.replace(&self.0, HIDDEN) }
    }
}

impl fmt::Debug for Secret {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(HIDDEN)
    }
}

impl Serialize for Secret {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.serialize_str(HIDDEN)
    }
}
