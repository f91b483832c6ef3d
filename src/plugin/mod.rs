//! What a plug-in's author implements and receives.
//!
//! A plug-in has commands, storage and schedules, hears of events, and posts to chats. Unlike a game, it may do I/O.
//!
//! [`Manifest`] and [`Event`] are not those of [`game`](crate::game) and [`adapter`](crate::adapter). A file that uses
//! both kinds must import them by name, and not with `*`.

mod arguments;
mod backend;
mod context;
mod event;
mod manifest;
mod records;
mod results;
mod schedule;
mod scope;
mod storage;

pub use arguments::Arguments;
use async_trait::async_trait;
pub use context::Context;
pub use event::Event;
pub use manifest::Manifest;
pub use records::Records;
pub use results::{Attempt, GameResult, GameSummary, Leader, Period, Player, Record};
pub use schedule::Schedule;
pub use scope::Scope;
use serde::Serialize;
use serde::de::DeserializeOwned;

pub use crate::command::{Argument, CommandError, Role, Spec};
pub use crate::game::Choice;
use crate::{Error, Load};
pub(crate) use arguments::Value;
pub(crate) use backend::{Backend, Effects, Post, Read, Row, Rows};
pub(crate) use context::Place;
pub(crate) use results::RecordKind;
pub(crate) use schedule::Repeat;
pub(crate) use storage::MAX_READ_BYTES;

/// How a call of a plug-in ends. After an error, nothing that it asked for happens.
pub type Outcome = Result<(), CommandError>;

/// A part of a bot that is not a game.
///
/// Each call is one transaction. What it stores, posts and schedules happens when it returns `Ok`, all or nothing. If
/// another call has meanwhile changed a value that it read, it is run again. Calls for one chat run one at a time.
#[async_trait]
pub trait Plugin: Sized + Send + Sync + 'static {
    /// The `[plugins.ID]` table of the config, less `enabled`; `()` for none. Mark it `#[serde(default)]`. The keys
    /// of the serialised default are the ones that the config accepts.
    type Settings: Serialize + DeserializeOwned + Default;

    /// The plug-in's id, commands and translations.
    fn manifest() -> Manifest;

    /// Builds the plug-in, at start-up and on each reload.
    fn new(settings: Self::Settings, cx: &Load) -> Result<Self, Error>;

    /// Runs one of its commands, whether it was typed or a button gave it.
    async fn command(&self, _args: &Arguments, _cx: &mut Context) -> Outcome {
        Ok(())
    }

    /// Handles an event. After an error or a kill it is called again, so any I/O of its own may be repeated.
    async fn event(&self, _event: &Event, _cx: &mut Context) -> Outcome {
        Ok(())
    }

    /// The options that each chat can set in `/settings`, with the defaults that the config gave.
    fn options(&self) -> Vec<Choice> {
        Vec::new()
    }

    /// Chat that contains one of these texts, in any case, becomes an [`Event::Text`]. An empty one matches all chat.
    fn listens_for(&self) -> Vec<String> {
        Vec::new()
    }
}
