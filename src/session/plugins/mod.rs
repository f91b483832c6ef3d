//! Calling plug-ins. A call runs outside its chat's lane, and is then stored in one transaction.

mod arguments;
mod backend;
mod call;
mod commands;
mod jobs;

pub(super) use commands::{PluginCommand, queue_command};
pub(crate) use jobs::{pass_on_text, start_due_jobs};
