//! The requests that answer one interaction. Which of them Discord accepts depends on those before.
//!
//! <https://discord.com/developers/docs/interactions/receiving-and-responding>

use std::{sync::Arc, time::Duration};

use serde::Deserialize;
use serde_json::json;
use serenity::{
    all::{ApplicationId, InteractionId, MessageFlags, MessageId},
    http::{LightMethod, Request, Route},
};
use teahouse::{Secret, adapter::Failure};
use tokio::sync::Mutex;

use crate::{
    api_error::{ALREADY_ACKNOWLEDGED, ApiError, UNKNOWN_MESSAGE},
    model::BotMessage,
    payload::Payload,
    rest::{Rest, decode},
};

/// A token lasts 15 minutes; the last is left for removing the placeholder.
pub(crate) const TOKEN_LASTS: Duration = Duration::from_secs(14 * 60);
/// The most that a token takes where only the user has installed the app.
const MAX_FOLLOW_UPS: usize = 5;

/// Its lock keeps the answer, the deadline and other messages from racing.
pub(crate) type SharedInteraction = Arc<Mutex<PendingInteraction>>;

/// Counts and logs a problem.
pub(crate) type Warn = Arc<dyn Fn(String) + Send + Sync>;

/// How a message answers an interaction.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum AnswerKind {
    /// As a new message that only the player sees.
    Private,
    /// As a new message that the whole chat sees.
    Public,
    /// In place of the message that was pressed.
    Edit,
}

/// The types of first response.
#[derive(Clone, Copy, PartialEq)]
enum Callback {
    Message = 4,
    DeferredMessage = 5,
    DeferredUpdate = 6,
    Update = 7,
    Choices = 8,
    Modal = 9,
}

/// What the requests so far have done. Each stage gives `@original` another meaning.
#[derive(Clone, Copy, PartialEq)]
enum Stage {
    Unanswered,
    /// `@original` is a "thinking" message or a picture's caption. Whether it is private cannot change, and a
    /// follow-up may only fill it.
    Placeholder {
        private: bool,
    },
    /// `@original` is a placeholder that was filled to allow a follow-up, and must be deleted.
    Filler,
    /// `@original` is the message that was pressed.
    OnPressed,
    /// `@original` is an answer.
    Answered,
    /// The token is not to be used again. Discord restricts bots that go on using a dead one.
    Closed,
}

/// An interaction that is being answered.
pub(crate) struct PendingInteraction {
    rest: Arc<Rest>,
    warn: Warn,
    application_id: ApplicationId,
    id: InteractionId,
    token: Secret,
    /// The message that was pressed, or whose button opened the form.
    pub pressed: Option<MessageId>,
    /// Whether the token must stay able to change the pressed message, which the channel's routes cannot.
    pub keeps_pressed: bool,
    stage: Stage,
    /// The answer that `@original` means.
    original: Option<MessageId>,
    follow_ups: Vec<MessageId>,
    is_finished: bool,
}

impl PendingInteraction {
    pub fn new(
        rest: Arc<Rest>,
        warn: Warn,
        application_id: ApplicationId,
        id: InteractionId,
        token: Secret,
    ) -> Self {
        Self {
            rest,
            warn,
            application_id,
            id,
            token,
            pressed: None,
            keeps_pressed: false,
            stage: Stage::Unanswered,
            original: None,
            follow_ups: Vec::new(),
            is_finished: false,
        }
    }

    pub async fn open_form(mut self, modal: Payload) {
        self.call_back(Callback::Modal, Some(modal), Stage::Closed).await;
    }

    pub async fn suggest(mut self, choices: Payload) {
        self.call_back(Callback::Choices, Some(choices), Stage::Closed).await;
    }

    /// Shows a message, and returns its id if Discord's answer has one.
    pub async fn answer(&mut self, kind: AnswerKind, message: Payload) -> Result<Option<MessageId>, Failure> {
        let id = posted_id(&self.show(kind, message).await?);
        if kind != AnswerKind::Edit && id.is_some_and(|id| !self.follow_ups.contains(&id)) {
            self.original = id;
        }
        Ok(id)
    }

    /// Whether the token can [`post`](Self::post). One follow-up is kept for the interaction's own answer.
    pub fn has_room(&self) -> bool {
        !self.is_closed() && self.follow_ups.len() + usize::from(!self.is_finished) < MAX_FOLLOW_UPS
    }

    /// Shows a message other than the interaction's own answer, before that or after it.
    pub async fn post(&mut self, kind: AnswerKind, message: Payload) -> Result<MessageId, Failure> {
        self.keeps_pressed = true;
        self.answer(kind, message).await?.ok_or_else(unnamed_message)
    }

    /// Whether the token can [`change`](Self::change) a message. For that, a press is acknowledged.
    pub async fn reaches(&mut self, id: MessageId) -> bool {
        if self.pressed == Some(id) {
            self.acknowledge().await;
            return self.stage == Stage::OnPressed;
        }
        !self.is_closed() && (self.original == Some(id) || self.follow_ups.contains(&id))
    }

    /// Replaces a message that the token reaches, or deletes it if there is no `message`.
    pub async fn change(&mut self, message_id: MessageId, message: Option<Payload>) -> Result<(), Failure> {
        let method = if message.is_some() { LightMethod::Patch } else { LightMethod::Delete };
        if self.follow_ups.contains(&message_id) {
            let (application_id, token) = (self.application_id, self.token.clone());
            let route = Route::WebhookFollowupMessage { application_id, token: token.expose(), message_id };
            self.request(Request::new(route, method), message).await?;
        } else {
            self.on_original(method, message).await?;
        }
        Ok(())
    }

    /// Returns the body of the response that confirms the message.
    async fn show(&mut self, kind: AnswerKind, message: Payload) -> Result<String, Failure> {
        if kind == AnswerKind::Edit && self.pressed.is_none() {
            return Err(Failure::MessageGone);
        }
        if kind != AnswerKind::Edit && self.keeps_pressed && self.pressed.is_some() {
            self.acknowledge().await;
        }
        // An upload would count against the three seconds, so a picture is never the first response.
        if self.stage == Stage::Unanswered && message.png.is_none() {
            let (callback, next) = match kind {
                AnswerKind::Edit => (Callback::Update, Stage::OnPressed),
                _ => (Callback::Message, Stage::Answered),
            };
            if let Some(body) = self.call_back(callback, Some(flagged(kind, message.clone())), next).await {
                return Ok(body);
            }
        }
        // A deferral cannot be silent, so the caption alone holds a silent picture's place.
        if self.stage == Stage::Unanswered && kind == AnswerKind::Public && message.is_silent_picture() {
            let caption = flagged(kind, message.caption());
            self.call_back(Callback::Message, Some(caption), Stage::Placeholder { private: false }).await;
        }
        self.defer(kind).await;
        self.answer_after_deferral(kind, message).await.map_err(|error| {
            if self.stage != Stage::Closed || error.ends_interaction() {
                (self.warn)(format!("cannot deliver the answer to a Discord interaction: {error}"));
            }
            error.into()
        })
    }

    /// Acknowledges the interaction, if that is still to do, before its answer is known. Either way leaves
    /// room for a private answer.
    pub async fn acknowledge(&mut self) {
        self.defer(if self.pressed.is_some() { AnswerKind::Edit } else { AnswerKind::Private }).await;
    }

    /// Leaves the interaction acknowledged, with no placeholder.
    pub async fn finish(&mut self) {
        self.acknowledge().await;
        self.is_finished = true;
        if !matches!(self.stage, Stage::Placeholder { .. } | Stage::Filler) {
            return;
        }
        self.stage = Stage::Answered;
        if let Err(error) = self.on_original(LightMethod::Delete, None).await {
            (self.warn)(format!("cannot remove a \"thinking\" message on Discord: {error}"));
        }
    }

    /// Whether no answer can be shown any more.
    pub fn is_closed(&self) -> bool {
        self.stage == Stage::Closed
    }

    /// Acknowledges an unanswered interaction in the way that suits an answer of this kind.
    async fn defer(&mut self, kind: AnswerKind) {
        if self.stage != Stage::Unanswered {
            return;
        }
        if kind == AnswerKind::Edit {
            self.call_back(Callback::DeferredUpdate, None, Stage::OnPressed).await;
        } else {
            let private = kind == AnswerKind::Private;
            let data = private.then(|| json!({ "flags": MessageFlags::EPHEMERAL }).into());
            self.call_back(Callback::DeferredMessage, data, Stage::Placeholder { private }).await;
        }
    }

    async fn answer_after_deferral(
        &mut self,
        kind: AnswerKind,
        message: Payload,
    ) -> Result<String, ApiError> {
        match (self.stage, kind) {
            (Stage::OnPressed, AnswerKind::Edit) => self.on_original(LightMethod::Patch, Some(message)).await,
            (Stage::Unanswered | Stage::Closed, _) | (_, AnswerKind::Edit) => {
                Err(Failure::MessageGone.into())
            }
            (Stage::Placeholder { private }, _) if private == (kind == AnswerKind::Private) => {
                let body = self.on_original(LightMethod::Patch, Some(message)).await?;
                self.stage = Stage::Answered;
                Ok(body)
            }
            (Stage::Placeholder { .. }, _) => {
                self.on_original(LightMethod::Patch, Some(Payload::text("…"))).await?;
                self.stage = Stage::Filler;
                self.follow_up(flagged(kind, message)).await
            }
            (Stage::Filler | Stage::OnPressed | Stage::Answered, _) => {
                self.follow_up(flagged(kind, message)).await
            }
        }
    }

    /// Gives the first response, which leads to the stage `next`. `None` if Discord did not take it.
    async fn call_back(&mut self, kind: Callback, data: Option<Payload>, next: Stage) -> Option<String> {
        let mut payload = Payload::from(json!({ "type": kind as u8 }));
        if let Some(data) = data {
            payload = payload.with("data", data.json);
        }
        let token = self.token.clone();
        let route = Route::InteractionResponse { interaction_id: self.id, token: token.expose() };
        let query = (kind == Callback::Message).then(|| vec![("with_response", "true".into())]);
        match self.request(Request::new(route, LightMethod::Post).params(query), Some(payload)).await {
            Ok(body) => {
                self.stage = next;
                return Some(body);
            }
            Err(error) if error.code != ALREADY_ACKNOWLEDGED => {
                let late = if error.ends_interaction() { " within three seconds" } else { "" };
                (self.warn)(format!("cannot acknowledge a Discord interaction{late}: {error}"));
            }
            Err(_) if kind == Callback::Modal => {}
            Err(_) => self.stage = self.look_up_stage().await,
        }
        None
    }

    /// Asks how the interaction was acknowledged, usually by the process before this one. A guess could put
    /// a private answer into a public placeholder.
    async fn look_up_stage(&mut self) -> Stage {
        let original = self.on_original(LightMethod::Get, None).await;
        match original.and_then(|body| Ok(decode::<BotMessage>(&body)?)) {
            Ok(original) if Some(original.id) == self.pressed => Stage::OnPressed,
            Ok(original) if original.is_placeholder() => {
                Stage::Placeholder { private: original.is_private() }
            }
            Ok(_) => Stage::Answered,
            Err(error) if error.code == UNKNOWN_MESSAGE => Stage::Answered,
            Err(error) => {
                (self.warn)(format!(
                    "cannot continue a Discord interaction that is already acknowledged: {error}"
                ));
                Stage::Closed
            }
        }
    }

    async fn follow_up(&mut self, message: Payload) -> Result<String, ApiError> {
        let (application_id, token) = (self.application_id, self.token.clone());
        let route = Route::WebhookFollowupMessages { application_id, token: token.expose() };
        let body = self.request(Request::new(route, LightMethod::Post), Some(message)).await?;
        self.follow_ups.extend(posted_id(&body));
        Ok(body)
    }

    async fn on_original(
        &mut self,
        method: LightMethod,
        message: Option<Payload>,
    ) -> Result<String, ApiError> {
        let (application_id, token) = (self.application_id, self.token.clone());
        let route = Route::WebhookOriginalInteractionResponse { application_id, token: token.expose() };
        self.request(Request::new(route, method), message).await
    }

    async fn request(&mut self, request: Request<'_>, payload: Option<Payload>) -> Result<String, ApiError> {
        let outcome = self.rest.answer(request, payload, &self.token).await;
        if outcome.as_ref().is_err_and(ApiError::ends_interaction) {
            self.stage = Stage::Closed;
        }
        outcome
    }
}

fn flagged(kind: AnswerKind, message: Payload) -> Payload {
    if kind == AnswerKind::Edit { message } else { message.for_posting(kind == AnswerKind::Private) }
}

/// A first response wraps its message. An edit or a follow-up returns the message itself.
fn posted_id(body: &str) -> Option<MessageId> {
    #[derive(Deserialize)]
    struct FirstResponse {
        resource: Resource,
    }
    #[derive(Deserialize)]
    struct Resource {
        message: BotMessage,
    }
    Some(decode(body).map(|first: FirstResponse| first.resource.message).or_else(|_| decode(body)).ok()?.id)
}

pub(crate) fn unnamed_message() -> Failure {
    Failure::Transient("Discord's answer does not name the message that it posted".into())
}
