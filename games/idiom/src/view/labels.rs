//! Short texts that both captions and pictures use.

use teahouse::{Phrase, game::Viewer};

use crate::{
    State,
    rules::{
        round::{Round, distinct},
        state::Mode,
    },
};

/// How many hints have been taken, and by whom. It is empty if there were none.
pub fn hints(round: &Round, cx: &Viewer) -> String {
    let takers = || round.hint_takers.iter().copied();
    let name = |player| match takers().filter(|&taker| taker == player).count() {
        1 => cx.name(player),
        count => format!("{} ×{count}", cx.name(player)),
    };
    let names: Vec<_> = distinct(takers()).into_iter().map(name).collect();
    let key = if names.is_empty() { "hints-taken" } else { "hints-taken-by" };
    match round.hints.taken() {
        0 => String::new(),
        count => cx.say(Phrase::new(key).with("count", count).with("names", names.join(" · "))),
    }
}

/// Notes that say whether the game is endless or daily, its level, and whether it is strict. `strict` is
/// the key of that last note, for which a picture has less room.
pub fn notes(state: &State, round: &Round, strict: &'static str, cx: &Viewer) -> Vec<String> {
    let mode = match &state.mode {
        Mode::Single => None,
        Mode::Endless(run) => Some(
            Phrase::new("endless-note").with("number", run.solved + usize::from(round.winner().is_none())),
        ),
        Mode::Daily { day, .. } => Some(Phrase::new("daily-note").with("date", day.to_string())),
    };
    mode.into_iter()
        .chain(state.level().map(|level| Phrase::new(format!("level-note-{}", level.name()))))
        .chain(state.rules.strict.then(|| strict.into()))
        .map(|note| cx.say(note))
        .collect()
}
