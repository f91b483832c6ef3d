//! The set of shards: how many there are, starting them, and what it means when one stops.
//!
//! <https://discord.com/developers/docs/events/gateway#sharding>

use std::sync::{Arc, Mutex};

use futures_util::{StreamExt, stream::FuturesUnordered};
use reqwest::Url;
use serde::Deserialize;
use serenity::{
    all::{ApplicationId, GatewayIntents},
    http::Route,
};
use teahouse::adapter::{Failure, Host, Part};
use teahouse_adapter_support::lock;
use tokio::{sync::mpsc::unbounded_channel, time::Instant};

use crate::{
    api_error::{ApiError, BAD_TOKEN},
    identify::{IDENTIFY_INTERVAL, IdentifyLimiter, SessionStartLimit},
    inbox::Inbox,
    model::{User, WithId},
    rest::Rest,
    session::{self, Bot, SessionWriter},
    shard::{Shard, ShardContext, StopCode},
    shard_range::{MAX_SHARDS, ShardRange},
    updates,
};

pub(crate) struct Gateway {
    /// The shards that the config names. Without any, the nodes share them out.
    pub configured_shards: Option<ShardRange>,
    /// How many shards all nodes run. Without it, they run as many as Discord recommends.
    configured_count: Option<u32>,
    rest: Arc<Rest>,
    intents: GatewayIntents,
    /// When the next run may identify. The one before may have done so just as it ended.
    next_identify: Mutex<Instant>,
}

impl Gateway {
    pub fn new(
        rest: Arc<Rest>,
        message_content: bool,
        configured_shards: Option<ShardRange>,
        configured_count: Option<u32>,
    ) -> Self {
        let mut intents =
            GatewayIntents::GUILDS | GatewayIntents::GUILD_MESSAGES | GatewayIntents::DIRECT_MESSAGES;
        intents.set(GatewayIntents::MESSAGE_CONTENT, message_content);
        Self { configured_shards, configured_count, rest, intents, next_identify: Mutex::new(Instant::now()) }
    }

    /// Runs the shards until one of them cannot go on. They are futures of this one, not tasks, so dropping
    /// it closes them all.
    pub async fn run(&self, host: &Host, inbox: &Mutex<Inbox<'_>>) -> Failure {
        let (url, recommended, limit) = match locate(&self.rest).await {
            Ok(found) => found,
            Err(failure) => return failure,
        };
        let limiter = IdentifyLimiter::new(&limit, *lock(&self.next_identify));
        let context = &ShardContext { rest: &self.rest, host, url, intents: self.intents, limiter };
        let run_part = |part: Option<Part>| async move {
            match part {
                Some(part) => self.explain(run_shard(part.index(), part.count(), context, inbox).await),
                None => run_without_shards(&self.rest, inbox).await,
            }
        };
        let failure = match self.configured_shards.clone() {
            None => host.share(self.configured_count.unwrap_or(recommended), run_part).await,
            Some(ShardRange { ids, count }) => {
                let mut shards: FuturesUnordered<_> =
                    ids.map(|id| run_shard(id, count, context, inbox)).collect();
                let none = || Failure::Transient("there is no shard to run".into());
                shards.next().await.map_or_else(none, |code| self.explain(code))
            }
        };
        *lock(&self.next_identify) = Instant::now() + IDENTIFY_INTERVAL;
        failure
    }

    /// Only a bad token or a refused intent is final. After anything else the framework calls `run` again.
    fn explain(&self, code: StopCode) -> Failure {
        // The nodes must agree on a configured count, so one cannot change it alone.
        let configured = self.configured_count.is_some();
        let (cause, advice) = match code {
            StopCode::BadToken => {
                return Failure::Rejected(format!("{BAD_TOKEN} (close code {})", code as u16));
            }
            StopCode::DisallowedIntents => (
                "Discord refused the Message Content intent",
                "turn it on under Bot in the Developer Portal, or set discord.message_content = false",
            ),
            StopCode::InvalidIntents => ("Discord does not accept this client's intents", "update Teahouse"),
            StopCode::InvalidVersion => ("Discord does not accept this client's version", "update Teahouse"),
            StopCode::TooFewShards if configured => {
                ("Discord wants more shards", "raise discord.shard_count on every node")
            }
            StopCode::TooFewShards => {
                ("Discord wants more shards", "the bot will ask it again how many to run")
            }
            StopCode::InvalidShard if configured => (
                "Discord refused the shards",
                "set discord.shard_count on every node to a multiple of what `teahouse check --online` recommends",
            ),
            StopCode::InvalidShard => ("Discord refused the shards that it recommends", "update Teahouse"),
        };
        let text = format!("{cause} (close code {}); {advice}", code as u16);
        match code {
            StopCode::DisallowedIntents | StopCode::InvalidIntents => Failure::Rejected(text),
            _ => Failure::Transient(text),
        }
    }
}

/// Tells the inbox when a shard's future is dropped, unless the shard has stopped by itself.
struct Handover<'a, 'b> {
    shard: Option<u32>,
    inbox: &'a Mutex<Inbox<'b>>,
}

impl Drop for Handover<'_, '_> {
    fn drop(&mut self) {
        if let Some(shard) = self.shard {
            lock(self.inbox).handed_over(shard);
        }
    }
}

/// Runs a shard's three jobs side by side: its socket, passing on its events, and storing its session.
async fn run_shard(id: u32, count: u32, context: &ShardContext<'_>, inbox: &Mutex<Inbox<'_>>) -> StopCode {
    let ShardContext { rest, host, intents, .. } = context;
    let key = session::key(rest.token(), id, count, *intents);
    let stored = session::load(host, &key).await.filter(|it| rest.gateway_url(&it.resume_url).is_some());
    if let Some(session) = &stored {
        lock(inbox).start_session(&session.bot);
    }
    let writer = SessionWriter::new(host, key, stored.clone());
    let ((sender, receiver), mut handover) = (unbounded_channel(), Handover { shard: Some(id), inbox });
    let code = tokio::select! {
        code = Shard::new(id, count, context, sender, stored).run() => code,
        never = updates::forward(id, receiver, inbox, &writer) => match never {},
        never = writer.run() => match never {},
    };
    handover.shard.take().inspect(|&shard| lock(inbox).disconnected(shard));
    code
}

/// Asks for the bot's account, which a session would have named, and goes online. It returns only if that fails.
async fn run_without_shards(rest: &Rest, inbox: &Mutex<Inbox<'_>>) -> Failure {
    let ask = async {
        let user: User = rest.get(Route::UserMe).await?;
        let application: WithId<ApplicationId> = rest.get(Route::Oauth2ApplicationCurrent).await?;
        Ok::<_, ApiError>(Bot { id: user.id, name: user.username, application: application.id })
    };
    match ask.await {
        Ok(bot) => lock(inbox).run_without_shards(&bot),
        Err(error) => return error.final_only_for_bad_token(),
    }
    tracing::info!("until it gets one of Discord's shards, this node only sends messages");
    std::future::pending().await
}

/// Asks where the gateway is, how many shards to run, and how many sessions may start. It starts none.
pub(crate) async fn locate(rest: &Rest) -> Result<(Url, u32, SessionStartLimit), Failure> {
    #[derive(Deserialize)]
    struct GatewayInfo {
        url: String,
        shards: u32,
        session_start_limit: SessionStartLimit,
    }
    let GatewayInfo { url, shards, session_start_limit: limit } =
        rest.get(Route::GatewayBot).await.map_err(ApiError::final_only_for_bad_token)?;
    let url = rest.gateway_url(&url).ok_or_else(|| {
        Failure::Transient(format!(
            "the gateway {url:?} is not on the API's own host; unset discord.api_url, or serve both from it"
        ))
    })?;
    Ok((url, shards.clamp(1, MAX_SHARDS), limit))
}
