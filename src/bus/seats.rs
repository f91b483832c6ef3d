//! Seated players' private views and rematches.

use std::sync::Arc;

use super::{detached::Detached, visit::Visit};
use crate::{
    Refusal,
    command::Call,
    delivery::{Press, Pressed},
    id::SessionId,
    link::Payload,
    registry::{Act, JOIN, LoadedGame},
    session::{self, Halt, Redraw},
    store::{Guest, Table},
};

impl Visit {
    /// A press on a private view, whose responder is kept to bring that view up to date.
    pub async fn press_in_private(
        &mut self,
        game: &Arc<LoadedGame>,
        table: &Table,
        press: Press,
    ) -> Result<(), Halt> {
        // The mark can be forged onto a press on the public board, which must never get a private view.
        if self.pressed.is_none() || self.is_on_a_board().await? {
            return Err(Refusal::new("bad-button").into());
        }
        let (note, page) = match press.action {
            Pressed::Play(mv) => {
                let who = self.enrol().await?;
                let (place, act) = ((&self.at.chat, table), (Act::Press(mv, press.revision), Redraw::Aside));
                let played =
                    session::play(&self.bus.house, game, place, &self.actor_at(&who, table), act).await;
                self.bus.sweep_soon();
                if let Err(Halt::Outdated) = played {
                    (Some("outdated".into()), String::new())
                } else {
                    played?
                }
            }
            Pressed::Page(page) => (None, page),
            _ => return Err(Refusal::new("bad-button").into()),
        };
        let note = note.map(|note| game.catalog.say(self.lang(), &note)).unwrap_or_default();
        self.whisper(table, page, Some(note)).await
    }

    /// The table's game, if the sender has a seat there.
    async fn seated(&mut self, table: &Table) -> Result<Arc<LoadedGame>, Halt> {
        let player = self.enrol().await?.player.id;
        let game =
            self.registry.game(&table.game).filter(|game| game.rules.seats(&table.state).contains(&player));
        Ok(game.cloned().ok_or(Refusal::new("not-seated"))?)
    }

    /// Shows a seated player their view: in their private chat as a board that follows the game, and in
    /// a group as a private answer, or else by way of their private chat.
    pub async fn take_seat(&mut self, session: SessionId) -> Result<Option<Detached>, Halt> {
        let (house, who) = (self.bus.house.clone(), self.enrol().await?);
        let here = house.store.table(&self.at.chat, session).await?.filter(|table| table.live);
        let table = house.store.anywhere(session).await?.ok_or(Refusal::new("game-over"))?;
        self.seated(&table).await?;
        match (self.chat.private, here) {
            (true, Some(here)) => self.redraw(&here, Some(""), true).await?,
            (true, None) => {
                let (topic, lang) = (self.at.topic.clone(), who.player.lang);
                let guest =
                    Guest { session, room: who.room.id, topic, player: who.player.id, lang, most: None };
                let attached = house.store.attach(&self.key, guest, self.now()).await?.board()?;
                self.show(attached.ok_or(Refusal::new("game-over"))?);
            }
            (false, here) => {
                let here = here.ok_or(Refusal::new("game-over"))?;
                self.see().await?;
                if !self.responder.as_ref().is_some_and(|responder| responder.carries_messages()) {
                    return Ok(Some(Detached::InPrivate(Call::new(
                        "start",
                        Payload::Seat(session).to_string(),
                    ))));
                }
                self.whisper(&here, String::new(), None).await?;
            }
        }
        Ok(None)
    }

    /// Answers with the sender's private view as it now stands. With a `note` to add, even an empty
    /// one, it replaces the view that was pressed.
    async fn whisper(&mut self, table: &Table, page: String, note: Option<String>) -> Result<(), Halt> {
        let player = self.enrol().await?.player.id;
        if let (Some(room), Some(responder)) = (self.room.clone(), self.responder.take()) {
            let place = (self.link.clone(), room, self.chat.clone());
            self.bus.delivery.whisper(place, (table.board, player, page), responder, note);
        }
        Ok(())
    }

    /// Opens a lobby for the same players in the same chats, or takes a seat in the one that is open.
    pub async fn rematch(&mut self, session: SessionId) -> Result<(), Halt> {
        let (house, who) = (self.bus.house.clone(), self.enrol().await?);
        let old = house.store.table(&self.at.chat, session).await?.ok_or(Refusal::new("bad-button"))?;
        let game = self.seated(&old).await?;
        if old.owner.is_some() {
            return Err(Refusal::new("rematch-elsewhere").into());
        }
        if let Some(open) = self.tables().await?.iter().find(|table| table.game == old.game) {
            return self.play(&game, open, Act::Press(JOIN.into(), open.revision), false).await;
        }
        if who.room.settings.off.contains(&old.game) {
            return Err(Refusal::new("game-off").into());
        }
        self.authorise(game.manifest.start.role)?;
        let opening =
            session::Beginning { call: game.rules.opening(&old.state), daily: None, after: Some(&old) };
        let started = session::start(&house, &game, &self.at, &self.actor(&who), opening).await?;
        self.show(started.ok_or(Refusal::new("busy"))?);
        self.bus.sweep_soon();
        Ok(())
    }
}
