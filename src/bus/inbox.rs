//! What one adapter's [`Host`] does.

use std::net::SocketAddr;
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Duration;

use async_trait::async_trait;
use tokio::sync::oneshot;

use super::dispatch::{Bus, Task};
use super::duplicates::note_board;
use super::job::EventJob;
use super::parse::Parser;
use crate::Error;
use crate::adapter::{Claim, Event, Grant, Host, HostApi, Identity, MessageId, Receipt};
use crate::base::{Address, Fault, KeyValues, Press};
use crate::services::Connection;
use crate::session::{Incoming, Reply};
use crate::store::Owner;

struct Inbox {
    bus: Arc<Bus>,
    connection: Arc<Connection>,
}

pub(crate) fn new_host(bus: &Arc<Bus>, connection: &Arc<Connection>) -> Host {
    Host(Arc::new(Inbox { bus: bus.clone(), connection: connection.clone() }))
}

#[async_trait]
impl HostApi for Inbox {
    fn set_online(&self, identity: Option<Identity>) {
        let (platform, now) = (self.connection.platform, self.bus.services.clock.steady());
        self.connection.status.send_modify(|status| match identity {
            Some(identity) => {
                if status.online_since.is_none() {
                    tracing::info!(platform, bot = identity.name, "online");
                    status.online_since = Some(now);
                }
                (status.identity, status.problem) = (Some(identity), None);
            }
            None => status.online_since = None,
        });
    }

    fn submit(&self, event: Event) -> Receipt {
        let (Self { bus, connection }, (done, receipt)) = (self, oneshot::channel());
        let registry = bus.services.registry();
        let (bot, can) = (&connection.identity().name, &connection.abilities);
        let parser = Parser { registry: &registry, bot, private: event.chat.private, can };
        match parser.intent(&event.input) {
            _ if bus.closed.load(Ordering::Relaxed) => {}
            None => drop(done.send(())),
            Some(intent) => {
                let incoming =
                    Arc::new(Incoming::new(connection.clone(), new_host(bus, connection), registry, &event));
                let reply = Reply::new(bus.delivery.clone(), incoming.clone(), event.responder);
                let at = incoming.at.clone();
                let job = EventJob { event: incoming, intent, reply, is_told: false };
                bus.submit(at, Task::Event(Box::new(job)), done);
            }
        }
        Receipt(receipt)
    }

    fn chat_moved(&self, from: String, to: String) -> Receipt {
        let (at, (done, receipt)) =
            (Address { chat: self.connection.chat_key(&from), topic: String::new() }, oneshot::channel());
        self.bus.submit(at, Task::MoveChat { to }, done);
        Receipt(receipt)
    }

    fn http_address(&self) -> Option<SocketAddr> {
        self.bus.services.http_address
    }

    fn warn(&self, problem: String) {
        let (services, platform) = (&self.bus.services, self.connection.platform);
        services.metrics.errors(Fault::Platform).inc();
        if services.is_first_report(format!("{platform} {problem}")) {
            tracing::warn!(platform, "{problem}");
        }
    }

    async fn stored(&self) -> Result<KeyValues, Error> {
        let owner = Owner::Platform(self.connection.platform);
        self.bus.services.store.key_values(owner).await.map_err(Error::new)
    }

    async fn store(&self, key: String, value: Option<String>) -> Result<(), Error> {
        let owner = Owner::Platform(self.connection.platform);
        self.bus.services.store.edit_key_values(owner, vec![(key, value)]).await.map_err(Error::new)
    }

    async fn idle(&self) {
        self.bus.services.tasks.idle().await;
    }

    fn found_message(&self, chat: String, message: MessageId, button: &str) -> Receipt {
        let (services, connection) = (self.bus.services.clone(), self.connection.clone());
        let (session, (done, receipt)) = (Press::board_of(button), oneshot::channel());
        self.bus.services.tasks.spawn(async move {
            if let Some(session) = session {
                let chat = connection.chat_key(&chat);
                // A failure has been reported already.
                let _ =
                    services.patiently(|| note_board(&services, &connection, &chat, &message, session)).await;
            }
            let _ = done.send(());
        });
        Receipt(receipt)
    }

    fn has_shared_store(&self) -> bool {
        self.bus.services.store.is_shared
    }

    async fn renew(&self, claim: Claim) -> Option<Grant> {
        let (services, connection) = (&self.bus.services, &self.connection);
        let grant = services.store.renew_leases(connection.platform, claim, connection.is_online()).await;
        let grant =
            grant.inspect_err(|error| services.store_failed("the leases were not renewed", error)).ok();
        let are_down = !grant.as_ref().is_some_and(|grant| grant.are_others_up);
        connection.status.send_modify(|status| {
            if std::mem::replace(&mut status.are_others_down, are_down) {
                status.others_were_down_at = services.clock.steady();
            }
        });
        grant
    }

    fn leave(&self, node: i64) {
        let (services, platform) = (self.bus.services.clone(), self.connection.platform);
        self.bus.services.tasks.spawn(async move {
            if let Err(error) = services.store.end_leases(platform, node).await {
                services.store_failed("the leases will run out instead of being handed over", &error);
            }
        });
    }

    async fn try_turn(&self, name: &str, gap: Duration) -> bool {
        let services = &self.bus.services;
        let taken = services.store.try_turn(self.connection.platform, name, gap).await;
        taken.inspect_err(|error| services.store_failed("a node went out of turn", error)).unwrap_or(true)
    }
}
