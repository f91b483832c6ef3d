//! Having duplicate boards deleted, once a platform shows that they exist.

use std::convert::Infallible;
use std::time::Duration;

use tokio::time::{sleep, timeout};

use crate::adapter::MessageId;
use crate::base::{ChatKey, SessionId};
use crate::services::{Connection, Services};
use crate::store::StoreError;

/// How often a message is looked at while its board is being delivered, and how often those are that another node noted.
const WHILE_WAITING: Duration = Duration::from_millis(500);
const WHILE_IDLE: Duration = Duration::from_secs(60);

/// Has a message that shows a board of `session` deleted, unless it turns out to be the recorded one.
pub(super) async fn note_board(
    services: &Services,
    on: &Connection,
    chat: &ChatKey,
    message: &MessageId,
    session: SessionId,
) -> Result<(), StoreError> {
    services.store.note_board(chat, message, session).await?;
    on.has_noted_board.notify_one();
    Ok(())
}

pub(crate) async fn remove_duplicates(services: &Services, connection: &Connection) -> Infallible {
    loop {
        let is_waiting = services.store.remove_duplicates().await.unwrap_or_else(|error| {
            services.store_failed("duplicate boards must wait", &error);
            error.is_temporary
        });
        if is_waiting {
            sleep(WHILE_WAITING).await;
        } else {
            let _ = timeout(WHILE_IDLE, connection.has_noted_board.notified()).await;
        }
    }
}
