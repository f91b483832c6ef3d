//! All that `/settings` can set, and finding one setting by any of its names.

use crate::Lang;
use crate::base::Catalog;
use crate::command::{Directory, GameInfo, OptionInfo, Suggestion, Translated, squeeze};
use crate::game::Choice;
use crate::registry::option_info;

pub(super) const AUTO: &str = "auto";
pub(super) const ON: &str = "on";

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    Language,
    Pictures,
    /// Whether anyone may use `/invite`, `/join` and `/leave`.
    Invites,
    Pings,
    TimeZone,
    /// Whether these settings are the whole server's.
    Server,
    /// Whether a game can be started, or a plug-in used.
    Game(&'static str),
    /// One of a game's or a plug-in's options.
    Option(&'static str),
}

#[derive(Clone)]
pub(super) struct Setting {
    pub kind: Kind,
    pub info: OptionInfo,
}

impl Setting {
    pub fn name(&self) -> &str {
        &self.info.name.value
    }

    /// The words after `/settings` that name it.
    pub fn path(&self) -> String {
        match self.kind {
            Kind::Game(game) | Kind::Option(game) => format!("{game} {}", self.name()),
            _ => self.name().to_owned(),
        }
    }

    /// The value that `typed` names. `last_word` is how that was typed, for values that differ only in symbols.
    pub fn value(&self, typed: &str, last_word: &str) -> Option<&str> {
        let tag = Lang::from_tag(last_word)
            .filter(|_| self.kind == Kind::Language)
            .map_or(last_word, |it| it.tag());
        let mut values = self.info.values.iter();
        let exact = values.clone().find(|it| it.value.eq_ignore_ascii_case(tag));
        let exact = exact.filter(|_| squeeze(last_word) == typed);
        let is_named = |it: &&Suggestion| !typed.is_empty() && it.names().any(|name| squeeze(name) == typed);
        exact.or_else(|| values.find(is_named)).map(|it| it.value.as_str())
    }
}

/// The settings that belong to no game.
pub(super) fn general(directory: &Directory, catalog: &Catalog) -> Vec<Setting> {
    let setting = |kind, choice: Choice, key: &str| {
        let mut info = option_info(catalog, key, &choice);
        if kind == Kind::Language {
            let lang = |lang: &Lang| {
                Suggestion::new(lang.tag(), Translated::new(|_| lang.name().to_owned()))
                    .or(other_names(*lang).split(' '))
            };
            info.values.extend(Lang::ALL.iter().map(lang));
        }
        Setting { kind, info }
    };
    let invites = Choice::switch("links", false).aliases(&["invite"]);
    let mut all = vec![
        setting(
            Kind::Language,
            Choice::new("language", &[AUTO]).aliases(&["locale", "lang"]),
            "settings-language",
        ),
        setting(Kind::Pictures, Choice::switch("pictures", true), "settings-pictures"),
        setting(Kind::Invites, invites, "settings-links"),
        setting(Kind::Pings, Choice::switch("pings", true), "settings-pings"),
        setting(
            Kind::TimeZone,
            Choice::new("timezone", &[AUTO])
                .aliases(&["zone", "tz"])
                .value_aliases(AUTO, &["default", "默认", "預設"]),
            "settings-timezone",
        ),
        setting(Kind::Server, Choice::switch("server", false), "settings-server"),
    ];
    all.retain(|it| it.kind != Kind::Invites || directory.games.iter().any(|game| game.shareable));
    all.retain(|it| it.kind != Kind::Pings || directory.games.iter().any(|game| game.has_seats));
    all
}

fn other_names(lang: Lang) -> &'static str {
    match lang {
        Lang::En => "英文 英语 英語",
        Lang::ZhCn => "chinese simplified 中文 简体 簡體 簡體中文",
        Lang::ZhTw => "traditional 繁体 繁體 繁体中文",
    }
}

/// A game's options, and then the switch for the game itself.
pub(super) fn of_game(game: &GameInfo, catalog: &Catalog) -> Vec<Setting> {
    let options = game.options.iter().map(|info| Setting { kind: Kind::Option(game.id), info: info.clone() });
    let key = if game.is_plugin { "settings-plugin-enabled" } else { "settings-enabled" };
    let switch = option_info(catalog, key, &Choice::switch("enabled", true));
    options.chain([Setting { kind: Kind::Game(game.id), info: switch }]).collect()
}

/// The longest name of `thing` that the squeezed text `typed` starts with, by its length.
pub(super) fn match_length(thing: &Suggestion, typed: &str) -> Option<usize> {
    let names = thing.names().map(squeeze).filter(|name| !name.is_empty() && typed.starts_with(name));
    names.map(|name| name.len()).max()
}

/// The first of `things` with the longest name that `typed` starts with, and the rest of `typed`.
pub(super) fn find<'a, 't, T>(
    things: &'a [T],
    name: impl Fn(&T) -> Suggestion,
    typed: &'t str,
) -> Option<(&'a T, &'t str)> {
    let matches = things.iter().rev().filter_map(|thing| Some((thing, match_length(&name(thing), typed)?)));
    matches.max_by_key(|(_, length)| *length).map(|(thing, length)| (thing, &typed[length..]))
}

pub(super) fn suggest(directory: &Directory, catalog: &Catalog) -> Vec<Suggestion> {
    let general = general(directory, catalog).into_iter().map(|it| (it.info.name.clone(), it.info));
    let of_games = directory.pages().flat_map(|game| {
        of_game(game, catalog).into_iter().map(|it| (game.suggestion().then(&it.info.name), it.info))
    });
    let open = general.chain(of_games).filter(|(_, info)| !info.locked);
    open.flat_map(|(name, info)| info.values.into_iter().map(move |value| name.then(&value))).collect()
}
