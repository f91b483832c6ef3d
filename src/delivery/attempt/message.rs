//! Delivering a stored message that belongs to no game.

use super::{Attempt, StoreResult, is_about_picture};
use crate::adapter::{Abilities, Failure};
use crate::delivery::queue::Destination;
use crate::delivery::retry::{GIVE_UP_AFTER, Retry};
use crate::delivery::stored_view::stored_message;
use crate::store::Pending;

impl Attempt {
    pub(super) async fn stored_message(&mut self, id: i64) -> StoreResult {
        let Destination { services, connection, key, .. } = self.to.clone();
        let Some(due) = services.store.claim_message(id).await? else { return Ok(()) };
        let (chat, mut refused) = (due.chat_row.chat(&key, &due.topic), None);
        if !services.may_post_in(&key.platform, &chat) {
            return services.store.finish_message(&key, &due, None).await.map(drop);
        }
        let sent = loop {
            let pictures = refused.is_none() && services.pictures(&connection, &due.chat_row);
            let (message, lang) =
                match stored_message(&due.content, &Abilities { pictures, ..connection.abilities.clone() }) {
                    Ok(message) => message,
                    Err(error) => break Err(Failure::Rejected(error.to_string())),
                };
            let (mut message, old) = (self.adapt(&chat, message, lang).await?, due.message.as_ref());
            match self
                .edit_or_send(&chat, old.filter(|_| !due.is_anew), &mut message, &due.delivery_key())
                .await
            {
                Err(failure) if is_about_picture(&failure, &message) => refused = Some(failure),
                Ok(id) => {
                    self.record_choices(&id, &message, old).await?;
                    break Ok(id);
                }
                sent => break sent,
            }
        };
        match (sent.clone(), refused) {
            (Ok(_), None) => {}
            (Ok(_), Some(failure)) => self.picture_was_refused(failure).await,
            (Err(failure), _) => match self.handle_failure(failure, due.failures, &chat, None).await? {
                Some(Retry { wait, failures }) if failures < GIVE_UP_AFTER => {
                    return self
                        .record(|| services.store.postpone(Pending::Message(id), wait, failures))
                        .await;
                }
                Some(_) => self
                    .to
                    .give_up(format!("a post to the chat {} was given up", key.chat), "it keeps failing"),
                None if sent == Err(Failure::ChatGone) => services.store.lose_chat(&due).await?,
                None => {}
            },
        }
        let has_more = self.record(|| services.store.finish_message(&key, &due, sent.as_ref().ok())).await?;
        self.to.queue(|queue| queue.woken |= has_more);
        Ok(())
    }
}
