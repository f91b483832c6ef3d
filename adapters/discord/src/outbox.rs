//! The routes of a channel: posting, editing, deleting and reacting.

use std::sync::Arc;

use serde::Deserialize;
use serde_json::json;
use serenity::{
    all::{self as discord, ChannelId, UserId},
    http::{LightMethod, Route},
};
use teahouse::adapter::{Failure, Message};

use crate::{
    api_error::{ApiError, MISSING_PERMISSIONS, REPLY_NEEDS_HISTORY},
    model::BotMessage,
    payload::Payload,
    rest::{Rest, decode},
};

/// 🤔, as a path has it.
const NOT_PLAYED: &str = "%F0%9F%A4%94";

pub(crate) struct Outbox {
    rest: Arc<Rest>,
}

impl Outbox {
    pub fn new(rest: Arc<Rest>) -> Self {
        Self { rest }
    }

    /// Succeeds even for someone whose DMs are closed: only a post there is refused.
    pub async fn open_dm(&self, user: UserId) -> Result<ChannelId, Failure> {
        #[derive(Deserialize)]
        struct Channel {
            id: ChannelId,
        }
        let recipient = json!({ "recipient_id": user }).into();
        let body = self.rest.call(LightMethod::Post, Route::UserMeDmChannels, Some(recipient)).await?;
        Ok(decode::<Channel>(&body)?.id)
    }

    /// Posts `payload`, which shows `message`. If Discord has had the same delivery id within a few minutes, it answers
    /// with the earlier message instead.
    pub async fn send(
        &self,
        channel_id: ChannelId,
        payload: Payload,
        message: &Message,
    ) -> Result<discord::MessageId, ApiError> {
        let mut payload = payload.for_posting(false);
        if !message.delivery_id.is_empty() {
            payload = payload.with("nonce", json!(message.delivery_id)).with("enforce_nonce", json!(true));
        }
        let post =
            |payload| self.rest.call(LightMethod::Post, Route::ChannelMessages { channel_id }, Some(payload));
        let body = match &message.reply_to {
            Some(id) => {
                let reference = json!({ "message_id": id.as_str(), "fail_if_not_exists": false });
                match post(payload.clone().with("message_reference", reference)).await {
                    Err(error) if error.code == REPLY_NEEDS_HISTORY => post(payload).await,
                    result => result,
                }
            }
            None => post(payload).await,
        };
        Ok(decode::<BotMessage>(&body?)?.id)
    }

    /// Replaces a message, or deletes it if there is no `payload`.
    pub async fn change(
        &self,
        channel_id: ChannelId,
        message_id: discord::MessageId,
        payload: Option<Payload>,
    ) -> Result<(), ApiError> {
        let method = if payload.is_some() { LightMethod::Patch } else { LightMethod::Delete };
        self.rest.call(method, Route::ChannelMessage { channel_id, message_id }, payload).await.map(drop)
    }

    /// The bot does not ask for Add Reactions, which most servers give to everyone.
    pub async fn react(&self, channel_id: ChannelId, message_id: discord::MessageId) -> Result<(), Failure> {
        let route = Route::ChannelMessageReactionMe { channel_id, message_id, reaction: NOT_PLAYED };
        match self.rest.call(LightMethod::Put, route, None).await {
            Ok(_) => Ok(()),
            // Only a missing permission lasts. A player who blocks the bot refuses just their own reactions.
            Err(error) if error.code == MISSING_PERMISSIONS => Err(Failure::Rejected(error.to_string())),
            Err(error) if error.wait().is_some() => Err(error.into()),
            Err(error) => Err(Failure::Transient(error.to_string())),
        }
    }
}
