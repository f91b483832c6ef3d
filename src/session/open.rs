//! Opening a new session.

use std::sync::Arc;

use super::actor::Actor;
use super::caller::Caller;
use super::halt::{Halt, Handled};
use super::reply::Reply;
use crate::Refusal;
use crate::base::{SessionId, Subject, millis};
use crate::command::Call;
use crate::game::{Daily, Setup};
use crate::registry::LoadedGame;
use crate::store::{Board, BoardKind, Follow, NewSession};

/// The most unfinished games that one player may have begun, and that one chat may hold.
const MAX_GAMES_A_PLAYER: i64 = 200;
const MAX_GAMES_A_CHAT: i64 = 10_000;

pub(super) enum NewGame<'a> {
    Ordinary,
    Daily(Daily),
    /// For the players and the chats of this board's game.
    Rematch(&'a Board),
    /// For the chats of this session.
    Again(SessionId),
}

/// Asks the game for its opening state, stores that, and shows the board.
pub(super) async fn open_game(
    who: &Caller,
    reply: &mut Reply,
    game: &Arc<LoadedGame>,
    call: Call,
    new: NewGame<'_>,
) -> Handled {
    let refuse_over = |key, limit| Err(Refusal::new(key).with("count", limit).into());
    match who.store().count_games(who.player.id, who.chat_row.id).await? {
        (MAX_GAMES_A_PLAYER.., _) => return refuse_over("too-many-games", MAX_GAMES_A_PLAYER),
        (_, MAX_GAMES_A_CHAT..) => return refuse_over("too-many-games-here", MAX_GAMES_A_CHAT),
        _ => {}
    }
    let (mut setup, mut follows) =
        (Setup::new(call.clone(), Actor::of(who).context(&who.services, game)?), None);
    match new {
        NewGame::Ordinary => {}
        NewGame::Again(session) => follows = Some(session),
        NewGame::Daily(daily) => setup.daily = Some(daily),
        NewGame::Rematch(old) => {
            (setup.turn.seats, follows) = (game.engine().players(&old.state), Some(old.session))
        }
    }
    setup.turn.memory = who.store().memory(who.chat_row.id, game.manifest.id).await?;
    let day = setup.daily.as_ref().map(Daily::day);
    let start = move |game: &LoadedGame| Ok((game.engine().start(&mut setup)?, setup.turn.effects));
    let (state, effects) = game.call(Subject::Chat(who.event.at.chat.clone()), start).await?;
    let state = state.map_err(|refusal| Halt::Refused(refusal, Some(game.catalog.clone())))?;
    let deadline = effects.deadline.flatten().map(|after| who.services.clock.now() + millis(after));
    let deadline = day.map(|day| who.event.registry.config.end_of(day)).or(deadline);
    let mut board = who.new_board(day.map_or(BoardKind::Game, BoardKind::Daily));
    board.is_owned |= game.manifest.per_player;
    let follows = match follows {
        Some(session) => {
            let chats = who.store().chats_of(session).await?.into_iter().map(|(_, chat_row)| chat_row);
            let chats = chats.filter(|chat_row| !chat_row.settings.off.contains(game.manifest.id));
            Some(Follow { session, chats: chats.map(|chat_row| chat_row.id).collect() })
        }
        None => None,
    };
    let new = NewSession {
        game: game.manifest.id,
        board,
        call,
        follows,
        state,
        deadline,
        memory: effects.memory,
        has_sat_down: effects.has_sat_down,
    };
    reply.show(who.store().open_session(&who.event.key, new).await?.saved_or("busy")?);
    Ok(())
}
