//! Starting games: `/start`, a game's own command, and daily puzzles.

use std::sync::Arc;

use super::{detached::Detached, visit::Visit};
use crate::{
    Day, Phrase, Refusal,
    command::Call,
    delivery::NoticeKind,
    game::{Daily, Manifest},
    link::Payload,
    registry::LoadedGame,
    session::{self, Halt},
    store::{Opening, Slot, Stored},
    view::View,
};

impl Visit {
    /// `/start`: the game that it names, else the configured one, and a word on the others the first time.
    pub async fn welcome(&mut self, call: &Call) -> Result<Option<Detached>, Halt> {
        let (registry, wanted, who) = (self.registry.clone(), call.text.to_lowercase(), self.enrol().await?);
        match wanted.parse() {
            Ok(Payload::Daily { gathering, code, game }) => {
                let game = registry.game(&game).ok_or(Refusal::new("game-off"))?;
                if self.bus.house.store.join_gathering(gathering, &code, who.player.id, self.now()).await? {
                    self.bus.sweep_soon();
                }
                return self
                    .start(game, Call::new(game.manifest.start.name, "").with_flag(Manifest::DAILY))
                    .await;
            }
            Ok(Payload::Join(code)) => return self.join(&code).await.map(|()| None),
            Ok(Payload::Seat(session)) => return self.take_seat(session).await,
            Ok(Payload::Rematch(session)) => return self.rematch(session).await.map(|()| None),
            Err(()) => {}
        }
        let is_on = |game: &&Arc<LoadedGame>| !who.room.settings.off.contains(game.manifest.id);
        let named = registry.directory.game(&wanted).and_then(|guide| registry.game(guide.id));
        let game = named.or(registry.first_game().filter(is_on)).or(registry.games.iter().find(is_on));
        let game = game.ok_or(Refusal::new("no-games"))?;
        self.start(game, Call::new(game.manifest.start.name, "")).await?;
        if !who.player.greeted {
            self.bus.house.store.set_greeted(who.player.id).await?;
            let others =
                self.offer(registry.games.iter().filter(is_on).filter(|other| !Arc::ptr_eq(other, game)));
            let greeting =
                Phrase::new(if others.is_empty() { "welcome" } else { "welcome-more" }).with("games", others);
            self.tell(View::new(registry.catalog.say(self.lang(), &greeting)), NoticeKind::Lasting);
        }
        Ok(None)
    }

    pub async fn start(&mut self, game: &Arc<LoadedGame>, call: Call) -> Result<Option<Detached>, Halt> {
        let (id, who) = (game.manifest.id, self.enrol().await?);
        self.authorise(game.manifest.start.role)?;
        let today = self.registry.config.day(self.now());
        let is_daily = game.manifest.daily && call.flag(Manifest::DAILY);
        let running = if is_daily {
            match self.bus.house.store.attempt(id, today, who.player.id).await? {
                Some(session) if self.chat.private || !game.manifest.secret_daily => {
                    let here = self.bus.house.store.table(&self.at.chat, session).await?;
                    Some(here.ok_or(Refusal::new("daily-elsewhere"))?)
                }
                _ => None,
            }
        } else {
            self.tables().await?.into_iter().find(|table| table.game == id && table.day.is_none())
        };
        if let Some(table) = running {
            self.redraw(&table, Some(""), true).await?;
            if !is_daily && (!call.text.is_empty() || !call.flags.is_empty()) {
                self.refuse(&Refusal::new("already-running"), None);
            }
            return Ok(None);
        }
        if who.room.settings.off.contains(id) {
            return Err(Refusal::new("game-off").into());
        }
        let mut daily = None;
        if is_daily && game.manifest.secret_daily && !self.chat.private {
            return self.gather(game, call, today).await;
        } else if is_daily {
            daily = Some(session::daily(&self.bus.house, game, who.player.id, today).await?);
        }
        self.open(game, call, daily).await.map(|()| None)
    }

    async fn open(&mut self, game: &Arc<LoadedGame>, call: Call, daily: Option<Daily>) -> Result<(), Halt> {
        let who = self.enrol().await?;
        let started = session::start(
            &self.bus.house,
            game,
            &self.at,
            &self.actor(&who),
            session::Beginning { call, daily, after: None },
        )
        .await?;
        self.show(started.ok_or(Refusal::new("busy"))?);
        Ok(())
    }

    /// Joins the sender to this group's gathering for the day, and leads them to their private chat.
    async fn gather(
        &mut self,
        game: &Arc<LoadedGame>,
        call: Call,
        today: Day,
    ) -> Result<Option<Detached>, Halt> {
        let (house, who, slot) = (self.bus.house.clone(), self.enrol().await?, Slot::Gathering(today));
        let has_link = self.link.adapter.deep_link("").is_some();
        // Without a link, the responder is kept to say where the puzzle went.
        let responder = if has_link { None } else { self.responder.take() };
        if let Some(table) = house.store.slotted(&self.at, game.manifest.id, slot).await? {
            self.redraw(&table, None, self.pressed.is_none()).await?;
        } else {
            let opening = Opening {
                game: game.manifest.id,
                room: who.room.id,
                topic: self.at.topic.clone(),
                starter: who.player.id,
                owned: false,
                slot,
                follows: None,
                lang: who.player.lang,
                state: Stored { json: (house.clock.rng()?.next_u64() >> 12).to_string(), version: 0 },
                deadline: None,
            };
            let opened = house.store.open_session(&self.key, opening, self.now()).await?;
            self.show(opened.board()?.ok_or(Refusal::new("busy"))?);
        }
        self.responder = responder;
        Ok((!has_link).then_some(Detached::InPrivate(call)))
    }

    /// The games' titles, each with the command that starts it.
    pub fn offer<'a>(&self, games: impl Iterator<Item = &'a Arc<LoadedGame>>) -> String {
        let offer = |game: &Arc<LoadedGame>| {
            let title =
                game.catalog.find(self.lang(), &"title".into()).unwrap_or_else(|| game.manifest.id.into());
            format!("{title} /{}", game.manifest.start.name)
        };
        games.map(offer).collect::<Vec<_>>().join(" · ")
    }
}
