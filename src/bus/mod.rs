//! The way in: events are parsed, rate-limited, and queued in a lane for each address.

mod detached;
mod limit;
mod parse;
mod route;
mod seats;
mod start;
mod tables;
mod visit;

use std::{
    collections::VecDeque,
    net::SocketAddr,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
};

use dashmap::{DashMap, mapref::entry::Entry};
use futures_util::future::BoxFuture;
use limit::{Limiter, Pace};
use parse::{Intent, Parser, Run};
use tokio::sync::{Semaphore, oneshot};
use tracing::Instrument;
use visit::Visit;

use crate::{
    Refusal,
    adapter::{Event, Host, Identity, Receipt, Sink},
    clock::{MINUTE, Millis},
    delivery::Delivery,
    game::Manner,
    house::{House, Link},
    id::{Address, ChatKey, SessionId},
    metrics::Fault,
    registry::Act,
    session::{self, Actor, Halt, Redraw},
    store::StoreError,
    tasks::guarded,
};

/// The most jobs that wait at one address, and the most events in hand altogether.
const MAX_LANE: usize = 256;
const MAX_VISITS: usize = 10_000;
/// How long after a reconnection the timers that fell due meanwhile wait, so that queued moves go first.
const TIMER_GRACE: Millis = MINUTE;

/// Sent on to settle a [`Receipt`]; dropped to leave it unsettled.
type Settle = oneshot::Sender<()>;

enum Job {
    Visit(Box<Visit>, Intent, Option<Settle>),
    Timer(SessionId),
    Moved(String, Settle),
}

pub(crate) struct Bus {
    house: Arc<House>,
    delivery: Arc<Delivery>,
    /// An address has an entry exactly while its worker runs.
    lanes: DashMap<Address, VecDeque<Job>>,
    limiter: Limiter,
    wrong_codes: Limiter,
    visits: Arc<Semaphore>,
    closed: AtomicBool,
}

impl Bus {
    pub fn new(house: Arc<House>) -> Arc<Self> {
        let delivery = Delivery::new(house.clone());
        Arc::new(Self {
            house,
            delivery,
            lanes: DashMap::new(),
            limiter: Limiter::default(),
            wrong_codes: Limiter::default(),
            visits: Arc::new(Semaphore::new(MAX_VISITS)),
            closed: false.into(),
        })
    }

    pub fn host(self: &Arc<Self>, link: &Arc<Link>) -> Host {
        Host(Arc::new(Door { bus: self.clone(), link: link.clone() }))
    }

    /// Takes no more events, so that the work in hand can run out.
    pub fn close(&self) {
        self.closed.store(true, Ordering::Relaxed);
        self.house.links.iter().for_each(|link| link.status.send_modify(|status| status.online_since = None));
    }

    /// Does what has fallen due: timers, and deliveries that had to wait.
    pub async fn tick(self: &Arc<Self>) -> Result<(), StoreError> {
        let now = self.house.clock.now();
        self.limiter.prune(now);
        self.wrong_codes.prune(now);
        for link in self.house.links.iter().filter(|link| link.is_known()) {
            self.delivery.sweep(link).await?;
            let Some(since) = link.status.borrow().online_since else { continue };
            let after = if now < since + TIMER_GRACE { since } else { Millis::MIN };
            for (at, session) in self.house.store.due(link.platform, after, now).await? {
                let is_this = |job: &Job| matches!(job, Job::Timer(queued) if *queued == session);
                if !self.lanes.get(&at).is_some_and(|lane| lane.iter().any(is_this)) {
                    self.enqueue(link, at, Job::Timer(session));
                }
            }
        }
        Ok(())
    }

    /// Delivers what an event has left owing in other chats, without waiting for the next tick.
    fn sweep_soon(self: &Arc<Self>) {
        let bus = self.clone();
        self.house.tasks.spawn(async move {
            for link in bus.house.links.iter().filter(|link| link.is_known()) {
                // The tick tries again, and reports a failure.
                let _ = bus.delivery.sweep(link).await;
            }
        });
    }

    fn enqueue(self: &Arc<Self>, link: &Arc<Link>, at: Address, job: Job) {
        let refused = match self.lanes.entry(at.clone()) {
            Entry::Occupied(mut lane) if lane.get().len() < MAX_LANE => return lane.get_mut().push_back(job),
            Entry::Vacant(lane) => {
                lane.insert(VecDeque::new());
                return self.house.tasks.spawn(self.clone().work(link.clone(), at, job));
            }
            _ => job,
        };
        // A timer or a chat's move comes round again by itself.
        if let Job::Visit(mut visit, _, settle) = refused {
            visit.refuse(&Refusal::new("busy"), None);
            settle.map(|settle| settle.send(()));
        }
    }

    async fn work(self: Arc<Self>, link: Arc<Link>, at: Address, mut job: Job) {
        loop {
            let span =
                tracing::info_span!(parent: None, "event", platform = link.platform, chat = at.chat.chat);
            if let Some(Err(error)) = guarded(self.run(&link, &at, job)).instrument(span).await {
                self.house.metrics.errors(Fault::Store).inc();
                tracing::error!(%error, platform = link.platform, "an event was left unsettled");
            }
            let Entry::Occupied(mut lane) = self.lanes.entry(at.clone()) else { return };
            let Some(next) = lane.get_mut().pop_front() else {
                lane.remove();
                return;
            };
            job = next;
        }
    }

    async fn run(self: &Arc<Self>, link: &Arc<Link>, at: &Address, job: Job) -> Result<(), StoreError> {
        match job {
            Job::Visit(visit, intent, settle) => {
                let arrived = visit.arrived;
                visit.handle(intent).await?;
                self.house.metrics.latency.observe(arrived.elapsed().as_secs_f64());
                settle.map(|settle| settle.send(()));
            }
            Job::Timer(session) => self.time_out(link, &at.chat, session).await?,
            Job::Moved(to, settle) => {
                self.house.store.move_chat(&at.chat, &to, self.house.clock.now()).await?;
                self.delivery.wake(link, &ChatKey { platform: link.platform.into(), chat: to });
                let _ = settle.send(());
            }
        }
        Ok(())
    }

    async fn time_out(
        self: &Arc<Self>,
        link: &Arc<Link>,
        chat: &ChatKey,
        session: SessionId,
    ) -> Result<(), StoreError> {
        let (house, registry) = (&self.house, self.house.registry());
        let Some(table) = house.store.table(chat, session).await? else { return Ok(()) };
        let Some(game) = registry.game(&table.game) else { return house.store.disarm(&table).await };
        let room = house.store.find_room(chat).await?.unwrap_or_default();
        let actor = Actor {
            event: None,
            player: table.starter,
            lang: None,
            admin: Some(false),
            pictures: false,
            room: &room,
        };
        // A daily puzzle runs out at midnight, when an edit wakes nobody.
        let redraw = if table.day.is_some() { Redraw::InPlace } else { Redraw::Anew };
        match session::play(house, game, (chat, &table), &actor, (Act::TimeOut, redraw)).await {
            Ok(_) if table.shared || table.day.is_some() => self.sweep_soon(),
            Ok(_) => self.delivery.wake(link, chat),
            Err(Halt::Store(error)) => return Err(error),
            Err(Halt::Failed(error)) => {
                house.metrics.errors(Fault::Game).inc();
                tracing::error!(%error, session = session.0, "a game failed to time out");
                house.store.disarm(&table).await?;
            }
            Err(_) => {}
        }
        Ok(())
    }
}

/// One adapter's way onto the bus.
struct Door {
    bus: Arc<Bus>,
    link: Arc<Link>,
}

impl Door {
    /// The event as a job, unless it can be settled without the store.
    fn admit(&self, event: Event) -> Option<(Visit, Intent)> {
        let (house, identity) =
            (&self.bus.house, self.link.status.borrow().identity.clone().unwrap_or_default());
        let registry = house.registry();
        let intent = Parser { registry: &registry, bot: &identity.name, private: event.chat.private }
            .intent(&event.input)?;
        let mut addressed = !matches!(intent, Intent::Run(Run { bare: true, .. }));
        if let Intent::Chat(heard) = &intent
            && heard.manner == Manner::Aside
            && event.reply_to.is_none()
        {
            registry.games.iter().find(|game| game.rules.may_overhear(heard))?;
            addressed = false;
        }
        house.metrics.events(self.link.platform).inc();
        let per_minute =
            if self.link.abilities.throttled { registry.config.limits.actions_per_minute } else { 0 };
        let mut visit = Visit::new(self.bus.clone(), self.link.clone(), registry, &identity, event);
        if let Pace::TooFast { warn } =
            self.bus.limiter.admit(&visit.account(), (per_minute, MINUTE), house.clock.now())
        {
            if visit.responder.is_some() || (warn && addressed) {
                visit.refuse(&Refusal::new("too-fast"), None);
            }
            return None;
        }
        visit.place = self.bus.visits.clone().try_acquire_owned().ok();
        if visit.place.is_none() {
            visit.refuse(&Refusal::new("busy"), None);
            return None;
        }
        Some((visit, intent))
    }
}

impl Sink for Door {
    fn set_online(&self, identity: Option<Identity>) {
        let (platform, now) = (self.link.platform, self.bus.house.clock.now());
        self.link.status.send_modify(|status| match identity {
            Some(identity) => {
                if status.online_since.is_none() {
                    tracing::info!(platform, bot = identity.name, "online");
                    status.online_since = Some(now);
                }
                status.identity = Some(identity);
            }
            None => status.online_since = None,
        });
    }

    fn submit(&self, event: Event) -> Receipt {
        let (settle, receipt) = oneshot::channel();
        if self.bus.closed.load(Ordering::Relaxed) {
            return Receipt(receipt);
        }
        match self.admit(event) {
            Some((visit, intent)) => {
                self.bus.enqueue(
                    &self.link,
                    visit.at.clone(),
                    Job::Visit(Box::new(visit), intent, Some(settle)),
                );
            }
            None => drop(settle.send(())),
        }
        Receipt(receipt)
    }

    fn chat_moved(&self, from: String, to: String) -> Receipt {
        let (settle, receipt) = oneshot::channel();
        let at = Address {
            chat: ChatKey { platform: self.link.platform.into(), chat: from },
            topic: String::new(),
        };
        self.bus.enqueue(&self.link, at, Job::Moved(to, settle));
        Receipt(receipt)
    }

    fn http_address(&self) -> Option<SocketAddr> {
        self.bus.house.http_address
    }

    fn idle(&self) -> BoxFuture<'_, ()> {
        Box::pin(self.bus.house.tasks.idle())
    }
}
