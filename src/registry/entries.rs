//! Every command word, and what it leads to.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use super::games::LoadedGame;
use super::parts::Parts;
use super::plugins::LoadedPlugin;
use crate::Error;
use crate::base::Catalog;
use crate::command::{Command, Spec};

pub(crate) struct Entry {
    pub spec: Spec,
    pub target: Target,
    pub catalog: Arc<Catalog>,
    /// Who declared it, for an error message.
    author: String,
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
    GameCommand(Arc<LoadedGame>),
    Command(Arc<dyn Command>),
    Plugin(Arc<LoadedPlugin>),
    /// The built-in command at this place in the list of them.
    Builtin(usize),
}

impl Entry {
    pub const STOP: &str = "stop";
    /// The flag with which `/stop` asks no question.
    pub const YES: &str = "yes";
    pub const BOARD: &str = "board";
    pub const INVITE: &str = "invite";
    pub const LEAVE: &str = "leave";
    /// The words of the command that presses a choice where there are no buttons. Any entry with one of them comes first.
    pub const DO: [&str; 3] = ["do", "选", "選"];

    /// The game whose verb this is.
    pub fn verb_of(&self) -> Option<&Arc<LoadedGame>> {
        if let Target::Verb(game) = &self.target { Some(game) } else { None }
    }

    /// The game that it starts or belongs to.
    pub fn game(&self) -> Option<&Arc<LoadedGame>> {
        match &self.target {
            Target::Start(game) | Target::Verb(game) | Target::GameCommand(game) => Some(game),
            _ => None,
        }
    }

    /// Whether both are verbs with one name, which games may share.
    fn shares_verb(&self, other: &Self) -> bool {
        self.spec.name == other.spec.name && self.verb_of().and(other.verb_of()).is_some()
    }
}

pub(super) fn all_entries(
    catalog: &Arc<Catalog>,
    games: &[Arc<LoadedGame>],
    plugins: &[Arc<LoadedPlugin>],
    parts: &Parts,
) -> Result<Vec<Arc<Entry>>, Error> {
    let mut entries = Vec::new();
    let mut add = |spec, target, texts: &Arc<Catalog>| {
        let author = match &target {
            Target::Start(game) | Target::Verb(game) | Target::GameCommand(game)
                if !Arc::ptr_eq(texts, catalog) =>
            {
                format!("the game {}", game.manifest.id)
            }
            _ => "the framework".into(),
        };
        entries.push(Entry { spec, target, catalog: texts.clone(), author });
    };
    let start = Spec::new("start").text("game").suggesting(|directory, _| directory.suggest_games());
    add(start.aliases(&["开始", "開始"]), Target::Welcome, catalog);
    for game in games {
        add(game.manifest.start.clone(), Target::Start(game.clone()), &game.catalog);
        for verb in game.manifest.verbs.iter().filter(|verb| verb.name != Entry::STOP) {
            add(verb.clone(), Target::Verb(game.clone()), &game.catalog);
        }
        for command in &game.manifest.commands {
            add(command.clone(), Target::GameCommand(game.clone()), &game.catalog);
        }
    }
    for game in games {
        let declared = game.manifest.verbs.iter().find(|verb| verb.name == Entry::STOP).cloned();
        let mut stop = declared.unwrap_or_else(|| Spec::new(Entry::STOP));
        stop.flags.retain(|flag| flag.name != Entry::YES);
        let stop = stop.flag(Entry::YES, &["确定", "確定"]);
        let board = Spec::new(Entry::BOARD).text("game").suggesting(|directory, _| directory.suggest_games());
        add(board.aliases(&["棋盘", "棋盤"]), Target::Verb(game.clone()), catalog);
        add(stop.aliases(&["结束", "結束", "结束游戏", "結束遊戲"]), Target::Verb(game.clone()), catalog);
    }
    for game in games.iter().filter(|game| game.manifest.shareable) {
        add(Spec::new(Entry::INVITE).aliases(&["邀请", "邀請"]), Target::Verb(game.clone()), catalog);
        add(Spec::new(Entry::LEAVE).aliases(&["离开", "離開"]), Target::Verb(game.clone()), catalog);
    }
    if games.iter().any(|game| game.manifest.shareable) {
        add(Spec::new("join").required_text("code").aliases(&["加入"]), Target::Join, catalog);
    }
    for (name, command) in &parts.commands {
        let catalog = Arc::new(Catalog::new(&command.texts(), Some(catalog.clone()))?);
        let (spec, target) = (command.spec(), Target::Command(command.clone()));
        entries.push(Entry { spec, target, catalog, author: format!("the plug-in {name}") });
    }
    for plugin in plugins {
        for spec in plugin.manifest.commands.iter().cloned() {
            let (target, catalog) = (Target::Plugin(plugin.clone()), plugin.catalog.clone());
            entries.push(Entry {
                spec,
                target,
                catalog,
                author: format!("the plug-in {}", plugin.manifest.id),
            });
        }
    }
    for (place, spec) in parts.builtins.iter().enumerate() {
        let (spec, target) = (spec.clone().gives_way(), Target::Builtin(place));
        entries.push(Entry { spec, target, catalog: catalog.clone(), author: "the framework".into() });
    }
    give_way(&mut entries);
    check(&entries)?;
    Ok(entries.into_iter().map(Arc::new).collect())
}

/// Takes from each command that gives way the words that an ordinary command has, or an earlier one.
fn give_way(entries: &mut Vec<Entry>) {
    let mut place = 0;
    while let Some(entry) = entries.get(place) {
        let others = entries.iter().enumerate().filter(|(at, other)| *at < place || !other.spec.gives_way);
        let rivals =
            others.map(|(_, other)| other).filter(|it| entry.spec.gives_way && !it.shares_verb(entry));
        let taken: Vec<_> = rivals.flat_map(|other| other.spec.words()).collect();
        if taken.contains(&entry.spec.name) {
            entries.remove(place);
            continue;
        }
        let Spec { aliases, bare, .. } = &mut entries[place].spec;
        [aliases, bare].into_iter().for_each(|words| words.retain(|word| !taken.contains(word)));
        place += 1;
    }
}

pub(super) fn is_plain_name(name: &str) -> bool {
    (1..=32).contains(&name.len())
        && name.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'_'))
}

/// Why a declaration cannot work, if it cannot.
fn flaw(spec: &Spec, is_plugin: bool) -> Option<&'static str> {
    let Spec { arguments, flags, .. } = spec;
    let names: HashSet<_> =
        arguments.iter().map(|it| it.name).chain(flags.iter().map(|it| it.name)).collect();
    Some(match () {
        () if !is_plugin && (!arguments.is_empty() || spec.cooldown.is_some()) => {
            "only a Plugin's command can have typed arguments or a cooldown"
        }
        () if !is_plugin => return None,
        () if spec.text.is_some() => "declare its text with Argument::text",
        () if !spec.subcommands.is_empty() && !arguments.is_empty() => "give its arguments to a subcommand",
        () if names.len() < arguments.len() + flags.len() || !names.into_iter().all(is_plain_name) => {
            "each argument and flag needs a name of its own, of a-z, 0-9 and _"
        }
        () if arguments.iter().any(|it| it.choices.len() > 25) => "an argument can have 25 choices at most",
        () => return None,
    })
}

fn check(entries: &[Entry]) -> Result<(), Error> {
    let mut owners: HashMap<&str, &Entry> = HashMap::new();
    for entry in entries {
        let name = entry.spec.name;
        if !is_plain_name(name) {
            return Err(Error::new(format!("the command name {name:?} must be 1 to 32 of a-z, 0-9 and _")));
        }
        let mut specs = [&entry.spec].into_iter().chain(&entry.spec.subcommands);
        if let Some(cause) = specs.find_map(|spec| flaw(spec, matches!(entry.target, Target::Plugin(_)))) {
            return Err(Error::new(format!("/{name} of {}: {cause}", entry.author)));
        }
        for word in entry.spec.words() {
            let owner = *owners.entry(word).or_insert(entry);
            if !std::ptr::eq(owner, entry) && !owner.shares_verb(entry) {
                let both =
                    [owner, entry].map(|it| format!("/{} of {}", it.spec.name, it.author)).join(" and ");
                return Err(Error::new(format!("two commands are called {word:?}: {both}; rename one")));
            }
        }
    }
    Ok(())
}
