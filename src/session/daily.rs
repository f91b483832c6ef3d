//! The puzzle of the day, for one player and for a group.

use std::sync::Arc;

use super::caller::Caller;
use super::halt::{Halt, Handled};
use super::incoming::Incoming;
use super::moves::redraw;
use super::open::{NewGame, open_game};
use super::reply::Reply;
use crate::base::{Rng, Subject};
use crate::command::Call;
use crate::engine::StoredState;
use crate::game::{Daily, PuzzleContext};
use crate::plugin::{Attempt, RecordKind};
use crate::registry::LoadedGame;
use crate::services::Services;
use crate::store::{BoardKind, Lookup, NewBoard, NewSession, Redraw, StoreError};
use crate::{Day, Lang, Phrase, Refusal};

/// Starts a player's attempt at today's puzzle, or shows the one that they have made.
pub(super) async fn daily(who: &Caller, reply: &mut Reply, game: &Arc<LoadedGame>, call: Call) -> Handled {
    let (store, id, day) = (who.store(), game.manifest.id, who.services.today());
    if game.manifest.secret_daily && !who.event.chat.private {
        who.check_is_on(id)?;
        return start_group_daily(who, reply, game, call).await;
    }
    let left = who.event.registry.config.end_of(day) - who.services.clock.now();
    let already_played = |key| Refusal::new(key).with("wait", Phrase::span(left));
    if let Some(session) = store.attempt(id, day, who.player.id).await? {
        let Some(board) = store.board(&who.event.at.chat, session).await? else {
            let is_open =
                matches!(store.progress(who.player.id, id, day, who.chat_row.id).await?, Attempt::Begun);
            return Err(
                already_played(if is_open { "daily-begun-elsewhere" } else { "daily-elsewhere" }).into()
            );
        };
        let mut to_chat = reply.without_responder();
        redraw(who, if board.live { reply } else { &mut to_chat }, &board, Some(""), Redraw::Anew).await?;
        if !board.live {
            reply.refuse(already_played("daily-played"));
        }
        return Ok(());
    }
    who.check_is_on(id)?;
    if store.has_erased_attempt(id, day, who.player.id).await? {
        return Err(already_played("daily-played").into());
    }
    let streak = store.record(who.player.id, id, RecordKind::Dailies, day).await?.streak;
    let attempt =
        Daily { day, puzzle: puzzle(who, game, day).await?, streak: streak.try_into().unwrap_or(0) };
    open_game(who, reply, game, call, NewGame::Daily(attempt)).await
}

/// What to tell someone who has no game here because their daily puzzle ran out at midnight.
pub(crate) async fn explain_ran_out(
    services: &Services,
    event: &Incoming,
    found: &Lookup,
    lang: Lang,
) -> Result<Option<Refusal>, StoreError> {
    let (Some(player), Some(chat_row), today) = (&found.player, &found.chat_row, services.today()) else {
        return Ok(None);
    };
    let game = services
        .store
        .ran_out(player.id, chat_row.id, today, event.registry.config.end_of(today.plus(-1)))
        .await?;
    let game = game.and_then(|id| event.registry.directory.games.iter().find(|game| game.id == id));
    Ok(game.map(|game| {
        Refusal::new("daily-too-late")
            .with("game", game.title.get(lang))
            .with("command", game.start_command())
    }))
}

/// The day's first start chooses the puzzle and stores it.
async fn puzzle(who: &Caller, game: &Arc<LoadedGame>, day: Day) -> Result<String, Halt> {
    let (store, id) = (who.store(), game.manifest.id);
    if let Some(puzzle) = store.puzzle(id, day).await? {
        return Ok(puzzle);
    }
    let secret = store.secret(&format!("daily {id}"), who.services.clock.rng()?.next_u64()).await?;
    let mut cx = PuzzleContext { day, rng: Rng::seeded(secret) };
    let choose = move |game: &LoadedGame| game.rules.puzzle(&mut cx);
    let chosen = game.call(Subject::Chat(who.event.at.chat.clone()), choose).await?;
    Ok(store.offer_puzzle(id, day, &chosen).await?)
}

/// Adds the player to the group's results of the day, and leads them to their private chat.
async fn start_group_daily(who: &Caller, reply: &mut Reply, game: &LoadedGame, call: Call) -> Handled {
    let (event, game, day) = (&who.event, game.manifest.id, who.services.today());
    let has_link = event.connection.adapter.deep_link("").is_some();
    // Without a link, the responder is kept to say where the puzzle went.
    let mut to_chat = reply.without_responder();
    let board_reply = if has_link { &mut *reply } else { &mut to_chat };
    if let Some(board) = who.store().group_daily(&event.at, game, day).await? {
        // The link is on the board, so someone who pressed another message must be shown that.
        let is_in_sight = !has_link || who.found.message_of == Some(board.session);
        let how = if event.pressed.is_some() && is_in_sight { Redraw::InPlace } else { Redraw::Anew };
        redraw(who, board_reply, &board, None, how).await?;
    } else {
        let code = Some((who.services.clock.rng()?.next_u64() >> 12).to_string());
        let board = NewBoard { code, ..who.new_board(BoardKind::GroupDaily(day)) };
        let (call, state) = (call.clone(), StoredState::default());
        let new = NewSession {
            game,
            board,
            call,
            follows: None,
            state,
            deadline: None,
            memory: None,
            has_sat_down: false,
        };
        board_reply.show(who.store().open_session(&event.key, new).await?.saved_or("busy")?);
    }
    if !has_link {
        reply.continue_in_private(call);
    }
    Ok(())
}
