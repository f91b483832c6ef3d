//! The gateway: sessions, their shards, and the replay of what they missed.

use std::time::{Duration, Instant};

use axum::{
    extract::{
        self, Path, RawQuery, WebSocketUpgrade,
        ws::{CloseFrame, Message, WebSocket},
    },
    response::Response,
};
use serde_json::{Value, json};
use tokio::sync::mpsc::{UnboundedSender, unbounded_channel};

use super::{APPLICATION, BOT, Place, Shared, State, TOKEN, people};

pub const GUILD_MESSAGES: u64 = 1 << 9;
pub const DIRECT_MESSAGES: u64 = 1 << 12;
pub const MESSAGE_CONTENT: u64 = 1 << 15;
/// Five seconds, less room for this server to be late in reading the earlier one.
const IDENTIFY_INTERVAL: Duration = Duration::from_secs(3);
const MAX_FRAME: usize = 4096;
/// Never sent: it tells a connection to end.
const CUT: Message = Message::Close(None);

pub struct Session {
    pub shard: u64,
    pub intents: u64,
    pub resumes: u32,
    /// The sequence number in the latest heartbeat.
    pub heartbeat: Option<u64>,
    events: Vec<Message>,
    socket: Option<UnboundedSender<Message>>,
    ended: bool,
    started: Instant,
}

impl Session {
    pub fn is_connected(&self) -> bool {
        self.socket.as_ref().is_some_and(|socket| !socket.is_closed())
    }

    pub fn dispatch(&mut self, kind: &str, data: &Value) {
        let event = frame(&json!({ "op": 0, "t": kind, "s": self.events.len() + 1, "d": data }));
        self.events.push(event.clone());
        self.send(event);
    }

    pub fn send(&self, message: Message) {
        if let Some(socket) = &self.socket {
            socket.send(message).ok();
        }
    }

    /// Closes the connection. Later events wait for a resume, if the code allows one.
    pub fn close(&mut self, code: u16) {
        self.send(closing(code));
        (self.socket, self.ended) = (None, matches!(code, 4007 | 4009));
    }

    /// Drops the socket without a closing frame. Later events wait for a resume.
    pub fn cut(&mut self) {
        self.send(CUT);
        self.socket = None;
    }

    /// Sends Reconnect (7) or Invalid Session (9), and then nothing more.
    pub fn dismiss(&mut self, op: u8, resumable: bool) {
        self.send(frame(&json!({ "op": op, "d": resumable })));
        (self.socket, self.ended) = (None, !resumable);
    }
}

fn frame(value: &Value) -> Message {
    Message::text(value.to_string())
}

fn closing(code: u16) -> Message {
    Message::Close(Some(CloseFrame { code, reason: "".into() }))
}

pub async fn upgrade(
    extract::State(state): extract::State<Shared>,
    Path(door): Path<String>,
    RawQuery(query): RawQuery,
    upgrade: WebSocketUpgrade,
) -> Response {
    if query.as_deref() != Some("v=10&encoding=json") {
        state.lock().unwrap().violations.push(format!("gateway query {query:?}"));
    }
    upgrade.max_message_size(MAX_FRAME).on_upgrade(move |socket| converse(state, door, socket))
}

async fn converse(state: Shared, door: String, mut socket: WebSocket) {
    let (outgoing, mut queue) = unbounded_channel();
    let interval = state.lock().unwrap().heartbeat_ms;
    outgoing.send(frame(&json!({ "op": 10, "d": { "heartbeat_interval": interval } }))).unwrap();
    loop {
        tokio::select! {
            Some(message) = queue.recv() => if message == CUT || socket.send(message).await.is_err() { return },
            message = socket.recv() => {
                let Some(Ok(Message::Text(text))) = message else { return };
                let heard = state.lock().unwrap().hear(&door, &serde_json::from_str(&text).unwrap(), &outgoing);
                if let Err(code) = heard {
                    outgoing.send(closing(code)).unwrap();
                }
            }
        }
    }
}

impl State {
    /// The newest session of the shard that serves a place.
    pub fn session(&mut self, place: Place) -> &mut Session {
        let shard = place.guild.map_or(0, |guild| (guild >> 22) % self.shards);
        self.sessions.iter_mut().rfind(|session| session.shard == shard).unwrap()
    }

    fn hear(&mut self, door: &str, heard: &Value, socket: &UnboundedSender<Message>) -> Result<(), u16> {
        let data = &heard["d"];
        let own = |session: &&mut Session| session.socket.as_ref().is_some_and(|it| it.same_channel(socket));
        match (heard["op"].as_u64(), door) {
            (Some(1), _) if self.ignores_heartbeats => {}
            (Some(1), _) => {
                if let Some(session) = self.sessions.iter_mut().find(own) {
                    session.heartbeat = data.as_u64();
                }
                socket.send(frame(&json!({ "op": 11 }))).ok();
            }
            (Some(2 | 6), _) if data["token"] != TOKEN => return Err(4004),
            (Some(2), "main") => self.identify(data, socket)?,
            (Some(6), "resume") => {
                let index: usize = data["session_id"].as_str().unwrap().parse().unwrap();
                let session = &mut self.sessions[index];
                if session.ended {
                    self.violations.push("resumed a session that had ended".into());
                    return Err(4009);
                }
                (session.socket, session.resumes) = (Some(socket.clone()), session.resumes + 1);
                let missed = session.events.iter().skip(data["seq"].as_u64().unwrap().try_into().unwrap());
                missed.for_each(|event| session.send(event.clone()));
                session.dispatch("RESUMED", &json!({}));
            }
            (op, _) => {
                self.violations.push(format!("opcode {op:?} at the {door} gateway"));
                return Err(4001);
            }
        }
        Ok(())
    }

    fn identify(&mut self, data: &Value, socket: &UnboundedSender<Message>) -> Result<(), u16> {
        let (intents, shard) = (data["intents"].as_u64().ok_or(4013_u16)?, data["shard"][0].as_u64());
        let shard =
            shard.filter(|&shard| shard < self.shards && data["shard"][1] == self.shards).ok_or(4010_u16)?;
        if intents & MESSAGE_CONTENT != 0 && !self.content_allowed {
            return Err(4014);
        }
        // A process cannot know when the one before it identified; that one's socket is dead but not dismissed.
        let killed = |session: &Session| session.socket.is_some() && !session.is_connected();
        if self
            .sessions
            .last()
            .is_some_and(|last| last.started.elapsed() < IDENTIFY_INTERVAL && !killed(last))
        {
            if self.several_nodes {
                socket.send(frame(&json!({ "op": 9, "d": false }))).ok();
                return Ok(());
            }
            self.violations.push("identified too soon".into());
        }
        let ready = json!({
            "v": 10,
            "user": people::user(BOT),
            "application": { "id": APPLICATION.to_string(), "flags": 0 },
            "guilds": [],
            "session_id": self.sessions.len().to_string(),
            "resume_gateway_url": format!("ws://{}/gateway/resume", self.address),
        });
        let (socket, events, started) = (Some(socket.clone()), Vec::new(), Instant::now());
        let mut session =
            Session { shard, intents, resumes: 0, heartbeat: None, events, socket, ended: false, started };
        session.dispatch("READY", &ready);
        self.sessions.push(session);
        Ok(())
    }
}
