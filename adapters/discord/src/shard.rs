//! One connection to the gateway, kept alive.
//!
//! serenity's own shard can be read only by its client, which starts a task for each event and so loses
//! their order. It also resumes at the wrong address, and logs frames that it cannot parse.
//!
//! <https://discord.com/developers/docs/events/gateway>

use std::{convert::Infallible, fmt::Display, sync::Mutex, time::Duration};

use futures_util::{SinkExt, StreamExt};
use reqwest::Url;
use serde::{Deserialize, de::DeserializeOwned};
use serde_json::{Value, json};
use serenity::{
    all::Ready,
    constants::{Opcode, close_codes},
};
use tokio::time::{Instant, sleep, sleep_until, timeout};
use tokio_tungstenite::tungstenite::Message as Frame;

use crate::{
    gateway::{Gateway, IDENTIFY_INTERVAL},
    inbox::Inbox,
    lock, random,
    refusal::BAD_TOKEN,
    rest::Socket,
};

/// How long connecting, the greeting or a write may take.
const PATIENCE: Duration = Duration::from_secs(20);
const FIRST_BACK_OFF: Duration = Duration::from_millis(500);
const LONGEST_BACK_OFF: Duration = Duration::from_secs(60);
/// A connection that lasts this long resets the back-off.
const STABLE_AFTER: Duration = Duration::from_secs(60);
/// Faster heartbeats would break the limit of 120 frames a minute.
const SHORTEST_HEARTBEAT: Duration = Duration::from_secs(1);
const LONGEST_HEARTBEAT: Duration = Duration::from_secs(600);
const INVALID_API_VERSION: u16 = 4012;
/// Close codes after which resuming cannot work. The first also means that the session was invalidated.
const SESSION_OVER: [u16; 3] =
    [close_codes::NOT_AUTHENTICATED, close_codes::INVALID_SEQUENCE, close_codes::SESSION_TIMEOUT];

/// Why a shard cannot go on.
pub(crate) enum Fatal {
    Rejected(String),
    TooFewShards,
    InvalidShard,
}

/// Why a connection ended.
enum End {
    Lost(String),
    Fatal(Fatal),
}

pub(crate) struct Shard<'a, 'b> {
    id: u32,
    gateway: &'a Gateway<'a>,
    inbox: &'a Mutex<Inbox<'b>>,
    session: Option<Session>,
}

struct Session {
    id: String,
    url: Url,
    sequence: u64,
}

/// A frame less its data, which is parsed only if it is wanted.
#[derive(Deserialize)]
struct Head {
    op: Opcode,
    s: Option<u64>,
    t: Option<String>,
}

#[derive(Deserialize)]
struct Hello {
    heartbeat_interval: u64,
}

impl<'a, 'b> Shard<'a, 'b> {
    pub fn new(id: u32, gateway: &'a Gateway<'a>, inbox: &'a Mutex<Inbox<'b>>) -> Self {
        Self { id, gateway, inbox, session: None }
    }

    pub async fn run(mut self) -> Fatal {
        let mut back_off = FIRST_BACK_OFF;
        loop {
            let started = Instant::now();
            let cause = match self.connect().await {
                Err(End::Fatal(fatal)) => return fatal,
                Err(End::Lost(cause)) => self.gateway.rest.token().redact(cause),
            };
            lock(self.inbox).lost(self.id);
            if started.elapsed() >= STABLE_AFTER {
                // Discord ends healthy connections as a matter of routine.
                back_off = FIRST_BACK_OFF;
                tracing::info!(shard = self.id, "reconnecting to Discord: {cause}");
            } else {
                tracing::warn!(shard = self.id, "reconnecting to Discord: {cause}");
            }
            sleep(back_off / 2 + jitter(back_off / 2)).await;
            back_off = LONGEST_BACK_OFF.min(back_off * 2);
        }
    }

    /// Resumes or identifies, then listens. The socket ends with no closing frame, which keeps the session.
    async fn connect(&mut self) -> Result<Infallible, End> {
        let gateway = self.gateway;
        let token = gateway.rest.token().expose();
        let (socket, interval) = if let Some(session) = &mut self.session {
            // If the session's own address does not answer, the next attempt goes to the main one.
            let url = std::mem::replace(&mut session.url, gateway.url.clone());
            let (mut socket, interval) = greet(gateway, url.clone()).await?;
            session.url = url;
            let resume = json!({ "token": token, "session_id": session.id, "seq": session.sequence });
            send(&mut socket, Opcode::Resume, resume).await?;
            (socket, interval)
        } else {
            let mut turn = gateway.turn(self.id).await;
            let (mut socket, interval) = greet(gateway, gateway.url.clone()).await?;
            let identify = json!({
                "token": token,
                "intents": gateway.intents.bits(),
                "shard": [self.id, gateway.share.count],
                "properties": { "os": std::env::consts::OS, "browser": "teahouse", "device": "teahouse" },
            });
            gateway.spend();
            *turn = Instant::now() + IDENTIFY_INTERVAL;
            send(&mut socket, Opcode::Identify, identify).await?;
            (socket, interval)
        };
        self.listen(socket, interval).await
    }

    async fn listen(&mut self, mut socket: Socket, interval: Duration) -> Result<Infallible, End> {
        let (mut due, mut acknowledged) = (Instant::now() + jitter(interval), true);
        loop {
            let frame = tokio::select! {
                frame = socket.next() => frame.ok_or_else(|| lost("the connection ended"))?.map_err(lost)?,
                () = sleep_until(due) => {
                    if !acknowledged {
                        return Err(lost("a heartbeat went unanswered"));
                    }
                    (due, acknowledged) = (Instant::now() + interval, false);
                    self.beat(&mut socket).await?;
                    continue;
                }
            };
            let text = match frame {
                Frame::Text(text) => text,
                Frame::Close(frame) => return Err(self.closed(frame.map_or(0, |frame| frame.code.into()))),
                _ => continue,
            };
            let Ok(head) = serde_json::from_str::<Head>(&text) else { continue };
            match head.op {
                Opcode::Dispatch => self.dispatch(&head, &text)?,
                Opcode::Heartbeat => self.beat(&mut socket).await?,
                Opcode::HeartbeatAck => acknowledged = true,
                Opcode::Reconnect => return Err(lost("it asked for that")),
                Opcode::InvalidSession => {
                    self.session.take_if(|_| data(&text) != Some(true));
                    return Err(lost("the session is invalid"));
                }
                _ => {}
            }
        }
    }

    async fn beat(&self, socket: &mut Socket) -> Result<(), End> {
        send(socket, Opcode::Heartbeat, json!(self.session.as_ref().map(|session| session.sequence))).await
    }

    fn dispatch(&mut self, head: &Head, text: &str) -> Result<(), End> {
        let mut inbox = lock(self.inbox);
        let kind = head.t.as_deref().unwrap_or_default();
        if kind == "READY" {
            let ready: Ready = data(text).ok_or_else(|| lost("cannot read READY"))?;
            inbox.introduce(&ready);
            let url = self.gateway.rest.gateway_url(&ready.resume_gateway_url);
            let url = url.unwrap_or_else(|| self.gateway.url.clone());
            self.session = Some(Session { id: ready.session_id, url, sequence: 0 });
        }
        if let (Some(session), Some(sequence)) = (&mut self.session, head.s) {
            session.sequence = sequence;
        }
        // On any event, since those that were missed come before RESUMED.
        inbox.connected(self.id);
        let read = match kind {
            "MESSAGE_CREATE" => data(text).map(|message| inbox.message(&message)),
            "INTERACTION_CREATE" => data(text).map(|interaction| inbox.interaction(interaction)),
            _ => Some(()),
        };
        if read.is_none() {
            tracing::warn!(kind, "skipped a Discord event that cannot be read");
        }
        Ok(())
    }

    fn closed(&mut self, code: u16) -> End {
        let cause = match code {
            close_codes::AUTHENTICATION_FAILED => BAD_TOKEN,
            close_codes::DISALLOWED_GATEWAY_INTENTS => {
                "Discord refused the Message Content intent; turn it on under Bot in the Developer Portal, \
                 or set discord.message_content = false"
            }
            INVALID_API_VERSION | close_codes::INVALID_GATEWAY_INTENTS => {
                "Discord does not accept this client's version or intents; update Teahouse"
            }
            close_codes::INVALID_SHARD => return End::Fatal(Fatal::InvalidShard),
            close_codes::SHARDING_REQUIRED => return End::Fatal(Fatal::TooFewShards),
            _ => {
                self.session.take_if(|_| SESSION_OVER.contains(&code));
                return lost(format_args!("close code {code}"));
            }
        };
        End::Fatal(Fatal::Rejected(format!("{cause} (close code {code})")))
    }
}

/// Connects, and learns the time between heartbeats.
async fn greet(gateway: &Gateway<'_>, url: Url) -> Result<(Socket, Duration), End> {
    let greeting = async {
        let mut socket = gateway.rest.open(url).await.map_err(lost)?;
        let first = socket.next().await.transpose().map_err(lost)?;
        let hello = first.and_then(|frame| data::<Hello>(frame.to_text().ok()?));
        let interval =
            Duration::from_millis(hello.ok_or_else(|| lost("no greeting came"))?.heartbeat_interval);
        Ok((socket, interval.clamp(SHORTEST_HEARTBEAT, LONGEST_HEARTBEAT)))
    };
    timeout(PATIENCE, greeting).await.map_err(|_| lost("connecting timed out"))?
}

async fn send(socket: &mut Socket, op: Opcode, data: Value) -> Result<(), End> {
    let frame = Frame::text(json!({ "op": op, "d": data }).to_string());
    timeout(PATIENCE, socket.send(frame)).await.map_err(|_| lost("a write timed out"))?.map_err(lost)
}

/// A frame's data. The error is dropped, because it can quote a token or someone's words.
fn data<T: DeserializeOwned>(frame: &str) -> Option<T> {
    #[derive(Deserialize)]
    struct Data<T> {
        d: T,
    }
    serde_json::from_str::<Data<T>>(frame).ok().map(|frame| frame.d)
}

fn lost(cause: impl Display) -> End {
    End::Lost(cause.to_string())
}

/// A random part of `whole`.
fn jitter(whole: Duration) -> Duration {
    whole * u32::from(random() as u8) / 256
}
