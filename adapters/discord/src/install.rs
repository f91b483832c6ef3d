//! How the application can be installed, as its Installation page in the Developer Portal sets it.
//!
//! <https://discord.com/developers/docs/resources/application#installation-context>

use serde::Deserialize;
use serenity::all::{ApplicationId, InstallationContext, InteractionContext};

use crate::permissions::{ASKED_FOR, Granted, english_names};

/// The part of the application that says so.
#[derive(Deserialize)]
pub(crate) struct Install {
    integration_types_config: Option<Contexts>,
    custom_install_url: Option<String>,
}

#[derive(Deserialize)]
struct Contexts {
    #[serde(rename = "0")]
    guild: Option<Context>,
    #[serde(rename = "1")]
    user: Option<Context>,
}

#[derive(Deserialize)]
struct Context {
    oauth2_install_params: Option<Defaults>,
}

/// What the Add App button asks for.
#[derive(Deserialize)]
struct Defaults {
    scopes: Vec<String>,
    permissions: Granted,
}

impl Install {
    fn by_users(&self) -> bool {
        self.integration_types_config.as_ref().is_some_and(|it| it.user.is_some())
    }

    fn in_servers(&self) -> bool {
        !self.by_users() || self.guild().is_some()
    }

    fn guild(&self) -> Option<&Context> {
        self.integration_types_config.as_ref()?.guild.as_ref()
    }

    /// A command may name only those that the application supports.
    pub fn integration_types(&self) -> Vec<InstallationContext> {
        let guild = self.in_servers().then_some(InstallationContext::Guild);
        guild.into_iter().chain(self.by_users().then_some(InstallationContext::User)).collect()
    }

    pub fn contexts(&self) -> Vec<InteractionContext> {
        let others = self.by_users().then_some(InteractionContext::PrivateChannel);
        [InteractionContext::Guild, InteractionContext::BotDm].into_iter().chain(others).collect()
    }

    /// What an operator should know or change.
    pub fn advice(&self, id: ApplicationId) -> impl Iterator<Item = String> {
        let for_users = match self.by_users() {
            true => format!(
                "Players can add it to their own accounts: https://discord.com/oauth2/authorize?client_id={id}\
                 &integration_type=1&scope=applications.commands"
            ),
            false => {
                "User Install is off, so it plays only where it is invited. To let players add it to their \
                      own accounts, turn that on under Installation in the portal, and restart the bot."
                    .into()
            }
        };
        self.advice_for_servers().into_iter().chain([for_users])
    }

    fn advice_for_servers(&self) -> Option<String> {
        if !self.in_servers() {
            return Some(
                "Guild Install is off, so no server can add it. Turn that on under Installation in the \
                         portal, and restart the bot."
                    .into(),
            );
        }
        if self.custom_install_url.as_ref().is_some_and(|url| !url.is_empty()) {
            return None;
        }
        let defaults = self.guild().and_then(|guild| guild.oauth2_install_params.as_ref());
        let place = "Under Installation in the portal, in the default settings for Guild Install, add";
        let Some(defaults) = defaults.filter(|it| it.scopes.iter().any(|scope| scope == "bot")) else {
            return Some(format!(
                "The Add App button does not add the bot itself to a server, so it hears no messages there. \
                 {place} the bot scope and these permissions: {}.",
                english_names(ASKED_FOR)
            ));
        };
        let missing = defaults.permissions.lacks(ASKED_FOR);
        (!missing.is_empty()).then(|| {
            format!("The Add App button asks for too few permissions. {place}: {}.", english_names(missing))
        })
    }
}
