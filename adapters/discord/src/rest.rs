//! The one way out to the network. Requests are serenity's; its client is not used, because that
//! sleeps through rate limits and ignores another base address while it does.

use std::{
    sync::Mutex,
    time::{Duration, Instant},
};

use reqwest::{Client, Upgraded, Url, header};
use serde::de::DeserializeOwned;
use serenity::{
    constants::{GATEWAY_VERSION, USER_AGENT},
    http::{LightMethod, Request, Route},
};
use teahouse::{Error, Load, Secret, adapter::Failure};
use teahouse_adapter_support::{build_client, cannot_reach, lock, read_json, root_cause};
use tokio_tungstenite::{
    WebSocketStream,
    tungstenite::{
        handshake::client::generate_key,
        protocol::{Role, WebSocketConfig},
    },
};
use tracing::{Dispatch, dispatcher};

use crate::{
    api_error::ApiError,
    buckets::{Buckets, Target},
    payload::Payload,
};

const REQUEST_TIMEOUT: Duration = Duration::from_secs(15);

pub(crate) type Socket = WebSocketStream<Upgraded>;

pub(crate) struct Rest {
    client: Client,
    token: Secret,
    api_url: Option<Url>,
    proxied: bool,
    buckets: Mutex<Buckets>,
}

impl Rest {
    pub fn new(token: &Secret, api_url: Option<&str>, cx: &Load) -> Result<Self, Error> {
        let token = Secret::new(token.expose().trim_start_matches("Bot "));
        if !token.expose().bytes().all(|byte| byte.is_ascii_graphic()) {
            return Err(Error::new(
                "discord.token has spaces or odd characters; copy it again from the Developer Portal",
            ));
        }
        let api_url = api_url.map(base_url).transpose()?;
        let client = build_client(Client::builder().http1_only(), cx, api_url.is_some())?;
        Ok(Self { client, token, api_url, proxied: cx.proxy().is_some(), buckets: Mutex::default() })
    }

    pub fn token(&self) -> &Secret {
        &self.token
    }

    pub async fn get<T: DeserializeOwned>(&self, route: Route<'static>) -> Result<T, ApiError> {
        Ok(decode(&self.call(LightMethod::Get, route, None).await?)?)
    }

    /// Makes a request as the bot, within its rate limits, and returns the response's body.
    pub async fn call(
        &self,
        method: LightMethod,
        route: Route<'static>,
        payload: Option<Payload>,
    ) -> Result<String, ApiError> {
        self.call_with(method, route, None, payload).await
    }

    /// As [`call`](Self::call), with the parameters of a query.
    pub async fn call_with(
        &self,
        method: LightMethod,
        route: Route<'static>,
        query: Option<Vec<(&'static str, String)>>,
        payload: Option<Payload>,
    ) -> Result<String, ApiError> {
        let target = Target::new(method, route);
        lock(&self.buckets).admit(&target, Instant::now()).map_err(Failure::RetryAfter)?;
        self.perform(Request::new(route, method).params(query), payload, &self.token, Some(&target)).await
    }

    /// Makes a request with an interaction's token. The bot's rate limits do not apply to it.
    pub async fn answer(
        &self,
        request: Request<'_>,
        payload: Option<Payload>,
        token: &Secret,
    ) -> Result<String, ApiError> {
        self.perform(request, payload, token, None).await
    }

    async fn perform(
        &self,
        request: Request<'_>,
        payload: Option<Payload>,
        secret: &Secret,
        target: Option<&Target>,
    ) -> Result<String, ApiError> {
        let has_picture = payload.as_ref().is_some_and(|payload| payload.png.is_some());
        let request = match payload {
            Some(payload) => payload.attach_to(request),
            None => request,
        };
        let (token, base) = (format!("Bot {}", self.token.expose()), self.api_url.as_ref().map(Url::as_str));
        // `build` records the whole request in a span, interaction token and picture included.
        let built =
            dispatcher::with_default(&Dispatch::none(), || request.build(&self.client, &token, base).ok());
        let built = built.ok_or_else(|| Failure::Rejected("cannot build a request to Discord".into()))?;
        let unreachable = |error| self.unreachable(error);
        let response = built.timeout(REQUEST_TIMEOUT).send().await.map_err(unreachable)?;
        let (status, headers) = (response.status(), response.headers().clone());
        let body = response.text().await.map_err(unreachable)?;
        let mut error = (!status.is_success())
            .then(|| ApiError::read(status, &headers, &self.token.redact(secret.redact(&body))));
        lock(&self.buckets).count_invalid(status, &headers, Instant::now());
        if let Some(target) = target {
            lock(&self.buckets).learn(target, &headers, error.as_ref(), Instant::now());
        }
        if has_picture && let Some(error) = &mut error {
            error.blame_picture();
        }
        error.map_or(Ok(body), Err)
    }

    /// Where to ask for the gateway at `address`; `None` if it is no gateway, or `api_url` rules it out.
    pub fn gateway_url(&self, address: &str) -> Option<Url> {
        let mut url = Url::parse(&format!("http{}", address.strip_prefix("ws")?)).ok()?;
        url.set_query(Some(&format!("v={GATEWAY_VERSION}&encoding=json")));
        let allowed = match &self.api_url {
            Some(api_url) => url.host() == api_url.host(),
            None => url.scheme() == "https",
        };
        allowed.then_some(url)
    }

    /// Opens a WebSocket through the same client, so that one TLS stack and one route serve both.
    pub async fn open(&self, url: Url) -> Result<Socket, Failure> {
        let request = (self.client.get(url))
            .header(header::USER_AGENT, USER_AGENT)
            .header(header::CONNECTION, "upgrade")
            .header(header::UPGRADE, "websocket")
            .header(header::SEC_WEBSOCKET_VERSION, "13")
            .header(header::SEC_WEBSOCKET_KEY, generate_key());
        let response = request.send().await.and_then(|response| response.error_for_status());
        let unreachable = |error| self.unreachable(error);
        let stream = response.map_err(unreachable)?.upgrade().await.map_err(unreachable)?;
        // A large server's description comes as one frame; the limit on messages still applies.
        let config = WebSocketConfig::default().max_frame_size(None);
        Ok(WebSocketStream::from_raw_socket(stream, Role::Client, Some(config)).await)
    }

    fn unreachable(&self, error: reqwest::Error) -> Failure {
        Failure::Transient(cannot_reach("Discord", self.proxied, &root_cause(error)))
    }
}

/// Reads a response's body.
pub(crate) fn decode<T: DeserializeOwned>(body: &str) -> Result<T, Failure> {
    read_json(body).map_err(|cause| Failure::Transient(format!("cannot read Discord's answer: {cause}")))
}

fn base_url(text: &str) -> Result<Url, Error> {
    let base = text.trim().trim_end_matches('/').trim_end_matches("/api/v10");
    Url::parse(base)
        .ok()
        .filter(|url| matches!(url.scheme(), "http" | "https") && url.query().or(url.fragment()).is_none())
        .ok_or_else(|| Error::new("discord.api_url is not a web address; write it like https://discord.com"))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rest(token: &str, api_url: Option<&str>) -> Result<Rest, Error> {
        Rest::new(&Secret::new(token), api_url, &Load::new("."))
    }

    #[test]
    fn api_url_rules_out_every_other_gateway() {
        let local = rest("token", Some("http://127.0.0.1:1/api/v10/")).unwrap();
        let url = local.gateway_url("ws://127.0.0.1:2/ws").unwrap();
        assert_eq!(url.as_str(), "http://127.0.0.1:2/ws?v=10&encoding=json");
        assert_eq!(local.gateway_url("wss://gateway.example"), None);
    }

    #[test]
    fn the_token_travels_encrypted_by_default() {
        let live = rest("token", None).unwrap();
        assert_eq!(live.gateway_url("wss://gateway.example").unwrap().scheme(), "https");
        assert_eq!(live.gateway_url("ws://gateway.example"), None);
    }

    #[test]
    fn bad_settings_are_named_and_not_quoted() {
        assert_eq!(rest("Bot abc", None).unwrap().token().expose(), "abc");
        let error = rest("hunter2\nx", None).err().unwrap().to_string();
        assert!(error.contains("discord.token") && !error.contains("hunter2"), "{error}");
        for bad in ["", "localhost:80", "ftp://example", "http://example/?x"] {
            assert!(rest("token", Some(bad)).err().unwrap().to_string().contains("discord.api_url"));
        }
    }
}
