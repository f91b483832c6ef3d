//! Reads the rules of a new game from its command and the chat's options.

use teahouse::{Refusal, game::Setup};

use crate::{
    rules::{
        computer::Strength,
        matching::Matching,
        state::{Form, Rules},
    },
    settings::{MATCH, STRENGTH, TARGET, TIME},
};

/// What can follow `/chain`, with the other words that it can be typed as.
pub const MODES: [(&str, &[&str]); 5] = [
    ("race", &["抢答", "搶答"]),
    ("turns", &["轮流", "輪流"]),
    ("easy", &["简单", "簡單"]),
    ("normal", &["普通"]),
    ("hard", &["困难", "困難"]),
];

/// The rules that the command and the chat have chosen.
pub fn rules(cx: &Setup) -> Result<Rules, Refusal> {
    let typed = cx.call().text().trim_start_matches('-').to_lowercase();
    let mode = MODES.into_iter().find(|(name, aliases)| *name == typed || aliases.contains(&&*typed));
    let (form, strength) = match mode {
        Some(("race", _)) => (Form::Race, cx.option(STRENGTH)),
        Some(("turns", _)) => (Form::Turns, cx.option(STRENGTH)),
        Some((strength, _)) => (Form::Duel, strength),
        None if !typed.is_empty() => return Err(Refusal::new("no-such-mode")),
        None => (if cx.is_private() { Form::Duel } else { Form::Race }, cx.option(STRENGTH)),
    };
    let rules = || {
        Some(Rules {
            form,
            matching: Matching::ALL.into_iter().find(|it| it.name() == cx.option(MATCH))?,
            strength: Strength::ALL.into_iter().find(|it| it.name() == strength)?,
            target: cx.option(TARGET).parse().ok()?,
            time: humantime::parse_duration(cx.option(TIME)).ok()?,
        })
    };
    rules().ok_or(Refusal::new("apology"))
}
