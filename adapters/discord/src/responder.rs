//! The one answer that an interaction is owed, within three seconds.
//!
//! A task owns each interaction and makes all of its requests, so an answer and the deadline cannot race.
//!
//! <https://discord.com/developers/docs/interactions/receiving-and-responding>

use std::{sync::Arc, time::Duration};

use serde::Deserialize;
use serde_json::json;
use serenity::{
    all::{ApplicationId, InteractionId, MessageFlags},
    http::{LightMethod, Request, Route},
};
use teahouse::{
    Secret,
    adapter::{Failure, Message, MessageId, Responder},
    async_trait,
};
use tokio::{
    sync::oneshot,
    time::{Instant, timeout, timeout_at},
};

use crate::{
    interaction::Interaction,
    outbox::Posted,
    payload::Payload,
    refusal::Refusal,
    rest::{Rest, decode},
};

/// Discord allows three seconds; the last is left to the network.
const DEFER_AFTER: Duration = Duration::from_secs(2);
/// A token lasts 15 minutes; the last is left for tidying up.
const GIVE_UP_AFTER: Duration = Duration::from_secs(14 * 60);

#[derive(Clone, Copy, PartialEq)]
enum Callback {
    Message = 4,
    DeferredMessage = 5,
    DeferredUpdate = 6,
    Update = 7,
    Modal = 9,
}

#[derive(Clone, Copy, PartialEq)]
enum Answer {
    Notify,
    Send,
    Edit,
}

struct Order {
    answer: Answer,
    payload: Payload,
    outcome: oneshot::Sender<Result<String, Failure>>,
}

/// The framework's end of an [`Exchange`].
pub(crate) struct Reply(oneshot::Sender<Order>);

impl Reply {
    async fn order(self, answer: Answer, payload: Payload) -> Result<String, Failure> {
        let (outcome, told) = oneshot::channel();
        self.0.send(Order { answer, payload, outcome }).map_err(|_| Failure::MessageGone)?;
        told.await.unwrap_or(Err(Failure::MessageGone))
    }
}

#[async_trait]
impl Responder for Reply {
    async fn notify(self: Box<Self>, message: &Message) -> Result<(), Failure> {
        self.order(Answer::Notify, Payload::message(message)).await.map(drop)
    }

    fn carries_messages(&self) -> bool {
        true
    }

    async fn send(self: Box<Self>, message: &Message) -> Result<MessageId, Failure> {
        #[derive(Deserialize)]
        struct Response {
            resource: Resource,
        }
        #[derive(Deserialize)]
        struct Resource {
            message: Posted,
        }
        let response: Response = decode(&self.order(Answer::Send, Payload::message(message)).await?)?;
        Ok(MessageId::new(response.resource.message.id))
    }

    async fn edit(self: Box<Self>, message: &Message) -> Result<(), Failure> {
        self.order(Answer::Edit, Payload::message(message)).await.map(drop)
    }
}

/// An interaction that has yet to be answered.
pub(crate) struct Exchange {
    rest: Arc<Rest>,
    id: InteractionId,
    application_id: ApplicationId,
    token: Secret,
    on_message: bool,
    /// Whether that message is ephemeral, so that only this interaction's token can edit it.
    on_private: bool,
}

impl Exchange {
    pub fn new(rest: Arc<Rest>, interaction: &Interaction) -> Self {
        let Interaction { id, application_id, .. } = *interaction;
        let flags = interaction.message.as_ref().and_then(|message| message.flags);
        Self {
            rest,
            id,
            application_id,
            token: interaction.token.clone(),
            on_message: interaction.message.is_some(),
            on_private: flags.is_some_and(|flags| flags.contains(MessageFlags::EPHEMERAL)),
        }
    }

    /// Answers with a modal.
    pub async fn open(self, modal: Payload) {
        if let Err(failure) = self.call_back(Callback::Modal, Some(modal)).await {
            tracing::warn!("cannot open a form on Discord: {failure}");
        }
    }

    /// The responder, and the work that serves it.
    pub fn begin(self) -> (Reply, impl Future<Output = ()>) {
        let (orders, order) = oneshot::channel();
        (Reply(orders), self.serve(order, Instant::now() + DEFER_AFTER))
    }

    async fn serve(self, mut order: oneshot::Receiver<Order>, deadline: Instant) {
        let deferred = match timeout_at(deadline, &mut order).await {
            Ok(Ok(order)) => !self.answer(order).await && self.defer().await,
            Ok(Err(_dropped)) => self.defer().await,
            Err(_late) => {
                self.defer().await
                    && match timeout(GIVE_UP_AFTER, order).await {
                        Ok(Ok(order)) if order.answer == Answer::Notify => !self.follow_up(order).await,
                        Ok(Ok(order)) if self.is_private_edit(&order) => !self.follow_up(order).await,
                        _ => true,
                    }
            }
        };
        // A command's deferral shows as "thinking" until it is filled or deleted.
        if deferred
            && !self.on_message
            && let Err(failure) = self.request(LightMethod::Delete, self.original(), None).await
        {
            tracing::warn!("cannot remove a \"thinking\" message on Discord: {failure}");
        }
    }

    /// Gives the first response. False if the interaction may still be waiting for one.
    async fn answer(&self, order: Order) -> bool {
        let payload = order.payload.clone();
        let outcome = match order.answer {
            Answer::Notify => self.call_back(Callback::Message, Some(ephemeral(payload))).await,
            Answer::Send => self.call_back(Callback::Message, Some(payload)).await,
            Answer::Edit if self.on_message => self.call_back(Callback::Update, Some(payload)).await,
            Answer::Edit => return false,
        };
        // An interaction that has expired, or is answered already, is never tried again.
        let over = outcome.as_ref().err().is_none_or(Refusal::ends_interaction);
        self.report(order, outcome.map_err(Failure::from));
        over
    }

    fn is_private_edit(&self, order: &Order) -> bool {
        self.on_private && order.answer == Answer::Edit
    }

    /// Told that a private message could not be edited, the framework would post it for all to see.
    fn report(&self, order: Order, mut outcome: Result<String, Failure>) {
        if let Err(failure) = &outcome
            && self.is_private_edit(&order)
        {
            tracing::warn!("cannot update a private message on Discord: {failure}");
            outcome = Ok(String::new());
        }
        order.outcome.send(outcome).ok();
    }

    /// Acknowledges without an answer. Whether a deferral is private cannot change later, and only a
    /// private notice can follow, so it is.
    async fn defer(&self) -> bool {
        let outcome = if self.on_message {
            self.call_back(Callback::DeferredUpdate, None).await
        } else {
            self.call_back(
                Callback::DeferredMessage,
                Some(json!({ "flags": MessageFlags::EPHEMERAL }).into()),
            )
            .await
        };
        outcome.inspect_err(|failure| tracing::debug!("cannot acknowledge an interaction: {failure}")).is_ok()
    }

    /// Shows a private notice, or edits a private message, after a deferral. True if it did, or if the
    /// token is dead: Discord restricts bots that go on using one.
    async fn follow_up(&self, order: Order) -> bool {
        let payload = order.payload.clone();
        let outcome = if self.on_message && order.answer == Answer::Notify {
            let (application_id, token) = (self.application_id, self.token.expose());
            let route = Route::WebhookFollowupMessages { application_id, token };
            self.request(LightMethod::Post, route, Some(ephemeral(payload))).await
        } else {
            self.request(LightMethod::Patch, self.original(), Some(payload)).await
        };
        let over = outcome.as_ref().err().is_none_or(Refusal::ends_interaction);
        self.report(order, outcome.map_err(Failure::from));
        over
    }

    async fn call_back(&self, kind: Callback, data: Option<Payload>) -> Result<String, Refusal> {
        let payload = match data {
            Some(data) => Payload { json: json!({ "type": kind as u8, "data": data.json }), png: data.png },
            None => json!({ "type": kind as u8 }).into(),
        };
        let route = Route::InteractionResponse { interaction_id: self.id, token: self.token.expose() };
        let query = (kind == Callback::Message).then(|| vec![("with_response", "true".into())]);
        let request = Request::new(route, LightMethod::Post).params(query);
        self.rest.answer(request, Some(payload), &self.token).await
    }

    async fn request(
        &self,
        method: LightMethod,
        route: Route<'_>,
        payload: Option<Payload>,
    ) -> Result<String, Refusal> {
        self.rest.answer(Request::new(route, method), payload, &self.token).await
    }

    fn original(&self) -> Route<'_> {
        Route::WebhookOriginalInteractionResponse {
            application_id: self.application_id,
            token: self.token.expose(),
        }
    }
}

fn ephemeral(message: Payload) -> Payload {
    message.with("flags", json!(MessageFlags::EPHEMERAL | MessageFlags::SUPPRESS_EMBEDS))
}

#[cfg(test)]
mod tests;
