//! The application, and its global commands.

use serde_json::{Value, json};

use super::{
    json::{list, string},
    limits::{self, ensure},
    people::BOT_PERMISSIONS,
    rest::Error,
    state::{APPLICATION, State},
};

const ENTRY_POINT: u64 = 4;

impl State {
    pub(super) fn application(&self) -> Value {
        let guild =
            json!({ "scopes": ["applications.commands", "bot"], "permissions": BOT_PERMISSIONS.to_string() });
        let mut application = json!({
            "id": APPLICATION.to_string(), "name": "Teahouse", "interactions_endpoint_url": null,
            "bot_public": true, "bot_require_code_grant": false,
            "flags": 1 << 23 | u64::from(self.content_allowed) << 19,
            "integration_types_config": { "0": { "oauth2_install_params": guild }, "1": {} },
        });
        self.portal.iter().for_each(|(field, value)| application[field] = value.clone());
        application
    }

    pub fn command(&self, name: &str) -> Value {
        self.commands.iter().find(|command| command["name"] == name).unwrap().clone()
    }

    /// Translations are left out unless the query asks for them.
    pub(super) fn list_commands(&self, query: &str) -> Value {
        let listed = self.other_commands.iter().chain(&self.commands).cloned().map(|mut command| {
            if !query.contains("with_localizations=true") {
                command.as_object_mut().unwrap().retain(|field, _| !field.ends_with("_localizations"));
            }
            command
        });
        listed.collect()
    }

    /// Replaces the commands of every type. One that exists already keeps its id.
    pub(super) fn set_commands(&mut self, sent: &[Value]) -> Result<Value, Error> {
        let (mut slash, others): (Vec<_>, Vec<_>) =
            sent.iter().cloned().partition(|command| command["type"].as_u64().unwrap_or(1) == 1);
        let has_entry_point = |all: &[Value]| all.iter().any(|command| command["type"] == ENTRY_POINT);
        if has_entry_point(&self.other_commands) && !has_entry_point(&others) {
            return Err(Error::Code(400, 50240));
        }
        limits::commands(&slash)?;
        let supported = self.application()["integration_types_config"].clone();
        for command in &mut slash {
            let types = list(&command["integration_types"]);
            let is_supported = |kind: &Value| supported[kind.to_string()].is_object();
            ensure(types.iter().all(is_supported), "the application cannot be installed in that way")?;
            let in_other_dms = list(&command["contexts"]).contains(&json!(2));
            ensure(!in_other_dms || types.contains(&json!(1)), "only a user install reaches other DMs")?;
            let known =
                self.commands.iter().find(|it| it["name"] == command["name"]).map(|it| it["id"].clone());
            (command["id"], command["type"]) =
                (known.unwrap_or_else(|| json!(self.next_id().to_string())), json!(1));
        }
        (self.commands, self.other_commands) = (slash, others);
        Ok(self.list_commands("with_localizations=true"))
    }

    /// Checks that each `</name:id>` in a message is a command that can be run.
    pub(super) fn check_mentions(&self, content: &str) -> Result<(), String> {
        content.split("</").skip(1).filter_map(|rest| rest.split_once('>')?.0.split_once(':')).try_for_each(
            |(line, id)| {
                let (name, subcommand) = line.split_once(' ').unwrap_or((line, ""));
                let is_named = |command: &Value| {
                    let options = list(&command["options"]).iter();
                    let names: Vec<_> =
                        options.filter(|it| it["type"] == 1).map(|it| string(&it["name"])).collect();
                    let can_run =
                        if subcommand.is_empty() { names.is_empty() } else { names.contains(&subcommand) };
                    command["name"] == name && command["id"] == id && can_run
                };
                ensure(self.commands.iter().any(is_named), &format!("</{line}:{id}> is no command"))
            },
        )
    }
}
