//! The routes of a channel: posting, editing, deleting and reacting.

use std::{
    collections::VecDeque,
    hash::{BuildHasher, RandomState},
    sync::{Arc, Mutex},
};

use serde::Deserialize;
use serde_json::json;
use serenity::{
    all::{self as discord, ChannelId, UserId},
    http::{LightMethod, Route},
};
use teahouse::adapter::{Failure, MessageId};

use crate::{
    api_error::{ApiError, MISSING_PERMISSIONS, REPLY_NEEDS_HISTORY},
    lock::lock,
    model::BotMessage,
    payload::Payload,
    random::random,
    rest::{Rest, decode},
};

/// How many failed posts are remembered.
const MAX_UNCONFIRMED_POSTS: usize = 1024;
/// 🤔, as a path has it.
const NOT_PLAYED: &str = "%F0%9F%A4%94";

pub(crate) struct Outbox {
    rest: Arc<Rest>,
    /// The fingerprints and nonces of posts that failed, but may have arrived. Sent again with its
    /// nonce, such a post shows once.
    unconfirmed_posts: Mutex<VecDeque<(u64, u64)>>,
    hasher: RandomState,
}

impl Outbox {
    pub fn new(rest: Arc<Rest>) -> Self {
        Self { rest, unconfirmed_posts: Mutex::default(), hasher: RandomState::new() }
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

    pub async fn send(
        &self,
        channel_id: ChannelId,
        payload: Payload,
        reply_to: Option<&MessageId>,
    ) -> Result<discord::MessageId, ApiError> {
        let payload = payload.for_posting(false);
        let fingerprint = self.hasher.hash_one((channel_id, &payload));
        let earlier_nonce = self.take_nonce(fingerprint);
        let nonce = earlier_nonce.unwrap_or_else(random);
        let payload = payload.with("nonce", json!(nonce.to_string())).with("enforce_nonce", json!(true));
        let posted = self.post(channel_id, payload, reply_to).await;
        if posted.as_ref().is_err_and(|error| error.is_transient() || earlier_nonce.is_some()) {
            let mut unconfirmed_posts = lock(&self.unconfirmed_posts);
            unconfirmed_posts.push_front((fingerprint, nonce));
            unconfirmed_posts.truncate(MAX_UNCONFIRMED_POSTS);
        }
        posted
    }

    fn take_nonce(&self, fingerprint: u64) -> Option<u64> {
        let mut unconfirmed_posts = lock(&self.unconfirmed_posts);
        let index = unconfirmed_posts.iter().position(|post| post.0 == fingerprint)?;
        unconfirmed_posts.remove(index).map(|(_, nonce)| nonce)
    }

    async fn post(
        &self,
        channel_id: ChannelId,
        payload: Payload,
        reply_to: Option<&MessageId>,
    ) -> Result<discord::MessageId, ApiError> {
        let post =
            |payload| self.rest.call(LightMethod::Post, Route::ChannelMessages { channel_id }, Some(payload));
        let body = match reply_to {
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
