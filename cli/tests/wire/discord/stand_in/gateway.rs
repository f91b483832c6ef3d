//! The gateway: it starts and resumes sessions, and replays the events that they missed.

use std::time::{Duration, Instant};

use axum::{
    extract::{
        self, Path, RawQuery, WebSocketUpgrade,
        ws::{Message, WebSocket},
    },
    response::Response,
};
use serde_json::{Value, json};
use tokio::sync::mpsc::{UnboundedSender, unbounded_channel};

use super::{
    people::Place,
    session::{CUT, MESSAGE_CONTENT, Session, closing, frame},
    state::{APPLICATION, BOT, Shared, State, TOKEN},
};

/// Discord requires five seconds. This is less, because the stand-in may read the earlier Identify late.
const IDENTIFY_INTERVAL: Duration = Duration::from_secs(3);
const MAX_FRAME: usize = 4096;

pub async fn upgrade(
    extract::State(state): extract::State<Shared>,
    Path(endpoint): Path<String>,
    RawQuery(query): RawQuery,
    upgrade: WebSocketUpgrade,
) -> Response {
    if query.as_deref() != Some("v=10&encoding=json") {
        state.lock().unwrap().violations.push(format!("gateway query {query:?}"));
    }
    upgrade.max_message_size(MAX_FRAME).on_upgrade(move |socket| serve_socket(state, endpoint, socket))
}

async fn serve_socket(state: Shared, endpoint: String, mut socket: WebSocket) {
    let (outgoing, mut queue) = unbounded_channel();
    let interval = state.lock().unwrap().heartbeat_ms;
    outgoing.send(frame(&json!({ "op": 10, "d": { "heartbeat_interval": interval } }))).unwrap();
    loop {
        tokio::select! {
            Some(message) = queue.recv() => if message == CUT || socket.send(message).await.is_err() { return },
            message = socket.recv() => {
                let Some(Ok(Message::Text(text))) = message else { return };
                let heard = state.lock().unwrap().handle_frame(&endpoint, &serde_json::from_str(&text).unwrap(), &outgoing);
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
        self.newest_session(place).unwrap()
    }

    pub(super) fn newest_session(&mut self, place: Place) -> Option<&mut Session> {
        let shard = place.guild.map_or(0, |guild| (guild >> 22) % self.shards);
        self.sessions.iter_mut().rfind(|session| session.shard == shard)
    }

    fn handle_frame(
        &mut self,
        endpoint: &str,
        heard: &Value,
        socket: &UnboundedSender<Message>,
    ) -> Result<(), u16> {
        let data = &heard["d"];
        let own = |session: &&mut Session| session.socket.as_ref().is_some_and(|it| it.same_channel(socket));
        match (heard["op"].as_u64(), endpoint) {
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
                let restarted = std::mem::replace(&mut session.process, self.process) != self.process;
                if restarted {
                    self.interactions.iter_mut().for_each(|interaction| interaction.before_restart = true);
                }
                if session.expired || (session.ended && restarted) {
                    socket.send(frame(&json!({ "op": 9, "d": false }))).ok();
                    return Ok(());
                }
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
                self.violations.push(format!("opcode {op:?} at the {endpoint} gateway"));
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
        // A new process cannot know when a killed one identified, so the interval does not apply to it. A
        // killed process leaves a session whose socket is closed but still set.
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
            "user": self.user(BOT),
            "application": { "id": APPLICATION.to_string(), "flags": 0 },
            "guilds": self.guilds.iter().map(|it| json!({ "id": it["id"], "unavailable": true })).collect::<Value>(),
            "session_id": self.sessions.len().to_string(),
            "resume_gateway_url": format!("{}://{}/gateway/resume", self.scheme, self.address),
        });
        let (socket, events, started) = (Some(socket.clone()), Vec::new(), Instant::now());
        let mut session = Session {
            shard,
            intents,
            resumes: 0,
            heartbeat: None,
            events,
            socket,
            ended: false,
            expired: false,
            process: self.process,
            started,
        };
        session.dispatch("READY", &ready);
        for mut guild in self.guilds.clone() {
            guild["unavailable"] = json!(false);
            session.dispatch("GUILD_CREATE", &guild);
        }
        self.sessions.push(session);
        Ok(())
    }
}
