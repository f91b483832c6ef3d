//! Delivering a notice.

use super::{Attempt, StoreResult, is_about_picture};
use crate::adapter::{Chat, Failure, MessageId};
use crate::base::{MINUTE, Millis, SECOND};
use crate::delivery::notice::{Notice, NoticeKind, PAGE_STAYS};
use crate::delivery::queue::{Destination, QueuedNotice};
use crate::delivery::retry::Retry;

/// How long a refusal stays in a group, and how long a prompt that nobody answers stays anywhere.
const REFUSAL_STAYS: Millis = 20 * SECOND;
const PROMPT_STAYS: Millis = 2 * MINUTE;

impl Attempt {
    /// A notice needs no store until it is sent, so that it can say that the store is down.
    pub(super) async fn notice(&mut self, mut queued: QueuedNotice) -> StoreResult {
        let (notice, mut refused) = (&mut queued.notice, None);
        let is_allowed = self.to.services.may_post_in(&self.to.key.platform, &notice.chat);
        if matches!(&notice.kind, NoticeKind::Ping(sent) if sent.is_withdrawn() || !is_allowed) {
            return Ok(());
        }
        let old = if let NoticeKind::Instead(old) = &notice.kind { Some(old.clone()) } else { None };
        let lang = notice.asker.as_ref().map(|asker| asker.lang);
        let lang = lang.or(self.to.services.registry().config.locale()).unwrap_or_default();
        let (sent, message) = loop {
            let Some(message) = notice.draw(&self.to).await else { return Ok(()) };
            let mut message = self.adapt(&notice.chat, message, lang).await?;
            match self.edit_or_send(&notice.chat, old.as_ref(), &mut message, &queued.key).await {
                Err(failure) if is_about_picture(&failure, &message) => {
                    (refused, notice.pictures) = (Some(failure), false)
                }
                sent => break (sent, message),
            }
        };
        let failure = match sent {
            Ok(id) => {
                if let Some(failure) = refused {
                    self.picture_was_refused(failure).await;
                }
                self.record_choices(&id, &message, old.as_ref()).await?;
                return self.notice_was_sent(queued.notice, id).await;
            }
            Err(failure) => failure,
        };
        let moved_to = if let Failure::ChatMoved(to) = &failure { Some(to.clone()) } else { None };
        let retry = self.handle_failure(failure, queued.failures, &notice.chat, notice.asker.clone()).await?;
        match (retry, moved_to) {
            (None, _) => {}
            (Some(Retry { wait, failures }), None) => {
                let retry_at = self.to.now() + wait;
                self.to
                    .queue(|queue| queue.notices.push_front(QueuedNotice { retry_at, failures, ..queued }));
            }
            // The messages that it refers to have stayed behind.
            (Some(_), Some(id)) => {
                let chat = Chat { id, ..queued.notice.chat };
                let kind = if old.is_some() { NoticeKind::Public } else { queued.notice.kind };
                self.notices.push(Notice { chat, reply_to: None, kind, ..queued.notice });
            }
        }
        Ok(())
    }

    /// Stores what a reply to a notice means, and when it is deleted.
    async fn notice_was_sent(&mut self, notice: Notice, id: MessageId) -> StoreResult {
        let Destination { services, connection, key, .. } = self.to.clone();
        let store = &services.store;
        self.permit = None;
        let record = async {
            let stays = match &notice.kind {
                NoticeKind::Instead(old) if *old != id => return store.remove_after(&key, old, 0).await,
                NoticeKind::Lasting | NoticeKind::Public | NoticeKind::Instead(_) => return Ok(()),
                NoticeKind::Fleeting
                | NoticeKind::Delay
                | NoticeKind::Refusal(_)
                | NoticeKind::Personal(_) => REFUSAL_STAYS,
                NoticeKind::Page => PAGE_STAYS,
                // It is often the newest message, and so the one that players reply to.
                NoticeKind::Ping(sent) => {
                    store.expect_reply(&key, &id, Some(sent.session), None).await?;
                    PAGE_STAYS
                }
                NoticeKind::Prompt { session, verb, .. } => {
                    store.expect_reply(&key, &id, *session, Some(verb)).await?;
                    PROMPT_STAYS
                }
            };
            let is_kept = notice.chat.private
                && !matches!(notice.kind, NoticeKind::Prompt { .. } | NoticeKind::Ping(_));
            if is_kept || !connection.abilities.deletes || store.moved_to(&key).await?.is_some() {
                return Ok(());
            }
            if !notice.chat.private {
                store.add_chat(&key, None).await?;
            }
            store.remove_after(&key, &id, stays).await
        };
        self.maybe_slow(record).await?;
        let is_late_ping = matches!(&notice.kind, NoticeKind::Ping(sent) if !sent.add(&key, &id));
        if is_late_ping {
            self.maybe_slow(store.remove_now(&key, &id)).await?;
        }
        let has_replaced = matches!(&notice.kind, NoticeKind::Instead(old) if *old != id);
        self.to.queue(|queue| queue.woken |= has_replaced || is_late_ping);
        Ok(())
    }
}
