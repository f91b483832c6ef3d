//! Getting what is owed into each chat. Every chat has at most one courier, so that none waits for another.

mod compose;
mod courier;
mod draw;
mod gathering;
mod press;

use std::{collections::VecDeque, sync::Arc};

use compose::{Origin, compose};
use dashmap::DashMap;

pub(crate) use press::{Press, Pressed};

use tokio::sync::Semaphore;

use crate::{
    Error,
    adapter::{Chat, Message, MessageId, Responder, Sender},
    clock::Millis,
    house::{House, Link, request},
    id::{BoardId, ChatKey, SessionId},
    store::StoreError,
    tasks::{blocking, parallel_jobs},
    view::View,
};

/// The most notices that wait for one chat; older ones give way.
const MAX_NOTICES: usize = 16;
/// With this many chats waiting, notices are dropped. Boards are stored, and wait their turn.
const MAX_MAILBOXES: usize = 20_000;

/// A message that is no board. It lives in memory only, since it reports no change.
pub(crate) struct Notice {
    pub chat: Chat,
    pub view: View<String>,
    pub reply_to: Option<MessageId>,
    pub kind: NoticeKind,
    pub pictures: bool,
}

pub(crate) enum NoticeKind {
    /// An answer that stays, private if it can be.
    Lasting,
    /// An answer for the whole chat.
    Public,
    /// An answer that replaces this message.
    Instead(MessageId),
    /// A refusal or the like, which a group is rid of after a while.
    Fleeting,
    /// A request for the argument of a session's verb.
    Prompt { session: SessionId, verb: String, asks: Sender },
}

/// A responder that waits for its board.
struct Carrier {
    board: BoardId,
    responder: Box<dyn Responder>,
    pressed: Option<MessageId>,
}

/// Exists while a chat's courier runs, or is waiting out a pause.
#[derive(Default)]
struct Mailbox {
    running: bool,
    /// Whether something may have become owed since the courier last looked.
    woken: bool,
    paused_until: Millis,
    failures: u32,
    notices: VecDeque<(Millis, Notice)>,
    carriers: Vec<Carrier>,
}

pub(crate) struct Delivery {
    house: Arc<House>,
    mailboxes: DashMap<ChatKey, Mailbox>,
    /// Each drawing takes a thread and a canvas.
    easels: Semaphore,
}

impl Delivery {
    pub fn new(house: Arc<House>) -> Arc<Self> {
        Arc::new(Self { house, mailboxes: DashMap::new(), easels: Semaphore::new(parallel_jobs()) })
    }

    async fn paint(
        &self,
        work: impl FnOnce() -> Result<Message, Error> + Send + 'static,
    ) -> Result<Message, Error> {
        let _easel = self.easels.acquire().await;
        blocking(work).await
    }

    /// Delivers a board that has just become owed, through `responder` if that is in time.
    pub fn show(
        self: &Arc<Self>,
        (link, chat): (&Arc<Link>, &ChatKey),
        board: BoardId,
        responder: Option<Box<dyn Responder>>,
        pressed: Option<MessageId>,
    ) {
        let now = self.house.clock.now();
        self.wake_with(link, chat, |mailbox| {
            if let Some(responder) =
                responder.filter(|it| it.carries_messages() && mailbox.paused_until <= now)
            {
                mailbox.carriers.retain(|carrier| carrier.board != board);
                mailbox.carriers.push(Carrier { board, responder, pressed });
            }
        });
    }

    /// Shows a notice through `responder` if that can carry it, and in the chat if not.
    pub fn tell(self: &Arc<Self>, link: &Arc<Link>, notice: Notice, responder: Option<Box<dyn Responder>>) {
        let fits = |responder: &dyn Responder| match notice.kind {
            NoticeKind::Fleeting => true,
            NoticeKind::Prompt { .. } => false,
            _ => responder.carries_messages(),
        };
        let Some(responder) = responder.filter(|responder| fits(responder.as_ref())) else {
            return self.queue(link, notice);
        };
        let (delivery, link) = (self.clone(), link.clone());
        self.house.tasks.spawn(async move {
            let Some(message) = notice.message(&delivery, &link).await else { return };
            let sent = match notice.kind {
                NoticeKind::Public => request(responder.send(&message)).await.map(drop),
                NoticeKind::Instead(_) => request(responder.edit(&message)).await,
                _ => request(responder.notify(&message)).await,
            };
            match (sent, &notice.kind) {
                (Ok(()), _) => {}
                (Err(_), NoticeKind::Public | NoticeKind::Instead(_)) => delivery.queue(&link, notice),
                (Err(error), _) => tracing::warn!(%error, "a private notice was lost"),
            }
        });
    }

    fn queue(self: &Arc<Self>, link: &Arc<Link>, notice: Notice) {
        let chat = ChatKey { platform: link.platform.into(), chat: notice.chat.id.clone() };
        if self.mailboxes.len() >= MAX_MAILBOXES {
            return;
        }
        self.wake_with(link, &chat, |mailbox| {
            if mailbox.notices.len() >= MAX_NOTICES {
                mailbox.notices.pop_front();
            }
            mailbox.notices.push_back((self.house.clock.now(), notice));
        });
    }

    /// Has a chat's courier look for what is owed.
    pub fn wake(self: &Arc<Self>, link: &Arc<Link>, chat: &ChatKey) {
        self.wake_with(link, chat, |_| {});
    }

    /// Wakes the couriers that no event will: after a pause, a restart, or a move made elsewhere.
    pub async fn sweep(self: &Arc<Self>, link: &Arc<Link>) -> Result<(), StoreError> {
        let resting =
            self.mailboxes.iter().filter(|entry| entry.key().platform == link.platform && !entry.running);
        for chat in resting.map(|entry| entry.key().clone()).collect::<Vec<_>>() {
            self.wake(link, &chat);
        }
        for chat in self.house.store.creditors(link.platform, self.house.clock.now()).await? {
            self.wake(link, &ChatKey { platform: link.platform.into(), chat });
        }
        Ok(())
    }

    fn wake_with(self: &Arc<Self>, link: &Arc<Link>, chat: &ChatKey, add: impl FnOnce(&mut Mailbox)) {
        let mut mailbox = self.mailboxes.entry(chat.clone()).or_default();
        add(&mut mailbox);
        mailbox.woken = true;
        if !mailbox.running && mailbox.paused_until <= self.house.clock.now() {
            mailbox.running = true;
            self.house.tasks.spawn(courier::run(self.clone(), link.clone(), chat.clone()));
        }
    }
}

impl Notice {
    async fn message(&self, delivery: &Delivery, link: &Link) -> Option<Message> {
        let (view, abilities, pictures) = (self.view.clone(), link.abilities.clone(), self.pictures);
        let drawn = delivery.paint(move || compose(view, Origin::NOTICE, &abilities, pictures)).await;
        let mut message =
            drawn.inspect_err(|error| tracing::error!(%error, "a notice cannot be drawn")).ok()?;
        message.reply_to = self.reply_to.clone();
        if let NoticeKind::Prompt { asks, .. } = &self.kind {
            message.asks = Some(asks.clone());
        }
        Some(message)
    }
}
