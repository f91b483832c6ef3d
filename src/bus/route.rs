//! Taking an intent to the game or command that it is for.

use std::sync::Arc;

use super::{parse::Intent, visit::Visit};
use crate::{
    Error, Phrase, Refusal,
    command::{Call, Command, CommandError, Request, Role},
    delivery::{NoticeKind, Press, Pressed},
    game::{Heard, Manner},
    id::SessionId,
    registry::{Act, Entry, LoadedGame, Target},
    session::{self, Halt},
    store::Table,
    tasks::guarded,
    view::View,
};

/// A plug-in's command, which runs outside the lane.
pub(super) struct Detached(Arc<dyn Command>, Request);

impl Detached {
    pub async fn run(self, mut visit: Box<Visit>) {
        let Self(command, request) = self;
        let panicked = || Err(Error::new("it panicked").into());
        match guarded(command.run(&request)).await.unwrap_or_else(panicked) {
            Ok(view) => visit.tell(view.erase(), NoticeKind::Lasting),
            Err(CommandError::Refused(refusal)) => visit.refuse(&refusal, Some(&request.catalog)),
            Err(CommandError::Failed(error)) => {
                tracing::error!(%error, command = request.call.name, "a command failed");
                visit.refuse(&Refusal::new("apology"), None);
            }
        }
    }
}

impl Visit {
    pub async fn route(&mut self, intent: Intent) -> Result<Option<Detached>, Halt> {
        match intent {
            Intent::Refuse(refusal) => return Err(refusal.into()),
            Intent::Chat(heard) => self.overhear(heard).await?,
            Intent::Button(press, answer) => self.press(press, answer).await?,
            Intent::Run { entries, call, bare } => {
                let entry = entries.first().ok_or(Halt::Ignored)?;
                match &entry.target {
                    Target::Verb(_) => self.verb(&entries, call, bare).await?,
                    Target::Welcome => self.welcome(&call).await?,
                    Target::Start(game) => self.start(game, call).await?,
                    Target::Command(command) => return self.detach(entry, command, call).await.map(Some),
                }
            }
        }
        Ok(None)
    }

    fn authorise(&self, role: Role) -> Result<(), Halt> {
        match role {
            Role::ChatAdmin if !self.is_chat_admin().ok_or(Halt::NeedsAdmin)? => {
                Err(Refusal::new("chat-admins-only").into())
            }
            Role::BotAdmin if !self.is_bot_admin() => Err(Refusal::new("bot-admins-only").into()),
            _ => Ok(()),
        }
    }

    async fn detach(
        &mut self,
        entry: &Entry,
        command: &Arc<dyn Command>,
        call: Call,
    ) -> Result<Detached, Halt> {
        self.enrol().await?;
        self.authorise(entry.spec.role)?;
        self.see().await?;
        let request = Request {
            call,
            account: self.account(),
            lang: self.lang(),
            is_bot_admin: self.is_bot_admin(),
            catalog: entry.catalog.clone(),
            directory: self.registry.directory.clone(),
        };
        Ok(Detached(command.clone(), request))
    }

    /// `/start`: the game that it names, else the configured one, and a word on the others the first time.
    async fn welcome(&mut self, call: &Call) -> Result<(), Halt> {
        let (registry, wanted) = (self.registry.clone(), call.text.to_lowercase());
        let mut guides = registry.directory.games.iter();
        let named = guides.find(|guide| guide.id == wanted || guide.starts.contains(&wanted.as_str()));
        let game = named.and_then(|guide| registry.game(guide.id)).or(registry.first_game());
        let game = game.ok_or(Refusal::new("no-games"))?;
        let (player, _) = self.enrol().await?;
        self.start(game, Call::new(game.manifest.start.name, "")).await?;
        if !player.greeted {
            self.bus.house.store.set_greeted(player.id).await?;
            let others = self.offer(registry.games.iter().filter(|other| !Arc::ptr_eq(other, game)));
            let greeting =
                Phrase::new(if others.is_empty() { "welcome" } else { "welcome-more" }).with("games", others);
            self.tell(View::new(registry.catalog.say(self.lang(), &greeting)), NoticeKind::Lasting);
        }
        Ok(())
    }

    /// The games' titles, each with the command that starts it.
    fn offer<'a>(&self, games: impl Iterator<Item = &'a Arc<LoadedGame>>) -> String {
        let offer = |game: &Arc<LoadedGame>| {
            let title =
                game.catalog.find(self.lang(), &"title".into()).unwrap_or_else(|| game.manifest.id.into());
            format!("{title} /{}", game.manifest.start.name)
        };
        games.map(offer).collect::<Vec<_>>().join(" · ")
    }

    async fn tables(&self) -> Result<Vec<Table>, Halt> {
        Ok(self.bus.house.store.tables(&self.at, &self.sender.id).await?)
    }

    async fn start(&mut self, game: &Arc<LoadedGame>, call: Call) -> Result<(), Halt> {
        let who = self.enrol().await?;
        self.authorise(game.manifest.start.role)?;
        if let Some(table) = self.tables().await?.iter().find(|table| table.game == game.manifest.id) {
            return self.redraw(table, Some(""), true).await;
        }
        let started =
            session::start(&self.bus.house, game, (&self.at, who.1.id), &self.actor(&who), call).await?;
        self.show(started.ok_or(Refusal::new("busy"))?);
        Ok(())
    }

    async fn replied_to(&self) -> Result<Option<(SessionId, Option<String>)>, Halt> {
        let Some(message) = &self.reply_to else { return Ok(None) };
        Ok(self.bus.house.store.replied_to(&self.at.chat, message.as_str()).await?)
    }

    /// A verb goes to the board replied to, else to the sender's most recent game that has it.
    async fn verb(&mut self, entries: &[Arc<Entry>], call: Call, bare: bool) -> Result<(), Halt> {
        let replied = self.replied_to().await?.map(|(session, _)| session);
        let mut tables = self.tables().await?;
        tables.sort_by_key(|table| Some(table.session) != replied);
        let entry_for = |table: &Table| {
            entries.iter().find_map(|entry| {
                Some((entry, entry.verb_of().filter(|game| game.manifest.id == table.game)?))
            })
        };
        let Some((table, (entry, game))) = tables.iter().find_map(|table| Some((table, entry_for(table)?)))
        else {
            if bare {
                return Err(Halt::Ignored);
            }
            self.enrol().await?;
            let games = self.offer(entries.iter().filter_map(|entry| entry.verb_of()));
            return Err(Refusal::new("no-game").with("games", games).into());
        };
        self.authorise(entry.spec.role)?;
        match entry.spec.name {
            Entry::BOARD => self.redraw(table, Some(""), true).await,
            Entry::STOP => self.play(game, table, Act::Stop, true).await,
            _ => self.play(game, table, Act::Read(call), true).await,
        }
    }

    async fn overhear(&mut self, heard: Heard) -> Result<(), Halt> {
        let registry = self.registry.clone();
        let replied = match self.replied_to().await? {
            Some((_, Some(verb))) => {
                let entries = registry.named(&verb);
                return self.verb(&entries, Call::new(verb, heard.text), false).await;
            }
            other => other.map(|(session, _)| session),
        };
        let mut tables = self.tables().await?;
        tables.sort_by_key(|table| Some(table.session) != replied);
        for table in &tables {
            let is_reply = heard.manner == Manner::Aside && Some(table.session) == replied;
            let heard =
                Heard { manner: if is_reply { Manner::Reply } else { heard.manner }, ..heard.clone() };
            if let Some(game) = registry.game(&table.game).filter(|game| game.rules.may_overhear(&heard)) {
                match self.play(game, table, Act::Overhear(heard), true).await {
                    Err(Halt::Ignored) => {}
                    played => return played,
                }
            }
        }
        if heard.manner != Manner::Direct {
            return Err(Halt::Ignored);
        }
        self.enrol().await?;
        let games = self.offer(registry.games.iter());
        Err(if tables.is_empty() {
            Refusal::new("no-game").with("games", games)
        } else {
            Refusal::new("bad-move")
        }
        .into())
    }

    async fn press(&mut self, press: Press, answer: Option<String>) -> Result<(), Halt> {
        let (house, registry) = (self.bus.house.clone(), self.registry.clone());
        let table = house.store.table(&self.at.chat, press.session).await?;
        let table = table.filter(|table| table.live).ok_or(Refusal::new("game-over"))?;
        let game = registry.game(&table.game).ok_or(Refusal::new("game-off"))?;
        // A press on an old message may not say which topic it was in.
        self.chat.topic = Some(table.topic.clone()).filter(|topic| !topic.is_empty());
        if let Some(owner) = table.owner
            && owner != self.enrol().await?.0.id
        {
            let name = house.store.names(table.session).await?.into_iter().find(|(id, _)| *id == owner);
            let refusal = Refusal::new("not-your-game").with("command", game.manifest.start.name);
            return Err(refusal.with("name", name.map(|(_, name)| name).unwrap_or_default()).into());
        }
        match press.action {
            Pressed::Play(mv) => match self.play(game, &table, Act::Press(mv, press.revision), false).await {
                Err(Halt::Outdated) => {
                    // The responder is kept for the refusal, so the board goes by the ordinary way.
                    let responder = self.responder.take();
                    self.redraw(&table, None, false).await?;
                    self.responder = responder;
                    self.refuse(&Refusal::new("outdated"), None);
                    Ok(())
                }
                played => played,
            },
            Pressed::Page(page) => self.redraw(&table, Some(&page), false).await,
            Pressed::Ask(verb) => self.ask(game, &table, verb, answer).await,
            Pressed::Command(_) => Err(Refusal::new("bad-button").into()),
        }
    }

    /// Plays the answer to an Ask button, or prompts for one where the platform has no forms.
    async fn ask(
        &mut self,
        game: &Arc<LoadedGame>,
        table: &Table,
        verb: String,
        answer: Option<String>,
    ) -> Result<(), Halt> {
        let spec = game.manifest.verbs.iter().find(|spec| spec.name == verb && spec.text.is_some());
        let spec = spec.ok_or(Refusal::new("bad-button"))?;
        self.authorise(spec.role)?;
        if let Some(answer) = answer {
            return self.play(game, table, Act::Read(Call::new(verb, answer)), false).await;
        }
        self.enrol().await?;
        self.see().await?;
        let about = spec.text.map_or("", |(name, _)| name);
        let what = game
            .catalog
            .find(self.lang(), &Phrase::new(format!("cmd-{verb}-{about}")))
            .unwrap_or(about.into());
        let text = game.catalog.say(self.lang(), &Phrase::new("prompt").with("what", what));
        self.tell(
            View::new(text),
            NoticeKind::Prompt { session: table.session, verb, asks: self.sender.clone() },
        );
        Ok(())
    }

    async fn play(
        &mut self,
        game: &Arc<LoadedGame>,
        table: &Table,
        act: Act,
        anew: bool,
    ) -> Result<(), Halt> {
        let who = self.enrol().await?;
        let notice =
            session::play(&self.bus.house, game, (&self.at.chat, table), &self.actor(&who), (act, anew))
                .await?;
        if let Some(notice) = notice {
            self.refuse(&notice.into(), Some(&game.catalog));
        }
        self.show(table.board);
        Ok(())
    }

    async fn redraw(&mut self, table: &Table, page: Option<&str>, anew: bool) -> Result<(), Halt> {
        let (player, _) = self.enrol().await?;
        let wanted = self.bus.house.store.want((&self.key, player.id), table, page, anew, self.now()).await?;
        self.show(wanted.board()?.ok_or(Refusal::new("game-over"))?);
        Ok(())
    }
}
