//! Which database a storage URL names, and how its failures are put to an operator.

use std::{fmt, path::PathBuf};

use url::Url;

use super::StoreError;
use crate::Error;

/// It prints without its password.
#[derive(Clone)]
pub(crate) enum Location {
    Sqlite(PathBuf),
    Postgres(Url),
}

impl Location {
    /// The error never quotes the URL, which may hold a password.
    pub fn parse(url: &str) -> Result<Self, Error> {
        let path = url.strip_prefix("sqlite://").or_else(|| url.strip_prefix("sqlite:"));
        let path = path.filter(|path| !path.contains(":memory:") && !path.contains('?'));
        let server = Url::parse(url).ok().filter(|url| matches!(url.scheme(), "postgres" | "postgresql"));
        let location = path.and_then(|path| std::path::absolute(path).ok()).map(Self::Sqlite);
        location.or(server.map(Self::Postgres)).ok_or_else(|| {
            Error::new("must be like sqlite://teahouse.db or postgres://user:password@host/database")
        })
    }

    pub(super) fn is_sqlite(&self) -> bool {
        matches!(self, Self::Sqlite(_))
    }

    pub(super) fn refusal(&self, cause: impl fmt::Display) -> Error {
        Error::new(format!("cannot use the database {self}: {cause}"))
    }

    pub(super) fn failure(&self, error: &StoreError) -> Error {
        self.refusal(self.explain(error))
    }

    /// The cause, and the likeliest fix.
    pub(super) fn explain(&self, error: &StoreError) -> String {
        let StoreError { cause, code } = error;
        // The primary result codes of https://sqlite.org/rescode.html
        let fix = match (self, code.parse::<u32>()) {
            (Self::Sqlite(_), Ok(5 | 6)) => "stop the program that holds it",
            (Self::Sqlite(_), Ok(11 | 26)) => "restore a backup, or point storage.url at another file",
            (Self::Sqlite(_), Ok(13)) => "free some space",
            (Self::Sqlite(_), _) => "check that its folder exists and that this user may write there",
            // The server turns this user away, or this kind of connection.
            _ if code == "28000" => "check the user and the sslmode in the URL, and the server's pg_hba.conf",
            _ if !code.is_empty() => {
                "check the user, the password and the database's name, and that the user may create tables"
            }
            _ => "check that the server is up, and the host, port and sslmode in the URL",
        };
        format!("{cause}; {fix}")
    }
}

impl fmt::Display for Location {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Sqlite(path) => path.display().fmt(out),
            // A password with a stray `/` or `?` in it parses as part of the path or the port.
            Self::Postgres(url)
                if url.as_str().matches('@').count() > usize::from(!url.username().is_empty()) =>
            {
                out.write_str("on PostgreSQL")
            }
            Self::Postgres(url) => write!(out, "postgres://{}{}", url.host_str().unwrap_or(""), url.path()),
        }
    }
}
