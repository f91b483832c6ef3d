//! What the framework knows of a plug-in before building it.

use std::time::Duration;

use crate::Lang;
use crate::command::Spec;

/// A plug-in's id, commands and translations.
///
/// Besides the keys of its [commands](Spec) and [options](super::Choice), its translations hold `title`, its name.
#[derive(Clone, Debug)]
pub struct Manifest {
    pub(crate) id: &'static str,
    pub(crate) commands: Vec<Spec>,
    pub(crate) texts: Vec<(Lang, &'static str)>,
    pub(crate) hears_endings: bool,
    pub(crate) hears_additions: bool,
    pub(crate) time_limit: Duration,
}

impl Manifest {
    /// The id names the plug-in in the config and the store, so it must never change. No game may have it too.
    pub fn new(id: &'static str) -> Self {
        let (commands, texts, time_limit) = (Vec::new(), Vec::new(), Duration::from_secs(30));
        Self { id, commands, texts, hears_endings: false, hears_additions: false, time_limit }
    }

    /// Adds a command.
    #[must_use]
    pub fn command(mut self, spec: Spec) -> Self {
        self.commands.push(spec);
        self
    }

    /// Translations, as Fluent source. The first language stands in for any that is missing.
    #[must_use]
    pub fn texts(mut self, lang: Lang, source: &'static str) -> Self {
        self.texts.push((lang, source));
        self
    }

    /// Asks for [`Event::GameEnded`](super::Event::GameEnded).
    #[must_use]
    pub fn on_game_ended(mut self) -> Self {
        self.hears_endings = true;
        self
    }

    /// Asks for [`Event::BotAdded`](super::Event::BotAdded).
    #[must_use]
    pub fn on_bot_added(mut self) -> Self {
        self.hears_additions = true;
        self
    }

    /// How long one call may take: 30 seconds unless set, and ten minutes at most.
    #[must_use]
    pub fn time_limit(mut self, limit: Duration) -> Self {
        self.time_limit = limit.min(Duration::from_secs(600));
        self
    }
}
