//! `/settings`: a chat's menu. Each button is a command that can be typed too: `/settings GAME OPTION VALUE`.

use async_trait::async_trait;

use crate::{
    Lang, Phrase, Refusal,
    command::{CommandError, Request, Role, Spec},
    game::Choice,
    house::{Builtin, Caller, House},
    registry::{LoadedGame, Registry},
    store::{ChatSettings, Room},
    view::{Button, Text, View},
};

/// Players to a page of the ignore list, and the most that it offers or holds.
const PAGE: usize = 8;
const MAX_LISTED: usize = 200;

pub(super) struct Settings;

struct Menu<'a> {
    house: &'a House,
    registry: &'a Registry,
    who: &'a Caller,
    /// With the settings as they now stand.
    room: Room,
}

#[async_trait]
impl Builtin for Settings {
    fn spec(&self) -> Spec {
        let spec = Spec::new("settings").menu().aliases(&["设置", "設定"]).role(Role::ChatAdmin);
        Spec { open_to_ignored: true, ..spec }
    }

    async fn run(&self, house: &House, cx: &Request, who: &Caller) -> Result<View, CommandError> {
        let (registry, text) = (house.registry(), cx.call.text());
        let mut menu = Menu { house, registry: &registry, who, room: who.room.clone() };
        let switch =
            |word: &str| Choice::switch("", true).find(word).map(|it| it == "on").ok_or_else(unknown);
        match text.split_whitespace().collect::<Vec<_>>()[..] {
            [] => {}
            ["done"] => return Ok(View::new(menu.say("settings-saved"))),
            ["language"] => return Ok(menu.languages()),
            ["language", tag] => {
                let lang = if tag == "auto" { None } else { Some(Lang::from_tag(tag).ok_or_else(unknown)?) };
                menu.change(move |it| it.language = lang.map(|lang| lang.tag().to_owned())).await?;
            }
            ["pictures", word] => {
                let on = switch(word)?;
                menu.change(move |it| it.pictures = Some(on)).await?;
            }
            ["links", word] => {
                let on = switch(word)?;
                menu.change(move |it| it.anyone_links = on).await?;
            }
            ["players"] => return menu.players(0).await,
            ["players", page] => return menu.players(page.parse().map_err(|_| unknown())?).await,
            [verb @ ("ignore" | "hear"), account] => return menu.ignore(account, verb == "ignore").await,
            [game, ref rest @ ..] => {
                let game = cx.directory.game(game).and_then(|it| registry.game(it.id)).ok_or_else(unknown)?;
                let id = game.manifest.id;
                let choice = |name: &str| game.options.iter().find(|it| it.name == name).ok_or_else(unknown);
                match *rest {
                    [] => {}
                    ["on"] => menu.change(move |it| it.off.retain(|off| off != id)).await?,
                    ["off"] => menu.change(move |it| it.off.extend([id.to_owned()])).await?,
                    [name, ..] if choice(name)?.locked => return Err(Refusal::new("settings-locked").into()),
                    [name] => return Ok(menu.values(game, choice(name)?)),
                    [name, value] => {
                        let chosen =
                            (name.to_owned(), choice(name)?.find(value).ok_or_else(unknown)?.to_owned());
                        menu.change(move |it| it.options.entry(id.to_owned()).or_default().extend([chosen]))
                            .await?;
                    }
                    _ => return Err(unknown().into()),
                }
                return Ok(menu.game(game));
            }
        }
        Ok(menu.root())
    }
}

fn unknown() -> Refusal {
    Refusal::new("settings-unknown")
}

fn button<M>(label: impl Into<String>, line: impl AsRef<str>) -> Button<M> {
    Button::menu(label, format!("settings {}", line.as_ref()))
}

fn ticked(label: String, on: bool) -> String {
    if on { format!("✓ {label}") } else { label }
}

/// Two buttons to a row where that fits in four rows, then a row of its own for the last.
fn laid_out(
    text: Text,
    buttons: &[Button<std::convert::Infallible>],
    last: Vec<Button<std::convert::Infallible>>,
) -> View {
    let rows = buttons.chunks(buttons.len().div_ceil(4).max(2));
    rows.fold(View::new(text), |view, row| view.row(row.iter().cloned())).row(last)
}

impl Menu<'_> {
    fn lang(&self) -> Lang {
        self.room
            .settings
            .lang()
            .or(self.who.player.lang)
            .or(self.registry.config.locale())
            .unwrap_or_default()
    }

    fn say(&self, phrase: impl Into<Phrase>) -> String {
        self.registry.catalog.say(self.lang(), &phrase.into())
    }

    /// A game's own words, else the framework's `fallback`, else that word itself.
    fn word(&self, game: &LoadedGame, key: String, fallback: &str) -> String {
        let find = |key: String| game.catalog.find(self.lang(), &Phrase::new(key));
        find(key).or_else(|| find(format!("value-{fallback}"))).unwrap_or_else(|| fallback.to_owned())
    }

    fn pair(&self, name: String, value: String) -> String {
        self.say(Phrase::new("settings-pair").with("name", name).with("value", value))
    }

    fn on_or_off(&self, on: bool) -> String {
        self.say(if on { "value-on" } else { "value-off" })
    }

    fn back<M>(&self, to: &str) -> Button<M> {
        button(self.say("settings-back"), to)
    }

    async fn change(
        &mut self,
        change: impl FnOnce(&mut ChatSettings) + Send + 'static,
    ) -> Result<(), CommandError> {
        self.room.settings =
            self.house.store.change_settings(&self.room, self.house.clock.now(), change).await?;
        Ok(())
    }

    fn root(&self) -> View {
        let settings = &self.room.settings;
        let language =
            settings.lang().map_or_else(|| self.say("settings-auto"), |lang| lang.name().to_owned());
        let pictures = settings.pictures.unwrap_or(self.registry.config.pictures);
        let mut buttons = vec![
            button(self.pair(self.say("settings-language"), language), "language"),
            button(
                self.pair(self.say("settings-pictures"), self.on_or_off(pictures)),
                if pictures { "pictures off" } else { "pictures on" },
            ),
        ];
        for game in &self.registry.games {
            let (id, title) = (game.manifest.id, self.word(game, "title".into(), game.manifest.id));
            let label =
                if settings.off.contains(id) { self.pair(title, self.on_or_off(false)) } else { title };
            buttons.push(button(format!("{label} ›"), id));
        }
        if !self.room.private && self.registry.games.iter().any(|game| game.manifest.tables) {
            let (who, line) = if settings.anyone_links {
                ("settings-anyone", "links off")
            } else {
                ("settings-admins", "links on")
            };
            buttons.push(button(self.pair(self.say("settings-links"), self.say(who)), line));
        }
        let players = (!self.room.private).then(|| button(self.say("settings-players"), "players"));
        let last = players.into_iter().chain([button(self.say("settings-done"), "done")]).collect();
        laid_out(Text::new().bold(self.say("settings-title")), &buttons, last)
    }

    fn languages(&self) -> View {
        let current = self.room.settings.lang();
        let choice = |lang: Option<Lang>| {
            let name = lang.map_or_else(|| self.say("settings-auto"), |lang| lang.name().to_owned());
            button(ticked(name, lang == current), format!("language {}", lang.map_or("auto", Lang::tag)))
        };
        let buttons: Vec<_> =
            [None].into_iter().chain(Lang::ALL.iter().copied().map(Some)).map(choice).collect();
        laid_out(Text::new().bold(self.say("settings-language")), &buttons, vec![self.back("")])
    }

    fn game(&self, game: &LoadedGame) -> View {
        let (id, options) = (game.manifest.id, game.options_in(&self.room));
        let mut text = Text::new().bold(self.word(game, "title".into(), id));
        let mut buttons = Vec::new();
        for Choice { name, locked, .. } in &game.options {
            let (label, value) = (self.word(game, format!("option-{name}"), name), options.get(name));
            let line = self.pair(label.clone(), self.word(game, format!("option-{name}-{value}"), value));
            text = text.line(if *locked { format!("{line} 🔒") } else { line });
            buttons.extend((!locked).then(|| button(label, format!("{id} {name}"))));
        }
        if !buttons.is_empty() {
            text = text.plain("\n\n").plain(self.say("settings-next-game"));
        }
        let on = !self.room.settings.off.contains(id);
        let (label, switch) = if on { ("settings-switch-off", "off") } else { ("settings-switch-on", "on") };
        laid_out(text, &buttons, vec![button(self.say(label), format!("{id} {switch}")), self.back("")])
    }

    fn values(&self, game: &LoadedGame, choice: &Choice) -> View {
        let (id, name) = (game.manifest.id, choice.name);
        let current = game.options_in(&self.room).get(name);
        let value = |value: &&str| {
            let label = self.word(game, format!("option-{name}-{value}"), value);
            button(ticked(label, *value == current), format!("{id} {name} {value}"))
        };
        let title = Text::new().bold(self.word(game, format!("option-{name}"), name));
        let about = game.catalog.find(self.lang(), &Phrase::new(format!("option-{name}-about")));
        let buttons: Vec<_> = choice.values.iter().map(value).collect();
        laid_out(title.line(about.unwrap_or_default()), &buttons, vec![self.back(id)])
    }

    async fn ignore(&mut self, account: &str, ignore: bool) -> Result<View, CommandError> {
        if ignore {
            if account == self.who.account {
                return Err(Refusal::new("settings-not-yourself").into());
            }
            self.house.store.name_of(self.who.platform, account).await?.ok_or_else(unknown)?;
            if self.room.settings.ignored.len() >= MAX_LISTED {
                return Err(Refusal::new("settings-too-many").with("count", MAX_LISTED).into());
            }
        }
        let account = account.to_owned();
        let set = move |it: &mut ChatSettings| {
            if ignore {
                it.ignored.insert(account.to_owned())
            } else {
                it.ignored.remove(&account)
            };
        };
        self.change(set).await?;
        self.players(0).await
    }

    /// Those who are ignored, and then those who have played here lately.
    async fn players(&self, page: usize) -> Result<View, CommandError> {
        let (store, ignored) = (&self.house.store, &self.room.settings.ignored);
        let regulars =
            store.regulars(&self.room, MAX_LISTED as i64).await?.into_iter().map(|(account, _)| account);
        let heard = regulars.filter(|account| !ignored.contains(account) && *account != self.who.account);
        let accounts: Vec<_> = ignored.iter().cloned().chain(heard).collect();
        let pages = accounts.len().div_ceil(PAGE).max(1);
        let mut buttons = Vec::new();
        for account in accounts.iter().skip(page % pages * PAGE).take(PAGE) {
            let name = store.name_of(self.who.platform, account).await?.filter(|name| !name.is_empty());
            let name = name.unwrap_or_else(|| account.clone());
            buttons.push(match ignored.contains(account) {
                true => button(format!("🔇 {name}"), format!("hear {account}")),
                false => button(name, format!("ignore {account}")),
            });
        }
        let more =
            (pages > 1).then(|| button(self.say("settings-more"), format!("players {}", page % pages + 1)));
        let about =
            self.say(if accounts.is_empty() { "settings-no-players" } else { "settings-players-about" });
        let text = Text::new().bold(self.say("settings-players")).line(about);
        Ok(laid_out(text, &buttons, more.into_iter().chain([self.back("")]).collect()))
    }
}
