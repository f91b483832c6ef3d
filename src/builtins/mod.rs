//! The framework's commands that make no move.

mod chart;
mod help;
mod personal;
mod reload;
mod settings;
mod stats;
mod status;
mod top;

use crate::{
    Refusal,
    command::{CommandError, Guide, Request},
    house::{Builtin, Caller, House},
};

/// In the order that menus list them.
pub(crate) fn all() -> Vec<Box<dyn Builtin>> {
    vec![
        Box::new(stats::Stats),
        Box::new(top::Top),
        Box::new(settings::Settings),
        Box::new(help::Help),
        Box::new(personal::Id),
        Box::new(personal::ForgetMe),
        Box::new(reload::Reload),
        Box::new(status::Status),
    ]
}

/// The game that `word` names, or else the one last played in the chat.
async fn game_meant<'a>(
    house: &House,
    cx: &'a Request,
    who: &Caller,
    word: Option<&str>,
) -> Result<&'a Guide, CommandError> {
    if let Some(word) = word {
        return Ok(cx.directory.game(word).ok_or(Refusal::new("help-unknown"))?);
    }
    let last = house.store.last_game(&who.room).await?;
    let last = last.and_then(|id| cx.directory.game(&id));
    Ok(last.or(cx.directory.games.first()).ok_or(Refusal::new("no-games"))?)
}
