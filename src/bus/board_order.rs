//! Which of a chat's running games an event is offered to first.

use super::parse::Intent;
use crate::base::Subject;
use crate::registry::Entry;
use crate::session::Incoming;
use crate::store::Lookup;

/// Puts the board that was replied to first. Without one, text that looks like a move in some game puts the games
/// whose moves look different last.
pub(super) async fn order_boards(found: &mut Lookup, event: &Incoming, intent: &Intent) {
    let replied = found.message_of.filter(|_| event.pressed.is_none());
    found.boards.sort_by_key(|board| Some(board.session) != replied);
    let text = match intent {
        _ if found.boards.len() < 2 || replied.is_some() => return,
        Intent::Chat(heard) => &heard.text,
        Intent::Run(run) if run.call.name != Entry::BOARD && run.entries.len() > 1 => &run.call.text,
        _ => return,
    };
    let (mut any_passed, mut failed) = (false, Vec::new());
    for board in found.boards.iter().filter(|_| !text.is_empty()) {
        let Some(game) = event.registry.game(&board.game) else { continue };
        let (Some(test), text) = (game.manifest.looks_like_move, text.clone()) else { continue };
        // A game that fails keeps its place. The fault is reported if the event then reaches it.
        match game.call(Subject::Chat(event.at.chat.clone()), move |_| Ok(test(&text))).await {
            Ok(true) => any_passed = true,
            Ok(false) => failed.push(board.id),
            Err(_) => {}
        }
    }
    found.boards.sort_by_key(|board| any_passed && failed.contains(&board.id));
}
