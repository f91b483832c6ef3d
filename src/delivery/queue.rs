//! What is kept in memory about each chat that something is being delivered to.

use std::collections::VecDeque;
use std::fmt::Display;
use std::sync::Arc;

use dashmap::DashMap;

use super::account::AccountBudget;
use super::budget::{Budget, Request};
use super::notice::{Asker, Notice};
use crate::adapter::{MessageId, Responder};
use crate::base::{BoardId, ChatKey, Millis};
use crate::services::{Connection, Services};
use crate::store::BoardSnapshot;

#[derive(Default)]
pub(super) struct Queues {
    /// A chat has an entry while its worker runs, and while anything here still matters.
    pub chats: DashMap<ChatKey, ChatQueue>,
    /// The chats in which the bot lately could not write, each with the steady time until which that counts.
    pub muted: DashMap<ChatKey, Millis>,
    /// Only groups have budgets, and only while their recent requests still count.
    pub budgets: DashMap<(ChatKey, Request), Budget>,
    /// By platform, where the whole account has a limit.
    pub accounts: DashMap<&'static str, AccountBudget>,
    /// The groups in which a reaction failed, each with the steady time until which none is tried.
    pub without_reactions: DashMap<ChatKey, Millis>,
}

/// One chat, and all that is needed to deliver to it.
#[derive(Clone)]
pub(crate) struct Destination {
    pub(super) services: Arc<Services>,
    pub(super) connection: Arc<Connection>,
    pub(super) key: ChatKey,
    pub(super) queues: Arc<Queues>,
}

impl Destination {
    pub(super) fn queue<T>(&self, with: impl FnOnce(&mut ChatQueue) -> T) -> T {
        with(&mut self.queues.chats.entry(self.key.clone()).or_default())
    }

    /// By the steady clock.
    pub(super) fn now(&self) -> Millis {
        self.services.clock.steady()
    }

    pub(super) fn pause(&self, span: Millis) {
        self.queue(|queue| queue.paused_until = queue.paused_until.max(self.now() + span.max(1)));
    }

    pub(super) fn report(&self, what: impl Display, cause: impl Display) {
        self.services.platform_failed(&self.connection, what, cause);
    }

    /// Counts and logs a message that will not be delivered.
    pub(super) fn give_up(&self, what: impl Display, cause: impl Display) {
        self.services.metrics.undelivered(self.connection.platform).inc();
        self.report(what, cause);
    }
}

/// Times here are by the steady clock.
#[derive(Default)]
pub(super) struct ChatQueue {
    pub running: bool,
    /// Whether something may have become pending since the worker last looked.
    pub woken: bool,
    /// A board that came with its commit, and is sent first.
    pub claimed: Option<(BoardId, BoardSnapshot)>,
    /// Nothing goes to the chat until then, except through a responder.
    pub paused_until: Millis,
    /// Deletions have a flood limit of their own.
    pub deletions_paused_until: Millis,
    /// In the order in which they began to wait.
    pub waiting_boards: Vec<WaitingBoard>,
    /// When a timer will wake the worker, because the budget has room again.
    pub wakes_at: Millis,
    /// The attempts that are under way.
    pub in_flight: Vec<InFlight>,
    /// Whether the worker left something out because of one of those.
    pub skipped: bool,
    pub notices: VecDeque<QueuedNotice>,
    pub responders: Vec<PendingResponder>,
    /// Who acted here last.
    pub asker: Option<Asker>,
    /// Until then, a message may be tried again, and they may need to hear that it failed.
    pub retries_until: Millis,
}

/// A board that waits for the chat's budget. A newer version of it is placed afresh, as it may be more urgent.
#[derive(Clone, Copy)]
pub(super) struct WaitingBoard {
    pub board: BoardId,
    pub version: i64,
    pub until: Millis,
}

/// What an attempt delivers.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum InFlight {
    Board(BoardId),
    Post,
    Notice,
    Deletions,
}

pub(super) struct QueuedNotice {
    pub notice: Notice,
    /// What tells it from every other delivery.
    pub key: String,
    pub queued_at: Millis,
    pub retry_at: Millis,
    pub failures: u32,
}

/// A responder that waits for its board.
pub(crate) struct PendingResponder {
    pub board: BoardId,
    pub responder: Box<dyn Responder>,
    pub pressed: Option<MessageId>,
}

impl ChatQueue {
    /// Whether an attempt may start beside those in flight. Posts go one at a time, to stay in order.
    pub fn has_room_for(&self, item: InFlight) -> bool {
        const MAX_SLOW: usize = 4;
        let same_kind = |other: &&InFlight| std::mem::discriminant(*other) == std::mem::discriminant(&item);
        self.in_flight.iter().filter(same_kind).count() < MAX_SLOW
            && (item == InFlight::Notice || !self.in_flight.contains(&item))
    }

    /// Makes sure of another round once there is room for something that had to be left out.
    pub fn skip(&mut self, item: InFlight) {
        if self.has_room_for(item) { self.woken = true } else { self.skipped = true }
    }

    /// Records whether a board waits. One that waited before keeps its place.
    pub fn set_waiting(&mut self, board: BoardId, waiting: Option<WaitingBoard>) {
        match self.waiting_boards.iter().position(|it| it.board == board) {
            Some(place) => drop(self.waiting_boards.splice(place..=place, waiting)),
            None => self.waiting_boards.extend(waiting),
        }
    }

    /// Whether the worker could do anything now, with what is stored if `woken` is set.
    pub fn is_ready(&self, now: Millis) -> bool {
        if self.claimed.is_some() || self.paused_until > now {
            return self.claimed.is_some() || self.woken && !self.responders.is_empty();
        }
        self.woken
            || self.notices.iter().any(|queued| queued.retry_at <= now) && self.has_room_for(InFlight::Notice)
    }

    /// Whether nothing is being sent, or waits to be.
    pub fn is_idle(&self, now: Millis) -> bool {
        let is_paused = self.paused_until.max(self.wakes_at) > now;
        !(self.running || self.woken || is_paused) && self.in_flight.is_empty() && self.notices.is_empty()
    }

    pub fn can_be_dropped(&self, now: Millis) -> bool {
        self.is_idle(now) && self.deletions_paused_until.max(self.retries_until) <= now
    }
}
