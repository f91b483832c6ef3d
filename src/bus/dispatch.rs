//! Keeping events in order. Each address has two lanes, and its events pass through both. The first never
//! waits for the store: it drops chat that can be no move, and applies the rate limit. The second handles the rest.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use tokio::sync::oneshot;
use tracing::Instrument;

use super::job::EventJob;

use crate::Refusal;
use crate::base::{Address, ChatKey, Fault, Lanes, Pushed, guarded};
use crate::delivery::Delivery;
use crate::services::Services;
use crate::session::{Backlog, Builtins, Timers, Waiting};

/// The most events that wait to be handled at one address, and on the whole node.
const MAX_LANE: usize = 256;
const MAX_WAITING: usize = 10_000;

/// A plug-in's command is confirmed to the platform once it is stored, or else after this long. Waiting longer could
/// slow the platform's other chats.
const CONFIRM_AFTER: Duration = Duration::from_secs(2);

/// Something that an adapter has submitted.
struct Job {
    task: Task,
    /// Tells the adapter that it may confirm this to the platform.
    done: oneshot::Sender<()>,
    _waiting: Waiting,
}

pub(super) enum Task {
    Event(Box<EventJob>),
    MoveChat { to: String },
}

pub(crate) struct Bus {
    pub services: Arc<Services>,
    pub delivery: Arc<Delivery>,
    pub timers: Arc<Timers>,
    builtins: Builtins,
    screening: Lanes<Address, Job>,
    handling: Lanes<Address, Job>,
    backlog: Arc<Backlog>,
    pub(super) closed: AtomicBool,
}

impl Bus {
    pub fn new(services: Arc<Services>, builtins: Builtins) -> Arc<Self> {
        let (delivery, backlog) = (Delivery::new(services.clone()), Arc::<Backlog>::default());
        let (timers, screening, handling) =
            (Timers::new(delivery.clone(), backlog.clone()), Lanes::new(), Lanes::new());
        let closed = AtomicBool::new(false);
        Arc::new(Self { services, delivery, timers, builtins, screening, handling, backlog, closed })
    }

    /// Takes no more events, so that those already taken can be finished.
    pub fn close(&self) {
        self.closed.store(true, Ordering::Relaxed);
        for connection in &self.services.connections {
            connection.status.send_modify(|status| status.online_since = None);
        }
    }

    pub(super) fn submit(self: &Arc<Self>, at: Address, task: Task, done: oneshot::Sender<()>) {
        let job =
            Job { task, done, _waiting: self.backlog.add(at.chat.clone(), self.services.clock.steady()) };
        match self.screening.push(&at, job, MAX_WAITING) {
            Pushed::Queued => {}
            Pushed::First(job) => self.services.tasks.spawn(self.clone().screen_all(at, job)),
            Pushed::Full(job) => self.refuse_as_busy(job),
        }
    }

    /// A chat's move to a new id is not confirmed instead, so that the platform sends it again.
    fn refuse_as_busy(&self, job: Job) {
        if let Task::Event(mut event) = job.task {
            self.services.report(Fault::Store, "an event was refused", "too many are waiting");
            event.reply.refuse(Refusal::new("busy"));
            let _ = job.done.send(());
        }
    }

    async fn screen_all(self: Arc<Self>, at: Address, first: Job) {
        let mut next = Some(first);
        while let Some(mut job) = next.take().or_else(|| self.screening.next(&at)) {
            let mut limit = usize::MAX;
            if let Task::Event(event) = &mut job.task {
                if !event.admit(&self.services).await {
                    let _ = job.done.send(());
                    continue;
                }
                if self.backlog.len() > MAX_WAITING {
                    self.refuse_as_busy(job);
                    continue;
                }
                limit = MAX_LANE;
            }
            match self.handling.push(&at, job, limit) {
                Pushed::Queued => {}
                Pushed::First(job) => self.services.tasks.spawn(self.clone().handle_all(at.clone(), job)),
                Pushed::Full(job) => self.refuse_as_busy(job),
            }
        }
    }

    async fn handle_all(self: Arc<Self>, at: Address, first: Job) {
        let mut next = Some(first);
        while let Some(job) = next.take().or_else(|| self.handling.next(&at)) {
            let span =
                tracing::info_span!(parent: None, "event", platform = at.chat.platform, chat = at.chat.chat);
            let work = async {
                match job.task {
                    Task::Event(event) => {
                        event.handle(&self.services, self.builtins, || self.answer_presses(&at)).await
                    }
                    Task::MoveChat { to } => {
                        self.move_chat(&at.chat, to).await;
                        None
                    }
                }
            };
            let Some(unfinished) = guarded(work).instrument(span).await.flatten() else {
                let _ = job.done.send(());
                continue;
            };
            self.services.tasks.spawn(async move {
                let _ = tokio::time::timeout(CONFIRM_AFTER, unfinished).await;
                let _ = job.done.send(());
            });
        }
    }

    /// Says why the presses in a lane must wait, since their platform wants an answer within seconds.
    fn answer_presses(&self, at: &Address) {
        self.handling.for_each(at, |job| {
            if let Task::Event(event) = &mut job.task
                && event.reply.has_responder()
            {
                event.tell_if_overdue();
            }
        });
    }

    async fn move_chat(&self, from: &ChatKey, to: String) {
        // A failure has been reported.
        let _ = self.services.patiently(|| self.services.store.move_chat(from, &to)).await;
        self.delivery.wake_all(&[ChatKey { platform: from.platform.clone(), chat: to }]);
    }
}
