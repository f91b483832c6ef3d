//! What an operator can do besides running the bot: check it, back it up and move its store.

use std::io::Write;
use std::path::PathBuf;

use futures_util::future::join_all;

use super::builder::{Adapters, App};
use crate::Error;
use crate::base::blocking;
use crate::config::Config;
use crate::registry::Registry;
use crate::services::request;
use crate::store::Location;

type Inspect = fn(&Location) -> Result<String, Error>;

impl App {
    /// Reads the config, every file that it names and an SQLite store, and changes nothing. Returns a
    /// report for the operator.
    ///
    /// # Errors
    /// With the first fault that would stop the bot, or else a line for each mistake that it would only warn of.
    pub async fn check(self) -> Result<String, Error> {
        Ok(self.check_with(Location::inspect).await?.0)
    }

    /// As [`check`](Self::check), and also tries a database server and each platform's credentials.
    ///
    /// # Errors
    /// As `check` does, or if no platform has a token. If a platform fails, the error has the lines of every
    /// platform, with the failures first.
    pub async fn check_online(self) -> Result<String, Error> {
        let with_token = self.adapters.iter().filter(|kind| kind.shape.get("token").is_some());
        let tables: Vec<_> = with_token.map(|kind| format!("[{}]", kind.section)).collect();
        let (report, adapters) = self.check_with(Location::inspect_online).await?;
        let answers = join_all(adapters.iter().map(|adapter| request(adapter.diagnose()))).await;
        let (mut failures, mut lines) = (String::new(), String::new());
        for (platform, answer) in adapters.iter().map(|adapter| adapter.platform()).zip(answers) {
            match answer {
                Ok(facts) => lines.extend(facts.iter().map(|fact| format!("{platform}: {fact}\n"))),
                Err(cause) => failures += &format!("{platform}: {cause}\n"),
            }
        }
        if !failures.is_empty() {
            return Err(Error::new((failures + &lines).trim_end()));
        }
        // An adapter that has no credentials to try has nothing to say.
        if lines.is_empty() && !tables.is_empty() {
            return Err(Error::new(format!(
                "no platform has a token; give one a token, in {}",
                tables.join(" or ")
            )));
        }
        Ok(report + &lines)
    }

    async fn check_with(self, inspect: Inspect) -> Result<(String, Adapters), Error> {
        blocking(move || {
            let tree = self.read()?;
            let (registry, adapters) =
                (Registry::build(&tree, &self.parts, Default::default())?, self.adapters(&tree)?);
            let warnings = self.warnings(&tree, adapters.iter().map(|adapter| adapter.platform()))?;
            if !warnings.is_empty() {
                return Err(Error::new(warnings.join("\n")));
            }
            let store = inspect(&Location::parse(&registry.config.storage.url)?)?;
            let platforms: Vec<_> = adapters.iter().map(|adapter| adapter.platform()).collect();
            let platforms = if platforms.is_empty() { "none".into() } else { platforms.join(", ") };
            let mut report = format!("The config is good. Platforms: {platforms}.\nThe database {store}\n");
            report.extend(registry.notes.iter().map(|note| format!("{note}\n")));
            Ok((report, adapters))
        })
        .await
    }

    /// Copies the SQLite store to a new file, as it stands at one moment. The bot may be running.
    ///
    /// # Errors
    /// If the config or the database is bad, or the file exists or cannot be written.
    pub async fn back_up(self, file: impl Into<PathBuf>) -> Result<(), Error> {
        let file = file.into();
        blocking(move || self.store()?.back_up(&file)).await
    }

    /// As [`back_up`](Self::back_up), but writes the copy to `out`. It needs room for a temporary file beside the store.
    ///
    /// # Errors
    /// If the config or the database is bad, or the copy cannot be written.
    pub async fn back_up_to(self, out: impl Write + Send + 'static) -> Result<(), Error> {
        blocking(move || self.store()?.back_up_to(out)).await
    }

    /// Copies the whole SQLite store into the empty PostgreSQL database at `url`, and gives `progress` a line
    /// for each batch of rows. The SQLite file keeps its data.
    ///
    /// # Errors
    /// If either database is bad, a bot is using the first, or the second is not empty. Nothing is then copied.
    pub async fn copy_store_to(
        self,
        url: &str,
        progress: impl FnMut(&str) + Send + 'static,
    ) -> Result<(), Error> {
        let to =
            Location::parse(url).map_err(|cause| Error::new(format!("the new database's URL {cause}")))?;
        blocking(move || self.store()?.transfer(&to, progress)).await
    }

    /// Blocks on the config file.
    fn store(&self) -> Result<Location, Error> {
        Location::parse(&Config::read(&self.read()?)?.storage.url)
    }
}
