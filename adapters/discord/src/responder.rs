//! Waiting for the framework's answer to an interaction, while Discord allows only three seconds.

use std::{sync::Arc, time::Duration};

use serenity::all as discord;
use teahouse::{
    adapter::{Editor, Failure, Message, MessageId, Responder},
    async_trait,
};
use tokio::{
    sync::oneshot,
    time::{Instant, timeout, timeout_at},
};

use crate::{
    editor::PrivateEditor,
    payload::Payload,
    pending::{AnswerKind, SharedInteraction, TOKEN_LASTS, unnamed_message},
    permissions::{MissingPermissions, Reminders},
    published::Published,
    relay::Relay,
};

/// Discord allows three seconds; the last is left to the network.
pub(crate) const DEFER_AFTER: Duration = Duration::from_secs(2);
/// Shorter than the framework's own limit on a request, after which it takes an edit as failed.
const PRIVATE_EDIT_TIMEOUT: Duration = Duration::from_secs(10);

/// The framework's answer, on its way to the interaction's task.
struct Answer {
    kind: AnswerKind,
    message: Payload,
    outcome: oneshot::Sender<Result<Option<discord::MessageId>, Failure>>,
}

/// Passes the framework's answer to the interaction's task.
pub(crate) struct InteractionResponder {
    task: oneshot::Sender<Answer>,
    source: Source,
    editor: PrivateEditor,
}

/// What an interaction was made on.
pub(crate) enum Source {
    /// The chat itself, or a message that all of it sees.
    Chat,
    /// A message in the chat that only the player sees.
    PrivateMessage,
    /// A message of the player's closed DM. Every answer is private.
    Relayed(Relay),
}

/// The work of answering one interaction.
pub(crate) struct AnswerTask {
    pub interaction: SharedInteraction,
    /// When to acknowledge it, if no answer has come. `None` for one that an earlier process may have
    /// answered: that one gets no request unless the framework uses its responder.
    pub defer_at: Option<Instant>,
    pub missing: Option<MissingPermissions>,
    pub reminders: Arc<Reminders>,
}

impl AnswerTask {
    /// The responder, and the future that must run for it to work.
    pub fn start(
        self,
        source: Source,
        published: Arc<Published>,
    ) -> (InteractionResponder, impl Future<Output = ()>) {
        let (task, answer) = oneshot::channel();
        let editor =
            PrivateEditor { interaction: self.interaction.clone(), published, target: Arc::default() };
        (InteractionResponder { task, source, editor }, self.run(answer))
    }

    async fn run(self, answer: oneshot::Receiver<Answer>) {
        match self.wait_for(answer).await {
            Some(Answer { kind, message, outcome }) => {
                outcome.send(self.interaction.lock().await.answer(kind, message).await).ok();
            }
            None if self.defer_at.is_none() => return,
            None => {}
        }
        let mut interaction = self.interaction.lock().await;
        if let Some(missing) = &self.missing
            && !interaction.is_closed()
            && self.reminders.allow(missing.player, missing.channel, Instant::now().into_std())
        {
            // A failure has been reported already.
            interaction.answer(AnswerKind::Private, Payload::text(&missing.reminder())).await.ok();
        }
        interaction.finish().await;
    }

    /// `None` if the responder is dropped, or is still unused when the token is about to expire.
    async fn wait_for(&self, mut answer: oneshot::Receiver<Answer>) -> Option<Answer> {
        if let Some(deadline) = self.defer_at {
            if let Ok(answer) = timeout_at(deadline, &mut answer).await {
                return answer.ok();
            }
            self.interaction.lock().await.acknowledge().await;
        }
        timeout(TOKEN_LASTS, answer).await.ok()?.ok()
    }
}

impl InteractionResponder {
    async fn answer(
        self,
        kind: AnswerKind,
        message: &Message,
    ) -> Result<Option<discord::MessageId>, Failure> {
        let (outcome, done) = oneshot::channel();
        let commands = self.editor.published.ids();
        let (kind, message) = match &self.source {
            Source::Relayed(relay) if kind == AnswerKind::Edit => (kind, relay.payload(message, &commands)),
            Source::Relayed(relay) => (AnswerKind::Private, relay.payload(message, &commands)),
            _ => (kind, Payload::message(message, &commands)),
        };
        let answer = Answer { kind, message, outcome };
        self.task.send(answer).map_err(|_| Failure::MessageGone)?;
        let posted = done.await.unwrap_or(Err(Failure::MessageGone))?;
        let private = match (kind, self.source) {
            (AnswerKind::Private, _) => posted,
            (AnswerKind::Edit, Source::PrivateMessage) => self.editor.interaction.lock().await.pressed,
            _ => None,
        };
        if let Some(id) = private {
            self.editor.target.get_or_init(|| id);
        }
        Ok(posted)
    }
}

#[async_trait]
impl Responder for InteractionResponder {
    async fn notify(self: Box<Self>, message: &Message) -> Result<(), Failure> {
        self.answer(AnswerKind::Private, message).await.map(drop)
    }

    fn carries_messages(&self) -> bool {
        true
    }

    fn editor(&self) -> Option<Box<dyn Editor>> {
        // A relayed message belongs to a DM, whose boards follow the game through the router.
        if matches!(self.source, Source::Relayed(_)) { None } else { Some(Box::new(self.editor.clone())) }
    }

    async fn send(self: Box<Self>, message: &Message) -> Result<MessageId, Failure> {
        self.answer(AnswerKind::Public, message).await?.map(MessageId::new).ok_or_else(unnamed_message)
    }

    async fn edit(self: Box<Self>, message: &Message) -> Result<(), Failure> {
        if !matches!(self.source, Source::PrivateMessage) {
            return self.answer(AnswerKind::Edit, message).await.map(drop);
        }
        // Told that a private message could not be edited, the framework would post it for all to see.
        // The task reports a failure to the operator.
        timeout(PRIVATE_EDIT_TIMEOUT, self.answer(AnswerKind::Edit, message)).await.ok();
        Ok(())
    }
}

#[cfg(test)]
mod tests;
