//! One connection to the gateway, kept alive.
//!
//! serenity's own shard can be read only by its client, which starts a task for each event and so loses
//! their order. It also resumes at the wrong address, and logs frames that it cannot parse.
//!
//! <https://discord.com/developers/docs/events/gateway>

use std::{convert::Infallible, fmt::Display, time::Duration};

use futures_util::{SinkExt, StreamExt};
use reqwest::Url;
use serde::Deserialize;
use serde_json::{Value, json};
use serenity::{
    all::GatewayIntents,
    constants::{Opcode, close_codes},
};
use teahouse::adapter::Host;
use teahouse_adapter_support::read_json;
use tokio::{
    sync::mpsc::UnboundedSender,
    time::{Instant, sleep, sleep_until, timeout},
};
use tokio_tungstenite::tungstenite::{Message as Frame, Utf8Bytes};

use crate::{
    identify::IdentifyLimiter,
    inbox::Dispatch,
    json::frame_data,
    random::jitter,
    rest::{Rest, Socket},
    session::Session,
    updates::Update,
};

/// How long connecting, the greeting or a write may take.
const SOCKET_TIMEOUT: Duration = Duration::from_secs(20);
const FIRST_BACK_OFF: Duration = Duration::from_millis(500);
const LONGEST_BACK_OFF: Duration = Duration::from_secs(60);
/// A connection that lasts this long resets the back-off.
const STABLE_AFTER: Duration = Duration::from_secs(60);
/// Faster heartbeats would break the limit of 120 frames a minute.
const SHORTEST_HEARTBEAT: Duration = Duration::from_secs(1);
const LONGEST_HEARTBEAT: Duration = Duration::from_secs(600);
/// Close codes after which resuming cannot work. The first also means that the session was invalidated.
const SESSION_OVER: [u16; 3] =
    [close_codes::NOT_AUTHENTICATED, close_codes::INVALID_SEQUENCE, close_codes::SESSION_TIMEOUT];

/// The close codes after which a shard does not reconnect by itself.
#[derive(Clone, Copy)]
pub(crate) enum StopCode {
    BadToken = 4004,
    InvalidShard = 4010,
    TooFewShards = 4011,
    InvalidVersion = 4012,
    InvalidIntents = 4013,
    DisallowedIntents = 4014,
}

/// Why a connection ended.
enum Disconnect {
    Lost(String),
    Stopped(StopCode),
}

/// What all of a node's shards use.
pub(crate) struct ShardContext<'a> {
    pub rest: &'a Rest,
    pub host: &'a Host,
    pub url: Url,
    pub intents: GatewayIntents,
    pub limiter: IdentifyLimiter,
}

pub(crate) struct Shard<'a> {
    id: u32,
    count: u32,
    context: &'a ShardContext<'a>,
    updates: UnboundedSender<Update>,
    /// Its sequence number is that of the latest event received, settled or not.
    session: Option<Session>,
    /// Whether the session came from the store, and Discord has not finished sending what it missed.
    replaying: bool,
}

/// A frame less its data, which is parsed only if it is wanted.
#[derive(Deserialize)]
struct FrameHead {
    op: Opcode,
    s: Option<u64>,
    t: Option<String>,
}

#[derive(Deserialize)]
struct Hello {
    heartbeat_interval: u64,
}

impl<'a> Shard<'a> {
    pub fn new(
        id: u32,
        count: u32,
        context: &'a ShardContext<'a>,
        updates: UnboundedSender<Update>,
        stored: Option<Session>,
    ) -> Self {
        Self { id, count, context, updates, replaying: stored.is_some(), session: stored }
    }

    pub async fn run(mut self) -> StopCode {
        let mut back_off = FIRST_BACK_OFF;
        loop {
            let started = Instant::now();
            let cause = match self.connect().await {
                Err(Disconnect::Stopped(code)) => return code,
                Err(Disconnect::Lost(cause)) => self.context.rest.token().redact(cause),
            };
            if self.replaying && self.session.is_none() {
                // This is normal after a long stop, so the shard identifies at once.
                self.replaying = false;
                tracing::info!(shard = self.id, "Discord has ended the stored session; starting a new one");
                continue;
            }
            self.updates.send(Update::Disconnected).ok();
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
    async fn connect(&mut self) -> Result<Infallible, Disconnect> {
        let ShardContext { rest, host, url, intents, limiter } = self.context;
        let token = rest.token().expose();
        let (socket, interval) = if let Some(session) = &mut self.session {
            // If the session's own address does not answer, the next attempt goes to the main one.
            let address = std::mem::take(&mut session.resume_url);
            let (mut socket, interval) =
                open(rest, rest.gateway_url(&address).unwrap_or_else(|| url.clone())).await?;
            session.resume_url = address;
            let resume = json!({ "token": token, "session_id": session.id, "seq": session.sequence });
            send(&mut socket, Opcode::Resume, resume).await?;
            (socket, interval)
        } else {
            let permit = limiter.permit(host, self.id).await;
            let (mut socket, interval) = open(rest, url.clone()).await?;
            let identify = json!({
                "token": token,
                "intents": intents.bits(),
                "shard": [self.id, self.count],
                "properties": { "os": std::env::consts::OS, "browser": "teahouse", "device": "teahouse" },
            });
            permit.spend();
            send(&mut socket, Opcode::Identify, identify).await?;
            (socket, interval)
        };
        self.listen(socket, interval).await
    }

    async fn listen(&mut self, mut socket: Socket, interval: Duration) -> Result<Infallible, Disconnect> {
        let (mut due, mut acknowledged) = (Instant::now() + jitter(interval), true);
        loop {
            let frame = tokio::select! {
                frame = socket.next() => frame.ok_or_else(|| lost("the connection ended"))?.map_err(lost)?,
                () = sleep_until(due) => {
                    if !acknowledged {
                        return Err(lost("a heartbeat went unanswered"));
                    }
                    (due, acknowledged) = (Instant::now() + interval, false);
                    self.send_heartbeat(&mut socket).await?;
                    continue;
                }
            };
            let text = match frame {
                Frame::Text(text) => text,
                Frame::Close(frame) => return Err(self.closed(frame.map_or(0, |frame| frame.code.into()))),
                _ => continue,
            };
            let Ok(head) = read_json::<FrameHead>(&text).map_err(|cause| self.unreadable("frame", &cause))
            else {
                continue;
            };
            match head.op {
                Opcode::Dispatch => self.dispatch(head, text)?,
                Opcode::Heartbeat => self.send_heartbeat(&mut socket).await?,
                Opcode::HeartbeatAck => acknowledged = true,
                Opcode::Reconnect => return Err(lost("it asked for that")),
                Opcode::InvalidSession => {
                    self.session.take_if(|_| frame_data(&text) != Ok(true));
                    return Err(lost("the session is invalid"));
                }
                _ => {}
            }
        }
    }

    async fn send_heartbeat(&self, socket: &mut Socket) -> Result<(), Disconnect> {
        send(socket, Opcode::Heartbeat, json!(self.session.as_ref().map(|session| session.sequence))).await
    }

    fn dispatch(&mut self, head: FrameHead, frame: Utf8Bytes) -> Result<(), Disconnect> {
        let (kind, sequence) = (head.t.unwrap_or_default(), head.s.unwrap_or(0));
        self.replaying &= kind != "READY" && kind != "RESUMED";
        if kind == "READY" {
            let session =
                Session::from_ready(&frame, sequence).map_err(|cause| self.unreadable("READY", &cause))?;
            self.session = Some(session.clone());
            self.updates.send(Update::NewSession(session)).ok();
        } else if let Some(session) = &mut self.session {
            session.sequence = session.sequence.max(sequence);
            let event = Dispatch { kind, sequence, frame, arrived: Instant::now(), replayed: self.replaying };
            self.updates.send(Update::Event(event)).ok();
        }
        Ok(())
    }

    /// Reports what cannot be read. The result is for a caller that cannot go on without it.
    fn unreadable(&self, what: &str, cause: &str) -> Disconnect {
        self.context.host.warn(format_args!("cannot read Discord's {what}: {cause}"));
        lost(format_args!("cannot read its {what}"))
    }

    fn closed(&mut self, code: u16) -> Disconnect {
        use StopCode::*;
        self.session.take_if(|_| SESSION_OVER.contains(&code));
        [BadToken, InvalidShard, TooFewShards, InvalidVersion, InvalidIntents, DisallowedIntents]
            .into_iter()
            .find(|&stop| stop as u16 == code)
            .map_or_else(|| lost(format_args!("close code {code}")), Disconnect::Stopped)
    }
}

/// Connects, and learns the time between heartbeats from Discord's greeting.
async fn open(rest: &Rest, url: Url) -> Result<(Socket, Duration), Disconnect> {
    let greeting = async {
        let mut socket = rest.open(url).await.map_err(lost)?;
        let Some(Frame::Text(first)) = socket.next().await.transpose().map_err(lost)? else {
            return Err(lost("no greeting came"));
        };
        let hello: Hello =
            frame_data(&first).map_err(|cause| lost(format_args!("cannot read its greeting: {cause}")))?;
        let interval = Duration::from_millis(hello.heartbeat_interval);
        Ok((socket, interval.clamp(SHORTEST_HEARTBEAT, LONGEST_HEARTBEAT)))
    };
    timeout(SOCKET_TIMEOUT, greeting).await.map_err(|_| lost("connecting timed out"))?
}

async fn send(socket: &mut Socket, op: Opcode, data: Value) -> Result<(), Disconnect> {
    let frame = Frame::text(json!({ "op": op, "d": data }).to_string());
    timeout(SOCKET_TIMEOUT, socket.send(frame)).await.map_err(|_| lost("a write timed out"))?.map_err(lost)
}

fn lost(cause: impl Display) -> Disconnect {
    Disconnect::Lost(cause.to_string())
}
