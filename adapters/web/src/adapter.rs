//! The adapter: its settings, and what the framework asks of it.

use std::{
    io::Write,
    net::{Ipv4Addr, Ipv6Addr, SocketAddr},
    sync::{Arc, OnceLock},
};

use serde::{Deserialize, Serialize};
use teahouse::{
    Error, Load,
    adapter::{
        Abilities, Adapter, Chat, Configured, Failure, Host, Identity, Message, MessageId,
        http::{Request, Response},
    },
    async_trait,
    command::Listing,
};

use crate::{
    guard::Guard,
    json,
    routes::{self, Server},
    transcript::Transcript,
};

/// The playground. It has no login: whoever can reach the page can speak as any of its players.
pub struct Web {
    server: Server,
}

/// The `[web]` table of the config.
#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    enabled: Option<bool>,
    hosts: Vec<String>,
}

impl Configured for Web {
    const SECTION: &'static str = "web";
    type Settings = Settings;

    fn new(settings: Settings, cx: &Load) -> Result<Option<Self>, Error> {
        let guard = Guard::new(&settings.hosts)?;
        if !settings.enabled.unwrap_or(!cx.has_platform()) {
            return Ok(None);
        }
        Ok(Some(Self {
            server: Server { guard, transcript: Arc::new(Transcript::new()?), host: OnceLock::new() },
        }))
    }
}

#[async_trait]
impl Adapter for Web {
    fn platform(&self) -> &'static str {
        "web"
    }

    fn abilities(&self) -> Abilities {
        let mut abilities = Abilities::default();
        (abilities.pictures, abilities.ranked) = (true, false);
        (abilities.text_limit, abilities.caption_limit) = (8000, 8000);
        abilities
    }

    async fn run(&self, host: Host) -> Result<(), Failure> {
        let address = host.http_address().ok_or_else(|| {
            Failure::Rejected(
                "the playground needs the HTTP port; set http.listen to an address such as \
                 \"127.0.0.1:8080\", or give a platform a token and leave web.enabled unset"
                    .into(),
            )
        })?;
        host.online(Identity::new("teahouse", "teahouse"));
        self.server.host.get_or_init(|| host);
        // Unlike `println!`, this does not panic when nothing reads the output.
        let _ = writeln!(std::io::stdout(), "The playground is at http://{}/", reachable(address));
        std::future::pending().await
    }

    async fn publish(&self, commands: &[Listing]) -> Result<(), Failure> {
        self.server.transcript.set_commands(json::commands(commands));
        Ok(())
    }

    async fn send(&self, chat: &Chat, message: &Message) -> Result<MessageId, Failure> {
        Ok(self.server.transcript.post(chat, None, message))
    }

    async fn edit(&self, chat: &Chat, id: &MessageId, message: &Message) -> Result<(), Failure> {
        self.server.transcript.edit(chat, id, message);
        Ok(())
    }

    async fn delete(&self, chat: &Chat, id: &MessageId) -> Result<(), Failure> {
        self.server.transcript.delete(chat, id);
        Ok(())
    }

    fn messages_after(&self, chat: &Chat, id: &MessageId) -> Option<usize> {
        self.server.transcript.count_after(chat, id)
    }

    async fn private_chat(&self, account: &str) -> Result<Chat, Failure> {
        Ok(Chat::private(account))
    }

    async fn answer_http(&self, request: &Request<Vec<u8>>) -> Option<Response<Vec<u8>>> {
        routes::answer(&self.server, request).await
    }
}

/// An address that a browser can open: loopback in place of `0.0.0.0` or `::`.
fn reachable(mut address: SocketAddr) -> SocketAddr {
    if address.ip().is_unspecified() {
        address.set_ip(if address.is_ipv4() {
            Ipv4Addr::LOCALHOST.into()
        } else {
            Ipv6Addr::LOCALHOST.into()
        });
    }
    address
}
