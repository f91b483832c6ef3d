//! Playing a move and committing it, and showing a board again.

use std::sync::Arc;

use super::actor::{Actor, actor_at};
use super::ask_game::{Answer, ask_game};
use super::caller::Caller;
use super::halt::{Halt, Handled, refuse};
use super::reply::Reply;
use crate::base::millis;
use crate::delivery::{MoveNews, Reservation};
use crate::engine::{Act, BoardAge};
use crate::game::{Effects, Flow, MoveKind};
use crate::registry::LoadedGame;
use crate::services::Services;
use crate::store::{Board, Change, Mover, Redraw, Saved};
use crate::view::View;
use crate::{Phrase, Refusal};

/// How often a move is played again when other writers keep getting in first.
const MAX_ATTEMPTS: usize = 64;

/// A move, and where it is made.
pub(crate) struct Move<'a> {
    pub game: &'a Arc<LoadedGame>,
    pub board: &'a Board,
    pub act: Act,
    pub redraw: Redraw,
}

/// Where a move came from.
pub(super) enum Source<'a> {
    /// A chat, which is shown the board through this reply.
    Chat(&'a Reply),
    /// A private view. The page that the move turns to is that view's, and not the board's.
    PrivateView,
    Timer,
}

/// A move that was committed.
pub(super) struct Played {
    pub saved: Saved,
    /// What the player is to be told.
    pub notice: Option<Phrase>,
    pub whisper: Option<Phrase>,
    pub page: String,
    pub news: MoveNews,
    /// To be kept until the board is shown.
    _reservation: Option<Reservation>,
}

/// A press of a move button that was drawn at `revision`.
pub(crate) fn press_on(board: &Board, mv: String, revision: Option<i64>) -> Act {
    Act::Press(
        mv,
        if revision == Some(board.revision) { BoardAge::Current } else { BoardAge::Outdated(revision) },
    )
}

/// Plays a move, stores it, and shows the board.
pub(crate) async fn play(who: &Caller, reply: &mut Reply, mv: Move<'_>) -> Handled {
    let (catalog, session) = (&mv.game.catalog, mv.board.session);
    let played = commit_move(&who.services, &actor_at(who, mv.board)?, mv, Source::Chat(reply)).await?;
    if let Some(secret) = &played.whisper {
        reply.whisper(View::new(catalog.say(reply.lang, secret)));
    }
    if let Some(notice) = &played.notice {
        reply.notify_from_game(notice, catalog, None);
    }
    reply.show(played.saved);
    reply.delivery.after_move(session, played.news, None);
    Ok(())
}

/// Plays a move and stores it. If another writer was first, it is played again on the newer state.
pub(super) async fn commit_move(
    services: &Services,
    actor: &Actor<'_>,
    Move { game, board, mut act, redraw }: Move<'_>,
    source: Source<'_>,
) -> Result<Played, Halt> {
    let (mut board, timed_out) = (board.clone(), matches!(act, Act::TimeOut));
    let (seen, mut turn_to_retry) = (actor.form_revision.unwrap_or(board.revision), None);
    for _ in 0..MAX_ATTEMPTS {
        let now = services.clock.now();
        if timed_out && board.deadline.is_none_or(|deadline| deadline > now) {
            return Err(Halt::Ignored);
        }
        if !board.live {
            return refuse("game-over");
        }
        let Answer { state, flow: Flow { over }, effects, only_for } =
            ask_game(services, game, &board, actor, &act, seen).await?;
        let Effects { deadline, page, notice, whisper, posts, scores, ping, kind, .. } = effects;
        let is_quiet = kind == MoveKind::Computer && !over || kind == MoveKind::Secret && timed_out;
        // A player who gets an answer needs no new board as well, unless it has changed.
        let is_answered = !over
            && (notice.is_some() || whisper.is_some())
            && matches!(source, Source::Chat(reply) if !reply.can_edit());
        let redraw = if is_quiet || is_answered { Redraw::InPlace } else { redraw };
        // A post goes before a live board, which must then be the last message again.
        let is_after_posts = !over && !posts.is_empty();
        // A question must be seen, and an ending is news to a group that shares the game.
        let is_typed = redraw == Redraw::AtFoot;
        let is_news = over && (is_typed || board.owner.is_none() && !actor.chat_row.private);
        let is_anew = is_after_posts || is_news || is_typed && matches!(act, Act::Stop(_));
        let change = Change {
            state,
            over,
            deadline: match deadline {
                _ if over => None,
                Some(after) if board.day.is_none() => after.map(|after| now + millis(after)),
                _ => board.deadline.filter(|_| !timed_out),
            },
            page: if matches!(source, Source::PrivateView) { String::new() } else { page.clone() },
            redraw: if is_anew { Redraw::Anew } else { redraw },
            posts,
            private_posts: effects.private_posts,
            only_for: only_for.clone(),
            has_sat_down: effects.has_sat_down,
            memory: effects.memory,
            scores,
            credits: effects.credits,
            listeners: services.registry().plugins_that(|plugin| plugin.manifest.hears_endings),
            today: services.today(),
        };
        let reservation = match source {
            Source::Chat(reply) if !is_after_posts && kind != MoveKind::Secret => reply.reserve(),
            _ => None,
        };
        let (player, claims_board) = (actor.player, reservation.is_some());
        let mover = actor.event.map(|event| Mover { event, player, claims_board });
        if let Some(saved) = services.store.commit(mover, &board, change).await?.saved()? {
            if over {
                services.metrics.finished_games(game.manifest.id).inc();
            }
            return Ok(Played {
                saved,
                notice,
                whisper,
                page,
                news: MoveNews { ping, ends_round: over || effects.ends_round, only_for },
                _reservation: reservation,
            });
        }
        // Moves that have lost a race try again one at a time, or most would lose the next race too.
        drop(reservation);
        if turn_to_retry.is_none() {
            turn_to_retry = Some(services.retry_lock(board.session).lock().await);
        }
        if let Act::Press(_, age @ BoardAge::Current) = &mut act {
            *age = BoardAge::Outdated(Some(board.revision));
        }
        board = services.store.board(actor.chat, board.session).await?.ok_or(Refusal::new("game-over"))?;
    }
    refuse("busy")
}

/// Shows a board again without a move, turned to `page` if one is given.
pub(crate) async fn redraw(
    who: &Caller,
    reply: &mut Reply,
    board: &Board,
    page: Option<&str>,
    how: Redraw,
) -> Handled {
    let reservation = reply.reserve();
    let mover = Mover { event: &who.event.key, player: who.player.id, claims_board: reservation.is_some() };
    reply.show(who.store().redraw(mover, board, page, how).await?.saved_or("game-over")?);
    Ok(())
}
