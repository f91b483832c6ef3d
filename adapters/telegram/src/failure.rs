//! Telegram's errors, in the framework's terms.
//!
//! The error code gives the kind of error. Within a kind, errors are told apart by fragments of their
//! descriptions, because the wording changes between server versions.

use std::time::Duration;

use teahouse::adapter::Failure;

/// The request had no effect, and needed none.
const HARMLESS: &[&str] = &[
    "message is not modified",
    "canceled by new edit",
    "message to delete not found",
    "message can't be deleted",
];
const MESSAGE_GONE: &[&str] = &[
    "message to edit not found",
    "message to react not found",
    "can't be edited",
    "message_id_invalid",
    "no text in the message to edit",
    "query is too old",
];
const PICTURES_BARRED: &[&str] = &["rights to send photos", "send_photos_forbidden", "send_media_forbidden"];
const CHAT_GONE: &[&str] = &[
    "forbidden",
    "chat not found",
    "thread not found",
    // Only a reply to a channel's post insists on its message.
    "message to be replied not found",
    "topic_closed",
    "topic_deleted",
    "rights to send",
    "chat_restricted",
];
const WEBHOOK: &[&str] = &["webhook is active", "terminated by setwebhook"];
const OTHER_POLLER: &[&str] = &["terminated by other getupdates"];
/// The wait after a 429 that names none.
const DEFAULT_WAIT_SECONDS: u64 = 5;
/// A longer wait is taken for a mistake.
const LONGEST_WAIT_SECONDS: u64 = 7 * 24 * 3600;

pub const HAS_WEBHOOK: &str = "this Telegram bot has a webhook set, so it cannot poll; set \
    telegram.webhook_url to use one, or to \"off\" to have it removed with deleteWebhook";

/// Why a call gave no result.
pub enum CallError {
    Refused(Refusal),
    /// No answer came from the Bot API, so the call may or may not have taken effect.
    NoAnswer(String),
    /// The call took effect, but its result lacks something that is needed.
    Unreadable(String),
}

/// An error that the Bot API returned.
pub struct Refusal {
    pub code: u16,
    pub description: String,
    /// In seconds.
    pub retry_after: Option<u64>,
    pub moved_to: Option<i64>,
}

impl CallError {
    /// Whether the error leaves things as the request wanted them, or as they must stay.
    pub fn is_harmless(&self) -> bool {
        matches!(self, Self::Refused(refusal) if refusal.code == 400 && refusal.mentions(HARMLESS))
    }

    /// What the error means for a request about a chat or a message.
    pub fn into_failure(self) -> Failure {
        match self {
            Self::Refused(refusal) => refusal.about_chat().unwrap_or_else(|| refusal.temporary()),
            Self::NoAnswer(why) => Failure::Transient(why),
            // Repeating a send that worked would post it again.
            Self::Unreadable(why) => Failure::Rejected(why),
        }
    }

    /// What the error means for a request that connects or polls. It is never final.
    pub fn into_temporary(self) -> Failure {
        match self {
            Self::Refused(refusal) => refusal.temporary(),
            Self::NoAnswer(why) | Self::Unreadable(why) => Failure::Transient(why),
        }
    }
}

impl Refusal {
    pub fn new(code: u16, description: String) -> Self {
        Self { code, description, retry_after: None, moved_to: None }
    }

    /// `None` if the same request may work later.
    fn about_chat(&self) -> Option<Failure> {
        if let Some(chat) = self.moved_to {
            return Some(Failure::ChatMoved(chat.to_string()));
        }
        Some(match self.code {
            400 | 403 if self.mentions(MESSAGE_GONE) => Failure::MessageGone,
            400 | 403 if self.mentions(PICTURES_BARRED) => Failure::PicturesBarred,
            400 if self.mentions(CHAT_GONE) => Failure::ChatGone,
            403 => Failure::ChatGone,
            400 | 413 => Failure::Rejected(format!("Telegram refused the request: {:?}", self.description)),
            _ => return None,
        })
    }

    fn temporary(&self) -> Failure {
        if let Some(seconds) = self.retry_after.or((self.code == 429).then_some(DEFAULT_WAIT_SECONDS)) {
            return Failure::RetryAfter(Duration::from_secs(seconds.min(LONGEST_WAIT_SECONDS)));
        }
        Failure::Transient(match self.code {
            409 if self.mentions(WEBHOOK) => HAS_WEBHOOK.into(),
            409 if self.mentions(OTHER_POLLER) => {
                "another program is polling with this Telegram token; stop one of the two".into()
            }
            code => format!("Telegram answered {code}: {:?}", self.description),
        })
    }

    fn mentions(&self, fragments: &[&str]) -> bool {
        let description = self.description.to_lowercase();
        fragments.iter().any(|fragment| description.contains(fragment))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_known_error_has_its_meaning_and_none_ends_the_connection() {
        for line in include_str!("errors.tsv").lines() {
            let [expected, code, description] = line.split('\t').collect::<Vec<_>>().try_into().unwrap();
            let error = || CallError::Refused(Refusal::new(code.parse().unwrap(), description.into()));
            let failure = format!("{:?}", error().into_failure());
            let meaning = if error().is_harmless() { "Harmless" } else { &failure };
            assert!(meaning.starts_with(expected), "{description}: {meaning}");
            assert!(matches!(error().into_temporary(), Failure::Transient(_) | Failure::RetryAfter(_)));
        }
    }
}
