//! Firing the deadlines that have passed, but never against a player whose move could not get through.

use std::sync::Arc;
use std::sync::atomic::Ordering;

use dashmap::DashSet;
use tokio::sync::Semaphore;

use super::actor::Actor;
use super::backlog::Backlog;
use super::halt::Halt;
use super::moves::{Move, Source, commit_move};
use crate::base::{ChatKey, Fault, HOUR, MINUTE, Millis, SessionId};
use crate::delivery::{Delivery, SLOW_AFTER};
use crate::engine::Act;
use crate::services::{Connection, Services};
use crate::store::{Redraw, StoreError, Timer, TimerKind};

/// How long after a platform or the store is back the timers that fell due meanwhile wait, so that the
/// moves that were held up go first.
const GRACE: Millis = MINUTE;
/// How long past its deadline a game that several platforms share waits for one that is offline.
const OFFLINE_WAIT: Millis = HOUR;
/// When a game that failed to time out is asked again.
const RETRY_AFTER: Millis = HOUR;

pub(crate) struct Timers {
    services: Arc<Services>,
    delivery: Arc<Delivery>,
    backlog: Arc<Backlog>,
    firing: DashSet<SessionId>,
    /// How many timers of each kind fire at once. Dailies get few, so that midnight slows no move.
    ordinary: Arc<Semaphore>,
    daily: Arc<Semaphore>,
}

impl Timers {
    pub(crate) fn new(delivery: Arc<Delivery>, backlog: Arc<Backlog>) -> Arc<Self> {
        let [ordinary, daily] = [32, 2].map(Semaphore::new).map(Arc::new);
        let services = delivery.services.clone();
        Arc::new(Self { services, delivery, backlog, firing: DashSet::new(), ordinary, daily })
    }

    /// Starts every timer of a kind that is due, and returns how many there were. Those of a game that is
    /// switched off stay stored.
    pub async fn fire(self: &Arc<Self>, kind: TimerKind) -> Result<usize, StoreError> {
        let (services, registry, mut count) = (&self.services, self.services.registry(), 0);
        let games: Vec<_> = registry.games.iter().map(|game| game.manifest.id).collect();
        let permits = if kind == TimerKind::Daily { &self.daily } else { &self.ordinary };
        // The node that has the connection knows which of its events are still waiting.
        for connection in services.connections.iter().filter(|connection| connection.is_online()) {
            let Some(held_until) = self.held_until(connection) else { continue };
            let mut last = Timer { deadline: held_until, session: SessionId(i64::MAX) };
            loop {
                let timers = services.store.due(kind, connection.platform, &games, last).await?;
                let Some(&end) = timers.last() else { break };
                (last, count) = (end, count + timers.len());
                for timer in timers.into_iter().filter(|timer| !self.firing.contains(&timer.session)) {
                    let (timers, permit) = (self.clone(), permits.clone().acquire_owned().await);
                    self.firing.insert(timer.session);
                    services.tasks.spawn(async move {
                        if let Err(error) = timers.time_out(timer).await {
                            timers.services.store_failed("a timer must wait", &error);
                        }
                        drop((timers.firing.remove(&timer.session), permit));
                    });
                }
            }
        }
        Ok(count)
    }

    /// The latest deadline that must still wait for a platform's moves; `None` while it is offline, here or
    /// on another node that has a part of its connection.
    fn held_until(&self, connection: &Connection) -> Option<Millis> {
        let (clock, status) = (&self.services.clock, connection.status.borrow());
        let up_since = status.online_since.or(status.standby_since).filter(|_| !status.are_others_down)?;
        let since = up_since
            .max(status.others_were_down_at)
            .max(self.services.store_failed_at.load(Ordering::Relaxed));
        Some(if clock.steady() < since + GRACE { clock.time_of(since) } else { Millis::MIN })
    }

    /// Whether a move that was made in a chat before `deadline` may have yet to be played.
    fn may_have_move(&self, chat: &ChatKey, deadline: Millis) -> bool {
        let clock = &self.services.clock;
        let is_cut_off =
            |connection: &Arc<Connection>| self.held_until(connection).is_none_or(|until| deadline <= until);
        self.backlog.oldest(chat).is_some_and(|arrived| clock.time_of(arrived) <= deadline)
            || self.services.connection(&chat.platform).is_some_and(is_cut_off)
                && clock.now() < deadline + OFFLINE_WAIT
    }

    async fn time_out(&self, Timer { deadline, session }: Timer) -> Result<(), StoreError> {
        let (services, registry) = (&self.services, self.services.registry());
        let chats = services.store.chats_of(session).await?;
        if chats.iter().any(|(chat, _)| self.may_have_move(chat, deadline)) {
            return Ok(());
        }
        let Some((chat, chat_row)) = chats.first() else { return Ok(()) };
        let board =
            services.store.board(chat, session).await?.filter(|board| board.deadline == Some(deadline));
        let Some((game, board)) = board.and_then(|board| Some((registry.game(&board.game)?, board))) else {
            return Ok(());
        };
        // Players cannot answer a board that has not reached them.
        if board.day.is_none() && services.store.is_failing(session, SLOW_AFTER).await? {
            return services.store.postpone_deadline(&board, GRACE).await;
        }
        let actor = Actor::absent(board.starter, chat, chat_row);
        // A daily puzzle runs out at midnight, so its board is edited, which notifies nobody, by a later sweep.
        let redraw = if board.day.is_some() { Redraw::InPlace } else { Redraw::Anew };
        let mv = Move { game, board: &board, act: Act::TimeOut, redraw };
        let (fault, cause) = match commit_move(services, &actor, mv, Source::Timer).await {
            Ok(played) if board.day.is_none() => {
                self.delivery.wake_all(&played.saved.chats);
                self.delivery.after_move(session, played.news, None);
                return Ok(());
            }
            Err(Halt::Store(error)) if error.is_temporary => return Err(error),
            Err(Halt::Store(error)) => (Fault::Store, error.to_string()),
            Err(Halt::Failed(error)) => (Fault::Game, error.to_string()),
            _ => return Ok(()),
        };
        services.report(fault, "a game failed to time out, and will be asked again in an hour", cause);
        services.store.postpone_deadline(&board, RETRY_AFTER).await
    }
}
