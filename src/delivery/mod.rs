//! The way out: getting what is pending into each chat, through that chat's worker.

mod account;
mod attempt;
mod budget;
mod compose;
mod draw;
mod framework_views;
mod ids;
mod notice;
mod pacing;
mod page_apart;
mod pings;
mod private_view;
mod queue;
mod refusals;
mod retry;
mod secret;
mod stored_view;
mod wording;
mod worker;

use std::sync::Arc;
use std::time::Duration;

use dashmap::DashMap;

use crate::PlayerId;
use crate::adapter::{Chat, Responder};
use crate::base::{ChatKey, Millis, SessionId};
use crate::game::Ping;
use crate::services::{Connection, MAX_DELIVERIES, Services, request};
use crate::store::{SWEEP_PAGE, StoreError};
use notice::{PAGE_STAYS, SentPings};
use private_view::LiveViews;
use queue::Queues;
use worker::{NOTICE_EXPIRES, queue_notice};

pub(crate) use notice::{Asker, Notice, NoticeKind, Reason};
pub(crate) use private_view::PrivateView;
pub(crate) use queue::{Destination, PendingResponder};
pub(crate) use retry::SLOW_AFTER;
pub(crate) use stored_view::store_view;
pub(crate) use worker::{Reservation, show_board, wake};

/// What follows from a move, besides its boards and posts.
pub(crate) struct MoveNews {
    pub ping: Option<Ping>,
    /// Whether it ended a round or the game, so that earlier pings are out of date.
    pub ends_round: bool,
    /// For a secret move, the only players whose views change.
    pub only_for: Option<Vec<PlayerId>>,
}

pub(crate) struct Delivery {
    pub services: Arc<Services>,
    queues: Arc<Queues>,
    live_views: LiveViews,
    /// The latest pings of each game, while any is still to be sent or was sent lately, with the steady time.
    pings: DashMap<SessionId, (Arc<SentPings>, Millis)>,
    /// For each platform, the row of the chat after which the next sweep starts.
    cursors: DashMap<&'static str, i64>,
}

impl Delivery {
    pub fn new(services: Arc<Services>) -> Arc<Self> {
        Arc::new(Self {
            services,
            queues: Arc::default(),
            live_views: LiveViews::default(),
            pings: DashMap::new(),
            cursors: DashMap::new(),
        })
    }

    pub fn destination(&self, connection: &Arc<Connection>, chat: &ChatKey) -> Destination {
        let (services, queues) = (self.services.clone(), self.queues.clone());
        Destination { services, connection: connection.clone(), key: chat.clone(), queues }
    }

    /// Whether the bot lately could not write in a chat.
    pub fn is_muted(&self, chat: &ChatKey) -> bool {
        self.queues.muted.contains_key(chat)
    }

    /// Waits a little until nothing is on its way to a chat, and says whether that came about.
    pub async fn has_finished(&self, chat: &ChatKey) -> bool {
        for _ in 0..150 {
            if self.queues.chats.get(chat).is_none_or(|queue| queue.is_idle(self.services.clock.steady())) {
                return true;
            }
            tokio::time::sleep(Duration::from_millis(10)).await;
        }
        false
    }

    /// Shows a notice through `responder` if that can carry it, and in the chat if not.
    pub fn tell(&self, on: &Arc<Connection>, mut notice: Notice, responder: Option<Box<dyn Responder>>) {
        let to = self.destination(on, &on.chat_key(&notice.chat.id));
        let fits = |responder: &dyn Responder| match notice.kind {
            NoticeKind::Prompt { .. } => false,
            _ => notice.kind.is_short() || responder.carries_messages(),
        };
        let Some(responder) = responder.filter(|responder| fits(responder.as_ref())) else {
            return queue_notice(&to, notice);
        };
        self.services.tasks.spawn(async move {
            let Some(message) = notice.draw(&to).await else { return };
            let sent = match notice.kind {
                NoticeKind::Public => request(responder.send(&message)).await.map(drop),
                NoticeKind::Instead(_) => request(responder.edit(&message)).await,
                _ => request(responder.notify(&message)).await,
            };
            match (sent, &notice.kind) {
                (Ok(()), _) => to.services.delivered(&to.connection),
                (_, NoticeKind::Delay) => {}
                (Err(error), NoticeKind::Lasting) if !notice.chat.private => {
                    to.give_up("a private answer was lost", error)
                }
                (Err(_), _) => queue_notice(&to, notice),
            }
        });
    }

    pub fn send_private(
        &self,
        to: Destination,
        chat: Chat,
        view: PrivateView,
        responder: Box<dyn Responder>,
    ) {
        self.live_views.send(to, chat, view, responder);
    }

    /// Sends a move's pings, and brings private views up to date, except that of a player who pressed theirs.
    pub fn after_move(self: &Arc<Self>, session: SessionId, news: MoveNews, presser: Option<PlayerId>) {
        let MoveNews { ping, ends_round, only_for } = news;
        let has_changed = |player| only_for.as_ref().is_none_or(|players| players.contains(&player));
        self.live_views.refresh(session, |player| Some(player) != presser && has_changed(player));
        let ping = ping.filter(|ping| !ping.players.is_empty()).map(|ping| (ping, SentPings::new(session)));
        let earlier = match &ping {
            Some((_, sent)) => self.pings.insert(session, (sent.clone(), self.services.clock.steady())),
            None => self.pings.remove_if(&session, |_, _| ends_round).map(|(_, earlier)| earlier),
        };
        let (outdated, delivery) =
            (earlier.map(|(sent, _)| sent.withdraw()).unwrap_or_default(), self.clone());
        if ping.is_none() && outdated.is_empty() {
            return;
        }
        self.services.tasks.spawn(async move {
            let services = &delivery.services;
            let replace = async {
                if let Some((ping, sent)) = ping {
                    let notices = pings::pings(services, session, ping, sent).await?;
                    notices.into_iter().for_each(|(on, notice)| delivery.tell(&on, notice, None));
                }
                for (chat, message) in outdated {
                    services.store.remove_now(&chat, &message).await?;
                    delivery.wake_all(&[chat]);
                }
                Ok(())
            };
            replace
                .await
                .unwrap_or_else(|error| services.store_failed("a ping was not sent or removed", &error));
        });
    }

    /// Wakes the workers of the chats that this node can reach now. A sweep finds the others later.
    pub fn wake_all(&self, chats: &[ChatKey]) {
        for chat in chats {
            if let Some(connection) = self.services.connection(&chat.platform).filter(|it| it.is_online()) {
                wake(&self.destination(connection, chat));
            }
        }
    }

    /// Wakes the workers that no event will: after a pause, a failure, a restart, or a move on another node.
    /// It takes one page of chats, and only while half a platform's permits are free for answers to events.
    /// True if there may be more.
    pub async fn sweep(&self) -> Result<bool, StoreError> {
        let (services, now, mut has_more) = (&self.services, self.services.clock.steady(), false);
        self.live_views.prune(now);
        self.pings.retain(|_, (_, at)| *at + NOTICE_EXPIRES + PAGE_STAYS > now);
        self.queues.muted.retain(|_, until| *until > now);
        self.queues.without_reactions.retain(|_, until| *until > now);
        self.queues.budgets.retain(|_, budget| budget.forget_old(now));
        self.queues.chats.retain(|_, queue| !queue.can_be_dropped(now));
        let waiting = self.queues.chats.iter().filter(|queue| !queue.running && queue.is_ready(now));
        for chat in waiting.map(|queue| queue.key().clone()).collect::<Vec<_>>() {
            services
                .connection(&chat.platform)
                .inspect(|connection| wake(&self.destination(connection, &chat)));
        }
        for connection in &services.connections {
            if !connection.is_online() || connection.deliveries.available_permits() < MAX_DELIVERIES / 2 {
                continue;
            }
            let after = self.cursors.get(connection.platform).map_or(0, |cursor| *cursor);
            let chats = services.store.chats_with_pending(connection.platform, after).await?;
            let next = chats.get(SWEEP_PAGE - 1).map_or(0, |(row, _)| *row);
            self.cursors.insert(connection.platform, next);
            has_more |= next > 0;
            chats
                .iter()
                .for_each(|(_, chat)| wake(&self.destination(connection, &connection.chat_key(chat))));
        }
        Ok(has_more)
    }
}
