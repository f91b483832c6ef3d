//! Runs Teahouse games on Discord.
//!
//! Add [`Discord`] to an app, and give it a token under `[discord]` in the config.

mod admins;
mod buckets;
mod commands;
mod diagnosis;
mod gateway;
mod inbox;
mod interaction;
mod markdown;
mod outbox;
mod payload;
mod refusal;
mod responder;
mod rest;
mod shard;
mod share;

use std::{
    hash::{BuildHasher, RandomState},
    path::PathBuf,
    str::FromStr,
    sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError},
};

use serde::{Deserialize, Serialize};
use serenity::all::{ApplicationId, GatewayIntents};
use teahouse::{
    Error, Load, Secret,
    adapter::{Abilities, Adapter, Chat, Configured, Failure, Hearing, Host, Message, MessageId},
    async_trait,
    command::Listing,
};

use crate::{inbox::Inbox, outbox::Outbox, rest::Rest, share::Share};

/// The `[discord]` table. Without a token, the adapter is off.
///
/// | Key | Holds |
/// |---|---|
/// | `token` | The bot's token |
/// | `token_file` | A file that holds the token, relative to the config file |
/// | `api_url` | A server to use instead of `https://discord.com`. With it set, the gateway must be on the same host, and proxy variables are ignored. |
/// | `message_content` | Whether to ask for the Message Content intent, which lets plain guesses count in servers |
/// | `shards` | The shards that this node runs, as `"0-3"` or `"2"`. Unset, it runs all that Discord recommends. |
/// | `shard_count` | How many shards all nodes run together. It goes with `shards`. |
#[derive(Debug, Default, Deserialize, Serialize)]
#[serde(default)]
pub struct Settings {
    token: Option<Secret>,
    token_file: Option<PathBuf>,
    api_url: Option<String>,
    message_content: bool,
    shards: Option<String>,
    shard_count: Option<u32>,
}

/// The Discord adapter.
pub struct Discord {
    rest: Arc<Rest>,
    outbox: Outbox,
    message_content: bool,
    share: Option<Share>,
    application: OnceLock<ApplicationId>,
}

impl Configured for Discord {
    const SECTION: &'static str = "discord";
    type Settings = Settings;

    fn new(settings: Settings, cx: &Load) -> Result<Option<Self>, Error> {
        let share = Share::read(settings.shards.as_deref(), settings.shard_count)?;
        let Some(token) = cx.token(settings.token, settings.token_file.as_deref())? else { return Ok(None) };
        let rest = Arc::new(Rest::new(&token, settings.api_url.as_deref(), cx.proxy())?);
        Ok(Some(Self {
            outbox: Outbox::new(rest.clone()),
            rest,
            message_content: settings.message_content,
            share,
            application: OnceLock::new(),
        }))
    }
}

#[async_trait]
impl Adapter for Discord {
    fn platform(&self) -> &'static str {
        "discord"
    }

    fn abilities(&self) -> Abilities {
        let mut abilities = Abilities::default();
        abilities.pictures = true;
        abilities.text_limit = markdown::MAX_CONTENT;
        abilities.caption_limit = markdown::MAX_CONTENT;
        abilities.rows = payload::MAX_ROWS;
        abilities.columns = payload::MAX_COLUMNS;
        abilities
    }

    async fn run(&self, host: Host) -> Result<(), Failure> {
        let mut intents =
            GatewayIntents::GUILDS | GatewayIntents::GUILD_MESSAGES | GatewayIntents::DIRECT_MESSAGES;
        intents.set(GatewayIntents::MESSAGE_CONTENT, self.message_content);
        let inbox = Mutex::new(Inbox::new(host.clone(), self.rest.clone(), &self.application));
        let failure = gateway::run(&self.rest, intents, self.share.as_ref(), &inbox).await;
        host.offline();
        Err(failure)
    }

    async fn publish(&self, listings: &[Listing]) -> Result<(), Failure> {
        let unknown = || Failure::Transient("Discord has not named the application yet".into());
        commands::publish(&self.rest, *self.application.get().ok_or_else(unknown)?, listings).await
    }

    async fn send(&self, chat: &Chat, message: &Message) -> Result<MessageId, Failure> {
        self.outbox.send(snowflake(&chat.id)?, message).await
    }

    async fn edit(&self, chat: &Chat, id: &MessageId, message: &Message) -> Result<(), Failure> {
        self.outbox.edit(snowflake(&chat.id)?, snowflake(id.as_str())?, message).await
    }

    async fn delete(&self, chat: &Chat, id: &MessageId) -> Result<(), Failure> {
        self.outbox.delete(snowflake(&chat.id)?, snowflake(id.as_str())?).await
    }

    async fn is_admin(&self, chat: &Chat, account: &str) -> Result<bool, Failure> {
        admins::look_up(&self.rest, snowflake(&chat.id)?, snowflake(account)?).await
    }

    async fn private_chat(&self, account: &str) -> Result<Chat, Failure> {
        self.outbox.open_dm(snowflake(account)?).await.map(Chat::private)
    }

    async fn hearing(&self, chat: &Chat) -> Hearing {
        // Not `Replies`: without the intent, a reply to a slash command's response arrives empty.
        if self.message_content || chat.private { Hearing::Everything } else { Hearing::Commands }
    }

    async fn diagnose(&self) -> Result<Vec<String>, Failure> {
        diagnosis::report(&self.rest, self.message_content, self.share.as_ref()).await
    }
}

fn snowflake<Id: FromStr>(id: &str) -> Result<Id, Failure> {
    id.parse().map_err(|_| Failure::Rejected(format!("{id:?} is not a Discord id")))
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Random enough for jitter and nonces.
fn random() -> u64 {
    RandomState::new().hash_one(())
}
