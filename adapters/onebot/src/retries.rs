//! What a failed message means, and the cap on trying again.
//!
//! QQ does not say when it has muted or restricted an account: the message just times out. Trying again and again
//! can get the account banned, so a chat that keeps failing is paused, for longer each time.

use std::{sync::Mutex, time::Duration};

use teahouse::adapter::{Chat, Failure};
use teahouse_adapter_support::{Recent, lock};
use tokio::time::Instant;

use crate::actions::ActionError;

/// After this many failures in a row, the chat is paused. Each later failure doubles the pause.
const MAX_ATTEMPTS: u32 = 3;
const FIRST_PAUSE: Duration = Duration::from_secs(30);
const LONGEST_PAUSE: Duration = Duration::from_secs(60 * 60);

/// The retcodes for bad parameters and for an unknown action.
const BAD_REQUESTS: [i64; 2] = [1400, 1404];
const PICTURE_FAILED: &str = "rich media transfer failed";
/// Explanations that say that the bot cannot write there: it is not a friend, the person is unknown, it is muted,
/// or it was removed from the group.
const CANNOT_WRITE: [&str; 4] = ["为好友", "无法获取用户信息", "禁言", "移出"];

#[derive(Default)]
pub struct Retries(Mutex<Recent<String, Record>>);

/// A chat's failures since its last message went through.
#[derive(Default)]
struct Record {
    failures: u32,
    has_picture_failed: bool,
    paused_until: Option<Instant>,
}

impl Retries {
    /// Fails while the chat is paused.
    pub fn check(&self, chat: &Chat) -> Result<(), Failure> {
        let paused_until = lock(&self.0).get(&chat.id).and_then(|record| record.paused_until);
        if paused_until.is_some_and(|end| Instant::now() < end) { Err(Failure::ChatGone) } else { Ok(()) }
    }

    /// Counts a failed message, and says what the framework is to do about it.
    pub fn failed(&self, chat: &Chat, has_picture: bool, error: ActionError) -> Failure {
        let explanation = match &error {
            ActionError::Offline => return error.into(),
            ActionError::Failed { retcode, .. } if BAD_REQUESTS.contains(retcode) => {
                return Failure::Rejected(error.to_string());
            }
            ActionError::Failed { explanation, .. } => explanation.as_str(),
            ActionError::NoAnswer => "",
        };
        let transient = Failure::Transient(error.to_string());
        self.update(chat, |record| {
            if has_picture && explanation.contains(PICTURE_FAILED) {
                let is_second = std::mem::replace(&mut record.has_picture_failed, true);
                return if is_second { Failure::PicturesBarred } else { transient };
            }
            let least = if CANNOT_WRITE.iter().any(|it| explanation.contains(it)) { MAX_ATTEMPTS } else { 0 };
            record.failures = record.failures.saturating_add(1).max(least);
            let Some(pauses) = record.failures.checked_sub(MAX_ATTEMPTS) else { return transient };
            let pause = FIRST_PAUSE.saturating_mul(2_u32.saturating_pow(pauses)).min(LONGEST_PAUSE);
            record.paused_until = record.paused_until.max(Some(Instant::now() + pause));
            tracing::warn!(chat = chat.id, ?pause, %error, "QQ took no message, so the chat is paused");
            Failure::ChatGone
        })
    }

    /// Pauses a group in which the bot is muted. The pause is capped, as the notice of an early end can be missed.
    pub fn mute(&self, chat: &Chat, span: Duration) {
        self.update(chat, |record| record.paused_until = Some(Instant::now() + span.min(LONGEST_PAUSE)));
    }

    /// Ends a pause but keeps the count, so that one more failure starts the next pause.
    pub fn allow_one_more(&self, chat: &Chat) {
        if self.check(chat).is_err() {
            self.update(chat, |record| record.paused_until = None);
        }
    }

    pub fn forget(&self, chat: &Chat) {
        lock(&self.0).remove(&chat.id);
    }

    fn update<T>(&self, chat: &Chat, change: impl FnOnce(&mut Record) -> T) -> T {
        let mut records = lock(&self.0);
        let mut record = records.remove(&chat.id).unwrap_or_default();
        let result = change(&mut record);
        records.insert(chat.id.clone(), record);
        result
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn refused(retcode: i64, explanation: &str) -> ActionError {
        ActionError::Failed { retcode, explanation: explanation.into() }
    }

    #[test]
    fn pauses_start_at_the_third_failure_and_double_up_to_an_hour() {
        let (retries, chat) = (Retries::default(), Chat::group(1));
        let fail = || {
            let before = Instant::now();
            retries.failed(&chat, false, ActionError::NoAnswer);
            let end = lock(&retries.0).get(&chat.id).unwrap().paused_until;
            end.map_or(0, |end| (end - before).as_secs() / 30)
        };
        let half_minutes: Vec<_> = (0..50).map(|_| fail()).collect();
        assert_eq!(half_minutes[..10], [0, 0, 1, 2, 4, 8, 16, 32, 64, 120]);
        assert_eq!(half_minutes[49], 120);
        assert_eq!((retries.check(&chat), retries.check(&Chat::group(2))), (Err(Failure::ChatGone), Ok(())));
    }

    #[test]
    fn an_outage_or_a_bad_request_pauses_nothing_and_a_plain_refusal_pauses_at_once() {
        let (retries, chat) = (Retries::default(), Chat::private(1));
        for _ in 0..5 {
            assert!(matches!(retries.failed(&chat, false, ActionError::Offline), Failure::Transient(_)));
            assert!(matches!(retries.failed(&chat, false, refused(1400, "")), Failure::Rejected(_)));
        }
        assert_eq!(retries.check(&chat), Ok(()));
        assert_eq!(retries.failed(&chat, false, refused(1200, "请先添加对方为好友")), Failure::ChatGone);
        retries.allow_one_more(&chat);
        assert_eq!(retries.check(&chat), Ok(()));
        assert_eq!(retries.failed(&chat, false, ActionError::NoAnswer), Failure::ChatGone);
    }
}
