//! Telegram's errors, in the framework's terms.
//!
//! They are told apart by fragments of their descriptions, because the wording drifts between server
//! versions and teloxide recognises exact texts only.

use std::{error::Error, iter::successors};

use teahouse::{Secret, adapter::Failure};
use teloxide::{ApiError, RequestError};

/// The request had no effect, and needed none.
const NEEDLESS: &[&str] = &[
    "message is not modified",
    "canceled by new edit",
    "message to delete not found",
    "message can't be deleted",
    "query is too old",
];
const MESSAGE_GONE: &[&str] =
    &["message to edit not found", "can't be edited", "message_id_invalid", "no text in the message to edit"];
const PICTURES_BARRED: &[&str] = &["rights to send photos", "send_photos_forbidden", "send_media_forbidden"];
const CHAT_GONE: &[&str] = &[
    "forbidden",
    "chat not found",
    "thread not found",
    "topic_closed",
    "topic_deleted",
    "rights to send",
    "chat_restricted",
];
const WEBHOOK: &[&str] = &["webhook is active", "terminated by setwebhook"];
const RIVAL: &[&str] = &["terminated by other getupdates"];
const OUR_FAULT: &[&str] = &["bad request", "too large"];

pub const HAS_WEBHOOK: &str = "this Telegram bot has a webhook set, so it cannot poll; set \
    telegram.webhook_url to use one, or to \"off\" to have it removed with deleteWebhook";

/// Whether the error leaves things as the request wanted them, or as they must stay.
pub fn is_needless(error: &RequestError) -> bool {
    matches!(error, RequestError::Api(error) if mentions(&description(error), NEEDLESS))
}

/// What the error means. Its text holds neither `secret` nor the body of a response.
pub fn classify(error: &RequestError, secret: &Secret, proxied: bool) -> Failure {
    match error {
        RequestError::RetryAfter(wait) => Failure::RetryAfter(wait.duration()),
        RequestError::MigrateToChatId(chat) => Failure::ChatMoved(chat.to_string()),
        RequestError::Api(error) => refusal(&secret.redact(description(error))),
        RequestError::Network(error) => {
            // The outermost error says little but the URL, which holds the token.
            let cause = successors(error.source(), |&cause| cause.source()).last();
            let cause = cause.map_or_else(|| "the request failed".to_owned(), |cause| secret.redact(cause));
            let route = if proxied { " through the proxy" } else { "" };
            Failure::Transient(format!("cannot reach Telegram{route}: {cause}"))
        }
        RequestError::InvalidJson { .. } | RequestError::Io(_) => Failure::Transient(
            "the answer was not the Telegram Bot API's; if this lasts, check telegram.api_url".into(),
        ),
    }
}

fn refusal(description: &str) -> Failure {
    let says = |fragments| mentions(description, fragments);
    if says(MESSAGE_GONE) {
        Failure::MessageGone
    } else if says(PICTURES_BARRED) {
        Failure::PicturesBarred
    } else if says(CHAT_GONE) {
        Failure::ChatGone
    } else if says(WEBHOOK) {
        Failure::Rejected(HAS_WEBHOOK.into())
    } else if says(RIVAL) {
        Failure::Transient("another program is polling with this Telegram token; stop one of the two".into())
    } else if says(OUR_FAULT) {
        Failure::Rejected(format!("Telegram refused the request: {description:?}"))
    } else {
        Failure::Transient(format!("Telegram failed: {description:?}"))
    }
}

fn description(error: &ApiError) -> String {
    match error {
        ApiError::Unknown(description) => description.clone(),
        known => known.to_string(),
    }
}

fn mentions(description: &str, fragments: &[&str]) -> bool {
    let description = description.to_lowercase();
    fragments.iter().any(|fragment| description.contains(fragment))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn error(description: &str) -> RequestError {
        RequestError::Api(serde_json::from_value(description.into()).unwrap())
    }

    #[test]
    fn every_known_description_has_its_meaning() {
        for line in include_str!("errors.tsv").lines() {
            let (expected, description) = line.split_once('\t').unwrap();
            let error = error(description);
            let failure = format!("{:?}", classify(&error, &Secret::new("s3cret"), false));
            let meaning = if is_needless(&error) { "Needless" } else { &failure };
            assert!(meaning.starts_with(expected), "{description}: {meaning}");
        }
    }

    #[test]
    fn an_echoed_token_is_hidden() {
        let failure = classify(&error("no route to /bot12%3As3cret/getMe"), &Secret::new("s3cret"), false);
        assert_eq!(failure.to_string(), r#"Telegram failed: "no route to /bot12%3A[secret]/getMe""#);
    }
}
