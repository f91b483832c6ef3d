//! The command list, as global slash commands.
//!
//! <https://discord.com/developers/docs/interactions/application-commands>

use serde::Deserialize;
use serde_json::{Value, json};
use serenity::{
    all::{ApplicationId, CommandId, CommandOptionType},
    http::{LightMethod, Route},
};
use teahouse::{
    Lang,
    adapter::Failure,
    command::{ArgumentKind, Listing, Parameter, Translated},
};

use crate::{
    install::Install,
    markdown::CommandIds,
    payload::clip,
    published::{MAX_CHOICES, choice, choice_name},
    rest::{Rest, decode},
};

const MAX_COMMANDS: usize = 100;
const MAX_OPTIONS: usize = 25;
const MAX_NAME: usize = 32;
const MAX_DESCRIPTION: usize = 100;
const MAX_INTEGER: i64 = (1 << 53) - 1;
/// The type of a slash command.
const SLASH: u64 = 1;

#[derive(Deserialize)]
struct Registered {
    id: CommandId,
    name: String,
    #[serde(rename = "type")]
    kind: u64,
}

/// Replaces the application's global slash commands, and returns their ids.
pub(crate) async fn publish(
    rest: &Rest,
    application_id: ApplicationId,
    listings: &[Listing],
) -> Result<CommandIds, Failure> {
    if listings.len() > MAX_COMMANDS {
        tracing::warn!(
            "Discord lists only the first {MAX_COMMANDS} commands; mention the bot to run the others"
        );
    }
    let (route, query) = (Route::Commands { application_id }, vec![("with_localizations", "true".into())]);
    let install: Install = rest.get(Route::Oauth2ApplicationCurrent).await?;
    // The request replaces commands of every type, so those made elsewhere are sent back as they are.
    let mut commands: Vec<Value> =
        decode(&rest.call_with(LightMethod::Get, route, Some(query), None).await?)?;
    commands.retain(|command| command["type"] != SLASH);
    commands.extend(listings.iter().take(MAX_COMMANDS).map(|it| command(it, listings, &install)));
    let registered: Vec<Registered> =
        decode(&rest.call(LightMethod::Put, route, Some(json!(commands).into())).await?)?;
    let id = |name| Some(registered.iter().find(|it| it.kind == SLASH && it.name == name)?.id);
    let mut ids = CommandIds::new();
    for (Listing { name, subcommands, .. }, id) in listings.iter().filter_map(|it| Some((it, id(it.name)?))) {
        // A command with subcommands cannot be run by itself.
        ids.extend(subcommands.is_empty().then(|| (format!("/{name}"), id)));
        ids.extend(subcommands.iter().take(MAX_OPTIONS).map(|it| (format!("/{name} {}", it.name), id)));
    }
    Ok(ids)
}

/// Admins' commands are shown to all: Discord cannot tell who is a bot admin, so the framework checks.
fn command(listing: &Listing, siblings: &[Listing], install: &Install) -> Value {
    let mut command = entry(listing, siblings);
    command["integration_types"] = json!(install.integration_types());
    command["contexts"] = json!(install.contexts());
    command
}

/// A command or a subcommand, which have one shape.
fn entry(listing: &Listing, siblings: &[Listing]) -> Value {
    let subcommands = listing.subcommands.iter().map(|subcommand| {
        let mut option = entry(subcommand, &listing.subcommands);
        option["type"] = json!(CommandOptionType::SubCommand);
        option
    });
    // Discord wants the required options first.
    let (required, optional): (Vec<_>, Vec<_>) = listing.parameters.iter().partition(|it| it.required);
    let options =
        subcommands.chain(required.into_iter().chain(optional).map(|it| option(it, &listing.parameters)));
    let mut entry = described(listing.name, &listing.about);
    entry["name_localizations"] =
        translated_names(listing, siblings, |it, lang| (it.name, it.names.get(lang)));
    entry["options"] = options.take(MAX_OPTIONS).collect();
    entry
}

fn option(parameter: &Parameter, siblings: &[Parameter]) -> Value {
    let kind = match parameter.kind {
        _ if parameter.is_flag => CommandOptionType::Boolean,
        ArgumentKind::Number(_) => CommandOptionType::Integer,
        ArgumentKind::Player => CommandOptionType::User,
        _ => CommandOptionType::String,
    };
    let mut option = described(parameter.name, &parameter.about);
    (option["type"], option["required"]) = (json!(kind), json!(parameter.required));
    option["name_localizations"] =
        translated_names(parameter, siblings, |it, lang| (it.name, it.names.get(lang)));
    if let ArgumentKind::Number(range) = &parameter.kind {
        let limit = |number: &i64| json!(number.clamp(&-MAX_INTEGER, &MAX_INTEGER));
        (option["min_value"], option["max_value"]) = (limit(range.start()), limit(range.end()));
    }
    if !parameter.is_flag && !parameter.suggestions.is_empty() {
        match choices(parameter) {
            Some(choices) => option["choices"] = choices,
            None => option["autocomplete"] = json!(true),
        }
    }
    option
}

/// A fixed list, if the parameter has no other values and Discord can show them all.
fn choices(parameter: &Parameter) -> Option<Value> {
    let translated = |suggestion| {
        let mut choice = choice(suggestion, Lang::En)?;
        choice["name_localizations"] =
            other_languages().map(|lang| (lang.tag(), choice_name(suggestion, lang))).collect();
        Some(choice)
    };
    let is_list = parameter.is_closed && parameter.suggestions.len() <= MAX_CHOICES;
    is_list.then(|| parameter.suggestions.iter().map(translated).collect())?
}

/// The translations of a name that are valid, and that none of its `siblings` has. Any other would make Discord
/// refuse the whole list. `names` gives the declared name and the translated one.
fn translated_names<T>(item: &T, siblings: &[T], names: impl Fn(&T, Lang) -> (&str, &str)) -> Value {
    let usable = |lang: Lang| {
        let (declared, name) = names(item, lang);
        let namesakes = siblings.iter().map(|it| names(it, lang)).filter(|it| it.0 == name || it.1 == name);
        (name != declared && is_name(name) && namesakes.count() == 1).then_some((lang.tag(), name))
    };
    other_languages().filter_map(usable).collect()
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

/// Whether Discord takes a translated name.
fn is_name(name: &str) -> bool {
    (1..=MAX_NAME).contains(&name.chars().count())
        && name.chars().all(|c| (c.is_alphanumeric() && !c.is_uppercase()) || matches!(c, '-' | '_'))
}

#[cfg(test)]
mod tests;
