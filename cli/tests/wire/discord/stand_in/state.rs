//! All that the stand-in remembers, and the faults that a test can plan.

use std::{
    collections::HashMap,
    sync::{Arc, Mutex},
    time::{Duration, Instant},
};

use serde_json::Value;

use super::{json::string, people::Place, session::Session};

pub const TOKEN: &str = "stand-in.bot.token";
/// What every interaction's token starts with.
pub const INTERACTION_TOKEN: &str = "stand-in-interaction-token-";
pub const BOT: u64 = 900;
pub const ADD_REACTIONS: u64 = 1 << 6;
pub const VIEW_CHANNEL: u64 = 1 << 10;
pub const SEND_MESSAGES: u64 = 1 << 11;
pub const ATTACH_FILES: u64 = 1 << 15;
pub const SEND_MESSAGES_IN_THREADS: u64 = 1 << 38;
pub(super) const APPLICATION: u64 = 901;
pub(super) const NO_EMBEDS: u64 = 1 << 2;
pub(super) const SILENT: u64 = 1 << 12;
pub(super) const EPHEMERAL: u64 = 1 << 6;
pub(super) const THINKING: u64 = 1 << 7;

pub(super) type Shared = Arc<Mutex<State>>;

#[derive(Default)]
pub struct State {
    pub address: String,
    /// The scheme of the gateway's URL: `ws`, or `wss` if a test puts TLS in front of it.
    pub scheme: &'static str,
    /// How long a request with a file takes to arrive.
    pub upload_delay: Duration,
    /// The permissions that the bot lacks, by channel. Interaction responses do not need them.
    pub denied: HashMap<u64, u64>,
    /// Fields that are added to every user in the gateway's events.
    pub profile: Vec<(&'static str, Value)>,
    pub shards: u64,
    /// The shard count to recommend, if it differs from `shards`.
    pub recommended_shards: Option<u64>,
    /// Nodes cannot agree on when each identifies. If this is set, an early Identify is refused but is not a
    /// violation.
    pub several_nodes: bool,
    pub heartbeat_ms: u64,
    /// Whether the Message Content intent is on in the portal.
    pub content_allowed: bool,
    /// Fields that replace those of the application.
    pub portal: Vec<(&'static str, Value)>,
    pub sessions_spent: u64,
    pub ignores_heartbeats: bool,
    pub faults: Vec<Fault>,
    /// Each entry makes one request hang, with no effect. An entry is the start of a method and path.
    pub hangs: Vec<String>,
    /// Each entry lets one matching request take effect, and then drops its socket.
    pub cuts: Vec<String>,
    /// The slash commands.
    pub commands: Vec<Value>,
    /// The commands of other types.
    pub other_commands: Vec<Value>,
    /// Whether Ann refuses DMs from the bot.
    pub dms_closed: bool,
    /// How long a channel's rate limits take to reset.
    pub window: Duration,
    /// The messages that the bot has reacted to.
    pub reactions: Vec<u64>,
    /// The servers that each new session is told about.
    pub(super) guilds: Vec<Value>,
    pub posts: Vec<Post>,
    pub interactions: Vec<Interaction>,
    pub sessions: Vec<Session>,
    /// The method and path of every request, and its status.
    pub requests: Vec<(String, u16)>,
    /// Each time that the bot broke one of Discord's rules.
    pub violations: Vec<String>,
    /// The key is a server's id and a user's id.
    pub(super) nicknames: HashMap<(u64, u64), String>,
    /// The number of the bot's current process. It goes up when the bot asks for the gateway's URL, which
    /// each process does first.
    pub(super) process: u32,
    pub(super) windows: HashMap<String, (Instant, u32)>,
    pub(super) holds: HashMap<String, Instant>,
    pub(super) last_id: u64,
}

/// An error for the next request whose method and path start with `request`.
pub struct Fault {
    pub request: String,
    pub status: u16,
    pub body: Value,
    /// Whether the request takes effect in spite of the error.
    pub takes_effect: bool,
}

/// A message that the bot sent.
#[derive(Clone, Debug, Default)]
pub struct Post {
    pub id: u64,
    pub channel: u64,
    pub content: String,
    pub buttons: Vec<Value>,
    /// Each attachment's bytes and alt text.
    pub files: Vec<(Vec<u8>, String)>,
    pub deleted: bool,
    pub(super) flags: u64,
    pub(super) nonce: Option<String>,
}

#[derive(Clone, Debug)]
pub struct Interaction {
    pub id: u64,
    pub payload: Value,
    /// The type of its first response.
    pub callback: Option<u64>,
    /// The data of that response, such as a modal or choices.
    pub response: Value,
    pub(super) follow_ups: Vec<u64>,
    pub(super) expired: bool,
    /// The message that `@original` means.
    pub(super) original: Option<u64>,
    pub(super) created: Instant,
    /// Whether a response came after the deadline, which can happen on a busy machine.
    pub(super) missed: bool,
    /// The process that was told that its first response was accepted, or was too late.
    pub(super) answered_by: Option<u32>,
    /// Whether the bot has restarted and resumed since. The new process does not have to answer this
    /// interaction.
    pub(super) before_restart: bool,
}

impl State {
    pub(super) fn next_id(&mut self) -> u64 {
        self.last_id += 1;
        self.last_id
    }

    pub fn post(&mut self, id: u64) -> &mut Post {
        self.posts.iter_mut().find(|post| post.id == id).unwrap()
    }

    /// The bot's messages in a place, oldest first, private ones included.
    pub fn shown(&self, place: Place) -> impl DoubleEndedIterator<Item = &Post> {
        self.posts.iter().filter(move |post| post.channel == place.channel && !post.deleted)
    }

    pub fn fail(&mut self, request: impl Into<String>, status: u16, body: Value) {
        self.faults.push(Fault { request: request.into(), status, body, takes_effect: false });
    }

    /// Whether every interaction since the last restart is answered, and has left no "thinking" message.
    pub fn is_settled(&self) -> bool {
        let thinking = |id| self.posts.iter().any(|post| post.id == id && post.is_thinking());
        let mut recent = self.interactions.iter().filter(|interaction| !interaction.before_restart);
        recent.all(|it| (it.callback.is_some() || it.missed) && !it.original.is_some_and(thinking))
    }
}

impl Post {
    pub fn is_private(&self) -> bool {
        self.flags & EPHEMERAL != 0
    }

    pub fn is_silent(&self) -> bool {
        self.flags & SILENT != 0
    }

    pub fn is_thinking(&self) -> bool {
        !self.deleted && self.flags & THINKING != 0
    }

    pub fn button(&self, label: &str) -> Option<&Value> {
        self.buttons.iter().find(|button| string(&button["label"]).contains(label))
    }
}
