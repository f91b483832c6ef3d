//! Reads the level and the rules of a new game from its command and the chat's options.

use std::time::Duration;

use teahouse::{Refusal, game::Setup};
use teahouse_dictionary::Level;

use crate::{
    options::{self, GAP, HINTS, OVERHEAR, PAUSE, STRICT, TIMEOUT},
    rules::chat_rules::{ChatRules, HintKind, Overhear},
};

/// The level that the command names, or else the chat's.
pub fn level(cx: &Setup) -> Result<Level, Refusal> {
    let typed = cx.call().text().trim_start_matches('-').to_lowercase();
    let name = if typed.is_empty() { cx.option(options::LEVEL) } else { &typed };
    let is_named = |level: &Level| level.name() == name || level.aliases().contains(&name);
    Level::ALL.into_iter().find(is_named).ok_or(Refusal::new("no-such-level"))
}

/// The rules that the chat has chosen. A daily puzzle is ranked, so it has the same rules for everyone.
pub fn chat_rules(cx: &Setup, default_timeout: Duration) -> ChatRules {
    let chosen = |name| if cx.daily().is_some() { "" } else { cx.option(name) };
    let duration = |name| humantime::parse_duration(chosen(name)).ok();
    ChatRules {
        strict: cx.call().flag(STRICT) || chosen(STRICT) == "on",
        hints: if chosen(HINTS) == "known" { HintKind::Known } else { HintKind::Generous },
        pause: duration(PAUSE).unwrap_or_default(),
        gap: duration(GAP).unwrap_or_default(),
        overhear: match chosen(OVERHEAR) {
            "any" => Overhear::Any,
            "nothing" => Overhear::Nothing,
            _ => Overhear::Idioms,
        },
        timeout: duration(TIMEOUT).unwrap_or(default_timeout),
    }
}
