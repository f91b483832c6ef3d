//! All that is stored: players, sessions, results, and what is pending in each chat. Each subject has a file.
//!
//! A plus sign before a column keeps the database from using an index on it, where another index is far narrower.
#![cfg_attr(not(feature = "postgres"), allow(unused, irrefutable_let_patterns))]

mod admin;
mod boards;
mod chats;
mod choices;
mod counts;
mod dailies;
mod db;
mod duplicates;
mod endings;
mod events;
mod key_values;
mod leases;
mod links;
mod lookup;
mod members;
mod messages;
mod names;
mod pending;
mod players;
mod plugin_calls;
mod plugin_jobs;
mod results;
mod seats;
mod sessions;
mod settings;
mod sharing;
mod snapshots;
mod standings;
mod timers;
mod usage;

#[cfg(feature = "testing")]
pub(crate) use db::scratch_schema;

pub(crate) use boards::{Board, BoardKind, NewBoard, Redraw};
pub(crate) use chats::ChatRow;
pub(crate) use choices::Numbering;
pub(crate) use dailies::DailyLine;
pub(crate) use db::{Location, Store, StoreError};
pub(crate) use events::EventKey;
pub(crate) use key_values::{Edits, Owner, Shared, apply_edits};
pub(crate) use links::{LINK_CODE_LASTS, LinkedAccount, NotLinked, share_a_platform};
pub(crate) use lookup::{Lookup, LookupKey};
pub(crate) use members::Member;
pub(crate) use messages::NewMessage;
pub(crate) use pending::{Pending, PendingInChat, Removal, SWEEP_PAGE};
pub(crate) use players::{Player, Profile};
pub(crate) use plugin_calls::{Cause, Committed, Finished, PluginInChat};
pub(crate) use plugin_jobs::{Job, JobKind, MAX_JOBS, NewEvent, StoredEvent};
pub(crate) use results::Record;
pub(crate) use sessions::{Change, Commit, Follow, Mover, NewSession, Saved};
pub(crate) use settings::ChatSettings;
pub(crate) use sharing::{CODE_LASTS, MAX_CHATS};
pub(crate) use snapshots::{BoardSnapshot, Content, LEASE, Shown, Suspension};
pub(crate) use standings::{Leaderboard, PLACES, Place, Scope, Totals};
pub(crate) use timers::{Timer, TimerKind};
