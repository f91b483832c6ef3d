//! The framework's commands that make no move.

mod chart;
mod choice;
mod help;
mod link;
mod personal;
mod reload;
mod settings;
mod stats;
mod status;
mod top;

use crate::session::Builtins;

/// In the order that menus list them.
pub(crate) const BUILTINS: Builtins = &[
    &stats::Stats,
    &top::Top,
    &settings::Settings,
    &help::Help,
    &personal::Id,
    &link::Link,
    &link::Unlink,
    &personal::HideMe,
    &personal::ForgetMe,
    &reload::Reload,
    &status::Status,
];
