//! What seated players can ask for: their secrets, their private view, a rematch, and to give up their seats. The rules of seats are in `engine`.

use std::sync::Arc;

use super::actor::{Actor, actor_at};
use super::caller::Caller;
use super::halt::{Halt, Handled, refuse};
use super::moves::{Move, Source, commit_move, play, press_on, redraw};
use super::open::{NewGame, open_game};
use super::reply::Reply;
use crate::base::{Fault, Press, Pressed, SessionId, StartLink};
use crate::command::Call;
use crate::delivery::{Delivery, PrivateView};
use crate::engine::{Act, BoardAge, JOIN};
use crate::registry::LoadedGame;
use crate::store::{Board, BoardKind, Redraw};
use crate::view::View;
use crate::{PlayerId, Refusal};

/// A board's game, if the caller has a seat in it.
fn seated<'a>(who: &'a Caller, board: &Board) -> Result<&'a Arc<LoadedGame>, Refusal> {
    let has_seat = |game: &&Arc<LoadedGame>| game.engine().players(&board.state).contains(&who.player.id);
    who.event.registry.game(&board.game).filter(has_seat).ok_or(Refusal::new("not-seated"))
}

/// A press on a private view, whose responder is kept to bring that view up to date.
pub(crate) async fn press_in_private(
    who: &Caller,
    reply: &mut Reply,
    game: &Arc<LoadedGame>,
    board: &Board,
    press: Press,
) -> Handled {
    let (note, page) = match press.action {
        // Such data can be forged for a press on the public board, which must never get a private view.
        _ if who.event.pressed.is_none() || who.found.message_of.is_some() => return refuse("bad-button"),
        _ if !reply.carries_messages() => return refuse("bad-button"),
        Pressed::Play(mv) => {
            let mv = Move { game, board, act: press_on(board, mv, press.revision), redraw: Redraw::InPlace };
            match commit_move(&who.services, &actor_at(who, board)?, mv, Source::PrivateView).await {
                Ok(played) => {
                    reply.delivery.wake_all(&played.saved.chats);
                    reply.delivery.after_move(board.session, played.news, Some(who.player.id));
                    (played.whisper.or(played.notice), played.page)
                }
                Err(Halt::Outdated) => (Some("outdated".into()), String::new()),
                Err(halt) => return Err(halt),
            }
        }
        Pressed::Page(page) => (None, page),
        _ => return refuse("bad-button"),
    };
    let (player, note) = (who.player.id, note.map(|note| game.catalog.say(reply.lang, &note)));
    reply.show_private(PrivateView {
        session: board.session,
        board: board.id,
        player,
        lang: reply.lang,
        page,
        note,
        redraw: Redraw::InPlace,
    });
    Ok(())
}

/// Shows a seated player their view. Their private chat gets a board that follows the game. In a group they
/// get a private answer or, where there is none, that board.
pub(super) async fn show_seat(who: &Caller, reply: &mut Reply, session: SessionId) -> Handled {
    let here = who.store().board(&who.event.at.chat, session).await?.filter(|board| board.live);
    let game = seated(who, &who.store().any_board(session).await?.ok_or(Refusal::new("game-over"))?)?;
    match (who.event.chat.private, here) {
        (true, Some(here)) => redraw(who, reply, &here, Some(""), Redraw::Anew).await?,
        (true, None) => {
            let added =
                who.store().add_board(&who.event.key, session, who.new_board(BoardKind::Seat)).await?;
            reply.show(added.saved_or("game-over")?);
        }
        (false, None) => return refuse("game-over"),
        (false, Some(Board { id: board, .. })) => {
            who.mark_seen().await?;
            let (player, page) = (who.player.id, String::new());
            match reply.carries_messages() && !game.manifest.private_posts {
                true => reply.show_private(PrivateView {
                    session,
                    board,
                    player,
                    lang: reply.lang,
                    page,
                    note: None,
                    redraw: Redraw::Anew,
                }),
                false => reply.continue_in_private(Call::new("start", StartLink::Seat(session).to_string())),
            }
        }
    }
    Ok(())
}

/// Opens a lobby for the same players in the same chats, or takes a seat in the one that is open.
pub(super) async fn rematch(who: &Caller, reply: &mut Reply, session: SessionId) -> Handled {
    let old = who.store().board(&who.event.at.chat, session).await?.ok_or(Refusal::new("bad-button"))?;
    let game = seated(who, &old)?;
    if old.owner.is_some() {
        return refuse("rematch-elsewhere");
    }
    if let Some(board) = who.found.boards.iter().find(|board| board.game == old.game) {
        let act = Act::Press(JOIN.into(), BoardAge::Current);
        return play(who, reply, Move { game, board, act, redraw: Redraw::InPlace }).await;
    }
    who.check_is_on(&old.game)?;
    who.event.authorise(game.manifest.start.role)?;
    if who.is_ignored_in(session).await? {
        return refuse("ignored-there");
    }
    let call = game.engine().start_call(&old.state);
    open_game(who, reply, game, call, NewGame::Rematch(&old)).await
}

/// Tells a seated player what a page says to their seat.
pub(crate) async fn show_secret(who: &Caller, reply: &mut Reply, board: &Board, page: String) -> Handled {
    let game = seated(who, board)?;
    let mut snapshot = who.store().snapshot(board.id).await?.ok_or(Refusal::new("game-over"))?;
    who.mark_seen().await?;
    (snapshot.page, snapshot.chat_row.settings.language) = (page, Some(reply.lang.tag().into()));
    let view = reply.destination().view_page(&reply.chat, game, snapshot, Some(who.player.id)).await?;
    reply.whisper(View::new(view.text));
    Ok(())
}

/// Has a player forfeit any seat that they have in a session, or leave its lobby.
pub(crate) async fn give_up_seat(delivery: &Arc<Delivery>, session: SessionId, player: PlayerId) -> Handled {
    let (services, registry) = (&delivery.services, delivery.services.registry());
    let Some((chat, chat_row)) = services.store.chats_of(session).await?.into_iter().next() else {
        return Ok(());
    };
    let Some(board) = services.store.board(&chat, session).await? else { return Ok(()) };
    let has_seat = |game: &&Arc<LoadedGame>| game.engine().players(&board.state).contains(&player);
    let Some(game) = registry.game(&board.game).filter(has_seat) else { return Ok(()) };
    let mv = Move { game, board: &board, act: Act::Forfeit, redraw: Redraw::InPlace };
    match commit_move(services, &Actor::absent(player, &chat, &chat_row), mv, Source::Timer).await {
        Ok(played) => {
            delivery.wake_all(&played.saved.chats);
            delivery.after_move(session, played.news, None);
        }
        Err(Halt::Store(error)) => return Err(error.into()),
        Err(Halt::Failed(error)) => services.report(Fault::Game, "a seat could not be given up", error),
        // They are out already, or the game is over.
        Err(_) => {}
    }
    Ok(())
}
