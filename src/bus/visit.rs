//! One event on its way through the bus: who sent it, and how they are answered.

use std::{sync::Arc, time::Instant};

use tokio::sync::OwnedSemaphorePermit;

use super::{Bus, Job, parse::Intent};
use crate::{
    Error, Lang, Refusal,
    adapter::{Chat, Event, Identity, Input, MessageId, Responder, Sender},
    delivery::{Notice, NoticeKind},
    house::{Caller, Link, request},
    i18n::Catalog,
    id::{Address, BoardId, ChatKey},
    metrics::Fault,
    registry::Registry,
    session::{Actor, Halt},
    store::{EventKey, Player, Room, StoreError, Table},
    tasks::guarded,
    view::View,
};

const MAX_NAME: usize = 32;

pub(super) struct Visit {
    pub bus: Arc<Bus>,
    pub link: Arc<Link>,
    /// As it stood when the event came, so that a reload never splits one.
    pub registry: Arc<Registry>,
    pub key: EventKey,
    pub arrived: Instant,
    /// Its place among the events in hand, which it keeps through any detached work.
    pub place: Option<OwnedSemaphorePermit>,
    pub at: Address,
    pub chat: Chat,
    pub sender: Sender,
    /// The message that was written, if one was.
    written: Option<MessageId>,
    /// The message whose button was pressed, if one was.
    pub pressed: Option<MessageId>,
    /// The chat, once it has been looked up, and the sender, once enrolled.
    pub room: Option<Room>,
    player: Option<Player>,
    pub reply_to: Option<MessageId>,
    pub responder: Option<Box<dyn Responder>>,
}

/// A name on one line, without the marks that would turn the text around it.
fn tidy(name: &str) -> String {
    let is_mark = |c: char| {
        c.is_control()
            || matches!(c, '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    };
    let spaced = name.split_whitespace().collect::<Vec<_>>().join(" ");
    spaced.chars().filter(|&c| !is_mark(c)).take(MAX_NAME).collect::<String>().trim().to_owned()
}

impl Visit {
    pub fn new(
        bus: Arc<Bus>,
        link: Arc<Link>,
        registry: Arc<Registry>,
        bot: &Identity,
        event: Event,
    ) -> Self {
        let Event { id, chat, mut sender, input, message, reply_to, responder } = event;
        let (written, pressed) =
            if matches!(input, Input::Text(_)) { (message, None) } else { (None, message) };
        sender.name = tidy(&sender.name);
        let at = Address {
            chat: ChatKey { platform: link.platform.into(), chat: chat.id.clone() },
            topic: chat.topic.clone().unwrap_or_default(),
        };
        let key = EventKey { source: format!("{}:{}", link.platform, bot.id), id };
        Self {
            bus,
            link,
            registry,
            key,
            arrived: Instant::now(),
            place: None,
            at,
            chat,
            sender,
            written,
            pressed,
            room: None,
            player: None,
            reply_to,
            responder,
        }
    }

    /// Only a store failure leaves the event unsettled.
    pub async fn handle(mut self: Box<Self>, intent: Intent) -> Result<(), StoreError> {
        let routed = guarded(self.route(intent.clone())).await;
        let (refusal, catalog) = match routed.unwrap_or_else(|| Err(Error::new("an adapter panicked").into()))
        {
            Ok(None) | Err(Halt::Ignored) => return Ok(()),
            Ok(Some(detached)) => {
                self.bus.clone().house.tasks.spawn(detached.run(self));
                return Ok(());
            }
            Err(Halt::NeedsAdmin) => {
                self.bus.clone().house.tasks.spawn(Box::pin(self.ask_if_admin(intent)));
                return Ok(());
            }
            Err(Halt::Refused(refusal, catalog)) => (refusal, catalog),
            Err(Halt::Outdated) => (Refusal::new("outdated"), None),
            Err(Halt::Failed(error)) => {
                self.bus.house.metrics.errors(Fault::Game).inc();
                tracing::error!(%error, "an event failed");
                (Refusal::new("apology"), None)
            }
            Err(Halt::Store(error)) => return Err(self.apologise_for(error)),
        };
        match self.bus.house.store.see(&self.key, self.now()).await {
            Ok(true) => self.refuse(&refusal, catalog.as_deref()),
            Ok(false) => {}
            Err(error) => return Err(self.apologise_for(error)),
        }
        Ok(())
    }

    /// An event without a responder will come again, so only one with a responder is answered.
    fn apologise_for(&mut self, error: StoreError) -> StoreError {
        if self.responder.is_some() {
            self.refuse(&Refusal::new("not-saved"), None);
        }
        error
    }

    /// Asks the platform outside the lane, and then queues the event again.
    async fn ask_if_admin(mut self: Box<Self>, intent: Intent) {
        match request(self.link.adapter.is_admin(&self.chat, &self.sender.id)).await {
            Ok(admin) => {
                self.sender.admin = Some(admin);
                let (bus, link, at) = (self.bus.clone(), self.link.clone(), self.at.clone());
                bus.enqueue(&link, at, Job::Visit(self, intent, None));
            }
            Err(error) => {
                tracing::warn!(%error, "the platform did not say who is an admin");
                self.refuse(&Refusal::new("apology"), None);
            }
        }
    }

    pub fn now(&self) -> i64 {
        self.bus.house.clock.now()
    }

    pub fn account(&self) -> String {
        format!("{}:{}", self.link.platform, self.sender.id)
    }

    pub fn lang(&self) -> Lang {
        let chosen = self.room.as_ref().filter(|room| room.private).and_then(|room| room.settings.lang());
        chosen.or(self.sender.lang).or(self.registry.config.locale()).unwrap_or_default()
    }

    pub fn is_bot_admin(&self) -> bool {
        self.registry.config.admins.contains(&self.account())
    }

    /// `None` if the platform would have to be asked.
    pub fn is_chat_admin(&self) -> Option<bool> {
        if self.chat.private || self.is_bot_admin() { Some(true) } else { self.sender.admin }
    }

    /// Looks the chat up. What was sent just before a chat moved follows it.
    pub async fn find_room(&mut self) -> Result<(), StoreError> {
        let store = &self.bus.house.store;
        self.room = store.find_room(&self.at.chat).await?;
        if self.room.is_none()
            && let Some(id) = store.moved_to(&self.at.chat).await?
        {
            (self.chat.id, self.at.chat.chat, self.written, self.reply_to) = (id.clone(), id, None, None);
            self.room = store.find_room(&self.at.chat).await?;
        }
        Ok(())
    }

    /// Enrols the sender and the chat, and recalls the sender's language if the event gave none.
    pub async fn enrol(&mut self) -> Result<Caller, StoreError> {
        let (store, platform) = (&self.bus.house.store, self.link.platform);
        let Sender { id, name, lang, .. } = self.sender.clone();
        let player = match self.player.take() {
            Some(player) => player,
            None => store.player(platform, &id, &name, lang).await?,
        };
        let room = match self.room.take() {
            Some(room) => room,
            None => store.room(&self.at.chat, self.chat.private.then_some(player.id)).await?,
        };
        (self.sender.lang, self.player, self.room) = (player.lang, Some(player.clone()), Some(room.clone()));
        Ok(Caller { player, room, name, platform, account: id })
    }

    /// A private chat makes nobody the admin of a game that other chats share.
    pub fn actor_at<'a>(&'a self, who: &'a Caller, table: &Table) -> Actor<'a> {
        let is_guest = self.chat.private && table.shared;
        Actor {
            admin: if is_guest { Some(self.is_bot_admin()) } else { self.is_chat_admin() },
            ..self.actor(who)
        }
    }

    pub fn actor<'a>(&'a self, who: &'a Caller) -> Actor<'a> {
        Actor {
            event: Some(&self.key),
            player: who.player.id,
            lang: who.player.lang,
            admin: self.is_chat_admin(),
            pictures: self.bus.house.pictures(&self.link, &who.room),
            room: &who.room,
        }
    }

    /// Records an event that commits nothing, and halts if it is a copy.
    pub async fn see(&self) -> Result<(), Halt> {
        if self.bus.house.store.see(&self.key, self.now()).await? { Ok(()) } else { Err(Halt::Ignored) }
    }

    pub fn show(&mut self, board: BoardId) {
        self.bus.delivery.show(
            (&self.link, &self.at.chat),
            board,
            self.responder.take(),
            self.pressed.clone(),
        );
    }

    pub fn tell(&mut self, view: View<String>, kind: NoticeKind) {
        let pictures = self.room.as_ref().is_some_and(|room| self.bus.house.pictures(&self.link, room));
        let reply_to = self.written.clone().filter(|_| !self.chat.private);
        self.bus.delivery.tell(
            &self.link,
            Notice { chat: self.chat.clone(), view, reply_to, kind, pictures },
            self.responder.take(),
        );
    }

    pub fn refuse(&mut self, refusal: &Refusal, catalog: Option<&Catalog>) {
        self.bus.house.metrics.refusals(self.link.platform).inc();
        let text = catalog.unwrap_or(&self.registry.catalog).say(self.lang(), &refusal.0);
        self.tell(View::new(text), NoticeKind::Fleeting);
    }
}
