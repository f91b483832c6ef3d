//! Choosing how a message reaches its chat: by the channel's own routes, or else by an interaction's token.

use std::sync::Arc;

use serenity::all::{ChannelId, MessageId, UserId};
use teahouse::adapter::{Failure, Message};

use crate::{
    access::Access,
    api_error::ApiError,
    outbox::Outbox,
    payload::Payload,
    pending::AnswerKind,
    published::Published,
    relay::Relay,
    rest::Rest,
    tokens::{Origin, Tokens},
};

pub(crate) struct Router {
    pub access: Access,
    pub tokens: Tokens,
    pub outbox: Outbox,
    rest: Arc<Rest>,
    published: Arc<Published>,
}

impl Router {
    pub fn new(rest: Arc<Rest>, published: Arc<Published>) -> Self {
        let outbox = Outbox::new(rest.clone());
        Self { access: Access::default(), tokens: Tokens::default(), outbox, rest, published }
    }

    pub async fn open_dm(&self, user: UserId) -> Result<ChannelId, Failure> {
        self.outbox.open_dm(user).await.inspect(|&dm| self.access.set_recipient(dm, user))
    }

    pub async fn send(&self, channel: ChannelId, message: &Message) -> Result<MessageId, Failure> {
        let post = async { self.outbox.send(channel, self.payload(message), message).await };
        if let Some(posted) = self.unless_closed(channel, post).await {
            return posted;
        }
        for (origin, interaction) in self.tokens.of(channel, self.access.recipient(channel)) {
            let mut interaction = interaction.lock().await;
            if interaction.has_room() {
                let (kind, payload) = self.by_token(channel, origin, message);
                match interaction.post(kind, payload).await {
                    Err(Failure::MessageGone) => {}
                    posted => return posted,
                }
            }
        }
        Err(Failure::ChatGone)
    }

    /// Replaces a message, or deletes it if there is no `message`.
    pub async fn change(
        &self,
        channel: ChannelId,
        id: MessageId,
        message: Option<&Message>,
    ) -> Result<(), Failure> {
        let change = async { self.outbox.change(channel, id, message.map(|it| self.payload(it))).await };
        if let Some(changed) = self.unless_closed(channel, change).await {
            return changed;
        }
        for (origin, interaction) in self.tokens.of(channel, self.access.recipient(channel)) {
            let mut interaction = interaction.lock().await;
            if interaction.reaches(id).await {
                let changed =
                    interaction.change(id, message.map(|it| self.by_token(channel, origin, it).1)).await;
                if !interaction.is_closed() {
                    return changed;
                }
            }
        }
        Err(Failure::MessageGone)
    }

    /// Makes a request to a channel. `None` if the channel is closed, or turns out to be.
    async fn unless_closed<T>(
        &self,
        channel: ChannelId,
        request: impl Future<Output = Result<T, ApiError>>,
    ) -> Option<Result<T, Failure>> {
        if self.access.is_closed(channel) {
            return None;
        }
        match request.await {
            Err(error) if error.closes_channel() => {
                self.access.close(channel);
                None
            }
            result => Some(result.map_err(Failure::from)),
        }
    }

    fn payload(&self, message: &Message) -> Payload {
        Payload::message(message, &self.published.ids())
    }

    /// A message for `channel`, as the token from `origin` shows it. Outside its own channel it is private.
    fn by_token(&self, channel: ChannelId, origin: Origin, message: &Message) -> (AnswerKind, Payload) {
        if origin.channel == channel {
            return (AnswerKind::Public, self.payload(message));
        }
        let relay = Relay::new(self.rest.token(), origin.user, channel, origin.lang);
        (AnswerKind::Private, relay.payload(message, &self.published.ids()))
    }
}
