//! All that is compiled in.

use std::sync::Arc;

use super::games::GameKind;
use super::plugins::PluginKind;
use crate::command::{Command, Spec};

#[derive(Clone, Default)]
pub(crate) struct Parts {
    pub games: Vec<GameKind>,
    pub plugins: Vec<PluginKind>,
    /// Each with the name of its type.
    pub commands: Vec<(&'static str, Arc<dyn Command>)>,
    pub builtins: Vec<Spec>,
}
