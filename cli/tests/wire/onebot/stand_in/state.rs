//! All that the stand-in knows, and what a test can change about it.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use serde_json::Value;
use tokio::sync::mpsc::UnboundedSender;

use super::{ANN, BOB, BOT, Post};

#[derive(Default)]
pub struct State {
    pub account: i64,
    pub is_logged_out: bool,
    /// Whether events carry their message as a string with CQ codes.
    pub uses_strings: bool,
    /// Whether events leave out the sender's role.
    pub omits_roles: bool,
    pub friends: BTreeSet<i64>,
    /// The strangers who have opened a temporary chat.
    pub temporary_chats: BTreeSet<i64>,
    /// The roles in every group, of those who are not plain members.
    pub roles: BTreeMap<i64, &'static str>,
    /// The explanations with which the next messages fail, one each.
    pub failures: VecDeque<&'static str>,
    pub refuses_pictures: bool,

    pub posts: Vec<Post>,
    pub actions: Vec<Value>,
    pub events: Vec<Value>,
    pub violations: Vec<String>,

    pub(super) connections: Vec<UnboundedSender<String>>,
    messages: i64,
}

impl State {
    pub(super) fn new() -> Self {
        Self { account: BOT, friends: [ANN, BOB].into(), ..Self::default() }
    }

    /// Ids are hashes, in no order. Those of LLOneBot can be negative.
    pub(super) fn next_id(&mut self) -> i64 {
        self.messages += 1;
        i64::from((self.messages as i32).wrapping_mul(1_640_531_527))
    }

    pub fn open_connections(&self) -> usize {
        self.connections.iter().filter(|connection| !connection.is_closed()).count()
    }

    /// Closes every connection.
    pub fn hang_up(&mut self) {
        self.connections.clear();
    }

    /// Sends any text as a frame. Without a connection it is lost, as it is with NapCat.
    pub fn send_frame(&mut self, frame: &str) {
        self.connections.retain(|connection| connection.send(frame.to_owned()).is_ok());
    }

    /// How often the bot has made this action.
    pub fn count(&self, action: &str) -> usize {
        self.actions.iter().filter(|it| it["action"] == action).count()
    }
}
