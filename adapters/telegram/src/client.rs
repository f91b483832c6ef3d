//! Sends teloxide's payloads over HTTP.
//!
//! teloxide's own `Bot` is not used. It sleeps for 10 seconds after a server error, and it fails on any
//! odd field of an answer, even when the request has taken effect.

use reqwest::{
    StatusCode, Url,
    multipart::{Form, Part},
};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::{Value, value::RawValue};
use teahouse::Secret;
use teahouse_adapter_support::{cannot_reach, read_json, root_cause};
use teloxide::{
    requests::Payload,
    types::{FileId, InputFile},
};

use crate::{
    failure::{CallError, Refusal},
    json::lenient,
};

/// The name of the form's part that holds a picture.
const PICTURE_PART: &str = "picture";

/// Stands in a payload for the picture that [`Client::upload`] sends beside it.
pub fn attached_picture() -> InputFile {
    InputFile::file_id(FileId(format!("attach://{PICTURE_PART}")))
}

/// A way to one Bot API server. No error that it returns holds the token.
pub struct Client {
    pub http: reqwest::Client,
    /// The server's address with `/bot<token>` at its end.
    pub base: Url,
    /// The secret half of the token.
    pub secret: Secret,
    pub proxied: bool,
}

#[derive(Deserialize)]
struct Answer {
    ok: bool,
    result: Option<Box<RawValue>>,
    #[serde(default, deserialize_with = "lenient")]
    error_code: Option<u16>,
    #[serde(default, deserialize_with = "lenient")]
    description: String,
    #[serde(default, deserialize_with = "lenient")]
    parameters: Value,
}

impl Client {
    /// Makes one request, and reads its result as `T`.
    pub async fn call<P: Payload + Serialize, T: DeserializeOwned>(
        &self,
        payload: P,
    ) -> Result<T, CallError> {
        self.send(P::NAME, self.post(P::NAME).json(&payload)).await
    }

    /// As [`call`](Self::call), for a payload that holds an [`attached_picture`].
    pub async fn upload<P: Payload + Serialize, T: DeserializeOwned>(
        &self,
        payload: P,
        png: &[u8],
    ) -> Result<T, CallError> {
        let Ok(Value::Object(fields)) = serde_json::to_value(payload) else {
            return Err(CallError::NoAnswer(format!("cannot write {} as a form", P::NAME)));
        };
        let form = fields.into_iter().fold(Form::new(), |form, (name, value)| match value {
            Value::String(text) => form.text(name, text),
            other => form.text(name, other.to_string()),
        });
        let form = form.part(PICTURE_PART, Part::bytes(png.to_vec()).file_name("board.png"));
        self.send(P::NAME, self.post(P::NAME).multipart(form)).await
    }

    fn post(&self, method: &str) -> reqwest::RequestBuilder {
        let mut url = self.base.clone();
        url.set_path(&format!("{}/{method}", self.base.path()));
        self.http.post(url)
    }

    async fn send<T: DeserializeOwned>(
        &self,
        method: &str,
        request: reqwest::RequestBuilder,
    ) -> Result<T, CallError> {
        let response = request.send().await.map_err(|error| self.unreachable(error))?;
        let status = response.status();
        let body = response.text().await.map_err(|error| self.unreachable(error))?;
        let answer: Answer = serde_json::from_str(&body).map_err(|_| not_from_the_api(status))?;
        if !answer.ok {
            return Err(CallError::Refused(Refusal {
                code: answer.error_code.unwrap_or(status.as_u16()),
                description: self.secret.redact(answer.description),
                retry_after: answer.parameters["retry_after"].as_u64(),
                moved_to: answer.parameters["migrate_to_chat_id"].as_i64(),
            }));
        }
        read_json(answer.result.as_deref().map_or("null", RawValue::get))
            .map_err(|why| CallError::Unreadable(format!("cannot read Telegram's answer to {method}: {why}")))
    }

    fn unreachable(&self, error: reqwest::Error) -> CallError {
        CallError::NoAnswer(cannot_reach("Telegram", self.proxied, &self.secret.redact(root_cause(error))))
    }
}

/// A web server in front of the API can refuse a request as too large or too frequent. Its other statuses
/// say nothing about the token or the chat.
fn not_from_the_api(status: StatusCode) -> CallError {
    match status {
        StatusCode::PAYLOAD_TOO_LARGE | StatusCode::TOO_MANY_REQUESTS => {
            CallError::Refused(Refusal::new(status.as_u16(), status.to_string()))
        }
        _ => CallError::NoAnswer(format!(
            "the answer ({status}) was not the Telegram Bot API's; if this lasts, check telegram.api_url"
        )),
    }
}
