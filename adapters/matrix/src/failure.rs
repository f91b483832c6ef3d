//! How a request to the homeserver fails, and what is done about it.

use std::{fmt, time::Duration};

use serde_json::Value;
use teahouse::adapter::Failure;
use tokio::time::{Instant, sleep};

/// The pause after a 429 that names none, and the longest that one is believed.
const DEFAULT_PAUSE: Duration = Duration::from_secs(5);
const LONGEST_PAUSE: Duration = Duration::from_secs(3600);
/// How long [`patiently`] keeps trying, and the longest wait between its attempts after a fault.
const PATIENCE: Duration = Duration::from_secs(3600);
const LONGEST_BACK_OFF: Duration = Duration::from_secs(30);

pub type CallResult<T = ()> = Result<T, CallError>;

/// No text in it holds the token.
#[derive(Debug, PartialEq)]
pub enum CallError {
    BadToken,
    Limited(Duration),
    /// There was no answer, or one that may be different later.
    Unavailable(String),
    /// The server will not do it.
    Refused {
        status: u16,
        code: String,
        text: String,
    },
}

impl CallError {
    /// Reads an answer that is not a success. `retry_after` is the header of that name.
    pub fn from_answer(status: u16, retry_after: Option<&str>, body: &Value) -> Self {
        let text = body["error"].as_str().unwrap_or_default().chars().take(200).collect();
        match (status, body["errcode"].as_str()) {
            (429, _) => {
                // The header is rounded up to whole seconds, so the older field is the more exact.
                let exact = body["retry_after_ms"].as_u64().map(Duration::from_millis);
                let pause = exact.or_else(|| retry_after?.parse().ok().map(Duration::from_secs));
                Self::Limited(pause.unwrap_or(DEFAULT_PAUSE).clamp(Duration::from_millis(50), LONGEST_PAUSE))
            }
            (401, Some("M_UNKNOWN_TOKEN")) => Self::BadToken,
            (413, None) => Self::Refused { status, code: "M_TOO_LARGE".into(), text },
            (400 | 402..500, Some(code)) => Self::Refused { status, code: code.into(), text },
            (_, Some(code)) => {
                Self::Unavailable(format!("the homeserver failed ({status} {code}): {text:?}"))
            }
            // A web server in front of it has answered, which says nothing about the token or the room.
            (_, None) => Self::Unavailable(format!(
                "the answer ({status}) was not a Matrix homeserver's; if this lasts, check matrix.api_url"
            )),
        }
    }

    /// A request that cannot be written.
    pub fn invalid(cause: impl fmt::Display) -> Self {
        Self::Refused { status: 400, code: "M_INVALID_PARAM".into(), text: cause.to_string() }
    }
}

impl fmt::Display for CallError {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::BadToken => out.write_str("the homeserver refused the token; log in again for a new one"),
            Self::Limited(_) => out.write_str("the homeserver's rate limit was reached"),
            Self::Unavailable(cause) => out.write_str(cause),
            Self::Refused { status, code, text } => {
                write!(out, "the homeserver refused a request ({status} {code}): {text:?}")
            }
        }
    }
}

impl From<CallError> for Failure {
    fn from(error: CallError) -> Self {
        match &error {
            CallError::Limited(pause) => Self::RetryAfter(*pause),
            // A board is kept until the token is replaced.
            CallError::BadToken | CallError::Unavailable(_) => Self::Transient(error.to_string()),
            CallError::Refused { code, .. } if code == "M_FORBIDDEN" => Self::ChatGone,
            CallError::Refused { .. } => Self::Rejected(error.to_string()),
        }
    }
}

/// Only a bad token ends the adapter for good.
pub fn while_connecting(error: CallError) -> Failure {
    match error {
        CallError::BadToken => Failure::Rejected(error.to_string()),
        CallError::Limited(pause) => Failure::RetryAfter(pause),
        CallError::Refused { status: 404, .. } => {
            Failure::Transient(format!("{error}; check matrix.api_url, which must end before /_matrix"))
        }
        _ => Failure::Transient(error.to_string()),
    }
}

/// `None` if what was asked for does not exist, or the bot may not see it.
pub fn optional<T>(answer: CallResult<T>) -> CallResult<Option<T>> {
    match answer {
        Err(CallError::Refused { code, .. }) if code == "M_NOT_FOUND" || code == "M_FORBIDDEN" => Ok(None),
        answer => answer.map(Some),
    }
}

/// Repeats work that the framework does not know of, and so cannot retry. The work must be safe to repeat.
pub async fn patiently<T, F: Future<Output = CallResult<T>>>(work: impl Fn() -> F) -> CallResult<T> {
    let (deadline, mut back_off) = (Instant::now() + PATIENCE, Duration::from_millis(250));
    loop {
        back_off = (back_off * 2).min(LONGEST_BACK_OFF);
        match work().await {
            answer if Instant::now() >= deadline => return answer,
            Err(CallError::Limited(pause)) => sleep(pause).await,
            Err(CallError::Unavailable(_) | CallError::BadToken) => sleep(back_off).await,
            answer => return answer,
        }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_rate_limit_gives_its_pause_in_either_form() {
        let pause = |header, body| Failure::from(CallError::from_answer(429, header, &body));
        let after = |millis| Failure::RetryAfter(Duration::from_millis(millis));
        assert_eq!(pause(Some("2"), json!({"retry_after_ms": 1200})), after(1200));
        assert_eq!(pause(Some("2"), Value::Null), after(2000));
        assert_eq!(pause(Some("soon"), json!({"retry_after_ms": -1})), after(5000));
        assert_eq!(pause(None, json!({"retry_after_ms": u64::MAX})), after(3_600_000));
    }

    #[test]
    fn only_the_homeserver_itself_can_end_a_chat_or_the_adapter() {
        let error =
            |status, code: Option<&str>| CallError::from_answer(status, None, &json!({"errcode": code}));
        assert_eq!(Failure::from(error(403, Some("M_FORBIDDEN"))), Failure::ChatGone);
        assert!(matches!(while_connecting(error(401, Some("M_UNKNOWN_TOKEN"))), Failure::Rejected(_)));
        assert!(matches!(error(413, None).into(), Failure::Rejected(_)));
        for (status, code) in [(401, None), (403, None), (302, None), (500, Some("M_UNKNOWN"))] {
            assert!(matches!(error(status, code).into(), Failure::Transient(_)), "{status}");
            assert!(matches!(while_connecting(error(status, code)), Failure::Transient(_)), "{status}");
        }
    }
}
