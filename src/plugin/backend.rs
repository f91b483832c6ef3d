//! What a plug-in's call reads through, and what it leaves to be stored.

use std::collections::HashMap;

use async_trait::async_trait;

use super::results::{Attempt, GameResult, GameSummary, Leader, Period, Player, Record, RecordKind};
use super::schedule::Schedule;
use super::scope::Scope;
use crate::base::Millis;
use crate::view::View;
use crate::{Day, Error, PlayerId};

/// A read of a plug-in's storage.
#[derive(Clone, PartialEq)]
pub(crate) enum Read {
    Key(Scope, String),
    Prefix(Scope, String),
    /// One key of every player in the chat.
    Members(String),
    /// When the chat's schedule with this name is next due.
    Schedule(String),
}

/// A stored value, as JSON.
#[derive(Clone, PartialEq)]
pub(crate) struct Row {
    pub scope: Scope,
    pub key: String,
    pub value: String,
}

pub(crate) type Rows = Vec<Row>;

pub(crate) struct Post {
    /// A post with a name replaces the last one with that name.
    pub name: Option<String>,
    /// Whether it is posted again, rather than edited.
    pub is_anew: bool,
    pub view: View,
}

/// All that a call has asked for, and the reads that it is based on.
#[derive(Default)]
pub(crate) struct Effects {
    pub reads: Vec<(Read, Rows)>,
    /// `None` removes a value, or cancels a schedule.
    pub writes: HashMap<(Scope, String), Option<String>>,
    pub schedules: HashMap<String, Option<(Schedule, Millis)>>,
    pub bytes_read: usize,
    pub bytes_written: usize,
    pub posts: Vec<Post>,
    pub reply: Option<View>,
    pub notice: Option<String>,
}

/// The store, for one plug-in and one chat. It is a trait, so that this layer need not import the store.
#[async_trait]
pub(crate) trait Backend: Send + Sync {
    async fn read(&self, read: &Read) -> Result<Rows, Error>;
    /// Those of the players who have not been erased.
    async fn players(&self, ids: Vec<PlayerId>) -> Result<Vec<Player>, Error>;
    async fn is_chat_admin(&self) -> Result<bool, Error>;
    fn games(&self) -> Vec<GameSummary>;
    async fn record(&self, player: PlayerId, game: &str, kind: RecordKind) -> Result<Record, Error>;
    async fn leaders(&self, game: &str, period: Period) -> Result<Vec<Leader>, Error>;
    async fn attempt(&self, player: PlayerId, game: &str, day: Day) -> Result<Attempt, Error>;
    async fn daily_results(&self, game: &str, day: Day) -> Result<Vec<GameResult>, Error>;
    async fn daily_answer(&self, game: &str, day: Day) -> Result<Option<String>, Error>;
}
