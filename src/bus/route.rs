//! Taking an intent to the game or command that it is for.

use std::sync::Arc;

use super::{
    detached::Detached,
    parse::{Intent, Run},
    visit::Visit,
};
use crate::{
    Phrase, Refusal,
    command::{Call, Role},
    delivery::{NoticeKind, Press, Pressed},
    game::{Heard, Manner},
    id::SessionId,
    registry::{Act, Entry, LoadedGame, Target},
    session::{self, Halt, Redraw},
    store::Table,
    view::View,
};

impl Visit {
    pub async fn route(&mut self, intent: Intent) -> Result<Option<Detached>, Halt> {
        self.find_room().await?;
        let is_open =
            matches!(&intent, Intent::Run(run) if run.entries.iter().any(|it| it.spec.open_to_ignored));
        let is_ignored =
            self.room.as_ref().is_some_and(|room| room.settings.ignored.contains(&self.sender.id));
        if is_ignored && !is_open && !self.is_bot_admin() {
            return Err(Halt::Ignored);
        }
        match intent {
            Intent::Refuse(refusal) => return Err(refusal.into()),
            Intent::Chat(heard) => self.overhear(heard).await?,
            Intent::Button(press, answer) => self.press(press, answer).await?,
            Intent::Run(Run { entries, call, bare, in_place }) => {
                let entry = entries.first().ok_or(Halt::Ignored)?;
                match &entry.target {
                    Target::Verb(_) => self.verb(&entries, call, bare).await?,
                    Target::Join => self.join(&call.text).await?,
                    Target::Welcome => return self.welcome(&call).await,
                    Target::Start(game) => return self.start(game, call).await,
                    _ => {
                        return match self.detach(entry, call, in_place).await {
                            Err(Halt::Refused(..)) if is_ignored => Err(Halt::Ignored),
                            detached => detached.map(Some),
                        };
                    }
                }
            }
        }
        Ok(None)
    }

    pub fn authorise(&self, role: Role) -> Result<(), Halt> {
        match role {
            Role::ChatAdmin if !self.is_chat_admin().ok_or(Halt::NeedsAdmin)? => {
                Err(Refusal::new("chat-admins-only").into())
            }
            Role::BotAdmin if !self.is_bot_admin() => Err(Refusal::new("bot-admins-only").into()),
            _ => Ok(()),
        }
    }

    pub async fn tables(&self) -> Result<Vec<Table>, Halt> {
        Ok(self.bus.house.store.tables(&self.at, &self.sender.id).await?)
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
            Entry::INVITE => self.invite(table).await,
            Entry::LEAVE => self.leave(table).await,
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
            && owner != self.enrol().await?.player.id
        {
            let name = house.store.names(table.session).await?.into_iter().find(|(id, _)| *id == owner);
            let refusal = Refusal::new("not-your-game").with("command", game.manifest.start.name);
            return Err(refusal.with("name", name.map(|(_, name)| name).unwrap_or_default()).into());
        }
        if press.whispered && !matches!(press.action, Pressed::Ask(_)) {
            return self.press_in_private(game, &table, press).await;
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
            Pressed::Command(_) | Pressed::Menu(_) => Err(Refusal::new("bad-button").into()),
        }
    }

    /// Whether the message that was pressed is, or lately was, a board.
    pub async fn is_on_a_board(&self) -> Result<bool, Halt> {
        let Some(message) = &self.pressed else { return Ok(false) };
        Ok(self.bus.house.store.replied_to(&self.at.chat, message.as_str()).await?.is_some())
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
        let text = game.catalog.say(self.lang(), &Phrase::new("reply-prompt").with("what", what));
        self.tell(
            View::new(text),
            NoticeKind::Prompt { session: table.session, verb, asks: self.sender.clone() },
        );
        Ok(())
    }

    pub async fn play(
        &mut self,
        game: &Arc<LoadedGame>,
        table: &Table,
        act: Act,
        anew: bool,
    ) -> Result<(), Halt> {
        let who = self.enrol().await?;
        let act = (act, if anew { Redraw::Anew } else { Redraw::InPlace });
        let (notice, _) =
            session::play(&self.bus.house, game, (&self.at.chat, table), &self.actor_at(&who, table), act)
                .await?;
        if let Some(notice) = notice {
            self.refuse(&notice.into(), Some(&game.catalog));
        }
        self.show(table.board);
        if table.shared || table.day.is_some() {
            self.bus.sweep_soon();
        }
        Ok(())
    }

    pub async fn redraw(&mut self, table: &Table, page: Option<&str>, anew: bool) -> Result<(), Halt> {
        let player = self.enrol().await?.player;
        let wanted = self.bus.house.store.want((&self.key, player.id), table, page, anew, self.now()).await?;
        self.show(wanted.board()?.ok_or(Refusal::new("game-over"))?);
        Ok(())
    }
}
