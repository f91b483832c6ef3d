//! One game in several chats: `/invite`, `/join` and `/leave`.

use std::sync::Arc;

use super::caller::Caller;
use super::halt::{Halt, Handled, refuse};
use super::incoming::Incoming;
use super::moves::{Move, play};
use super::reply::Reply;
use super::seats::give_up_seat;
use crate::base::{MINUTE, StartLink, new_code, read_code};
use crate::command::Role;
use crate::delivery::NoticeKind;
use crate::engine::Act;
use crate::game::StopBy;
use crate::registry::LoadedGame;
use crate::store::{Board, BoardKind, CODE_LASTS, MAX_CHATS, Redraw};
use crate::view::{Button, Text, View};
use crate::{Phrase, Refusal};

fn check_may_share(who: &Caller) -> Handled {
    who.event.authorise(if who.chat_row.settings.anyone_shares { Role::Player } else { Role::ChatAdmin })
}

pub(crate) async fn invite(who: &Caller, reply: &mut Reply, board: &Board) -> Handled {
    check_may_share(who)?;
    if board.owner.is_some() {
        return refuse("not-shareable");
    }
    let (code, registry) = (new_code(&mut who.services.clock.rng()?), &who.event.registry);
    who.store().invite(&who.event.key, board.session, &code).await?.ok_or(Halt::Ignored)?;
    let say = |phrase| registry.catalog.say(registry.chat_lang(&who.chat_row, who.player.lang), &phrase);
    let text = Text::from(say(Phrase::new("invite").with("minutes", CODE_LASTS / MINUTE)));
    let view = View::new(text.line(who.line_for_any_platform(&format!("join {code}"))));
    // Every platform's link, since the people invited may be on any.
    let payload = StartLink::Join(code).to_string();
    let urls = who.services.connections.iter().filter_map(|it| it.adapter.deep_link(&payload));
    reply.tell(view.row(urls.map(|url| Button::link(say("invite-link".into()), url))), NoticeKind::Public);
    Ok(())
}

pub(crate) async fn join(who: &Caller, reply: &mut Reply, code: &str) -> Handled {
    check_may_share(who)?;
    let (store, code) = (who.store(), read_code(code));
    if code.is_empty() {
        return refuse("join-how");
    }
    let (session, game) = who.try_code(store.invited(&code)).await?.ok_or(Refusal::new("join-unknown"))?;
    if who.is_ignored_in(session).await? {
        return refuse("ignored-there");
    }
    who.check_is_on(who.event.registry.game(&game).ok_or(Refusal::new("game-off"))?.manifest.id)?;
    if store.board(&who.event.at.chat, session).await?.is_some_and(|board| board.live) {
        return refuse("join-already");
    }
    let Some(saved) =
        store.add_board(&who.event.key, session, who.new_board(BoardKind::Game)).await?.saved()?
    else {
        return match store.count_chats(session).await? {
            0 => refuse("join-unknown"),
            MAX_CHATS.. => Err(Refusal::new("join-full").with("count", MAX_CHATS).into()),
            _ => refuse("join-running"),
        };
    };
    reply.show(saved);
    Ok(())
}

/// Those who sat down in a chat that leaves give up their seats. When the last chat of a shared game leaves, the game ends.
pub(crate) async fn leave(who: &Caller, reply: &mut Reply, game: &Arc<LoadedGame>, board: &Board) -> Handled {
    check_may_share(who)?;
    // The seats go first, so that a kill cannot leave a game waiting for players who have no board.
    if game.manifest.seats.is_some() && who.store().count_chats(board.session).await? > 1 {
        for player in who.store().seated_in(board.session, board.chat_id).await? {
            give_up_seat(&who.delivery, board.session, player).await?;
        }
        if who.store().count_chats(board.session).await? == 0 {
            return who.mark_seen().await;
        }
    }
    if let Some(saved) = who.store().leave(&who.event.key, board).await?.saved()? {
        reply.show(saved);
        return Ok(());
    }
    if !who.store().was_left(board.session).await? {
        return refuse("leave-last");
    }
    // The player who started it may have left, so whoever may leave may also stop it.
    let mut event = Incoming::clone(&who.event);
    event.sender.admin = Some(true);
    let mv = Move { game, board, act: Act::Stop(StopBy::Command), redraw: Redraw::Anew };
    play(&Caller { event: Arc::new(event), ..who.clone() }, reply, mv).await
}
