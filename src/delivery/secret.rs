//! Sending a secret to a player's private chat. It is never stored, and never queued for a chat.

use std::sync::Arc;
use std::time::Duration;

use super::budget::{Priority, Request};
use super::ids::{short_hash, unique_key};
use super::queue::Destination;
use super::wording::use_prefix;
use crate::adapter::{Chat, Failure, Message};
use crate::base::{MINUTE, Millis, millis};
use crate::services::request;

/// The longest that a secret waits for the account's budget.
const LONGEST_WAIT: Millis = MINUTE;

impl Destination {
    /// Fails if a chat that was private has gained members.
    pub(super) async fn check_is_private(&self, chat: &Chat) -> Result<(), Failure> {
        let is_as_stored = !chat.private || request(self.connection.adapter.is_private(chat)).await?;
        if is_as_stored { Ok(()) } else { Err(Failure::ChatGone) }
    }

    /// Sends a message to the private chat of someone who has asked for it in this chat.
    pub(crate) async fn send_secret(&self, account: &str, mut message: Message) -> Result<(), Failure> {
        let connection = Arc::clone(&self.connection);
        let chat = request(connection.adapter.private_chat(account)).await?;
        let (to, until) =
            (Self { key: connection.chat_key(&chat.id), ..self.clone() }, self.now() + LONGEST_WAIT);
        use_prefix(&mut message, &self.services.registry(), &connection.abilities);
        message.delivery_id = short_hash(&[unique_key().as_bytes()]);
        // A test's clock does not move by itself.
        let can_wait = |wait| to.now() + wait < until && self.services.clock.simulated.is_none();
        loop {
            let wait = to.wait(Request::Send, Priority::Board, 0);
            if wait > 0 && can_wait(wait) {
                to.take_place(wait);
                tokio::time::sleep(Duration::from_millis(wait.unsigned_abs())).await;
                continue;
            }
            to.check_is_private(&chat).await?;
            match to.paced(&chat, Request::Send, connection.adapter.send(&chat, &message)).await {
                Err(Failure::RetryAfter(span))
                    if connection.abilities.account_sends.is_some() && can_wait(millis(span)) => {}
                sent => return sent.map(drop),
            }
        }
    }
}
