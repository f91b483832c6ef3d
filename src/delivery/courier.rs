//! One chat's deliveries, in order, and what is done when one fails.

use std::{convert::Infallible, sync::Arc, time::Duration};

use super::{Carrier, Delivery, Mailbox, Notice, NoticeKind};
use crate::{
    adapter::{Chat, Failure, Message, MessageId},
    clock::{HOUR, MINUTE, Millis, SECOND, back_off, millis},
    house::{House, Link, request},
    id::{BoardId, ChatKey},
    metrics::Fault,
    store::{LEASE, Owed, Room, Showing, StoreError},
    tasks::guarded,
};

/// How long a refusal and a prompt stay in a group.
const REFUSAL_STAYS: Millis = 20 * SECOND;
const PROMPT_STAYS: Millis = 2 * MINUTE;
/// A notice that has waited this long would only confuse.
const NOTICE_EXPIRES: Millis = 2 * MINUTE;
/// How long a chat that barred a picture gets text before one is tried again.
const PLAIN_FOR: Millis = HOUR;

/// Runs until the chat is owed nothing more, or must be left alone for a while.
pub(super) async fn run(delivery: Arc<Delivery>, link: Arc<Link>, key: ChatKey) {
    let courier = Courier { house: &delivery.house, delivery: &delivery, link: &link, key: &key };
    let _turn = link.couriers.acquire().await;
    loop {
        courier.mailbox(|mailbox| mailbox.woken = false);
        let round = guarded(courier.round()).await;
        if round.is_none() {
            courier.pause(None);
        } else if let Some(Err(error)) = round {
            delivery.house.metrics.errors(Fault::Store).inc();
            tracing::error!(%error, "delivery must wait");
            courier.pause(None);
        }
        if courier.is_paused() {
            return courier.mailbox(|mailbox| {
                mailbox.running = false;
                mailbox.carriers.clear();
            });
        }
        if delivery.mailboxes.remove_if(&key, |_, mailbox| !mailbox.woken).is_some() {
            return;
        }
    }
}

struct Courier<'a> {
    house: &'a House,
    delivery: &'a Arc<Delivery>,
    link: &'a Arc<Link>,
    key: &'a ChatKey,
}

impl Courier<'_> {
    fn mailbox<T>(&self, with: impl FnOnce(&mut Mailbox) -> T) -> T {
        with(&mut self.delivery.mailboxes.entry(self.key.clone()).or_default())
    }

    fn now(&self) -> Millis {
        self.house.clock.now()
    }

    fn is_paused(&self) -> bool {
        self.mailbox(|mailbox| mailbox.paused_until) > self.now()
    }

    /// Pauses the chat for `span`, or else for longer after each failure. Returns when that ends.
    fn pause(&self, span: Option<Millis>) -> Millis {
        self.mailbox(|mailbox| {
            mailbox.paused_until = self.now() + span.unwrap_or(millis(back_off(mailbox.failures))).max(1);
            mailbox.failures += u32::from(span.is_none());
            mailbox.paused_until
        })
    }

    fn again(&self) {
        self.mailbox(|mailbox| mailbox.woken = true);
    }

    fn chat(&self, room: &Room, topic: &str) -> Chat {
        Chat {
            id: self.key.chat.clone(),
            topic: Some(topic.to_owned()).filter(|it| !it.is_empty()),
            private: room.private,
        }
    }

    async fn round(&self) -> Result<(), StoreError> {
        // Taken first: a responder that comes later is for a board that this round may not see.
        let (mut carriers, notices) = self.mailbox(|it| (std::mem::take(&mut it.carriers), it.notices.len()));
        if let Some((room, owed)) = self.house.store.owed(self.key, self.now()).await? {
            for owed in owed {
                if self.is_paused() {
                    return Ok(());
                }
                let delivery = async {
                    match &owed {
                        &Owed::Board(board) => {
                            let newer = self.mailbox(|mailbox| take(&mut mailbox.carriers, board));
                            self.board(&room, board, newer.or(take(&mut carriers, board))).await
                        }
                        Owed::Post(post) => self.post(&room, *post).await,
                        Owed::Removal(id, message) => self.removal(&room, *id, message).await,
                    }
                };
                tokio::select! {
                biased;
                delivered = delivery => delivered?,
                never = self.keep_leased(&owed) => match never {},
                }
            }
        }
        drop(carriers);
        for _ in 0..notices {
            if self.is_paused() {
                break;
            }
            match self.mailbox(|mailbox| mailbox.notices.pop_front()) {
                Some((at, notice)) if self.now() < at + NOTICE_EXPIRES => self.notice(at, notice).await?,
                _ => {}
            }
        }
        Ok(())
    }

    /// A request can outlast a lease, and no other node may deliver the same thing meanwhile.
    async fn keep_leased(&self, owed: &Owed) -> Infallible {
        loop {
            tokio::time::sleep(Duration::from_millis(LEASE.unsigned_abs() / 3)).await;
            // If the store is down, the delivery itself will find that out.
            let _ = self.house.store.renew(owed, self.now()).await;
        }
    }

    async fn board(&self, room: &Room, board: BoardId, carrier: Option<Carrier>) -> Result<(), StoreError> {
        let store = &self.house.store;
        let Some(showing) = store.claim_board(board, self.now()).await? else { return Ok(()) };
        let chat = self.chat(room, &showing.topic);
        let Some(message) = self.delivery.draw((self.link, room, &chat), &showing, None).await? else {
            return store.put_off_board(board, &showing, None).await;
        };
        match self.place(&chat, &showing, &message, carrier).await {
            Ok(id) => {
                self.mailbox(|mailbox| mailbox.failures = 0);
                // Another node may have moved meanwhile, and found the board leased.
                let is_behind = store.shown((room, board), &showing, &id, self.now()).await?;
                if is_behind || showing.message.as_ref().is_some_and(|old| *old != id) {
                    self.again();
                }
                Ok(())
            }
            Err(failure) => {
                let retry = self.absorb(room, failure, message.picture.is_some()).await?;
                store.put_off_board(board, &showing, retry).await
            }
        }
    }

    /// Edits or posts a board, by the first way that works, and returns the message that shows it.
    async fn place(
        &self,
        chat: &Chat,
        showing: &Showing,
        message: &Message,
        carrier: Option<Carrier>,
    ) -> Result<MessageId, Failure> {
        let in_place = showing.message.as_ref().filter(|_| !showing.anew);
        if let Some(Carrier { responder, pressed, .. }) = carrier {
            let answered = match in_place {
                None => request(responder.send(message)).await.ok(),
                Some(id) if pressed.as_ref() == Some(id) => {
                    request(responder.edit(message)).await.ok().and(pressed)
                }
                Some(_) => None,
            };
            if let Some(id) = answered {
                return Ok(id);
            }
        }
        self.edit_or_send(chat, in_place, message).await
    }

    async fn edit_or_send(
        &self,
        chat: &Chat,
        id: Option<&MessageId>,
        message: &Message,
    ) -> Result<MessageId, Failure> {
        if let Some(id) = id {
            match request(self.link.adapter.edit(chat, id, message)).await {
                Err(Failure::MessageGone) => {}
                edited => return edited.map(|()| id.clone()),
            }
        }
        request(self.link.adapter.send(chat, message)).await
    }

    async fn post(&self, room: &Room, post: i64) -> Result<(), StoreError> {
        let Some(showing) = self.house.store.claim_post(post, self.now()).await? else { return Ok(()) };
        let chat = self.chat(room, &showing.topic);
        let mut retry = None;
        if let Some(message) = self.delivery.draw((self.link, room, &chat), &showing, None).await?
            && let Err(failure) = request(self.link.adapter.send(&chat, &message)).await
        {
            retry = self.absorb(room, failure, message.picture.is_some()).await?;
        }
        self.house.store.settle_post(post, retry).await
    }

    async fn removal(&self, room: &Room, id: i64, message: &MessageId) -> Result<(), StoreError> {
        let retry = match request(self.link.adapter.delete(&self.chat(room, ""), message)).await {
            Ok(()) => None,
            Err(failure) => self.absorb(room, failure, false).await?,
        };
        self.house.store.settle_removal(id, retry).await
    }

    async fn notice(&self, queued_at: Millis, mut notice: Notice) -> Result<(), StoreError> {
        let store = &self.house.store;
        // A private chat is not stored for a notice's sake, least of all for the one that says it is erased.
        let room = match store.find_room(self.key).await? {
            Some(room) => room,
            None if notice.chat.private => Room { private: true, ..Room::default() },
            None if store.moved_to(self.key).await?.is_some() => return Ok(()),
            None => store.room(self.key, None).await?,
        };
        let Some(message) = notice.message(self.delivery, self.link).await else { return Ok(()) };
        let old = if let NoticeKind::Instead(old) = &notice.kind { Some(old.clone()) } else { None };
        let id = match self.edit_or_send(&notice.chat, old.as_ref(), &message).await {
            Ok(id) => id,
            Err(failure) => {
                notice.pictures &= failure != Failure::PicturesBarred;
                let moved = matches!(failure, Failure::ChatMoved(_));
                if self.absorb(&room, failure, message.picture.is_some()).await?.is_some() && !moved {
                    self.mailbox(|mailbox| mailbox.notices.push_front((queued_at, notice)));
                }
                return Ok(());
            }
        };
        let stays = match &notice.kind {
            NoticeKind::Instead(old) if *old != id && room.id != 0 => {
                self.again();
                return store.remove_later(&room, old, self.now()).await;
            }
            NoticeKind::Lasting | NoticeKind::Public | NoticeKind::Instead(_) => return Ok(()),
            NoticeKind::Fleeting => REFUSAL_STAYS,
            NoticeKind::Prompt { session, verb, .. } => {
                store.prompted((&room, &id), *session, verb, self.now()).await?;
                PROMPT_STAYS
            }
        };
        if room.private { Ok(()) } else { store.remove_later(&room, &id, self.now() + stays).await }
    }

    /// Acts on a failed request, and returns when to try it again, if at all.
    async fn absorb(
        &self,
        room: &Room,
        failure: Failure,
        had_picture: bool,
    ) -> Result<Option<Millis>, StoreError> {
        let (platform, chat, now) = (self.link.platform, &self.key.chat, self.now());
        Ok(match failure {
            Failure::RetryAfter(span) => {
                self.house.metrics.rate_limits(platform).inc();
                tracing::info!(platform, chat, ?span, "rate-limited");
                Some(self.pause(Some(millis(span))))
            }
            Failure::Transient(error) => {
                self.house.metrics.errors(Fault::Platform).inc();
                tracing::warn!(platform, chat, error, "a request failed, and will be tried again");
                Some(self.pause(None))
            }
            Failure::PicturesBarred if had_picture => {
                self.house.store.bar_pictures(room, now + PLAIN_FOR).await?;
                self.again();
                Some(now)
            }
            Failure::ChatMoved(to) if to != *chat => {
                self.house.store.move_chat(self.key, &to, now).await?;
                // The pause ends this round, whose chat is no more.
                self.pause(Some(SECOND));
                Some(now)
            }
            Failure::ChatGone | Failure::MessageGone => None,
            error => {
                self.house.metrics.errors(Fault::Platform).inc();
                tracing::error!(platform, chat, %error, "the platform rejected a message");
                None
            }
        })
    }
}

fn take(carriers: &mut Vec<Carrier>, board: BoardId) -> Option<Carrier> {
    carriers.iter().position(|carrier| carrier.board == board).map(|at| carriers.swap_remove(at))
}
