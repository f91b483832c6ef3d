//! A Discord on the loopback interface, which refuses what the real one refuses.

mod gateway;
mod limits;
mod people;
mod rest;

use std::{
    collections::HashMap,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    time::Instant,
};

use axum::{Router, routing::get};
pub use gateway::Session;
pub use people::{ANN, BOB, CAI, DM, FAR, GENERAL, Person, Place, THREAD};
use serde_json::Value;
use tokio::{net::TcpListener, task::JoinHandle};

pub const TOKEN: &str = "stand-in.bot.token";
/// What every interaction's token starts with.
pub const INTERACTION_TOKEN: &str = "stand-in-interaction-token-";
pub const BOT: u64 = 900;
const APPLICATION: u64 = 901;
const EPHEMERAL: u64 = 1 << 6;
const THINKING: u64 = 1 << 7;

type Shared = Arc<Mutex<State>>;

pub struct StandIn {
    state: Shared,
    server: JoinHandle<()>,
}

#[derive(Default)]
pub struct State {
    pub address: String,
    pub shards: u64,
    /// What it recommends, if not `shards`.
    pub recommended_shards: Option<u64>,
    /// Nodes cannot take turns, so identifying too soon is then refused, and is no violation.
    pub several_nodes: bool,
    pub heartbeat_ms: u64,
    /// Whether the Message Content intent is on in the portal.
    pub content_allowed: bool,
    /// Fields that replace those of the application.
    pub portal: Vec<(&'static str, Value)>,
    pub sessions_spent: u64,
    pub ignores_heartbeats: bool,
    pub faults: Vec<Fault>,
    /// Each leaves one request, by the start of its method and path, without effect or answer.
    pub hangs: Vec<String>,
    /// Each lets one such request take effect, and then drops its socket.
    pub cuts: Vec<String>,
    pub commands: Vec<Value>,
    pub posts: Vec<Post>,
    pub interactions: Vec<Interaction>,
    pub sessions: Vec<Session>,
    /// The method and path of every request, and its status.
    pub requests: Vec<(String, u16)>,
    /// What the bot did that it never should.
    pub violations: Vec<String>,
    windows: HashMap<String, (Instant, u32)>,
    holds: HashMap<String, Instant>,
    last_id: u64,
}

/// An error for the next request whose method and path start with `request`.
pub struct Fault {
    pub request: String,
    pub status: u16,
    pub body: Value,
    /// Whether the request takes effect all the same.
    pub lands: bool,
}

/// A message of the bot's.
#[derive(Clone, Debug, Default)]
pub struct Post {
    pub id: u64,
    pub channel: u64,
    pub content: String,
    pub buttons: Vec<Value>,
    /// Each attachment's bytes and alt text.
    pub files: Vec<(Vec<u8>, String)>,
    pub deleted: bool,
    flags: u64,
    nonce: Option<String>,
}

#[derive(Clone, Debug)]
pub struct Interaction {
    pub id: u64,
    pub payload: Value,
    /// The type of its first response.
    pub callback: Option<u64>,
    pub modal: Value,
    /// The message that `@original` means.
    original: Option<u64>,
    created: Instant,
    /// Whether a response came after the deadline, as it may on a starved machine.
    missed: bool,
}

impl StandIn {
    pub async fn start() -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let address = listener.local_addr().unwrap().to_string();
        let state = State { address, shards: 1, heartbeat_ms: 41_250, last_id: 1 << 40, ..State::default() };
        let state = Arc::new(Mutex::new(state));
        let router = Router::new().route("/gateway/{door}", get(gateway::upgrade)).fallback(rest::handle);
        let router = router.with_state(state.clone());
        Self { state, server: tokio::spawn(async { axum::serve(listener, router).await.unwrap() }) }
    }

    pub fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Drop for StandIn {
    fn drop(&mut self) {
        self.server.abort();
        if std::thread::panicking() {
            let state = self.state();
            eprintln!("violations: {:#?}\nrequests: {:?}", state.violations, state.requests);
            for post in &state.posts {
                eprintln!("in {}, deleted {}: {:?}", post.channel, post.deleted, post.content);
            }
        }
    }
}

impl State {
    fn next_id(&mut self) -> u64 {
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
        self.faults.push(Fault { request: request.into(), status, body, lands: false });
    }

    /// Whether every interaction is answered, and no "thinking" message is left.
    pub fn is_settled(&self) -> bool {
        self.interactions.iter().all(|interaction| interaction.callback.is_some() || interaction.missed)
            && self.posts.iter().all(|post| post.deleted || post.flags & THINKING == 0)
    }
}

impl Post {
    pub fn is_private(&self) -> bool {
        self.flags & EPHEMERAL != 0
    }

    pub fn button(&self, label: &str) -> Option<&Value> {
        self.buttons.iter().find(|button| string(&button["label"]).contains(label))
    }
}

fn string(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}
