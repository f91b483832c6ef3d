//! Requests to the OneBot client, which the standard calls actions.
//!
//! <https://github.com/botuniverse/onebot-11/blob/master/communication/ws.md>

use std::{fmt, sync::Mutex, time::Duration};

use serde_json::Value;
use teahouse::adapter::Failure;
use teahouse_adapter_support::lock;
use tokio::{
    sync::{mpsc, oneshot},
    time::timeout,
};

use crate::json;

/// It is under the framework's own limit, so that an unanswered message is counted as a failure here.
const ANSWER_TIMEOUT: Duration = Duration::from_secs(25);
/// The most characters that are kept of the client's explanation of a failure.
const MAX_EXPLANATION: usize = 300;

pub type Answer = Result<Value, ActionError>;

#[derive(Debug)]
pub enum ActionError {
    /// There is no connection, it has ended, or the account is logged out.
    Offline,
    NoAnswer,
    Failed {
        retcode: i64,
        explanation: String,
    },
}

/// An action that waits to be written to the socket.
pub struct Request {
    pub action: &'static str,
    pub params: Value,
    pub answer: oneshot::Sender<Answer>,
}

/// Passes actions to the current connection.
#[derive(Default)]
pub struct Actions(Mutex<Option<mpsc::Sender<Request>>>);

impl Actions {
    /// Sets where actions go. With `None`, or once the receiver is dropped, they fail at once.
    pub fn route_to(&self, connection: Option<mpsc::Sender<Request>>) {
        *lock(&self.0) = connection;
    }

    /// Makes one request, and returns the `data` of its answer.
    pub async fn call(&self, action: &'static str, params: Value) -> Answer {
        let connection = lock(&self.0).clone().ok_or(ActionError::Offline)?;
        let (answer, answered) = oneshot::channel();
        let exchange = async {
            connection.send(Request { action, params, answer }).await.map_err(|_| ActionError::Offline)?;
            answered.await.map_err(|_| ActionError::Offline)?
        };
        timeout(ANSWER_TIMEOUT, exchange).await.map_err(|_| ActionError::NoAnswer)?
    }
}

/// Reads the frame that answers an action. Retcode 1 means that the client has queued it.
pub fn read_answer(mut frame: Value) -> Answer {
    match json::integer(&frame["retcode"]) {
        Some(0 | 1) => Ok(frame.get_mut("data").map(Value::take).unwrap_or_default()),
        retcode => {
            let texts = ["message", "wording", "msg"].map(|field| json::text(&frame[field]));
            let text = texts.into_iter().find(|text| !text.is_empty()).unwrap_or_default();
            let words: Vec<_> = text.split_whitespace().take(MAX_EXPLANATION).collect();
            let explanation = words.join(" ").chars().take(MAX_EXPLANATION).collect();
            Err(ActionError::Failed { retcode: retcode.unwrap_or(-1), explanation })
        }
    }
}

impl fmt::Display for ActionError {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Offline => out.write_str("the OneBot client is not connected, or is logged out of QQ"),
            Self::NoAnswer => out.write_str("the OneBot client did not answer in time"),
            Self::Failed { retcode, explanation } => {
                write!(out, "the OneBot client answered with retcode {retcode}: {explanation}")
            }
        }
    }
}

impl From<ActionError> for Failure {
    fn from(error: ActionError) -> Self {
        Self::Transient(error.to_string())
    }
}
