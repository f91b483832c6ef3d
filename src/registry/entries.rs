//! Every command word, what it leads to, and how menus list it.

use std::{collections::HashMap, sync::Arc};

use super::{LoadedGame, Parts};
use crate::{
    Error, Phrase,
    command::{Command, Directory, Guide, Listing, Parameter, Spec, Translated},
    i18n::Catalog,
};

pub(crate) struct Entry {
    pub spec: Spec,
    pub target: Target,
    pub catalog: Arc<Catalog>,
}

pub(crate) enum Target {
    /// `/start`.
    Welcome,
    Start(Arc<LoadedGame>),
    /// `/join`.
    Join,
    /// Something done to a running game: one of its own verbs, or one of the framework's.
    Verb(Arc<LoadedGame>),
    /// A game's command that is no move.
    Inquiry(Arc<LoadedGame>),
    Command(Arc<dyn Command>),
    /// The built-in command at this place in the house's list.
    Builtin(usize),
}

impl Entry {
    pub const STOP: &str = "stop";
    pub const BOARD: &str = "board";
    pub const INVITE: &str = "invite";
    pub const LEAVE: &str = "leave";

    /// The game whose verb this is.
    pub fn verb_of(&self) -> Option<&Arc<LoadedGame>> {
        if let Target::Verb(game) = &self.target { Some(game) } else { None }
    }
}

/// `key` is what the command's translation keys begin with.
fn listing(catalog: &Catalog, spec: &Spec, key: &str) -> Listing {
    let Spec { name, text, flags, role, subcommands, .. } = spec;
    let key = format!("{key}-{name}");
    let word = |suffix: &str, fallback| translated(catalog, format!("{key}{suffix}"), fallback);
    let parameter = |name, is_flag, required| Parameter {
        about: word(&format!("-{name}"), name),
        name,
        is_flag,
        required,
    };
    let text = text.map(|(name, required)| parameter(name, false, required));
    Listing {
        name,
        names: word("-name", name),
        about: word("", name),
        parameters: text
            .into_iter()
            .chain(flags.iter().map(|flag| parameter(flag.name, true, false)))
            .collect(),
        subcommands: subcommands.iter().map(|sub| listing(catalog, sub, &key)).collect(),
        role: *role,
    }
}

fn translated(catalog: &Catalog, key: String, fallback: &str) -> Translated {
    let phrase = Phrase::new(key);
    Translated::new(|lang| catalog.find(lang, &phrase).unwrap_or_else(|| fallback.to_owned()))
}

pub(super) fn gather(
    catalog: &Arc<Catalog>,
    games: &[Arc<LoadedGame>],
    parts: &Parts,
) -> Result<Vec<Arc<Entry>>, Error> {
    let mut entries = Vec::new();
    let mut add =
        |spec, target, catalog: &Arc<Catalog>| entries.push(Entry { spec, target, catalog: catalog.clone() });
    add(Spec::new("start").text("game").aliases(&["开始", "開始"]), Target::Welcome, catalog);
    for game in games {
        add(game.manifest.start.clone(), Target::Start(game.clone()), &game.catalog);
        for verb in game.manifest.verbs.iter().filter(|verb| verb.name != Entry::STOP) {
            add(verb.clone(), Target::Verb(game.clone()), &game.catalog);
        }
        for command in &game.manifest.commands {
            add(command.clone(), Target::Inquiry(game.clone()), &game.catalog);
        }
    }
    for game in games {
        let declared = game.manifest.verbs.iter().find(|verb| verb.name == Entry::STOP).cloned();
        let stop = declared.unwrap_or_else(|| Spec::new(Entry::STOP));
        add(Spec::new(Entry::BOARD).aliases(&["棋盘", "棋盤"]), Target::Verb(game.clone()), catalog);
        add(stop.aliases(&["结束", "結束", "结束游戏", "結束遊戲"]), Target::Verb(game.clone()), catalog);
    }
    for game in games.iter().filter(|game| game.manifest.tables) {
        add(Spec::new(Entry::INVITE).aliases(&["邀请", "邀請"]), Target::Verb(game.clone()), catalog);
        add(Spec::new(Entry::LEAVE).aliases(&["离开", "離開"]), Target::Verb(game.clone()), catalog);
    }
    if games.iter().any(|game| game.manifest.tables) {
        add(Spec::new("join").required_text("code").aliases(&["加入"]), Target::Join, catalog);
    }
    for command in &parts.commands {
        let texts = Arc::new(Catalog::new(&command.texts(), Some(catalog.clone()))?);
        add(command.spec(), Target::Command(command.clone()), &texts);
    }
    for (at, spec) in parts.builtins.iter().enumerate() {
        add(spec.clone(), Target::Builtin(at), catalog);
    }
    check(&entries)?;
    Ok(entries.into_iter().map(Arc::new).collect())
}

fn check(entries: &[Entry]) -> Result<(), Error> {
    let mut owners: HashMap<&str, &Entry> = HashMap::new();
    for entry in entries {
        let name = entry.spec.name;
        let is_plain = name.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'_'));
        if !is_plain || !(1..=32).contains(&name.len()) {
            return Err(Error::new(format!("the command name {name:?} must be 1 to 32 of a-z, 0-9 and _")));
        }
        for word in entry.spec.words() {
            let owner = *owners.entry(word).or_insert(entry);
            let is_shared_verb = owner.spec.name == name && owner.verb_of().and(entry.verb_of()).is_some();
            if !std::ptr::eq(owner, entry) && !is_shared_verb {
                return Err(Error::new(format!("two commands are called {word:?}; rename one")));
            }
        }
    }
    Ok(())
}

pub(super) fn directory(games: &[Arc<LoadedGame>], entries: &[Arc<Entry>]) -> Directory {
    let mut commands: Vec<Listing> = Vec::new();
    for listing in entries.iter().map(|entry| listing(&entry.catalog, &entry.spec, "cmd")) {
        let Some(shared) = commands.iter_mut().find(|known| known.name == listing.name) else {
            commands.push(listing);
            continue;
        };
        // A shared verb offers the text argument of any of its games, and insists on none.
        if shared.parameters.is_empty() {
            shared.parameters = listing.parameters;
        }
        shared.parameters.iter_mut().for_each(|parameter| parameter.required = false);
    }
    let guide = |game: &Arc<LoadedGame>| {
        let (manifest, start) = (&game.manifest, &game.manifest.start);
        let verbs = manifest
            .verbs
            .iter()
            .chain(&manifest.commands)
            .map(|verb| verb.name)
            .filter(|&name| name != Entry::STOP);
        Guide {
            id: manifest.id,
            title: translated(&game.catalog, "title".into(), manifest.id),
            rules: translated(&game.catalog, "rules".into(), ""),
            tries: translated(&game.catalog, "tries".into(), ""),
            daily: manifest.daily,
            starts: start.words().collect(),
            commands: std::iter::once(start.name).chain(verbs).collect(),
        }
    };
    Directory { commands, games: games.iter().map(guide).collect() }
}
