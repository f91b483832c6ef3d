//! Sends ruma's requests over HTTP.

use std::borrow::Cow;

use reqwest::{Url, header::RETRY_AFTER};
use ruma::{
    EventId, OwnedUserId, RoomId, UserId,
    api::{
        MatrixVersion, OutgoingRequest, OutgoingRequestExt, SupportedVersions,
        auth_scheme::{AccessToken, SendAccessToken},
        client::{account::whoami, room::get_room_event, state::get_state_event_for_key},
        path_builder::VersionHistory,
    },
};
use serde_json::Value;
use teahouse::Secret;
use teahouse_adapter_support::{cannot_reach, root_cause};
use tokio::sync::OnceCell;

use crate::{
    failure::{CallError, CallResult, optional},
    json::{self, field},
};

/// The largest answer that is read.
const MAX_ANSWER_BYTES: usize = 64 << 20;

/// One account on one homeserver.
pub struct Client {
    http: reqwest::Client,
    pub server: Url,
    token: Secret,
    proxied: bool,
    me: OnceCell<OwnedUserId>,
}

impl Client {
    pub fn new(http: reqwest::Client, server: Url, token: Secret, proxied: bool) -> Self {
        Self { http, server, token, proxied, me: OnceCell::new() }
    }

    /// The account's user id, which is asked for once.
    pub async fn me(&self) -> CallResult<&UserId> {
        let ask = async || field(&self.call(whoami::v3::Request::new()).await?, "user_id");
        Ok(self.me.get_or_try_init(ask).await?)
    }

    /// One event of a room, or null if the bot can see none with this id.
    pub async fn event(&self, room: &RoomId, id: &str) -> CallResult<Value> {
        let Ok(id) = EventId::parse(id) else { return Ok(Value::Null) };
        let request = get_room_event::v3::Request::new(room.to_owned(), id);
        Ok(optional(self.call(request).await)?.unwrap_or_default())
    }

    /// The content of one of a room's state events, or null if the bot can see none.
    pub async fn state(&self, room: &RoomId, kind: &str, key: &str) -> CallResult<Value> {
        let request = get_state_event_for_key::v3::Request::new(room.to_owned(), kind.into(), key.into());
        Ok(optional(self.call(request).await)?.unwrap_or_default())
    }

    /// Makes one request, and returns the JSON that answers it.
    pub fn call<R>(&self, request: R) -> impl Future<Output = CallResult<Value>> + Send + use<'_, R>
    where
        R: OutgoingRequest<Authentication = AccessToken, PathBuilder = VersionHistory>,
    {
        // Every endpoint in use has had the same path since this version.
        let versions = SupportedVersions { versions: [MatrixVersion::V1_1].into(), features: [].into() };
        let token = SendAccessToken::Always(self.token.expose());
        let request = request
            .try_into_http_request::<Vec<u8>>(self.server.as_str(), token, Cow::Owned(versions))
            .map_err(CallError::invalid)
            .and_then(|request| request.try_into().map_err(CallError::invalid));
        async { self.send(request?).await }
    }

    async fn send(&self, request: reqwest::Request) -> CallResult<Value> {
        let mut response = self.http.execute(request).await.map_err(|error| self.unreachable(error))?;
        let mut bytes = Vec::new();
        while let Some(chunk) = response.chunk().await.map_err(|error| self.unreachable(error))? {
            if bytes.len() + chunk.len() > MAX_ANSWER_BYTES {
                return Err(CallError::Unavailable("the homeserver's answer is too large".into()));
            }
            bytes.extend(chunk);
        }
        let status = response.status();
        if !status.is_success() {
            bytes = self.token.redact(String::from_utf8_lossy(&bytes)).into();
        }
        let body = json::parse(&bytes);
        if status.is_success() && !body.is_null() {
            return Ok(body);
        }
        let retry_after = response.headers().get(RETRY_AFTER).and_then(|value| value.to_str().ok());
        Err(CallError::from_answer(status.as_u16(), retry_after, &body))
    }

    fn unreachable(&self, error: reqwest::Error) -> CallError {
        CallError::Unavailable(cannot_reach("Matrix", self.proxied, &self.token.redact(root_cause(error))))
    }
}
