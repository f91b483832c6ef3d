//! All that the bot offers, as the built-in commands describe it.

use super::listing::{Description, Listing, Suggestion, Translated, squeeze};

#[derive(Default)]
pub(crate) struct Directory {
    pub commands: Vec<Listing>,
    pub games: Vec<GameInfo>,
    /// The plug-ins that have a page in `/settings`.
    pub plugins: Vec<GameInfo>,
    pub description: Description,
}

impl Directory {
    /// The game with this id, title, or word that starts it.
    pub fn game(&self, word: &str) -> Option<&GameInfo> {
        let word = squeeze(word);
        let is_named = |game: &&GameInfo| game.suggestion().names().any(|name| squeeze(name) == word);
        self.games.iter().find(is_named).filter(|_| !word.is_empty())
    }

    /// The games and plug-ins that have a page in `/settings`.
    pub fn pages(&self) -> impl Iterator<Item = &GameInfo> + Clone {
        self.games.iter().chain(&self.plugins)
    }

    pub fn suggest_games(&self) -> Vec<Suggestion> {
        self.games.iter().map(GameInfo::suggestion).collect()
    }
}

/// What the built-in commands say of a game. `/settings` describes a plug-in in the same way.
#[derive(Default)]
pub(crate) struct GameInfo {
    pub id: &'static str,
    pub title: Translated,
    pub rules: Translated,
    pub tries: Translated,
    pub is_plugin: bool,
    pub daily: bool,
    pub shareable: bool,
    pub has_seats: bool,
    /// The names and aliases of the command that starts it; the declared name first.
    pub starts: Vec<&'static str>,
    /// Its start command, its verbs and its other commands, in its own words.
    pub commands: Vec<Listing>,
    pub options: Vec<OptionInfo>,
    /// Its leaderboards besides that of wins.
    pub leaderboards: Vec<Suggestion>,
}

impl GameInfo {
    pub fn suggestion(&self) -> Suggestion {
        Suggestion::new(self.id, self.title.clone()).or(self.starts.iter().copied())
    }

    pub fn has_command(&self, name: &str) -> bool {
        self.commands.iter().any(|listing| listing.name == name)
    }

    pub fn start_command(&self) -> &'static str {
        self.starts.first().copied().unwrap_or(self.id)
    }
}

/// Something that `/settings` can set, with all the names that it and its values go by.
#[derive(Clone)]
pub(crate) struct OptionInfo {
    pub name: Suggestion,
    pub about: Translated,
    pub values: Vec<Suggestion>,
    pub locked: bool,
}
