//! Runs Teahouse games on Discord.
//!
//! Add [`Discord`] to an app, and give it a token under `[discord]` in the config.

mod access;
mod admins;
mod api_error;
mod buckets;
mod commands;
mod diagnosis;
mod editor;
mod gateway;
mod history;
mod identify;
mod inbox;
mod install;
mod interaction;
mod json;
mod markdown;
mod model;
mod outbox;
mod payload;
mod pending;
mod permissions;
mod published;
mod random;
mod relay;
mod responder;
mod rest;
mod router;
mod session;
mod shard;
mod shard_range;
mod shared;
mod tokens;
mod updates;

use std::{
    path::PathBuf,
    str::FromStr,
    sync::{Arc, Mutex},
    time::Duration,
};

use serde::{Deserialize, Serialize};
use teahouse::{
    Error, Load, Secret,
    adapter::{Abilities, Adapter, Chat, Configured, Failure, Hearing, Host, Limit, Message, MessageId},
    async_trait,
    command::Listing,
};

use crate::{gateway::Gateway, inbox::Inbox, rest::Rest, shard_range::ShardRange, shared::Shared};

/// A channel takes about five messages in five seconds, as many edits, and four reactions a second. Discord does
/// not promise these figures, so the limits in its responses are obeyed as well.
const CHANNEL_REQUESTS: u32 = 5;
const CHANNEL_WINDOW: Duration = Duration::from_secs(5);
const REACTION_GAP: Duration = Duration::from_millis(250);

/// The `[discord]` table. Without a token, the adapter is off.
///
/// | Key | Holds |
/// |---|---|
/// | `token` | The bot's token |
/// | `token_file` | A file that holds the token, relative to the config file |
/// | `api_url` | A server to use instead of `https://discord.com`. With it set, the gateway must be on the same host, and proxy variables are ignored. |
/// | `message_content` | Whether to ask for the Message Content intent, which lets plain guesses count in servers |
/// | `shards` | The shards that this node runs, as `"0-3"` or `"2"`. Unset, the nodes share them out. |
/// | `shard_count` | How many shards all nodes run together. Unset, they run as many as Discord recommends. `shards` needs it. |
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
    shared: Shared,
    message_content: bool,
    gateway: Gateway,
}

impl Configured for Discord {
    const SECTION: &'static str = "discord";
    const HAS_NUMERIC_IDS: bool = true;
    type Settings = Settings;

    fn new(settings: Settings, cx: &Load) -> Result<Option<Self>, Error> {
        let shards = ShardRange::read(settings.shards.as_deref(), settings.shard_count)?;
        let Some(token) = cx.token(settings.token, settings.token_file.as_deref())? else { return Ok(None) };
        let rest = Arc::new(Rest::new(&token, settings.api_url.as_deref(), cx)?);
        Ok(Some(Self {
            gateway: Gateway::new(rest.clone(), settings.message_content, shards, settings.shard_count),
            shared: Shared::new(rest),
            message_content: settings.message_content,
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
        abilities.group_sends = Limit::new(CHANNEL_REQUESTS, CHANNEL_WINDOW);
        abilities.group_edits = Limit::new(CHANNEL_REQUESTS, CHANNEL_WINDOW);
        abilities.group_reactions = Limit::new(1, REACTION_GAP);
        abilities
    }

    async fn run(&self, host: Host) -> Result<(), Failure> {
        let inbox = Inbox::new(host.clone(), &self.shared);
        let failure = self.gateway.run(&host, &Mutex::new(inbox)).await;
        host.offline();
        Err(failure)
    }

    async fn publish(&self, listings: &[Listing]) -> Result<(), Failure> {
        let unknown = || Failure::Transient("Discord has not named the application yet".into());
        let Shared { rest, published, application, .. } = &self.shared;
        published.set_listings(listings);
        published.set_ids(commands::publish(rest, *application.get().ok_or_else(unknown)?, listings).await?);
        Ok(())
    }

    async fn send(&self, chat: &Chat, message: &Message) -> Result<MessageId, Failure> {
        self.shared.router.send(parse_id(&chat.id)?, message).await.map(MessageId::new)
    }

    async fn edit(&self, chat: &Chat, id: &MessageId, message: &Message) -> Result<(), Failure> {
        self.shared.router.change(parse_id(&chat.id)?, parse_id(id.as_str())?, Some(message)).await
    }

    async fn delete(&self, chat: &Chat, id: &MessageId) -> Result<(), Failure> {
        match self.shared.router.change(parse_id(&chat.id)?, parse_id(id.as_str())?, None).await {
            Err(Failure::MessageGone) => Ok(()),
            deleted => deleted,
        }
    }

    async fn react(&self, chat: &Chat, id: &MessageId) -> Result<(), Failure> {
        self.shared.router.outbox.react(parse_id(&chat.id)?, parse_id(id.as_str())?).await
    }

    fn messages_after(&self, chat: &Chat, id: &MessageId) -> Option<usize> {
        self.shared.history.count_after(chat.id.parse().ok()?, id.as_str().parse().ok()?)
    }

    async fn is_admin(&self, chat: &Chat, account: &str) -> Result<bool, Failure> {
        admins::look_up(&self.shared.rest, parse_id(&chat.id)?, parse_id(account)?).await
    }

    fn profile_link(&self, bot: &str) -> Option<String> {
        Some(format!("https://discord.com/users/{bot}"))
    }

    async fn private_chat(&self, account: &str) -> Result<Chat, Failure> {
        self.shared.router.open_dm(parse_id(account)?).await.map(Chat::private)
    }

    async fn hearing(&self, chat: &Chat) -> Hearing {
        // Not `Replies`: without the intent, a reply to a slash command's response arrives empty.
        let is_closed = chat.id.parse().is_ok_and(|channel| self.shared.router.access.is_closed(channel));
        if (self.message_content && !is_closed) || chat.private {
            Hearing::Everything
        } else {
            Hearing::Commands
        }
    }

    async fn diagnose(&self) -> Result<Vec<String>, Failure> {
        diagnosis::report(&self.shared.rest, self.message_content, self.gateway.configured_shards.as_ref())
            .await
    }
}

fn parse_id<Id: FromStr>(id: &str) -> Result<Id, Failure> {
    id.parse().map_err(|_| Failure::Rejected(format!("{id:?} is not a Discord id")))
}
