//! The pages of `/settings`.
//!
//! Chats grow upward, so each page keeps its own buttons in fixed rows at the bottom, and a tap on one opens its
//! values above them. Only those values change anything, so no second tap on the same spot can.

use std::convert::Infallible;

use super::list::{AUTO, Kind, ON, Setting, general, of_game};
use crate::base::zone_name;
use crate::command::GameInfo;
use crate::registry::Registry;
use crate::session::Caller;
use crate::store::ChatRow;
use crate::view::{Button, Emphasis, Text, View};
use crate::{Lang, Phrase};

/// The rows that are left for what a button opens.
const OPEN_ROWS: usize = 2;

type MenuButton = Button<Infallible>;

pub(super) struct Menu<'a> {
    pub registry: &'a Registry,
    pub who: &'a Caller,
    /// With the settings as they now stand.
    pub chat_row: ChatRow,
}

/// What one of a page's buttons has opened.
#[derive(Default)]
pub(super) struct Opened {
    /// The words after `/settings` in that button.
    pub path: String,
    pub text: Text,
    pub rows: Vec<Vec<MenuButton>>,
}

pub(super) fn button(label: impl Into<String>, line: impl AsRef<str>) -> MenuButton {
    Button::menu(label, format!("settings {}", line.as_ref()))
}

/// Two buttons to a row, or as many more as it takes to fit in `rows`.
pub(super) fn in_rows(buttons: &[MenuButton], rows: usize) -> Vec<Vec<MenuButton>> {
    buttons.chunks(buttons.len().div_ceil(rows.max(1)).max(2)).map(<[_]>::to_vec).collect()
}

impl Menu<'_> {
    pub fn lang(&self) -> Lang {
        let chosen = self.chat_row.settings.lang().or(self.who.player.lang);
        chosen.or(self.registry.config.locale()).unwrap_or_default()
    }

    pub fn say(&self, phrase: impl Into<Phrase>) -> String {
        self.registry.catalog.say(self.lang(), &phrase.into())
    }

    /// The settings of a game, or else the general ones that this chat has.
    pub fn settings(&self, game: Option<&GameInfo>) -> Vec<Setting> {
        let Registry { directory, catalog, .. } = self.registry;
        let mut all = game.map_or_else(|| general(directory, catalog), |game| of_game(game, catalog));
        all.retain(|setting| match setting.kind {
            Kind::Invites => !self.chat_row.private,
            Kind::Server => self.chat_row.server.is_some(),
            _ => true,
        });
        all
    }

    fn current(&self, setting: &Setting) -> &str {
        let (settings, switch) = (&self.chat_row.settings, |on| if on { ON } else { "off" });
        match setting.kind {
            Kind::Language => settings.lang().map_or(AUTO, Lang::tag),
            Kind::Pictures => switch(settings.pictures.unwrap_or(self.registry.config.pictures)),
            Kind::Invites => switch(settings.anyone_shares),
            Kind::Pings => switch(!settings.no_pings),
            Kind::TimeZone => settings.timezone.as_deref().unwrap_or(AUTO),
            Kind::Server => switch(self.chat_row.follows_server),
            Kind::Game(game) => switch(!settings.off.contains(game)),
            Kind::Option(id) => {
                let game = self.registry.game(id).map(|game| &game.options);
                let options = game.or(self.registry.plugin(id).map(|plugin| &plugin.options));
                options.map_or("", |options| settings.options_of(id, options).get(setting.name()))
            }
        }
    }

    fn line(&self, setting: &Setting) -> String {
        let (lang, current) = (self.lang(), self.current(setting));
        let value =
            setting.info.values.iter().find(|it| it.value == current).map_or("", |it| it.label.get(lang));
        let value = if setting.kind == Kind::TimeZone {
            &zone_name(&self.registry.chat_zone(&self.chat_row))
        } else {
            value
        };
        let line =
            Phrase::new("settings-pair").with("name", setting.info.name.label.get(lang)).with("value", value);
        self.say(line) + if setting.info.locked { " 🔒" } else { "" }
    }

    /// The fixed rows of a game's page, or of the first page. Their labels never change, as widths follow them.
    fn fixed_rows(&self, game: Option<&GameInfo>, opened: &str) -> Vec<Vec<MenuButton>> {
        let lang = self.lang();
        let settings = self.settings(game).into_iter().filter(|it| !it.info.locked);
        let mut all: Vec<_> =
            settings.map(|it| (it.info.name.label.get(lang).to_owned(), it.path())).collect();
        if game.is_some() {
            all.push((self.say("settings-back"), String::new()));
        } else {
            all.extend((!self.chat_row.private).then(|| (self.say("settings-players"), "players".into())));
            let games = self.registry.directory.pages();
            all.extend(games.map(|game| (format!("{} ›", game.title.get(lang)), game.id.into())));
            all.push((self.say("settings-done"), "done".into()));
        }
        let marked = |(label, path): (String, String)| {
            let is_open = !opened.is_empty() && path == opened;
            button(label, path).emphasis(if is_open { Emphasis::Primary } else { Emphasis::Plain })
        };
        let (buttons, can) =
            (all.into_iter().map(marked).collect::<Vec<_>>(), &self.who.event.connection.abilities);
        in_rows(&buttons, can.rows.saturating_sub(OPEN_ROWS).max(buttons.len().div_ceil(can.columns.max(1))))
    }

    /// How many rows there is room for above a page's fixed ones.
    pub fn free_rows(&self, game: Option<&GameInfo>) -> usize {
        let rows = self.who.event.connection.abilities.rows;
        rows.saturating_sub(self.fixed_rows(game, "").len()).max(OPEN_ROWS)
    }

    /// A setting's values.
    pub fn open(&self, game: Option<&GameInfo>, setting: &Setting) -> Opened {
        let (lang, path, current) = (self.lang(), setting.path(), self.current(setting));
        let buttons = setting.info.values.iter().map(|it| {
            let mark = if it.value == current { '●' } else { '○' };
            button(format!("{mark} {}", it.label.get(lang)), format!("{path} {}", it.value))
        });
        let rows = in_rows(&buttons.collect::<Vec<_>>(), self.free_rows(game));
        let text = Text::new().bold(setting.info.name.label.get(lang)).line(setting.info.about.get(lang));
        Opened { path, text, rows }
    }

    /// The answer to a typed change. It is no menu, which would stay in the chat and go out of date.
    pub fn confirmation(&self, game: Option<&GameInfo>, setting: &Setting) -> View {
        let text = Text::new().bold(self.title(game)).line(self.line(setting));
        let is_option = matches!(setting.kind, Kind::Option(_)) && game.is_some_and(|game| !game.is_plugin);
        View::new(if is_option { text.line(self.say("settings-next-game")) } else { text })
    }

    fn title(&self, game: Option<&GameInfo>) -> String {
        let scope = if self.chat_row.follows_server { "settings-title-server" } else { "settings-title" };
        game.map_or_else(|| self.say(scope), |game| game.title.get(self.lang()).to_owned())
    }

    /// A game's page, or the first page.
    pub fn page(&self, game: Option<&GameInfo>, opened: Opened) -> View {
        let (lang, settings, title) = (self.lang(), self.settings(game), self.title(game));
        let mut text = settings.iter().fold(Text::new().bold(title), |text, it| text.line(self.line(it)));
        let games = self.registry.directory.pages();
        for off in games.filter(|it| game.is_none() && self.chat_row.settings.off.contains(it.id)) {
            let pair = Phrase::new("settings-pair").with("name", off.title.get(lang));
            text = text.line(self.say(pair.with("value", Phrase::new("value-off"))));
        }
        if game.is_some_and(|game| !game.is_plugin && game.options.iter().any(|it| !it.locked)) {
            text = text.plain("\n").line(self.say("settings-next-game"));
        }
        if !opened.text.is_empty() {
            text = text.plain("\n").line(opened.text);
        }
        // With very many settings, the top fixed rows give way while something is open.
        let fixed = self.fixed_rows(game, &opened.path);
        let hidden =
            (fixed.len() + opened.rows.len()).saturating_sub(self.who.event.connection.abilities.rows);
        opened.rows.into_iter().chain(fixed.into_iter().skip(hidden)).fold(View::new(text), View::row)
    }
}
