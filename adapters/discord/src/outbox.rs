//! Posting, editing and deleting a channel's messages.

use std::{
    collections::VecDeque,
    hash::{BuildHasher, RandomState},
    sync::{Arc, Mutex},
};

use serde::Deserialize;
use serde_json::json;
use serenity::{
    all::{self as discord, ChannelId, MessageFlags, UserId},
    http::{LightMethod, Route},
};
use teahouse::adapter::{Failure, Message, MessageId};

use crate::{
    lock,
    payload::Payload,
    random,
    refusal::REPLY_NEEDS_HISTORY,
    rest::{Rest, decode},
};

/// How many failed posts are remembered.
const MAX_DOUBTS: usize = 1024;

pub(crate) struct Outbox {
    rest: Arc<Rest>,
    /// The fingerprints and nonces of posts that failed, but may have arrived. Sent again with its
    /// nonce, such a post shows once.
    doubts: Mutex<VecDeque<(u64, u64)>>,
    hasher: RandomState,
}

/// The part of a message of the bot's that matters afterwards.
#[derive(Deserialize)]
pub(crate) struct Posted {
    pub id: discord::MessageId,
    pub flags: Option<MessageFlags>,
}

impl Outbox {
    pub fn new(rest: Arc<Rest>) -> Self {
        Self { rest, doubts: Mutex::default(), hasher: RandomState::new() }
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

    pub async fn send(&self, channel_id: ChannelId, message: &Message) -> Result<MessageId, Failure> {
        let payload = Payload::message(message);
        let fingerprint = self.hasher.hash_one((channel_id, &payload));
        let doubted = self.take_doubt(fingerprint);
        let nonce = doubted.unwrap_or_else(random);
        let payload = payload.with("nonce", json!(nonce.to_string())).with("enforce_nonce", json!(true));
        let posted = self.post(channel_id, payload, message.reply_to.as_ref()).await;
        if matches!(posted, Err(Failure::Transient(_))) || (posted.is_err() && doubted.is_some()) {
            let mut doubts = lock(&self.doubts);
            doubts.push_front((fingerprint, nonce));
            doubts.truncate(MAX_DOUBTS);
        }
        posted
    }

    fn take_doubt(&self, fingerprint: u64) -> Option<u64> {
        let mut doubts = lock(&self.doubts);
        let index = doubts.iter().position(|doubt| doubt.0 == fingerprint)?;
        doubts.remove(index).map(|(_, nonce)| nonce)
    }

    async fn post(
        &self,
        channel_id: ChannelId,
        payload: Payload,
        reply_to: Option<&MessageId>,
    ) -> Result<MessageId, Failure> {
        let post =
            |payload| self.rest.call(LightMethod::Post, Route::ChannelMessages { channel_id }, Some(payload));
        let body = match reply_to {
            Some(id) => {
                let reference = json!({ "message_id": id.as_str(), "fail_if_not_exists": false });
                match post(payload.clone().with("message_reference", reference)).await {
                    Err(refusal) if refusal.code == REPLY_NEEDS_HISTORY => post(payload).await,
                    result => result,
                }
            }
            None => post(payload).await,
        };
        Ok(MessageId::new(decode::<Posted>(&body?)?.id))
    }

    pub async fn edit(
        &self,
        channel_id: ChannelId,
        message_id: discord::MessageId,
        message: &Message,
    ) -> Result<(), Failure> {
        let route = Route::ChannelMessage { channel_id, message_id };
        self.rest.call(LightMethod::Patch, route, Some(Payload::message(message))).await?;
        Ok(())
    }

    pub async fn delete(&self, channel_id: ChannelId, message_id: discord::MessageId) -> Result<(), Failure> {
        let route = Route::ChannelMessage { channel_id, message_id };
        match self.rest.call(LightMethod::Delete, route, None).await.map_err(Failure::from) {
            Ok(_) | Err(Failure::MessageGone) => Ok(()),
            Err(failure) => Err(failure),
        }
    }
}
