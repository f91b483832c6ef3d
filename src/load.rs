//! What games and adapters are built from, besides their settings.

use std::{
    fmt,
    io::Read,
    path::{Path, PathBuf},
};

use serde::{Deserialize, Serialize, Serializer};

use crate::Error;

/// The largest file that [`Load::read`] accepts.
const MAX_FILE_BYTES: u64 = 64 << 20;

/// The context in which a game or an adapter is built. Blocking on files is fine here.
#[derive(Clone, Debug)]
pub struct Load {
    folder: PathBuf,
    pub(crate) space: Space,
    pub(crate) proxy: Option<Secret>,
    pub(crate) has_platform: bool,
}

pub(crate) type Space = std::collections::BTreeMap<String, String>;

impl Load {
    /// A context whose relative paths start at `folder`, as they do at the config file's.
    pub fn new(folder: impl Into<PathBuf>) -> Self {
        Self { folder: folder.into(), space: Space::new(), proxy: None, has_platform: false }
    }

    /// The config's `proxy`, an `http`, `https`, `socks5` or `socks5h` URL, for an adapter's connections.
    pub fn proxy(&self) -> Option<&Secret> {
        self.proxy.as_ref()
    }

    /// Whether an adapter that was added before this one is switched on.
    pub fn has_platform(&self) -> bool {
        self.has_platform
    }

    /// The keys and values that a game has [stored](crate::game::Inquiry::store), in order of key.
    pub fn stored(&self) -> impl Iterator<Item = (&str, &str)> {
        self.space.iter().map(|(key, value)| (key.as_str(), value.as_str()))
    }

    /// The bytes of a file that the config names.
    ///
    /// # Errors
    /// If the file cannot be read, or is over 64 MiB. The error names it.
    pub fn read(&self, path: impl AsRef<Path>) -> Result<Vec<u8>, Error> {
        let path = self.folder.join(path);
        let mut bytes = Vec::new();
        std::fs::File::open(&path)
            .and_then(|file| file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes))
            .map_err(|cause| {
                Error::new(format!("cannot read {}: {cause}; check the path", path.display()))
            })?;
        if bytes.len() as u64 > MAX_FILE_BYTES {
            return Err(Error::new(format!("{} is over 64 MiB; use a smaller file", path.display())));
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
                let bytes = self.read(file)?;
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
