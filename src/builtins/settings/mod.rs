//! `/settings`: a chat's menu. Each button is a command that can be typed too: `/settings GAME OPTION VALUE`.

mod list;
mod menu;
mod players;

use async_trait::async_trait;

use crate::Refusal;
use crate::base::find_zone;
use crate::command::{GameInfo, Request, Role, Spec, Suggestion, Translated, squeeze};
use crate::session::{Builtin, Caller, Halt, Handled, refuse};
use crate::store::ChatSettings;
use crate::view::View;
use list::{AUTO, Kind, ON, Setting, find, match_length, suggest};
use menu::{Menu, Opened};
use players::{MAX_LISTED, Showing};

pub(super) struct Settings;

#[async_trait]
impl Builtin for Settings {
    fn spec(&self) -> Spec {
        let spec = Spec::new("settings").text("change").suggesting(suggest).aliases(&["设置", "設定"]);
        Spec { open_to_ignored: true, ..spec.role(Role::ChatAdmin) }
    }

    async fn run(&self, cx: &Request, who: &Caller) -> Result<View, Halt> {
        let (registry, text) = (who.services.registry(), cx.call.text());
        let mut menu = Menu { registry: &registry, who, chat_row: who.chat_row.clone() };
        let words: Vec<_> = text.split_whitespace().collect();
        let players = Suggestion::new("players", Translated::of(&registry.catalog, "settings-players", ""));
        let first = words.first().map(|word| word.to_lowercase()).unwrap_or_default();
        let showing = match (first.as_str(), words.get(1..).unwrap_or_default()) {
            ("", _) => return Ok(menu.page(None, Opened::default())),
            ("done", []) => return Ok(View::new(menu.say("settings-saved"))),
            ("players", [page]) if let Ok(page) = page.parse() => Showing::Page(page),
            ("ignore", [account]) => {
                menu.ignore(account.to_string()).await?;
                Showing::Tapped(account)
            }
            ("hear", [account]) => {
                let heard = account.to_string();
                menu.change(move |it| it.ignored.retain(|other| *other != heard)).await?;
                Showing::Tapped(account)
            }
            ("ignore" | "hear", []) => Showing::Page(0),
            _ if match_length(&players, &squeeze(text)) == Some(squeeze(text).len()) => Showing::Page(0),
            _ => return menu.set(text).await,
        };
        Ok(menu.players(showing).await?)
    }
}

impl Menu<'_> {
    /// Opens or sets what `text` names.
    async fn set(&mut self, text: &str) -> Result<View, Halt> {
        let (typed, last_word) = (&*squeeze(text), text.rsplit(' ').next().unwrap_or(""));
        let games: &Vec<_> = &self.registry.directory.pages().collect();
        // The config has a game's options in the table `games.ID`.
        let find_game = |typed| find(games, |it| it.suggestion(), typed).map(|(game, rest)| (*game, rest));
        let game = find_game(typed).or_else(|| find_game(typed.strip_prefix("games")?));
        let (game, setting, value) = match (self.find_in(None, typed), game) {
            (Some((setting, value)), game) if game.is_none_or(|(_, rest)| rest.len() >= value.len()) => {
                (None, setting, value)
            }
            (_, Some((game, ""))) => return Ok(self.page(Some(game), Opened::default())),
            (_, Some((game, rest))) => {
                let switch = self.settings(Some(game)).pop().filter(|it| it.value(rest, last_word).is_some());
                let found = self.find_in(Some(game), rest).or(switch.map(|switch| (switch, rest)));
                let (setting, value) = found.ok_or_else(|| self.unknown(Some(game)))?;
                (Some(game), setting, value)
            }
            // An option that only one game has needs no game before it.
            _ => {
                let mut found =
                    games.iter().filter_map(|&game| Some((game, self.find_in(Some(game), typed)?)));
                let only = found.next().filter(|_| found.next().is_none());
                let (game, (setting, value)) = only.ok_or_else(|| self.unknown(None))?;
                (Some(game), setting, value)
            }
        };
        if setting.info.locked {
            return refuse("settings-locked");
        }
        // The name of a zone has signs that matter, so it is read as it was typed.
        let zone = text.char_indices().map(|(at, _)| &text[at..]).find(|rest| squeeze(rest) == value);
        let zone = zone
            .filter(|_| setting.kind == Kind::TimeZone)
            .and_then(|zone| find_zone(zone.trim_start_matches([' ', ':', '='])));
        match setting.value(value, last_word).or(zone.as_deref()) {
            Some(value) => {
                self.store(&setting, value.to_owned()).await?;
                if self.who.event.pressed.is_none() {
                    return Ok(self.confirmation(game, &setting));
                }
            }
            None if value.is_empty() => {}
            None if setting.kind == Kind::TimeZone => return refuse("settings-unknown-zone"),
            None => {
                let name = setting.info.name.label.get(self.lang());
                let values = self.listed(setting.info.values.iter().cloned());
                return Err(Refusal::new("settings-unknown-value")
                    .with("name", name)
                    .with("values", values)
                    .into());
            }
        }
        Ok(self.page(game, self.open(game, &setting)))
    }

    fn find_in<'t>(&self, game: Option<&GameInfo>, typed: &'t str) -> Option<(Setting, &'t str)> {
        find(&self.settings(game), |it| it.info.name.clone(), typed).map(|(it, rest)| (it.clone(), rest))
    }

    /// The refusal of a name that is none of a game's settings, or of the first page's.
    fn unknown(&self, game: Option<&GameInfo>) -> Refusal {
        let games = self.registry.directory.pages().map(GameInfo::suggestion).filter(|_| game.is_none());
        let names = self.settings(game).into_iter().map(|it| it.info.name).chain(games);
        Refusal::new("settings-unknown").with("names", self.listed(names))
    }

    fn listed(&self, things: impl Iterator<Item = Suggestion>) -> String {
        things.map(|it| it.label.get(self.lang()).to_owned()).collect::<Vec<_>>().join(" · ")
    }

    async fn store(&mut self, setting: &Setting, value: String) -> Handled {
        let (is_on, name) = (value == ON, setting.name().to_owned());
        match setting.kind {
            Kind::Language => {
                self.change(move |it| it.language = Some(value).filter(|tag| tag != AUTO)).await
            }
            Kind::TimeZone => {
                self.change(move |it| it.timezone = Some(value).filter(|name| name != AUTO)).await
            }
            Kind::Pictures => self.change(move |it| it.pictures = Some(is_on)).await,
            Kind::Invites => self.change(move |it| it.anyone_shares = is_on).await,
            Kind::Pings => self.change(move |it| it.no_pings = !is_on).await,
            Kind::Game(game) if is_on => self.change(move |it| it.off.retain(|off| off != game)).await,
            Kind::Game(game) => self.change(move |it| it.off.extend([game.to_owned()])).await,
            Kind::Option(game) => {
                self.change(move |it| it.options.entry(game.to_owned()).or_default().extend([(name, value)]))
                    .await
            }
            Kind::Server => {
                let shared = self.who.store().share_settings(&self.who.event.key, &self.chat_row, is_on);
                self.chat_row = shared.await?.ok_or(Halt::Ignored)?;
                Ok(())
            }
        }
    }

    async fn change(&mut self, change: impl FnOnce(&mut ChatSettings) + Send + 'static) -> Handled {
        let changed = self.who.store().change_settings(&self.who.event.key, &self.chat_row, change);
        self.chat_row = changed.await?.ok_or(Halt::Ignored)?;
        Ok(())
    }

    async fn ignore(&mut self, account: String) -> Handled {
        if account == self.who.event.sender.id {
            return refuse("settings-not-yourself");
        }
        if self.chat_row.settings.ignored.contains(&account) {
            return Ok(());
        }
        if self.chat_row.private
            || !self.who.store().has_account(self.who.event.connection.platform, &account).await?
        {
            return refuse("settings-unknown-player");
        }
        if self.chat_row.settings.ignored.len() >= MAX_LISTED {
            return Err(Refusal::new("settings-too-many").with("count", MAX_LISTED).into());
        }
        self.change(move |it| it.ignored.extend([account])).await
    }
}
