//! Messages about a game that leave its board as it is: prompts, pages, tips and refusals of chat.

use std::sync::Arc;

use super::caller::Caller;
use super::halt::{Handled, refuse};
use super::incoming::Incoming;
use super::reply::Reply;
use crate::base::{Catalog, SessionId, Subject};
use crate::command::{Call, Spec};
use crate::delivery::NoticeKind;
use crate::game::Heard;
use crate::registry::{Entry, LoadedGame};
use crate::services::Services;
use crate::store::{Board, BoardSnapshot, Lookup};
use crate::view::{Action, View};
use crate::{Phrase, Refusal};

/// Asks for the argument of a verb, on a platform that has no forms. A busy group gets no message for that.
pub(crate) fn prompt(who: &Caller, reply: &mut Reply, game: &LoadedGame, session: SessionId, verb: &Spec) {
    let about = verb.text.map_or("", |(name, _)| name);
    let what = game.catalog.find(reply.lang, &Phrase::new(format!("cmd-{}-{about}", verb.name)));
    ask(who, reply, &game.catalog, Some(session), verb.name.into(), what.unwrap_or(about.into()));
}

/// The same for the last argument of a command, which completes `line`.
pub(crate) async fn prompt_for_command(
    who: &Caller,
    reply: &mut Reply,
    entry: &Entry,
    call: &Call,
    line: String,
) -> Handled {
    let last = entry
        .listing(call)
        .parameters
        .into_iter()
        .rfind(|it| !it.is_flag)
        .ok_or(Refusal::new("bad-button"))?;
    who.mark_seen().await?;
    ask(who, reply, &entry.catalog, None, line, last.about.get(reply.lang).to_owned());
    Ok(())
}

fn ask(
    who: &Caller,
    reply: &mut Reply,
    catalog: &Catalog,
    session: Option<SessionId>,
    verb: String,
    what: String,
) {
    if reply.has_responder() && reply.destination().is_short_of_sends() {
        return reply.refuse(Refusal::new("prompt-busy").with("command", verb).with("what", what));
    }
    let text = catalog.say(reply.lang, &Phrase::new("reply-prompt").with("what", what));
    reply.tell(View::new(text), NoticeKind::Prompt { session, verb, asks: who.event.sender.clone() });
}

/// Shows a page in a message of its own. A group that would see it gets it only once for each state of the game.
pub(crate) async fn show_apart(
    who: &Caller,
    reply: &mut Reply,
    game: &Arc<LoadedGame>,
    board: &Board,
    page: String,
) -> Handled {
    let mut snapshot: BoardSnapshot =
        who.store().snapshot(board.id).await?.ok_or(Refusal::new("game-over"))?;
    who.mark_seen().await?;
    // A chat that has left a shared game may not go on watching it.
    if !board.live && !snapshot.over {
        return refuse("game-over");
    }
    snapshot.page = page;
    let to = reply.destination();
    if reply.carries_messages() {
        snapshot.chat_row.settings.language = Some(reply.lang.tag().into());
    } else if !reply.chat.private && !to.is_new_page(&snapshot) {
        return refuse("page-shown");
    }
    let mut view = to.view_page(&reply.chat, game, snapshot, None).await?;
    // Apart from its board, such a button would be taken for a command's.
    view.rows.iter_mut().for_each(|row| row.retain(|button| !matches!(button.action, Action::Ask { .. })));
    reply.tell(view, NoticeKind::Page);
    Ok(())
}

/// Tells a group why some chat was no move, if a game has a reason that the group has not been given. Nothing
/// is stored about the speaker.
pub(crate) async fn give_tip(
    services: &Services,
    event: &Incoming,
    found: &Lookup,
    reply: &mut Reply,
    heard: impl Fn(&Board) -> Heard,
) -> Handled {
    let (Some(chat_row), speaker) = (&found.chat_row, found.player.as_ref().map(|it| it.id)) else {
        return Ok(());
    };
    for board in &found.boards {
        let Some(game) = event.registry.game(&board.game) else { continue };
        let (state, heard) = (board.state.clone(), heard(board));
        let ask = move |game: &LoadedGame| match game.engine().turn_state(&state, speaker)? {
            Some(state) => game.rules.tip(&state, &heard),
            None => Ok(None),
        };
        if let Some(tip) = game.call(Subject::Session(board.session), ask).await?
            && services.store.add_tip(chat_row.id, &board.game, &tip.key).await?
        {
            let lang = event.registry.chat_lang(chat_row, Some(reply.lang));
            reply.tell(View::new(game.catalog.say(lang, &tip)), NoticeKind::Public);
            break;
        }
    }
    Ok(())
}

/// Refuses words that were said to the bot, and that no game took as a move.
pub(crate) async fn refuse_unplayed(event: &Incoming, found: &Lookup, heard: &Heard) -> Handled {
    let speaker = found.player.as_ref().map(|it| it.id);
    for board in &found.boards {
        let Some(game) = event.registry.game(&board.game) else { continue };
        let (state, heard) = (board.state.clone(), Heard { speaker, ..heard.clone() });
        let is_out_of_turn = move |game: &LoadedGame| {
            Ok(game.engine().turn_state(&state, speaker)?.is_none() && game.rules.may_overhear(&heard))
        };
        if game.call(Subject::Session(board.session), is_out_of_turn).await? {
            return refuse("cannot-move-now");
        }
    }
    refuse("bad-move")
}
