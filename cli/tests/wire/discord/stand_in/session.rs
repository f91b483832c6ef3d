//! One gateway session, with the events that it can replay.

use std::time::Instant;

use axum::extract::ws::{CloseFrame, Message};
use serde_json::{Value, json};
use tokio::sync::mpsc::UnboundedSender;

pub const GUILD_MESSAGES: u64 = 1 << 9;
pub const DIRECT_MESSAGES: u64 = 1 << 12;
pub const MESSAGE_CONTENT: u64 = 1 << 15;
/// This message is never sent. It tells the connection's task to drop the socket.
pub(super) const CUT: Message = Message::Close(None);

pub struct Session {
    pub shard: u64,
    pub intents: u64,
    pub resumes: u32,
    /// The sequence number in the latest heartbeat.
    pub heartbeat: Option<u64>,
    pub(super) events: Vec<Message>,
    pub(super) socket: Option<UnboundedSender<Message>>,
    pub(super) ended: bool,
    /// Whether the session ended while no bot was connected.
    pub(super) expired: bool,
    /// The process that connected to it last.
    pub(super) process: u32,
    pub(super) started: Instant,
}

impl Session {
    pub fn is_connected(&self) -> bool {
        self.socket.as_ref().is_some_and(|socket| !socket.is_closed())
    }

    /// The number of its latest event.
    pub fn sequence(&self) -> usize {
        self.events.len()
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

    /// Ends the session without telling the bot, as Discord does when a bot is disconnected for too long.
    pub fn expire(&mut self) {
        self.expired = true;
    }

    /// Sends Reconnect (7) or Invalid Session (9), and then nothing more.
    pub fn dismiss(&mut self, op: u8, resumable: bool) {
        self.send(frame(&json!({ "op": op, "d": resumable })));
        (self.socket, self.ended) = (None, !resumable);
    }
}

pub(super) fn frame(value: &Value) -> Message {
    Message::text(value.to_string())
}

pub(super) fn closing(code: u16) -> Message {
    Message::Close(Some(CloseFrame { code, reason: "".into() }))
}
