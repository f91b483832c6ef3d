//! How menus and `/help` list the commands and the games.

use std::sync::Arc;

use super::entries::Entry;
use super::games::LoadedGame;
use super::plugins::LoadedPlugin;
use crate::Phrase;
use crate::base::Catalog;
use crate::command::{
    Argument, ArgumentKind, Call, Description, Directory, GameInfo, Listing, OptionInfo, Parameter, Spec,
    Suggestion, Translated, Values,
};
use crate::game::Choice;

pub(super) fn build_directory(
    texts: &Catalog,
    games: &[Arc<LoadedGame>],
    plugins: &[Arc<LoadedPlugin>],
    all: &[Arc<Entry>],
) -> Directory {
    let mut commands: Vec<Listing> = Vec::new();
    for listing in
        all.iter().filter(|entry| !entry.spec.hidden).map(|entry| listing(&entry.catalog, &entry.spec, "cmd"))
    {
        let Some(shared) = commands.iter_mut().find(|known| known.name == listing.name) else {
            commands.push(listing);
            continue;
        };
        let aliases: Vec<_> = listing.aliases.into_iter().filter(|it| !shared.aliases.contains(it)).collect();
        shared.aliases.extend(aliases);
        // A shared verb offers the text argument of any of its games, and insists on none, nor on its values.
        shared.about = either(&shared.about, &listing.about);
        match (shared.parameters.first_mut(), listing.parameters.first()) {
            (None, _) => shared.parameters = listing.parameters,
            (Some(known), Some(new)) if !known.is_flag && !new.is_flag => {
                known.about = either(&known.about, &new.about);
            }
            _ => {}
        }
        shared.parameters.iter_mut().for_each(|it| (it.required, it.is_closed) = (false, false));
    }
    let games = games.iter().map(|game| game_info(game, all)).collect();
    let plugins = plugins.iter().filter(|plugin| plugin.has_settings()).map(|it| plugin_info(it)).collect();
    let mut directory = Directory { commands, games, plugins, description: Description::default() };
    directory.description = description(texts, &directory);
    for entry in all {
        let Values::Listed(list) = entry.spec.values else { continue };
        let suggestions = list(&directory, texts);
        let listing = directory.commands.iter_mut().find(|listing| listing.name == entry.spec.name);
        if let Some(text) = listing.and_then(|listing| listing.parameters.first_mut()) {
            text.suggestions = suggestions;
        }
    }
    directory
}

impl Entry {
    /// The listing of the command or subcommand that a call names, even if that is hidden.
    pub fn listing(&self, call: &Call) -> Listing {
        let before =
            if call.subcommand().is_some() { format!("cmd-{}", self.spec.name) } else { "cmd".into() };
        listing(&self.catalog, self.spec.called(call), &before)
    }
}

/// What several games say of a verb that they share, with each wording once.
fn either(known: &Translated, new: &Translated) -> Translated {
    const SEPARATOR: &str = " · ";
    Translated::new(|lang| match (known.get(lang), new.get(lang)) {
        (known, new) if known.split(SEPARATOR).any(|it| it == new) => known.to_owned(),
        (known, new) => [known, new].join(SEPARATOR),
    })
}

fn game_info(LoadedGame { manifest, catalog, options, .. }: &LoadedGame, all: &[Arc<Entry>]) -> GameInfo {
    // The framework's verbs, such as `/stop`, have the framework's translations.
    let own = all.iter().filter(|entry| entry.game().is_some() && Arc::ptr_eq(&entry.catalog, catalog));
    GameInfo {
        id: manifest.id,
        title: Translated::of(catalog, "title", manifest.id),
        rules: Translated::of(catalog, "rules", ""),
        tries: Translated::of(catalog, "tries", ""),
        daily: manifest.daily,
        shareable: manifest.shareable,
        has_seats: manifest.seats.is_some(),
        starts: manifest.start.words().collect(),
        commands: own
            .filter(|entry| !entry.spec.hidden)
            .map(|entry| listing(catalog, &entry.spec, "cmd"))
            .collect(),
        options: option_infos(catalog, options),
        leaderboards: manifest
            .leaderboards
            .iter()
            .map(|name| Suggestion::new(*name, Translated::of(catalog, format!("top-{name}"), name)))
            .collect(),
        is_plugin: false,
    }
}

fn plugin_info(LoadedPlugin { manifest, catalog, options, .. }: &LoadedPlugin) -> GameInfo {
    let (id, options) = (manifest.id, option_infos(catalog, options));
    GameInfo {
        id,
        title: Translated::of(catalog, "title", id),
        options,
        is_plugin: true,
        ..GameInfo::default()
    }
}

fn option_infos(catalog: &Catalog, options: &[Choice]) -> Vec<OptionInfo> {
    options.iter().map(|it| option_info(catalog, &format!("option-{}", it.name), it)).collect()
}

/// `key` is what the option's translation keys begin with.
pub(crate) fn option_info(catalog: &Catalog, key: &str, choice: &Choice) -> OptionInfo {
    let value = |&value: &&'static str| {
        let find = |lang, key: String| catalog.find(lang, &Phrase::new(key));
        let label =
            |lang| find(lang, format!("{key}-{value}")).or_else(|| find(lang, format!("value-{value}")));
        let label = Translated::new(|lang| label(lang).unwrap_or_else(|| value.to_owned()));
        Suggestion::new(value, label).or(choice.aliases_of(value))
    };
    let name = Suggestion::new(choice.name, Translated::of(catalog, key, choice.name));
    OptionInfo {
        name: name.or(choice.aliases.iter().copied()),
        about: Translated::of(catalog, format!("{key}-about"), ""),
        values: choice.values.iter().map(value).collect(),
        locked: choice.locked,
    }
}

fn description(catalog: &Catalog, directory: &Directory) -> Description {
    let say = |key, separator, item: &dyn Fn(&GameInfo, crate::Lang) -> String| {
        Translated::new(|lang| {
            let games: Vec<_> = directory.games.iter().map(|game| item(game, lang)).collect();
            catalog.say(lang, &Phrase::new(key).with("games", games.join(separator)))
        })
    };
    Description {
        short: say("profile-short", " · ", &|game, lang| game.title.get(lang).to_owned()),
        long: say("profile-long", "\n", &|it, lang| {
            format!("{} /{}", it.title.get(lang), it.start_command())
        }),
    }
}

/// `key` is what the command's translation keys begin with.
fn listing(catalog: &Catalog, spec: &Spec, key: &str) -> Listing {
    let Spec { name, aliases, text, values, flags, role, subcommands, .. } = spec;
    let key = format!("{key}-{name}");
    let word = |suffix: String, fallback| Translated::of(catalog, format!("{key}{suffix}"), fallback);
    let label = |suffix: String, declared| Translated::name(catalog, format!("{key}{suffix}"), declared);
    let flag = |name, aliases: &[&'static str]| Parameter {
        name,
        names: label(format!("-{name}-name"), name),
        aliases: aliases.to_vec(),
        about: word(format!("-{name}"), name),
        is_flag: true,
        kind: ArgumentKind::Text,
        required: false,
        suggestions: Vec::new(),
        is_closed: false,
    };
    let argument = |name, required, offered: &[&'static str], is_closed| {
        let suggest =
            |&it: &&'static str| Suggestion::new(it, label(format!("-{name}-{}", it.replace(' ', "-")), it));
        let suggestions = offered.iter().map(suggest).collect();
        Parameter { is_flag: false, required, suggestions, is_closed, ..flag(name, &[]) }
    };
    let offered = if let Values::Choices(all) | Values::Suggestions(all) = values { &all[..] } else { &[] };
    let text =
        text.map(|(name, required)| argument(name, required, offered, matches!(values, Values::Choices(_))));
    let typed = spec.arguments.iter().map(|Argument { name, kind, choices, required }| Parameter {
        kind: kind.clone(),
        ..argument(name, *required, choices, !choices.is_empty())
    });
    Listing {
        name,
        names: label("-name".into(), name),
        aliases: aliases.clone(),
        about: word(String::new(), name),
        parameters: text
            .into_iter()
            .chain(typed)
            .chain(flags.iter().map(|it| flag(it.name, &it.aliases)))
            .collect(),
        subcommands: subcommands
            .iter()
            .filter(|sub| !sub.hidden)
            .map(|sub| listing(catalog, sub, &key))
            .collect(),
        role: *role,
    }
}
