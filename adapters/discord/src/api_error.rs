//! Discord's errors, and what each means to the framework.
//!
//! <https://discord.com/developers/docs/topics/opcodes-and-status-codes#json>

use std::{fmt, time::Duration};

use reqwest::{StatusCode, header::HeaderMap};
use serde::Deserialize;
use serde_json::Value;
use teahouse::adapter::Failure;

pub(crate) const UNKNOWN_MEMBER: u32 = 10007;
pub(crate) const UNKNOWN_MESSAGE: u32 = 10008;
pub(crate) const REPLY_NEEDS_HISTORY: u32 = 160002;
pub(crate) const ALREADY_ACKNOWLEDGED: u32 = 40060;
pub(crate) const MISSING_PERMISSIONS: u32 = 50013;
const UPLOADS_LIMITED: u32 = 400001;
/// Unknown message, too many edits of an old one, someone else's, or in an archived thread.
const MESSAGE_GONE: [u32; 4] = [UNKNOWN_MESSAGE, 30046, 50005, 50083];
/// Unknown or answered interaction; unknown webhook, bad token, too many follow-ups.
const INTERACTION_GONE: [u32; 5] = [10062, ALREADY_ACKNOWLEDGED, 10015, 50027, 40094];
/// Unknown channel or server, no access, no permission, closed DMs (two codes), locked thread.
const CHAT_GONE: [u32; 7] = [10003, 10004, 50001, MISSING_PERMISSIONS, 50007, 50278, 160005];
/// Those of them that mean that the bot is not in the channel: unknown, no access, and closed DMs.
const CHANNEL_CLOSED: [u32; 4] = [10003, 50001, 50007, 50278];
/// A channel's write limit, and an overloaded API.
const BUSY: [u32; 2] = [20028, 130000];

/// The wait after a 429 that names none.
const DEFAULT_WAIT: Duration = Duration::from_secs(5);
/// No limit of Discord's lasts longer.
pub(crate) const LONGEST_WAIT: Duration = Duration::from_secs(24 * 60 * 60);

pub(crate) const BAD_TOKEN: &str = "Discord refused the token; reset it on the Bot page of the \
    Developer Portal and set discord.token to the new one";

/// A request that failed.
#[derive(Debug)]
pub(crate) struct ApiError {
    /// Discord's error code, or 0.
    pub code: u32,
    /// Whether a rate limit covers every route.
    pub global: bool,
    failure: Failure,
    /// The status, code and message of the response. Empty if there was none.
    response: String,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Body {
    code: u32,
    message: String,
    errors: Option<Value>,
    retry_after: Option<f64>,
    global: bool,
}

impl ApiError {
    /// Reads an error response, whose `body` is already free of secrets.
    pub fn read(status: StatusCode, headers: &HeaderMap, body: &str) -> Self {
        let Body { code, message, errors, retry_after, global } =
            serde_json::from_str(body).unwrap_or_default();
        let details = errors.map(|errors| errors.to_string()).unwrap_or_default();
        let text = format!("Discord answered {status} (code {code}) {message:.200} {details:.500}");
        let text = text.trim_end().replace(char::is_control, " ");
        let failure = match status {
            _ if MESSAGE_GONE.contains(&code) || INTERACTION_GONE.contains(&code) => Failure::MessageGone,
            _ if CHAT_GONE.contains(&code) => Failure::ChatGone,
            _ if code == UPLOADS_LIMITED => Failure::PicturesBarred,
            StatusCode::TOO_MANY_REQUESTS => {
                let header = || headers.get("retry-after")?.to_str().ok()?.parse().ok();
                Failure::RetryAfter(retry_after.or_else(header).and_then(seconds).unwrap_or(DEFAULT_WAIT))
            }
            StatusCode::UNAUTHORIZED => Failure::Rejected(BAD_TOKEN.into()),
            StatusCode::REQUEST_TIMEOUT => Failure::Transient(text.clone()),
            _ if status.is_server_error() || BUSY.contains(&code) => Failure::Transient(text.clone()),
            _ => Failure::Rejected(text.clone()),
        };
        Self { code, global: global || headers.contains_key("x-ratelimit-global"), failure, response: text }
    }

    /// How long a rate limit lasts.
    pub fn wait(&self) -> Option<Duration> {
        if let Failure::RetryAfter(wait) = self.failure { Some(wait) } else { None }
    }

    /// Whether the interaction has expired or is answered already.
    pub fn ends_interaction(&self) -> bool {
        INTERACTION_GONE.contains(&self.code)
    }

    /// Whether every other request to the channel would be refused too.
    pub fn closes_channel(&self) -> bool {
        CHANNEL_CLOSED.contains(&self.code)
    }

    /// The failure as one to try again after, unless the token is bad.
    pub fn final_only_for_bad_token(self) -> Failure {
        match &self.failure {
            Failure::Rejected(text) if text == BAD_TOKEN => self.failure,
            Failure::RetryAfter(_) => self.failure,
            _ => Failure::Transient(self.to_string()),
        }
    }

    /// Takes a missing permission for Attach Files. Discord does not say which one it is, so the framework
    /// tries text next, and stops sending pictures only if that works.
    pub fn blame_picture(&mut self) {
        if self.code == MISSING_PERMISSIONS {
            self.failure = Failure::PicturesBarred;
        }
    }
}

impl fmt::Display for ApiError {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        if self.response.is_empty() { self.failure.fmt(out) } else { out.write_str(&self.response) }
    }
}

impl From<Failure> for ApiError {
    fn from(failure: Failure) -> Self {
        Self { code: 0, global: false, failure, response: String::new() }
    }
}

impl From<ApiError> for Failure {
    fn from(error: ApiError) -> Self {
        error.failure
    }
}

/// A wait that Discord gave in seconds, unless it is nonsense.
pub(crate) fn seconds(wait: f64) -> Option<Duration> {
    Duration::try_from_secs_f64(wait).ok().map(|wait| wait.min(LONGEST_WAIT))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn failure(status: u16, body: &str) -> Failure {
        ApiError::read(StatusCode::from_u16(status).unwrap(), &HeaderMap::new(), body).into()
    }

    #[test]
    fn a_code_outranks_its_status() {
        assert_eq!(failure(429, r#"{"code": 30046, "retry_after": 9}"#), Failure::MessageGone);
        assert_eq!(failure(401, r#"{"code": 50027}"#), Failure::MessageGone);
        assert_eq!(failure(403, r#"{"code": 160005}"#), Failure::ChatGone);
        assert!(matches!(failure(400, r#"{"code": 130000}"#), Failure::Transient(_)));
        assert!(matches!(failure(400, r#"{"code": 200000}"#), Failure::Rejected(_)));
    }

    #[test]
    fn only_a_missing_permission_is_blamed_on_the_picture() {
        let with_picture = |status, body| {
            let mut error = ApiError::read(status, &HeaderMap::new(), body);
            error.blame_picture();
            Failure::from(error)
        };
        assert_eq!(with_picture(StatusCode::FORBIDDEN, r#"{"code": 50013}"#), Failure::PicturesBarred);
        assert!(matches!(
            with_picture(StatusCode::PAYLOAD_TOO_LARGE, r#"{"code": 40005}"#),
            Failure::Rejected(_)
        ));
        assert!(matches!(with_picture(StatusCode::BAD_REQUEST, r#"{"code": 50035}"#), Failure::Rejected(_)));
    }

    #[test]
    fn odd_bodies_still_mean_something() {
        assert!(matches!(failure(502, "<html>"), Failure::Transient(_)));
        assert_eq!(failure(429, "<html>"), Failure::RetryAfter(DEFAULT_WAIT));
        assert_eq!(failure(429, r#"{"retry_after": -1}"#), Failure::RetryAfter(DEFAULT_WAIT));
        assert_eq!(failure(429, r#"{"retry_after": 1e18}"#), Failure::RetryAfter(LONGEST_WAIT));
    }
}
