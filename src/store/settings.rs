//! What a chat's admins have chosen.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use crate::Lang;
use crate::game::{Choice, Options};

/// Stored as JSON. Whatever is absent follows the config.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct ChatSettings {
    pub language: Option<String>,
    pub pictures: Option<bool>,
    pub timezone: Option<String>,
    /// Whether `/invite`, `/join` and `/leave` are open to players who are not admins.
    #[serde(rename = "anyone_links")]
    pub anyone_shares: bool,
    /// Whether players are never pinged here.
    pub no_pings: bool,
    /// The ids of games that cannot be started here, and of plug-ins that are off.
    pub off: BTreeSet<String>,
    /// By the id of a game or a plug-in, then by the option's name.
    pub options: BTreeMap<String, BTreeMap<String, String>>,
    /// Accounts rather than players, so that a player is still ignored after `/forgetme`.
    pub ignored: BTreeSet<String>,
    /// Whether some of what is stored could not be read.
    #[serde(skip)]
    pub is_damaged: bool,
}

impl ChatSettings {
    /// A field that cannot be read follows the config, so that the chat can still play and change it.
    pub(super) fn parse(json: &str) -> Self {
        serde_json::from_str(json).unwrap_or_else(|_| {
            let mut fields: Map<String, Value> = serde_json::from_str(json).unwrap_or_default();
            fields.retain(|name, value| Self::deserialize(json!({ name: value })).is_ok());
            Self { is_damaged: true, ..Self::deserialize(fields).unwrap_or_default() }
        })
    }

    /// The values of a game's or a plug-in's options. One that is no longer offered gives way to the default.
    pub fn options_of(&self, id: &str, choices: &[Choice]) -> Options {
        let chosen = self.options.get(id);
        let value = |choice: &Choice| choice.find(chosen.filter(|_| !choice.locked)?.get(choice.name)?);
        Options(choices.iter().map(|it| (it.name, value(it).unwrap_or(it.default))).collect())
    }

    pub fn lang(&self) -> Option<Lang> {
        self.language.as_deref().and_then(Lang::from_tag)
    }
}
