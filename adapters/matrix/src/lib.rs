//! Runs Teahouse games on Matrix.
//!
//! Add [`Matrix`] to an app, and it runs whenever the config's `[matrix]` table has a token. It long-polls the
//! homeserver, which needs no open port, and stores its place only once the framework has settled the events before it.
//!
//! A group's id is its room's id, and a thread is a topic. A private chat's id is the player's user id, because the
//! room that it takes place in can change.

mod admins;
mod client;
mod content;
mod diagnosis;
mod direct;
mod encrypted;
mod event;
mod failure;
mod inbox;
mod json;
mod outbox;
mod progress;
mod room;
mod settings;
mod sync;
mod text;
mod timeline;

use std::sync::Arc;

use ruma::{OwnedRoomId, OwnedUserId};
pub use settings::Settings;
use teahouse::{
    Error, Load,
    adapter::{Abilities, Adapter, Chat, Configured, Failure, Host, Message, MessageId},
    async_trait,
};

use crate::{client::Client, direct::DirectRooms, inbox::Inbox};

/// The Matrix adapter: unencrypted rooms, threads and direct chats, with pictures and numbered choices.
pub struct Matrix {
    client: Arc<Client>,
    direct: Arc<DirectRooms>,
    abilities: Abilities,
}

impl Configured for Matrix {
    const SECTION: &'static str = "matrix";
    type Settings = Settings;

    fn new(settings: Settings, cx: &Load) -> Result<Option<Self>, Error> {
        let abilities = settings.abilities();
        let Some(client) = settings.client(cx)?.map(Arc::new) else { return Ok(None) };
        Ok(Some(Self { direct: Arc::new(DirectRooms::new(client.clone())), client, abilities }))
    }
}

#[async_trait]
impl Adapter for Matrix {
    fn platform(&self) -> &'static str {
        "matrix"
    }

    fn abilities(&self) -> Abilities {
        self.abilities.clone()
    }

    async fn run(&self, host: Host) -> Result<(), Failure> {
        let me = self.client.me().await.map_err(failure::while_connecting)?.to_owned();
        self.direct.reload().await.map_err(failure::while_connecting)?;
        let Err(failure) =
            sync::run(Inbox { client: self.client.clone(), direct: self.direct.clone(), host, me }).await;
        Err(failure)
    }

    fn is_exclusive(&self) -> bool {
        true
    }

    async fn send(&self, chat: &Chat, message: &Message) -> Result<MessageId, Failure> {
        outbox::send(&self.client, &self.room(chat).await?, chat.topic.as_deref(), message).await
    }

    async fn edit(&self, chat: &Chat, id: &MessageId, message: &Message) -> Result<(), Failure> {
        outbox::edit(&self.client, &self.room(chat).await?, id, message).await
    }

    async fn delete(&self, chat: &Chat, id: &MessageId) -> Result<(), Failure> {
        outbox::delete(&self.client, &self.room(chat).await?, id).await
    }

    async fn is_admin(&self, chat: &Chat, account: &str) -> Result<bool, Failure> {
        Ok(admins::Admins::read(&self.client, &self.room(chat).await?).await?.contains(account))
    }

    fn profile_link(&self, bot: &str) -> Option<String> {
        Some(OwnedUserId::try_from(bot).ok()?.matrix_to_uri().to_string())
    }

    async fn private_chat(&self, account: &str) -> Result<Chat, Failure> {
        self.direct.clone().open_patiently(user(account)?).await?;
        Ok(Chat::private(account))
    }

    async fn is_private(&self, chat: &Chat) -> Result<bool, Failure> {
        Ok(self.direct.is_reachable(&user(&chat.id)?).await?)
    }

    async fn diagnose(&self) -> Result<Vec<String>, Failure> {
        diagnosis::report(&self.client).await.map_err(failure::while_connecting)
    }
}

impl Matrix {
    /// The room in which a chat now takes place.
    async fn room(&self, chat: &Chat) -> Result<OwnedRoomId, Failure> {
        let room = match chat.private {
            true => self.direct.current(&user(&chat.id)?).await?,
            false => chat.id.parse().ok(),
        };
        room.ok_or(Failure::ChatGone)
    }
}

fn user(account: &str) -> Result<OwnedUserId, Failure> {
    account.parse().map_err(|_| Failure::ChatGone)
}
