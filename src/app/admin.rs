//! What an operator can do besides running the bot: check it, back it up and move its store.

use std::path::PathBuf;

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
    /// With the first fault found.
    pub async fn check(self) -> Result<String, Error> {
        Ok(self.check_with(Location::inspect).await?.0)
    }

    /// As [`check`](Self::check), and also tries a database server and each platform's credentials.
    ///
    /// # Errors
    /// With the first fault found.
    pub async fn check_online(self) -> Result<String, Error> {
        let (mut report, adapters) = self.check_with(Location::inspect_online).await?;
        for adapter in adapters {
            let platform = adapter.platform();
            let lines = request(adapter.diagnose())
                .await
                .map_err(|cause| Error::new(format!("{platform}: {cause}")))?;
            report.extend(lines.iter().map(|line| format!("{platform}: {line}\n")));
        }
        Ok(report)
    }

    async fn check_with(self, inspect: Inspect) -> Result<(String, Adapters), Error> {
        blocking(move || {
            let tree = self.read()?;
            let (registry, adapters) =
                (Registry::build(&tree, &self.parts, Default::default())?, self.adapters(&tree)?);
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
