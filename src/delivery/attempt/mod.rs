//! One attempt to deliver a board, a post, a notice or some deletions, and what is done when it fails.

mod board;
mod message;
mod notice;
mod send;

use std::convert::Infallible;
use std::pin::pin;
use std::time::Duration;

use tokio::sync::{OwnedSemaphorePermit, oneshot};
use tokio::time::{sleep, timeout};

use super::notice::{Asker, Notice, NoticeKind};
use super::queue::{Destination, PendingResponder, QueuedNotice};
use super::retry::{GIVE_UP_AFTER, Retry};
use crate::adapter::{Chat, Failure, Message};
use crate::base::{HOUR, MINUTE, Millis, SECOND, millis};
use crate::services::{Services, request};
use crate::store::{BoardSnapshot, LEASE, Pending, Removal, StoreError};

/// The chat's worker waits this long for a request, and then goes on to the next message.
const SLOW: Duration = Duration::from_secs(2);
/// How long a chat that barred a picture gets text before one is tried again.
const PLAIN_FOR: Millis = HOUR;
/// How long presses are told that the bot could not write in their chat, unless it has since.
const MUTED_FOR: Millis = HOUR;

type StoreResult<T = ()> = Result<T, StoreError>;

pub(super) enum Work {
    Message(Box<Outgoing>),
    Deletions(Vec<Removal>),
    Notice(Box<QueuedNotice>),
}

/// A board or a post. It is claimed and read first, unless it comes with its `snapshot`.
pub(super) struct Outgoing {
    pub pending: Pending,
    pub snapshot: Option<BoardSnapshot>,
    pub responder: Option<PendingResponder>,
    /// The later posts of a post's board. They share its message, as far as they fit, if there is no room for each to
    /// have its own.
    pub later_posts: Vec<Pending>,
    pub is_short_of_sends: bool,
}

pub(super) struct Attempt {
    pub to: Destination,
    /// The chat's worker waits until this is used or dropped.
    pub worker: Option<oneshot::Sender<Removal>>,
    pub permit: Option<OwnedSemaphorePermit>,
    /// What the attempt has found to say, here or in another chat.
    pub notices: Vec<Notice>,
    /// The message that its board has replaced.
    pub replaced: Option<Removal>,
    /// How long its board or post must wait for the chat's budget, and the board's version.
    pub must_wait: Option<(Millis, i64)>,
}

impl Attempt {
    pub fn new(to: Destination, worker: oneshot::Sender<Removal>) -> Self {
        Self { to, worker: Some(worker), permit: None, notices: Vec::new(), replaced: None, must_wait: None }
    }

    pub async fn run(&mut self, work: Work) {
        match work {
            Work::Deletions(_) => self.worker = None,
            // Other chats then leave room for this message while it is drawn.
            _ => self.to.take_place(0),
        }
        self.permit = self.to.connection.deliveries.clone().acquire_owned().await.ok();
        let services = self.to.services.clone();
        let pending = if let Work::Message(message) = &work { Some(message.pending) } else { None };
        let done = match work {
            Work::Notice(queued) => self.notice(*queued).await,
            Work::Deletions(removals) => self.delete(removals).await,
            Work::Message(message) => tokio::select! {
                never = keep_leased(&services, message.pending) => match never {},
                done = self.message(*message) => done,
            },
        };
        let Err(error) = done else { return };
        services.store_failed("delivery must wait", &error);
        // Otherwise every sweep would try it again, and might send it again.
        if let Some(pending) = pending.filter(|_| !error.is_temporary)
            && services.store.postpone(pending, 10 * MINUTE, 0).await.is_err()
        {
            self.to.pause(MINUTE);
        }
    }

    /// Awaits `work`, and lets the chat's worker go on if that turns out slow.
    async fn maybe_slow<T>(&mut self, work: impl Future<Output = T>) -> T {
        let mut work = pin!(work);
        if let Ok(done) = timeout(SLOW, &mut work).await {
            return done;
        }
        self.worker = None;
        work.await
    }

    /// Stores what became of a message. It waits for a store that is down, or the message would be sent again.
    async fn record<T, F: Future<Output = StoreResult<T>>>(&mut self, write: impl Fn() -> F) -> F::Output {
        let since = self.to.now();
        self.permit = None;
        loop {
            let written = write().await;
            let Err(error) = &written else { return written };
            self.worker = None;
            if !self.to.services.wait_for_store(error, since).await {
                return written;
            }
        }
    }

    async fn retry_or_finish(&mut self, pending: Pending, mut retry: Option<Retry>) -> StoreResult {
        let Destination { services, key, .. } = self.to.clone();
        if retry
            .take_if(|retry| retry.failures >= GIVE_UP_AFTER && !matches!(pending, Pending::Board(_)))
            .is_some()
        {
            self.to.give_up(format!("a request to the chat {} was given up", key.chat), "it keeps failing");
        }
        match retry {
            Some(Retry { wait, failures }) => {
                self.record(|| services.store.postpone(pending, wait, failures)).await
            }
            None => self.record(|| services.store.finish(pending)).await,
        }
    }

    /// Called once the text has gone through, which shows that the picture alone was at fault.
    async fn picture_was_refused(&self, failure: Failure) {
        let Destination { services, key, .. } = &self.to;
        self.to.report(format!("the chat {} was sent text for a picture", key.chat), &failure);
        if failure == Failure::PicturesBarred
            && let Err(error) = services.store.pause_pictures(key, PLAIN_FOR).await
        {
            services.store_failed("a picture will be tried again", &error);
        }
    }

    /// Acts on a message that failed, and says when to try it again, if at all.
    async fn handle_failure(
        &mut self,
        failure: Failure,
        failures: u32,
        chat: &Chat,
        asker: Option<Asker>,
    ) -> StoreResult<Option<Retry>> {
        let (services, platform, id) = (self.to.services.clone(), self.to.connection.platform, &chat.id);
        Ok(match failure {
            Failure::RetryAfter(span) => {
                services.metrics.rate_limits(platform).inc();
                tracing::info!(platform, chat = id, ?span, "rate-limited");
                self.to.pause(millis(span));
                Some(Retry { wait: millis(span), failures })
            }
            Failure::Transient(error) => {
                self.to.report("a request will be tried again", error);
                // A short fault then changes no order. A message that fails again holds up no other.
                if failures == 0 {
                    self.to.pause(SECOND);
                }
                let retry = Retry::after(failures);
                self.to.queue(|queue| queue.retries_until = self.to.now() + retry.wait + MINUTE);
                Some(retry)
            }
            Failure::ChatMoved(to) if to != *id => {
                services.store.move_chat(&self.to.key, &to).await?;
                // The pause ends this round, whose chat id is out of date.
                self.to.pause(SECOND);
                Some(Retry { wait: 0, failures })
            }
            Failure::ChatGone => {
                let cause = "it is blocked, muted or removed there, or lacks a permission";
                self.to.give_up(format!("the bot cannot write in the chat {id}"), cause);
                self.to.queues.muted.insert(self.to.key.clone(), self.to.now() + MUTED_FOR);
                if let Some(asker) = asker.filter(|_| !chat.private) {
                    self.tell_in_private(asker).await;
                }
                None
            }
            error => {
                self.to.give_up(format!("a message to the chat {id} was rejected"), error);
                None
            }
        })
    }

    /// Tells someone that the bot cannot write in their group, once in ten minutes.
    async fn tell_in_private(&mut self, Asker { account, lang }: Asker) {
        let connection = self.to.connection.clone();
        let report = format!("muted {} {} {account}", connection.platform, self.to.key.chat);
        if self.to.services.is_first_report(report)
            && let Ok(chat) = self.maybe_slow(request(connection.adapter.private_chat(&account))).await
        {
            let text = self.to.services.registry().catalog.say(lang, &"muted-there".into());
            self.notices.push(Notice::text(chat, text, NoticeKind::Lasting));
        }
    }
}

fn is_about_picture(failure: &Failure, message: &Message) -> bool {
    message.picture.is_some() && matches!(failure, Failure::PicturesBarred | Failure::Rejected(_))
}

/// A request can outlast a lease, and no other node may deliver the same thing meanwhile.
async fn keep_leased(services: &Services, pending: Pending) -> Infallible {
    loop {
        sleep(Duration::from_millis(LEASE.unsigned_abs() / 3)).await;
        // If the store is down, the delivery itself will find that out.
        let _ = services.store.renew(pending).await;
    }
}
