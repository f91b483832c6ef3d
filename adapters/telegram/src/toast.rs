//! The one answer that a pressed button is owed.

use std::{sync::Arc, time::Duration};

use teahouse::{
    adapter::{Failure, Message, Responder},
    async_trait,
};
use tokio::{sync::oneshot, time::timeout};

use crate::api::Api;

/// Telegram's deadline is undocumented, and is thought to be 10 to 15 seconds.
const ANSWER_WITHIN: Duration = Duration::from_secs(5);

/// The way to add words to the answer. One task sends that, so it cannot go twice.
pub struct Toast(oneshot::Sender<(Message, Outcome)>);

/// Where the task says whether Telegram took the words.
type Outcome = oneshot::Sender<Result<(), Failure>>;

impl Toast {
    /// Answers `press` as soon as the toast is used or dropped, or else when time runs short.
    pub fn new(api: Arc<Api>, warn: impl FnOnce(String) + Send + 'static, press: String) -> Self {
        let (toast, words) = oneshot::channel::<(Message, Outcome)>();
        tokio::spawn(async move {
            let (message, outcome) = timeout(ANSWER_WITHIN, words).await.ok().and_then(Result::ok).unzip();
            let answered = api.answer(press, message.as_ref()).await;
            // Presses that waited for a restart are too old, which is no fault.
            if let Err(failure) = &answered
                && *failure != Failure::MessageGone
            {
                warn(format!("could not answer a press: {failure}"));
            }
            if let Some(outcome) = outcome {
                outcome.send(answered).ok();
            }
        });
        Self(toast)
    }
}

#[async_trait]
impl Responder for Toast {
    async fn notify(self: Box<Self>, message: &Message) -> Result<(), Failure> {
        let (outcome, answered) = oneshot::channel();
        self.0.send((message.clone(), outcome)).map_err(|_| Failure::MessageGone)?;
        answered.await.unwrap_or(Err(Failure::MessageGone))
    }
}

#[cfg(test)]
mod tests;
