//! Updates that Telegram posts to the bot's HTTP port.
//!
//! Telegram posts an update again until it gets a 2xx, so that is sent only once the update is settled.
//! Nodes share one webhook: each sets it, to the same values, and none removes it on its way out.

use std::{convert::Infallible, sync::Arc, time::Duration};

use reqwest::Url;
use subtle::ConstantTimeEq;
use teahouse::{
    Secret,
    adapter::{
        Failure, Host, Identity,
        http::{HeaderValue, Method, Request, Response, StatusCode, header::ALLOW},
    },
};
use tokio::{
    sync::watch,
    time::{sleep, timeout},
};

use crate::{
    api::{Account, Api},
    backlog::{Backlog, SlowUpdates},
    update::{self, Envelope},
};

/// Where the HTTP port takes updates, whatever the public URL's path is.
pub const PATH: &str = "/telegram/webhook";
const SECRET_HEADER: &str = "x-telegram-bot-api-secret-token";
/// Telegram has only so many connections to the bot, and a slow chat must not keep them all in use.
const SETTLE_WITHIN: Duration = Duration::from_secs(10);
/// Anyone with the token can remove or replace the webhook, and Telegram gives no notice of it.
const CHECK_EVERY: Duration = Duration::from_secs(30);

/// The webhook that the config asks for.
pub struct Webhook {
    pub url: Url,
    pub secret: Secret,
    /// The framework and the bot's own id, while it is online.
    connection: watch::Sender<Option<(Host, u64)>>,
}

/// Stops taking updates when dropped. The framework owns the adapter, so a kept `Host` would be a cycle.
struct OnlineGuard<'a>(&'a Webhook);

impl Drop for OnlineGuard<'_> {
    fn drop(&mut self) {
        self.0.connection.send_replace(None);
    }
}

/// Fails for good if the bot has no HTTP port to take updates on.
pub fn require_port(host: &Host) -> Result<(), Failure> {
    let advice =
        "telegram.webhook_url needs the HTTP port; set http.listen to an address, such as \"127.0.0.1:8080\"";
    host.http_address().map(drop).ok_or_else(|| Failure::Rejected(advice.into()))
}

impl Webhook {
    pub fn new(url: Url, secret: Secret) -> Self {
        Self { url, secret, connection: watch::Sender::new(None) }
    }

    /// Sets the webhook, and takes updates until the future is dropped or a check of the webhook fails.
    pub async fn run(
        &self,
        api: &Api,
        host: &Host,
        me: &Account,
        backlog: &mut Backlog,
    ) -> Result<Infallible, Failure> {
        // The bot may have polled before, and saved updates then.
        backlog.load(host, me.id).await?;
        api.set_webhook(&self.url, &self.secret).await?;
        let identity = Identity::new(me.id, &me.username);
        let _guard = OnlineGuard(self);
        // Under the lock, so that a node is neither ready before it takes updates, nor the reverse.
        self.connection.send_modify(|connection| {
            host.online(identity.clone());
            backlog.submit_ready(host);
            *connection = Some((host.clone(), me.id));
        });
        let finish_saved = async {
            loop {
                backlog.advance(host, SlowUpdates::KeepInMemory).await;
            }
        };
        tokio::select! {
            failed = self.keep_set(api, host, &identity) => failed,
            never = finish_saved => never,
        }
    }

    /// Sets the webhook again whenever it is found to be removed or replaced.
    async fn keep_set(&self, api: &Api, host: &Host, identity: &Identity) -> Result<Infallible, Failure> {
        loop {
            sleep(CHECK_EVERY).await;
            let found = match api.webhook().await {
                // Updates still arrive, so this is no reason to go offline.
                Err(Failure::RetryAfter(wait)) => {
                    host.warn("could not check the webhook: rate-limited");
                    sleep(wait).await;
                    continue;
                }
                found => found?.url,
            };
            if found != self.url.as_str() {
                // The other URL is not quoted, as it may hold a secret.
                let change = if found.is_empty() { "removed" } else { "replaced" };
                host.warn(format!("the webhook was {change} by another program; setting it again"));
                // This holds back the timers, so that the moves that Telegram has kept go first.
                host.offline();
                api.set_webhook(&self.url, &self.secret).await?;
                host.online(identity.clone());
            }
        }
    }

    /// `None` if the request is for another path.
    pub async fn answer(&self, api: &Arc<Api>, request: &Request<Vec<u8>>) -> Option<Response<Vec<u8>>> {
        if request.uri().path() != PATH {
            return None;
        }
        let mut response = Response::new(Vec::new());
        *response.status_mut() = if request.method() != Method::POST {
            response.headers_mut().insert(ALLOW, HeaderValue::from_static("POST"));
            StatusCode::METHOD_NOT_ALLOWED
        } else if !self.is_from_telegram(request) {
            StatusCode::UNAUTHORIZED
        } else if self.settle(api, request.body()).await {
            StatusCode::OK
        } else {
            StatusCode::SERVICE_UNAVAILABLE
        };
        Some(response)
    }

    fn is_from_telegram(&self, request: &Request<Vec<u8>>) -> bool {
        let given = request.headers().get(SECRET_HEADER);
        given.is_some_and(|given| given.as_bytes().ct_eq(self.secret.expose().as_bytes()).into())
    }

    /// Nonsense counts as settled: refused, it would come again and hold up its chat for a day.
    async fn settle(&self, api: &Arc<Api>, body: &[u8]) -> bool {
        let Some((host, me)) = self.connection.borrow().clone() else { return false };
        let update = String::from_utf8_lossy(body);
        let Some(envelope) = Envelope::read(&host, &update) else { return true };
        let id = envelope.update_id;
        let settled = async {
            // Another node may have written in the thread.
            if update::is_for_bot_in_unknown_thread(api, &update, me)
                && api.comments.load(&host).await.is_err()
            {
                return false;
            }
            let Some((parsed, toast)) = envelope.receive(api, &host, &update, me) else { return true };
            parsed.submit(&host, id, toast).settled().await
        };
        timeout(SETTLE_WITHIN, settled).await.unwrap_or(false)
    }
}
