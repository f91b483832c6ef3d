//! The bot's command menus and descriptions, as the stand-in keeps them.

use std::collections::HashMap;

use serde_json::{Value, json};

use super::content::{list, require};

const MENU_ENTRIES: usize = 100;
const MENU_NAME: usize = 32;
const MENU_DESCRIPTION: usize = 256;
const SCOPES: [&str; 4] = ["default", "all_private_chats", "all_group_chats", "all_chat_administrators"];
pub const LONG: &str = "description";
pub const SHORT: &str = "short_description";

/// The language of a text for all languages is the empty string.
#[derive(Default)]
pub struct Profile {
    /// By scope and language.
    pub menus: HashMap<(String, String), Vec<Value>>,
    /// By field, which is [`LONG`] or [`SHORT`], and language.
    pub descriptions: HashMap<(&'static str, String), String>,
}

impl Profile {
    pub fn set_menu(&mut self, params: &Value) -> Result<Value, &'static str> {
        let (menu, scope) =
            (list(&params["commands"]), params["scope"]["type"].as_str().unwrap_or("default"));
        require(menu.len() <= MENU_ENTRIES, "BOT_COMMANDS_TOO_MUCH")?;
        require(SCOPES.contains(&scope), "can't parse BotCommandScope")?;
        for entry in menu {
            let [name, about] = ["command", "description"].map(|key| entry[key].as_str().unwrap_or_default());
            let plain = name.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'_'));
            require(plain && (1..=MENU_NAME).contains(&name.len()), "BOT_COMMAND_INVALID")?;
            require(
                (1..=MENU_DESCRIPTION).contains(&about.chars().count()),
                "BOT_COMMAND_DESCRIPTION_INVALID",
            )?;
        }
        self.menus.insert((scope.to_owned(), language(params)?), menu.to_vec());
        Ok(json!(true))
    }

    /// The description that a reader of `language` sees.
    pub fn description(&self, field: &'static str, language: &str) -> &str {
        let own = |language: &str| self.descriptions.get(&(field, language.to_owned()));
        own(language).or(own("")).map_or("", String::as_str)
    }

    pub fn get_description(&self, field: &'static str, params: &Value) -> Result<Value, &'static str> {
        Ok(json!({field: self.description(field, &language(params)?)}))
    }

    pub fn set_description(&mut self, field: &'static str, params: &Value) -> Result<Value, &'static str> {
        let (key, text) = ((field, language(params)?), params[field].as_str().unwrap_or_default().trim());
        require(
            text.chars().count() <= if field == LONG { 512 } else { 120 },
            "the description is too long",
        )?;
        if text.is_empty() {
            self.descriptions.remove(&key);
        } else {
            self.descriptions.insert(key, text.to_owned());
        }
        Ok(json!(true))
    }
}

fn language(params: &Value) -> Result<String, &'static str> {
    let code = params["language_code"].as_str().unwrap_or_default();
    require(matches!(code.len(), 0 | 2), "invalid language code specified").map(|()| code.to_owned())
}
