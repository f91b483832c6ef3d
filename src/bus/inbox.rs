//! What one adapter's [`Host`] does.

use std::net::SocketAddr;
use std::sync::Arc;
use std::sync::atomic::Ordering;

use async_trait::async_trait;
use tokio::sync::oneshot;

use super::dispatch::{Bus, Task};
use super::job::EventJob;
use super::parse::Parser;
use crate::Error;
use crate::adapter::{Event, Host, HostApi, Identity, Receipt};
use crate::base::{Address, Fault, KeyValues};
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
}
