//! Which database a storage URL names, and how its failures are put to an operator.

use std::fmt;
use std::path::PathBuf;

use super::query::{Result, StoreError};
use crate::Error;

/// It prints without its password.
#[derive(Clone)]
pub(crate) enum Location {
    Sqlite(PathBuf),
    #[cfg(feature = "postgres")]
    Postgres(url::Url),
}

impl Location {
    /// The error never quotes the URL, which may hold a password.
    pub fn parse(url: &str) -> Result<Self, Error> {
        let path = url.strip_prefix("sqlite://").or_else(|| url.strip_prefix("sqlite:"));
        let path = path.filter(|path| !path.contains(":memory:") && !path.contains('?'));
        let location = path.and_then(|path| std::path::absolute(path).ok()).map(Self::Sqlite);
        #[cfg(feature = "postgres")]
        if let Some(url) =
            url::Url::parse(url).ok().filter(|it| matches!(it.scheme(), "postgres" | "postgresql"))
        {
            return Ok(Self::Postgres(url));
        }
        location.ok_or(Error::new(match cfg!(feature = "postgres") {
            true => "must be like sqlite://teahouse.db or postgres://user:password@host/database",
            false => "must be like sqlite://teahouse.db, since this build lacks the feature `postgres`",
        }))
    }

    pub(crate) fn is_sqlite(&self) -> bool {
        matches!(self, Self::Sqlite(_))
    }

    pub(crate) fn refusal(&self, cause: impl fmt::Display) -> Error {
        Error::new(format!("cannot use the database {self}: {cause}"))
    }

    pub(crate) fn failure(&self, error: &StoreError) -> Error {
        self.refusal(self.explain(error))
    }

    /// The cause, and the likeliest fix.
    pub(crate) fn explain(&self, error: &StoreError) -> String {
        let StoreError { cause, code, .. } = error;
        // The primary result codes of https://sqlite.org/rescode.html
        let fix = match (self, code.parse::<u32>()) {
            (Self::Sqlite(_), Ok(5 | 6)) => "stop the program that holds it",
            (Self::Sqlite(_), Ok(11 | 26)) => "restore a backup, or point storage.url at another file",
            (Self::Sqlite(_), Ok(13)) => "free some space",
            (Self::Sqlite(_), _) => "check that its folder exists and that this user may write there",
            _ => match code.as_str() {
                "" => "check that the server is up, and the host, port and sslmode in the URL",
                "28000" => "check the user and the sslmode in the URL, and the server's pg_hba.conf",
                "28P01" => "check the user and the password in the URL",
                "3D000" => "check the database's name in the URL",
                "42501" | "3F000" => "let the user create tables in the schema",
                "42P07" => {
                    "another program uses that name, so give the bot a schema or a database of its own"
                }
                "26000" | "42P05" => "behind PgBouncer, set pool_mode = session",
                // PgBouncer gives this code to all its errors.
                "08P01" => {
                    "behind PgBouncer, check its list of users and databases, and set pool_mode = session"
                }
                _ => "the server's log may say more",
            },
        };
        format!("{cause}; {fix}")
    }
}

impl fmt::Display for Location {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Sqlite(path) => path.display().fmt(out),
            // A password with a stray `/` or `?` in it parses as part of the path or the port.
            #[cfg(feature = "postgres")]
            Self::Postgres(url)
                if url.as_str().matches('@').count() > usize::from(!url.username().is_empty()) =>
            {
                out.write_str("on PostgreSQL")
            }
            #[cfg(feature = "postgres")]
            Self::Postgres(url) => {
                write!(out, "postgres://{}", &url[url::Position::BeforeHost..url::Position::AfterPath])
            }
        }
    }
}

#[cfg(all(test, feature = "postgres"))]
mod tests {
    use super::*;

    #[test]
    fn a_server_prints_with_its_port_and_without_its_password() {
        for (url, printed) in [
            ("postgres://tea:hunter2@db:6432/games?password=hunter2", "postgres://db:6432/games"),
            ("postgresql://tea@db/games", "postgres://db/games"),
            ("postgres://tea:1234/hunter2@db/games", "on PostgreSQL"),
        ] {
            assert_eq!(Location::parse(url).unwrap().to_string(), printed);
        }
    }
}
