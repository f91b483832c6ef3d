//! Asking a game what a move does.

use std::sync::Arc;

use super::actor::{Actor, has_buttons};
use super::halt::Halt;
use crate::base::{Fault, SessionId, Subject};
use crate::engine::{Act, Outcome, StoredState};
use crate::game::{Effects, Flow, MoveKind, StopBy, Turn, Viewer};
use crate::registry::LoadedGame;
use crate::services::Services;
use crate::store::Board;
use crate::{Error, PlayerId};

/// A move that the game has played, and that is not yet stored.
pub(super) struct Answer {
    pub state: StoredState,
    pub flow: Flow,
    pub effects: Effects,
    /// For a secret move, the only players whose views change.
    pub only_for: Option<Vec<PlayerId>>,
}

/// `seen` is the revision that the move was meant for.
pub(super) async fn ask_game(
    services: &Services,
    game: &Arc<LoadedGame>,
    board: &Board,
    actor: &Actor<'_>,
    act: &Act,
    seen: i64,
) -> Result<Answer, Halt> {
    let (starter, revision, seen) = (board.starter, board.revision + 1, Some(seen));
    let mut cx = Turn { starter, revision, seen, ..actor.context(services, game)? };
    if matches!(game.engine().game_state(&board.state), Ok(None)) {
        cx.memory = services.store.memory_for(board.session, &board.game).await?;
        cx.linked =
            services.store.linked_accounts(actor.player).await?.iter().skip(1).map(|it| it.player).collect();
        if game.manifest.needs_private_chat(false) {
            let needs_chat =
                |platform: &str| game.manifest.needs_private_chat(has_buttons(services, platform));
            let unreachable = services.store.unreachable(board.session).await?.into_iter();
            cx.unreachable =
                unreachable.filter(|it| needs_chat(&it.2)).map(|(player, name, _)| (player, name)).collect();
        }
    }
    let (old, played, session) = (board.state.clone(), act.clone(), board.session);
    let mover = actor.event.map(|_| actor.player);
    let play = move |game: &LoadedGame| {
        let (outcome, mut only_for) = (game.engine().act(&old, &played, &mut cx)?, None);
        if let (Outcome::Played(new, _), MoveKind::Secret) = (&outcome, cx.effects.kind) {
            only_for = who_sees_change(game, session, [&old, new], mover, &cx)?;
        }
        Ok((outcome, cx, only_for))
    };
    let unchanged = |flow, effects| Ok(Answer { state: board.state.clone(), flow, effects, only_for: None });
    let is_unconfirmed_stop = matches!(act, Act::Stop(by) if *by != StopBy::Confirmation);
    match game.call(Subject::Session(board.session), play).await {
        Ok((_, cx, _)) if cx.needs_admin.get() => Err(Halt::NeedsAdmin),
        // A daily puzzle cannot be tried again.
        Ok((Outcome::Played(_, Flow::OVER), ..)) if board.day.is_some() && is_unconfirmed_stop => {
            unchanged(Flow::CONTINUE, Effects { page: Turn::STOP_PAGE.into(), ..Effects::default() })
        }
        Ok((Outcome::Played(state, flow), Turn { mut effects, is_secret, .. }, only_for)) => {
            // Played or refused, the chat sees the same.
            if is_secret && !matches!(act, Act::Stop(_)) {
                effects.whisper = effects.whisper.or(effects.notice.take()).or(Some("noted".into()));
            }
            Ok(Answer { state, flow, effects, only_for })
        }
        Ok((Outcome::Refused(refusal), cx, _)) if cx.is_secret => {
            Err(Halt::RefusedInSecret(refusal, game.catalog.clone()))
        }
        Ok((Outcome::Refused(refusal), ..)) => Err(Halt::Refused(refusal, Some(game.catalog.clone()))),
        Ok((Outcome::Outdated, ..)) => Err(Halt::Outdated),
        Ok((Outcome::NoMove, ..)) => Err(Halt::Ignored),
        // A broken game can always be stopped, so that its chat can start another. Its state is kept as it is.
        Err(error) if matches!(act, Act::Stop(_)) => {
            services.report(Fault::Game, format!("the broken game {} was stopped", board.session.0), error);
            unchanged(
                Flow::OVER,
                Effects { notice: Some("broken-game-stopped".into()), ..Effects::default() },
            )
        }
        Err(error) => Err(error.into()),
    }
}

/// The mover, and the players whose views of two states differ. `None` if a group's views do.
fn who_sees_change(
    game: &LoadedGame,
    session: SessionId,
    [old, new]: [&StoredState; 2],
    mover: Option<PlayerId>,
    cx: &Turn,
) -> Result<Option<Vec<PlayerId>>, Error> {
    let differs = |audience| {
        let viewer = Viewer { audience, ..Viewer::new(session, game.catalog.clone(), cx.options.clone()) };
        Ok::<_, Error>(game.engine().view(old, &viewer)? != game.engine().view(new, &viewer)?)
    };
    if differs(None)? {
        return Ok(None);
    }
    let mut players = Vec::new();
    for player in game.engine().players(new) {
        players.extend((Some(player) == mover || differs(Some(player))?).then_some(player));
    }
    Ok(Some(players))
}
