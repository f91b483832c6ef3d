//! The command list, as global slash commands.
//!
//! <https://discord.com/developers/docs/interactions/application-commands>

use serde_json::{Value, json};
use serenity::{
    all::{ApplicationId, CommandOptionType, InstallationContext, InteractionContext},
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
    let commands: Vec<_> = listings.iter().take(MAX_COMMANDS).map(|it| command(it, listings)).collect();
    rest.call(LightMethod::Put, Route::Commands { application_id }, Some(json!(commands).into())).await?;
    Ok(())
}

/// Admins' commands are shown to all: Discord cannot tell who is a bot admin, so the framework checks.
fn command(listing: &Listing, siblings: &[Listing]) -> Value {
    let mut command = entry(listing, siblings);
    command["integration_types"] = json!([InstallationContext::Guild]);
    command["contexts"] = json!([InteractionContext::Guild, InteractionContext::BotDm]);
    command
}

/// A command or a subcommand, which have one shape.
fn entry(listing: &Listing, siblings: &[Listing]) -> Value {
    let subcommands = listing.subcommands.iter().map(|subcommand| {
        let mut option = entry(subcommand, &listing.subcommands);
        option["type"] = json!(CommandOptionType::SubCommand);
        option
    });
    let options = subcommands.chain(listing.parameters.iter().map(option));
    let names = other_languages().filter_map(|lang| {
        let name = listing.names.get(lang);
        let namesakes = siblings.iter().filter(|it| it.name == name || it.names.get(lang) == name);
        (name != listing.name && is_name(name) && namesakes.count() == 1).then_some((lang.tag(), name))
    });
    let mut entry = described(listing.name, &listing.about);
    entry["name_localizations"] = names.collect();
    entry["options"] = options.take(MAX_OPTIONS).collect();
    entry
}

fn option(parameter: &Parameter) -> Value {
    let kind = if parameter.is_flag { CommandOptionType::Boolean } else { CommandOptionType::String };
    let mut option = described(parameter.name, &parameter.about);
    (option["type"], option["required"]) = (json!(kind), json!(parameter.required));
    option
}

/// A description may not be empty, so the name stands in for a missing one.
fn described(name: &str, about: &Translated) -> Value {
    let words = |lang| {
        let about = about.get(lang).trim();
        clip(if about.is_empty() { name } else { about }, MAX_DESCRIPTION)
    };
    let translated: Value = other_languages().map(|lang| (lang.tag(), words(lang))).collect();
    json!({ "name": name, "description": words(Lang::En), "description_localizations": translated })
}

/// Those besides English, which is the default. Their tags are also Discord's.
fn other_languages() -> impl Iterator<Item = Lang> {
    Lang::ALL.iter().copied().filter(|&lang| lang != Lang::En)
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
