//! A shard's gateway session, and storing it so that the next process can resume it.
//!
//! <https://discord.com/developers/docs/events/gateway#resuming>

use std::{convert::Infallible, time::Duration};

use serde::{Deserialize, Serialize};
use serenity::all::{ApplicationId, GatewayIntents, UserId};
use sha2::{Digest, Sha256};
use teahouse::{Secret, adapter::Host};
use teahouse_adapter_support::read_json;
use tokio::{
    sync::watch,
    time::{sleep, timeout},
};

use crate::{json, model::WithId};

/// How long the first event of a new session waits for the session to be stored.
const FIRST_WRITE_TIMEOUT: Duration = Duration::from_secs(1);
/// The least time between two writes for one shard.
const WRITE_INTERVAL: Duration = Duration::from_millis(250);
/// The wait after a failed read or write. It does not grow, since Discord keeps a session only briefly.
const RETRY_INTERVAL: Duration = Duration::from_secs(1);

/// All that resuming needs. It is stored as JSON, so its fields keep their names.
#[derive(Clone, Deserialize, Serialize)]
pub(crate) struct Session {
    pub id: String,
    pub resume_url: String,
    /// No READY follows a resume, so this is stored too.
    pub bot: Bot,
    /// The number of the event after which to resume.
    pub sequence: u64,
}

/// The bot's own account.
#[derive(Clone, Deserialize, Serialize)]
pub(crate) struct Bot {
    pub id: UserId,
    pub name: String,
    pub application: ApplicationId,
}

impl Session {
    /// Reads the READY frame that starts a session.
    pub fn from_ready(frame: &str, sequence: u64) -> Result<Self, String> {
        #[derive(Deserialize)]
        struct Ready {
            session_id: String,
            resume_gateway_url: Option<String>,
            user: User,
            application: WithId<ApplicationId>,
        }
        #[derive(Deserialize)]
        struct User {
            id: UserId,
            username: String,
        }
        let Ready { session_id, resume_gateway_url, user, application } = json::frame_data(frame)?;
        let bot = Bot { id: user.id, name: user.username, application: application.id };
        Ok(Self { id: session_id, resume_url: resume_gateway_url.unwrap_or_default(), bot, sequence })
    }
}

/// The key of a shard's session. It changes with everything that a session is bound to, and does not
/// reveal the token.
pub(crate) fn key(token: &Secret, shard: u32, shard_count: u32, intents: GatewayIntents) -> String {
    let hash = Sha256::digest(token.expose());
    let fingerprint: String = hash.iter().take(8).map(|byte| format!("{byte:02x}")).collect();
    format!("session:{fingerprint}:{shard}:{shard_count}:{}", intents.bits())
}

/// The session that is stored under a key. It waits for as long as the store is down, because starting a new
/// session instead would lose every event that the stored one has yet to send.
pub(crate) async fn load(host: &Host, key: &str) -> Option<Session> {
    let stored = loop {
        match host.stored().await {
            Ok(stored) => break stored,
            Err(error) => {
                host.warn(format_args!("cannot load the Discord sessions; will keep trying: {error}"))
            }
        }
        sleep(RETRY_INTERVAL).await;
    };
    read_json(stored.get(key)?).ok()
}

/// Keeps one shard's session in the store.
pub(crate) struct SessionWriter<'a> {
    host: &'a Host,
    key: String,
    /// What the store should hold.
    wanted: watch::Sender<Option<Session>>,
    /// The id of the session that was written last.
    written: watch::Sender<Option<String>>,
}

impl<'a> SessionWriter<'a> {
    pub fn new(host: &'a Host, key: String, stored: Option<Session>) -> Self {
        Self { host, key, wanted: watch::Sender::new(stored), written: watch::Sender::new(None) }
    }

    /// Replaces the session, and waits a short time for it to be written.
    pub async fn replace(&self, session: Session) {
        let id = Some(session.id.clone());
        self.wanted.send_replace(Some(session));
        timeout(FIRST_WRITE_TIMEOUT, self.written.subscribe().wait_for(|written| *written == id)).await.ok();
    }

    /// Notes that every event up to `sequence` is settled.
    pub fn advance(&self, sequence: u64) {
        self.wanted.send_if_modified(|wanted| {
            let behind = wanted.as_mut().filter(|session| session.sequence < sequence);
            behind.map(|session| session.sequence = sequence).is_some()
        });
    }

    /// Writes the session whenever it has changed. Only this future waits for the store.
    pub fn run(&self) -> impl Future<Output = Infallible> {
        let mut wanted = self.wanted.subscribe();
        async move {
            loop {
                // `self` holds the sender, so this cannot fail.
                wanted.changed().await.ok();
                let Some(session) = wanted.borrow_and_update().clone() else { continue };
                match self.host.store(&self.key, serde_json::to_string(&session).ok()).await {
                    Ok(()) => {
                        self.written.send_replace(Some(session.id));
                        sleep(WRITE_INTERVAL).await;
                    }
                    Err(error) => {
                        self.host.warn(format_args!("cannot store the Discord session: {error}"));
                        wanted.mark_changed();
                        sleep(RETRY_INTERVAL).await;
                    }
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_key_holds_a_hash_of_the_token() {
        assert_eq!(key(&Secret::new("abc"), 1, 4, GatewayIntents::GUILDS), "session:ba7816bf8f01cfea:1:4:1");
    }
}
