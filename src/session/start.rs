//! Starting games: `/start`, the links that it carries, and each game's own command.

use std::sync::Arc;

use super::caller::Caller;
use super::daily::daily;
use super::halt::Handled;
use super::moves::redraw;
use super::open::{NewGame, open_game};
use super::reply::Reply;
use super::seats::{rematch, show_seat};
use super::sharing::join;
use crate::base::{HOUR, Millis, SessionId, StartLink};
use crate::command::Call;
use crate::delivery::NoticeKind;
use crate::game::Manifest;
use crate::registry::LoadedGame;
use crate::store::{Board, Redraw};
use crate::view::View;
use crate::{Lang, Phrase, Refusal};

/// How long after a shared game has ended "Play again" still brings its other chats.
const OTHERS_FOLLOW_FOR: Millis = HOUR;

/// `/start`. Without a link, it starts the game that it names, else the configured one, and greets a new player.
pub(crate) async fn welcome(who: &Caller, reply: &mut Reply, call: &Call) -> Handled {
    let (registry, wanted) = (&who.event.registry, call.text.to_lowercase());
    match wanted.parse() {
        Ok(StartLink::Daily { group, code, game }) => {
            let game = registry.game(&game).ok_or(Refusal::new("game-off"))?;
            // Someone whom the group ignores may play the puzzle, but is not listed there.
            if !who.is_ignored_in(group).await? {
                reply.delivery.wake_all(&who.store().join_group_daily(group, &code, who.player.id).await?);
            }
            return start_daily(who, reply, game).await;
        }
        Ok(StartLink::Puzzle(game)) => {
            return start_daily(who, reply, registry.game(&game).ok_or(Refusal::new("game-off"))?).await;
        }
        Ok(StartLink::Join(code)) => return join(who, reply, &code).await,
        Ok(StartLink::Seat(session)) => return show_seat(who, reply, session).await,
        Ok(StartLink::Rematch(session)) => return rematch(who, reply, session).await,
        Err(()) => {}
    }
    let is_on = |game: &&Arc<LoadedGame>| who.check_is_on(game.manifest.id).is_ok();
    let named = registry.directory.game(&wanted).and_then(|info| registry.game(info.id));
    if named.is_none() && !wanted.is_empty() {
        let (word, games) =
            (call.text.chars().take(20).collect::<String>(), registry.games.iter().filter(is_on));
        return Err(Refusal::new("no-such-game")
            .with("word", word)
            .with("games", list_games(games, reply.lang))
            .into());
    }
    let game = named.or(registry.first_game().filter(is_on)).or(registry.games.iter().find(is_on));
    let game = game.ok_or(Refusal::new("no-games"))?;
    start(who, reply, game, Call::new(game.manifest.start.name, "")).await?;
    if !who.player.greeted {
        who.store().set_greeted(who.player.id).await?;
        let others = registry.games.iter().filter(is_on).filter(|other| !Arc::ptr_eq(other, game));
        let others = list_games(others, reply.lang);
        let greeting = Phrase::new(if others.is_empty() { "welcome" } else { "welcome-more" });
        let text = registry.catalog.say(reply.lang, &greeting.with("games", others));
        reply.tell(View::new(text), NoticeKind::Lasting);
    }
    Ok(())
}

async fn start_daily(who: &Caller, reply: &mut Reply, game: &Arc<LoadedGame>) -> Handled {
    start(who, reply, game, Call::new(game.manifest.start.name, "").with_flag(Manifest::DAILY)).await
}

/// A game's own command. It starts the game, or shows the one that is running.
pub(crate) async fn start(who: &Caller, reply: &mut Reply, game: &Arc<LoadedGame>, call: Call) -> Handled {
    who.event.authorise(game.manifest.start.role)?;
    if game.manifest.daily && call.flag(Manifest::DAILY) {
        return daily(who, reply, game, call).await;
    }
    let Some(board) = running(who, game) else {
        who.check_is_on(game.manifest.id)?;
        return open_game(who, reply, game, call, NewGame::Ordinary).await;
    };
    redraw(who, reply, board, Some(""), Redraw::Anew).await?;
    if !call.text.is_empty() || !call.flags.is_empty() {
        reply.refuse(Refusal::new("already-running"));
    }
    Ok(())
}

fn running<'a>(who: &'a Caller, game: &LoadedGame) -> Option<&'a Board> {
    who.found.boards.iter().find(|board| board.game == game.manifest.id && board.day.is_none())
}

/// Starts a game as an earlier session of it was started, and in the same chats. A daily puzzle, and a session
/// that is no longer stored, lead to an ordinary game.
pub(crate) async fn play_again(
    who: &Caller,
    reply: &mut Reply,
    game: &Arc<LoadedGame>,
    old: SessionId,
) -> Handled {
    let plain = Call::new(game.manifest.start.name, "");
    let ended = who.store().ended_session(old, game.manifest.id, who.chat_row.id).await?;
    let Some(ended) = ended.filter(|_| running(who, game).is_none()) else {
        return start(who, reply, game, plain).await;
    };
    who.event.authorise(game.manifest.start.role)?;
    who.check_is_on(game.manifest.id)?;
    let call =
        ended.call.filter(|call| !(game.manifest.daily && call.flag(Manifest::DAILY))).unwrap_or(plain);
    let is_recent = who.services.clock.now() < ended.ended_at + OTHERS_FOLLOW_FOR;
    let is_shared = game.manifest.shareable && !game.manifest.per_player;
    let brings_others = is_shared && is_recent && !who.is_ignored_in(old).await?;
    open_game(who, reply, game, call, if brings_others { NewGame::Again(old) } else { NewGame::Ordinary })
        .await
}

/// The games' titles, each with the command that starts it.
pub(crate) fn list_games<'a>(games: impl Iterator<Item = &'a Arc<LoadedGame>>, lang: Lang) -> String {
    let item = |game: &Arc<LoadedGame>| {
        let title = game.catalog.find(lang, &"title".into()).unwrap_or_else(|| game.manifest.id.into());
        format!("{title} /{}", game.manifest.start.name)
    };
    games.map(item).collect::<Vec<_>>().join(" · ")
}
