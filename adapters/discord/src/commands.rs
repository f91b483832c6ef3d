//! The command list, as global slash commands.
//!
//! <https://discord.com/developers/docs/interactions/application-commands>

use serde_json::json;
use serenity::{
    all::{
        ApplicationId, CommandOptionType, CreateCommand, CreateCommandOption, InstallationContext,
        InteractionContext,
    },
    http::{LightMethod, Route},
};
use teahouse::{
    Lang,
    adapter::Failure,
    command::{Listing, Parameter, Translated},
};

use crate::{payload::clip, rest::Rest};

const MAX_COMMANDS: usize = 100;
const MAX_OPTIONS: usize = 25;
const MAX_NAME: usize = 32;
const MAX_DESCRIPTION: usize = 100;

/// Replaces all of the application's global commands.
pub(crate) async fn publish(
    rest: &Rest,
    application_id: ApplicationId,
    listings: &[Listing],
) -> Result<(), Failure> {
    if listings.len() > MAX_COMMANDS {
        tracing::warn!(
            "Discord lists only the first {MAX_COMMANDS} commands; mention the bot to run the others"
        );
    }
    let commands: Vec<_> = listings.iter().take(MAX_COMMANDS).map(command).collect();
    rest.call(LightMethod::Put, Route::Commands { application_id }, Some(json!(commands).into())).await?;
    Ok(())
}

/// Admins' commands are shown to all: Discord cannot tell who is a bot admin, so the framework checks.
fn command(listing: &Listing) -> CreateCommand {
    let mut command = CreateCommand::new(listing.name)
        .description(describe(&listing.about, Lang::En, listing.name))
        .integration_types(vec![InstallationContext::Guild])
        .contexts(vec![InteractionContext::Guild, InteractionContext::BotDm])
        .set_options(listing.parameters.iter().take(MAX_OPTIONS).map(option).collect());
    for lang in other_languages() {
        command = command.description_localized(lang.tag(), describe(&listing.about, lang, listing.name));
        let name = listing.names.get(lang);
        if name != listing.name && is_name(name) {
            command = command.name_localized(lang.tag(), name);
        }
    }
    command
}

fn option(parameter: &Parameter) -> CreateCommandOption {
    let kind = if parameter.is_flag { CommandOptionType::Boolean } else { CommandOptionType::String };
    let about = |lang| describe(&parameter.about, lang, parameter.name);
    let option = CreateCommandOption::new(kind, parameter.name, about(Lang::En)).required(parameter.required);
    other_languages().fold(option, |option, lang| option.description_localized(lang.tag(), about(lang)))
}

/// Those besides English, which is the default. Their tags are also Discord's.
fn other_languages() -> impl Iterator<Item = Lang> {
    Lang::ALL.iter().copied().filter(|&lang| lang != Lang::En)
}

/// A description may not be empty, so the name stands in for a missing one.
fn describe(about: &Translated, lang: Lang, name: &str) -> String {
    let about = about.get(lang).trim();
    clip(if about.is_empty() { name } else { about }, MAX_DESCRIPTION)
}

/// Whether Discord takes a translated name. One that it does not would sink the whole list.
fn is_name(name: &str) -> bool {
    (1..=MAX_NAME).contains(&name.chars().count())
        && name.chars().all(|c| (c.is_alphanumeric() && !c.is_uppercase()) || matches!(c, '-' | '_'))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_may_be_chinese_but_not_spaced_or_capital() {
        assert!(is_name("猜成语") && is_name("new_game-2"));
        for bad in ["", "新 游戏", "Start", "开始！", &"a".repeat(33)] {
            assert!(!is_name(bad), "{bad}");
        }
    }
}
