//! Which game a command is about.

use crate::Refusal;
use crate::command::{GameInfo, Request};
use crate::session::{Caller, Halt};

/// The game that `word` names or, if it is empty, the one last played in the chat.
pub(super) async fn chosen_game<'a>(cx: &'a Request, who: &Caller, word: &str) -> Result<&'a GameInfo, Halt> {
    if !word.is_empty() {
        return Ok(cx.directory.game(word).ok_or(Refusal::new("help-unknown"))?);
    }
    let last = who.store().last_game(&who.chat_row).await?;
    let last = last.and_then(|id| cx.directory.game(&id));
    Ok(last.or(cx.directory.games.first()).ok_or(Refusal::new("no-games"))?)
}
