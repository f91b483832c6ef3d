//! The one answer that a pressed button is owed.

use std::{sync::Arc, time::Duration};

use teahouse::{
    adapter::{Failure, Message, Responder},
    async_trait,
};
use tokio::{sync::oneshot, time::timeout};

use crate::{api::Api, limits};

/// Telegram's deadline is undocumented, and is thought to be 10 to 15 seconds.
const ANSWER_WITHIN: Duration = Duration::from_secs(5);

/// The way to add words to the answer. One task sends that, so it cannot go twice.
pub struct Toast(oneshot::Sender<String>);

impl Toast {
    /// Answers `press` as soon as the toast is used or dropped, or else when time runs short.
    pub fn new(api: Arc<Api>, press: String) -> Self {
        let (toast, words) = oneshot::channel();
        tokio::spawn(async move {
            let words = timeout(ANSWER_WITHIN, words).await.ok().and_then(Result::ok);
            if let Err(failure) = api.answer(press, words).await {
                tracing::warn!(%failure, "could not answer a press");
            }
        });
        Self(toast)
    }
}

#[async_trait]
impl Responder for Toast {
    async fn notify(self: Box<Self>, message: &Message) -> Result<(), Failure> {
        let words = message.text.clone().truncated(limits::TOAST).to_string();
        self.0.send(words).map_err(|_| Failure::MessageGone)
    }
}
