//! Updates that Telegram posts to the bot's HTTP port.
//!
//! Telegram posts an update again until it gets a 2xx, so that is sent only once the update is settled.
//! Nodes share one webhook: each sets it, to the same values, and none removes it on its way out.

use std::{convert::Infallible, future::pending, sync::Arc, time::Duration};

use reqwest::Url;
use serde_json::Value;
use subtle::ConstantTimeEq;
use teahouse::{
    Secret,
    adapter::{
        Failure, Host, Identity,
        http::{HeaderValue, Method, Request, Response, StatusCode, header::ALLOW},
    },
};
use tokio::{sync::watch, time::timeout};

use crate::{api::Api, update};

/// Where the HTTP port takes updates, whatever the public URL's path is.
pub const PATH: &str = "/telegram/webhook";
const SECRET_HEADER: &str = "x-telegram-bot-api-secret-token";
/// Telegram waits for 60 seconds, and so do many proxies.
const SETTLE_WITHIN: Duration = Duration::from_secs(30);

/// The webhook that the config asks for.
pub struct Webhook {
    pub url: Url,
    pub secret: Secret,
    /// The framework and the bot's own id, while it is online.
    line: watch::Sender<Option<(Host, u64)>>,
}

/// Stops taking updates when dropped. The framework owns the adapter, so a kept `Host` would be a cycle.
struct Open<'a>(&'a Webhook);

impl Drop for Open<'_> {
    fn drop(&mut self) {
        self.0.line.send_replace(None);
    }
}

impl Webhook {
    pub fn new(url: Url, secret: Secret) -> Self {
        Self { url, secret, line: watch::Sender::new(None) }
    }

    /// Sets the webhook, and takes updates until the future is dropped.
    pub async fn run(&self, api: &Api, host: &Host) -> Result<Infallible, Failure> {
        if host.http_address().is_none() {
            return Err(Failure::Rejected(
                "telegram.webhook_url needs the HTTP port; set http.listen to an address, such as \
                 \"127.0.0.1:8080\""
                    .into(),
            ));
        }
        let me = api.sign_in().await?;
        api.set_webhook(&self.url, &self.secret).await?;
        let _open = Open(self);
        // Under the lock, so that a node is neither ready before it takes updates, nor the reverse.
        self.line.send_modify(|line| {
            host.online(Identity::new(me.id, &me.username));
            *line = Some((host.clone(), me.id));
        });
        pending().await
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
        let Some((host, me)) = self.line.borrow().clone() else { return false };
        let update: Value = serde_json::from_slice(body).unwrap_or_default();
        let Some(id) = update::id(&update) else {
            tracing::warn!("skipped a webhook request that holds no update");
            return true;
        };
        let Some((news, toast)) = update::receive(api, update, me) else { return true };
        timeout(SETTLE_WITHIN, news.submit(&host, id, toast).settled()).await.unwrap_or(false)
    }
}
