//! Logs on standard error, as text or JSON.

use std::io::{IsTerminal, stderr};

use tracing_subscriber::filter::{LevelFilter, Targets};
use tracing_subscriber::fmt;
use tracing_subscriber::prelude::*;

use crate::config::LogFormat;

/// Does nothing if the program has a subscriber of its own. Only crates whose names begin with `teahouse`
/// are heard, at the level in `RUST_LOG`: libraries log URLs and payloads, which hold tokens and chat.
pub(super) fn start(format: LogFormat, default: LevelFilter) {
    let level = std::env::var("RUST_LOG").ok().and_then(|level| level.parse().ok()).unwrap_or(default);
    let lines = fmt::layer().with_writer(stderr).with_target(false);
    let lines = match format {
        LogFormat::Text => lines.with_ansi(stderr().is_terminal()).boxed(),
        LogFormat::Json => lines.json().flatten_event(true).with_span_list(false).boxed(),
    };
    let ours = Targets::new().with_target("teahouse", level);
    let _ = tracing_subscriber::registry().with(lines).with(ours).try_init();
}
