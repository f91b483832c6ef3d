//! Connecting to the OneBot client's server, which the standard calls a forward WebSocket.

use std::time::Duration;

use reqwest::{Client, StatusCode, Url, header};
use teahouse::{
    Error, Load, Secret,
    adapter::{Failure, Socket},
};
use teahouse_adapter_support::{build_client, cannot_reach, root_cause};
use tokio::time::timeout;
use tokio_tungstenite::tungstenite::{handshake::client::generate_key, protocol::Role};

use crate::frames::{self, WRONG_TOKEN, WebSocket};

const CONNECT_TIMEOUT: Duration = Duration::from_secs(15);

/// No error that it returns quotes the URL, the proxy or the token.
pub struct Connector {
    client: Client,
    url: Url,
    token: Secret,
    is_proxied: bool,
}

impl Connector {
    pub fn new(url: &Secret, token: Secret, cx: &Load) -> Result<Self, Error> {
        let url = http_url(url.expose()).ok_or_else(|| {
            Error::new("onebot.url is not a WebSocket address; write it like ws://127.0.0.1:3001")
        })?;
        let client = build_client(Client::builder().http1_only(), cx, true)?;
        Ok(Self { client, url, token, is_proxied: cx.proxy().is_some() })
    }

    pub async fn open(&self) -> Result<WebSocket, Failure> {
        timeout(CONNECT_TIMEOUT, self.upgrade()).await.map_err(|_| self.unreachable("it did not answer"))?
    }

    async fn upgrade(&self) -> Result<WebSocket, Failure> {
        let request = (self.client.get(self.url.clone()))
            .bearer_auth(self.token.expose())
            .header(header::CONNECTION, "upgrade")
            .header(header::UPGRADE, "websocket")
            .header(header::SEC_WEBSOCKET_VERSION, "13")
            .header(header::SEC_WEBSOCKET_KEY, generate_key());
        let response = request.send().await.map_err(|error| self.unreachable(&root_cause(error)))?;
        match response.status() {
            StatusCode::SWITCHING_PROTOCOLS => {
                let stream =
                    response.upgrade().await.map_err(|error| self.unreachable(&root_cause(error)))?;
                Ok(frames::web_socket(Socket::new(stream), Role::Client).await)
            }
            // Through a proxy, these may be the proxy's own answers.
            StatusCode::UNAUTHORIZED | StatusCode::FORBIDDEN if !self.is_proxied => {
                Err(Failure::Rejected(WRONG_TOKEN.into()))
            }
            status => Err(self.unreachable(&format!(
                "the answer was {status}; check that onebot.url names its WebSocket server"
            ))),
        }
    }

    fn unreachable(&self, cause: &str) -> Failure {
        Failure::Transient(cannot_reach("the OneBot client", self.is_proxied, cause))
    }
}

/// The address of the HTTP request that opens a `ws` or `wss` URL.
fn http_url(address: &str) -> Option<Url> {
    let mut url = Url::parse(address).ok()?;
    let scheme = match url.scheme() {
        "ws" => "http",
        "wss" => "https",
        _ => return None,
    };
    url.set_scheme(scheme).ok().map(|()| url)
}
