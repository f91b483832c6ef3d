//! The requests of an attempt: sending or editing a message with its choices, and deleting messages.

use std::time::Duration;

use super::{Attempt, StoreResult};
use crate::Lang;
use crate::adapter::{Chat, Failure, Key, KeyAction, Message, MessageId};
use crate::base::{Millis, millis};
use crate::delivery::budget::{Priority, Request};
use crate::delivery::ids::short_hash;
use crate::delivery::queue::Destination;
use crate::delivery::retry::Retry;
use crate::delivery::wording::{advice, list_choices, use_prefix};
use crate::store::{Numbering, Pending, Removal};

fn data_of(key: &Key) -> Option<&String> {
    if let KeyAction::Press(data) | KeyAction::Ask { data, .. } = &key.action { Some(data) } else { None }
}

impl Attempt {
    /// Words a message for its platform. Without buttons, it lists its choices, whose numbers are stored first.
    pub(super) async fn adapt(
        &mut self,
        chat: &Chat,
        mut message: Message,
        lang: Lang,
    ) -> StoreResult<Message> {
        let Destination { services, connection, key, .. } = &self.to;
        let (can, registry) = (&connection.abilities, services.registry());
        if !can.buttons && !message.rows.is_empty() {
            let button = |key: &Key| Some((key.label.clone(), data_of(key)?.parse().ok()?));
            let buttons = message.rows.iter().flatten().filter_map(button).collect::<Vec<_>>();
            let numbering = if can.scripted { Numbering::FromOne } else { Numbering::Kept };
            let mut numbers = Vec::new();
            if !buttons.is_empty() {
                if !chat.private {
                    services.store.add_chat(key, None).await?;
                }
                numbers = services.store.number(key, buttons, numbering).await?.unwrap_or_default();
            }
            let needs_advice = !numbers.is_empty() && !can.scripted;
            list_choices(&mut message, numbers);
            if needs_advice {
                message.text = message.text.line(advice(&registry, lang, chat.private));
            }
        }
        use_prefix(&mut message, &registry, can);
        Ok(message)
    }

    /// Records which message now has a message's choices, in place of the one that it `replaces`.
    pub(super) async fn record_choices(
        &mut self,
        id: &MessageId,
        message: &Message,
        replaces: Option<&MessageId>,
    ) -> StoreResult {
        let Destination { services, connection, key, .. } = self.to.clone();
        let numbers: Vec<_> =
            message.choices.iter().filter_map(|it| Some((it.number?, data_of(it)?.clone()))).collect();
        if connection.abilities.buttons || numbers.is_empty() && replaces.is_none() {
            return Ok(());
        }
        self.record(|| services.store.listed(&key, id, &numbers, replaces)).await
    }

    /// Edits the message `id` if there is one and that can be done, and otherwise sends a new one. `key` tells this
    /// delivery from every other.
    pub(super) async fn edit_or_send(
        &mut self,
        chat: &Chat,
        id: Option<&MessageId>,
        message: &mut Message,
        key: &str,
    ) -> Result<MessageId, Failure> {
        let (to, adapter) = (self.to.clone(), &self.to.connection.clone().adapter);
        let pause = self.to.queue(|queue| queue.paused_until) - self.to.now();
        if pause > 0 {
            return Err(retry_after(pause));
        }
        let id = id.filter(|_| to.connection.can_edit(message.picture.is_some()));
        let send = async {
            to.check_is_private(chat).await?;
            if let Some(wait @ 1..) = to.account(|account| account.until_room(to.now())) {
                return Err(retry_after(wait));
            }
            if let Some(id) = id {
                message.delivery_id = short_hash(&[b"edit ", key.as_bytes()]);
                match to.paced(chat, Request::Edit, adapter.edit(chat, id, message)).await {
                    Err(Failure::MessageGone) => {}
                    edited => return edited.map(|()| id.clone()),
                }
                if let wait @ 1.. = to.wait(Request::Send, Priority::Board, 0) {
                    return Err(retry_after(wait));
                }
            }
            message.delivery_id = short_hash(&[b"send ", key.as_bytes()]);
            to.paced(chat, Request::Send, adapter.send(chat, message)).await
        };
        let sent = self.maybe_slow(send).await.inspect(|_| drop(self.to.queues.muted.remove(&self.to.key)));
        if sent.is_ok() {
            to.services.delivered(&to.connection);
        }
        let problem = if let Err(Failure::Transient(cause)) = &sent { Some(cause.clone()) } else { None };
        to.connection.status.send_if_modified(|status| {
            std::mem::replace(&mut status.send_problem, problem) != status.send_problem
        });
        sent
    }

    pub(super) async fn delete(&mut self, removals: Vec<Removal>) -> StoreResult {
        let to = self.to.clone();
        for Removal { id, message, is_in_private_chat: private, failures } in removals {
            if to.queue(|queue| queue.paused_until.max(queue.deletions_paused_until)) > to.now() {
                break;
            }
            let chat = Chat { private, ..Chat::group(&to.key.chat) };
            let retry = match to.wait(Request::Deletion, Priority::Refusal, 0) {
                _ if !to.connection.abilities.deletes => None,
                // A deletion takes only what no message needs.
                wait @ 1.. => Some(Retry { wait, failures }),
                _ => delete_one(&to, &chat, &message, failures).await,
            };
            self.retry_or_finish(Pending::Removal(id), retry).await?;
        }
        Ok(())
    }
}

/// Says when to try again, if at all.
async fn delete_one(to: &Destination, chat: &Chat, message: &MessageId, failures: u32) -> Option<Retry> {
    match to.paced(chat, Request::Deletion, to.connection.adapter.delete(chat, message)).await {
        Ok(()) | Err(Failure::MessageGone | Failure::ChatGone | Failure::ChatMoved(_)) => None,
        Err(Failure::RetryAfter(span)) => {
            to.services.metrics.rate_limits(to.connection.platform).inc();
            to.queue(|queue| queue.deletions_paused_until = to.now() + millis(span));
            Some(Retry { wait: millis(span), failures })
        }
        Err(failure) => {
            to.report("a deletion failed", &failure);
            matches!(failure, Failure::Transient(_)).then(|| Retry::after(failures))
        }
    }
}

fn retry_after(wait: Millis) -> Failure {
    Failure::RetryAfter(Duration::from_millis(wait.unsigned_abs()))
}
