//! Drawing a board, a post or a notice as one chat sees it.

use super::compose::{Origin, compose, render};
use super::framework_views::{add_daily_ending, daily_ending, framework_view, offer_to_play_again};
use super::notice::{Notice, NoticeKind};
use super::queue::Destination;
use crate::adapter::{Abilities, Chat, Hearing, Message};
use crate::base::{Fault, StartLink, Subject};
use crate::game::Viewer;
use crate::registry::LoadedGame;
use crate::services::Services;
use crate::store::{BoardKind, BoardSnapshot, Content, StoreError};
use crate::view::{Text, View};
use crate::{Error, Lang, PlayerId};

pub(super) enum Drawn {
    /// With advice on how to let the bot hear everything, if the game would overhear this group but cannot.
    Message(Message, Option<String>),
    GameOff,
    /// The game failed, which no retry would mend. This says so to the chat.
    Failed(Notice),
}

impl Notice {
    pub(super) fn apology(services: &Services, chat: &Chat, lang: Option<Lang>) -> Self {
        let registry = services.registry();
        let text =
            registry.catalog.say(lang.or(registry.config.locale()).unwrap_or_default(), &"apology".into());
        Self::text(chat.clone(), text, NoticeKind::Fleeting)
    }

    /// A notice that cannot be drawn becomes an apology.
    pub(super) async fn draw(&mut self, to: &Destination) -> Option<Message> {
        match self.message(to).await {
            Ok(message) => return Some(message),
            Err(error) => to.services.report(Fault::Game, "a notice cannot be drawn", error),
        }
        *self = Self::apology(&to.services, &self.chat, self.asker.as_ref().map(|asker| asker.lang));
        self.message(to).await.ok()
    }

    pub(super) async fn message(&self, to: &Destination) -> Result<Message, Error> {
        let (view, mut abilities) = (self.view.clone(), to.connection.abilities.clone());
        abilities.pictures = self.pictures && view.picture.is_some();
        let message = if abilities.pictures {
            render(move || compose(view, Origin::NOTICE, &abilities)).await?
        } else {
            compose(view, Origin::NOTICE, &abilities)?
        };
        let asks = if let NoticeKind::Prompt { asks, .. } = &self.kind { Some(asks.clone()) } else { None };
        // Whoever asked is looking at the chat already, and the rest of a group need not hear of it.
        Ok(Message {
            reply_to: self.reply_to.clone(),
            asks,
            silent: !self.chat.private && !matches!(self.kind, NoticeKind::Ping(_)),
            ..message
        })
    }
}

/// How a board or a post is drawn.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Drawing {
    ForChat,
    /// As one player's private view.
    ForPlayer(PlayerId),
    /// Without its picture, unless that is all it has, to share a message with other posts.
    WordsOnly,
}

/// How one chat, or one player in it, sees a game.
pub(super) async fn viewer(
    to: &Destination,
    chat: &Chat,
    game: &LoadedGame,
    snapshot: &BoardSnapshot,
    only_for: Option<PlayerId>,
) -> Viewer {
    let (Destination { services, connection, .. }, registry) = (to, to.services.registry());
    let (BoardSnapshot { chat_row, session, .. }, adapter) = (snapshot, &connection.adapter);
    let lang = registry.chat_lang(chat_row, snapshot.lang);
    let hearing = if chat_row.private { Hearing::Everything } else { connection.hearing(chat).await };
    let seat_link = || adapter.deep_link(&StartLink::Seat(*session).to_string());
    let puzzle_link = || adapter.deep_link(&StartLink::Puzzle(game.manifest.id.into()).to_string());
    let is_daily = matches!(snapshot.content, Content::Game(BoardKind::Daily(_)));
    Viewer {
        bot_link: is_daily
            .then(|| puzzle_link().or_else(|| adapter.profile_link(&connection.identity().id)))
            .flatten(),
        audience: only_for.or(chat_row.player),
        private_link: (game.manifest.private_views || game.manifest.private_posts).then(seat_link).flatten(),
        page: snapshot.page.clone(),
        pictures: services.pictures(connection, chat_row),
        private: chat_row.private,
        over: snapshot.over,
        buttons: connection.abilities.buttons,
        edits: to.can_edit(snapshot),
        hearing,
        lang,
        names: snapshot.names.clone(),
        ..Viewer::new(*session, game.catalog.clone(), game.options_in(chat_row))
    }
}

pub(super) async fn draw_board(
    to: &Destination,
    chat: &Chat,
    snapshot: &BoardSnapshot,
    drawing: Drawing,
) -> Result<Drawn, StoreError> {
    let (Destination { services, connection, .. }, registry) = (to, to.services.registry());
    let (BoardSnapshot { chat_row, session, .. }, adapter) = (snapshot, &connection.adapter);
    let Some(game) = registry.game(&snapshot.game) else { return Ok(Drawn::GameOff) };
    let only_for = if let Drawing::ForPlayer(player) = drawing { Some(player) } else { None };
    let cx = viewer(to, chat, game, snapshot, only_for).await;
    let (lang, hearing) = (cx.lang, cx.hearing);
    let own = framework_view(to, &game.manifest, snapshot, &cx).await?;
    let ending = daily_ending(to, &game.manifest, snapshot, &cx);
    let (revision, is_private) = (snapshot.revision, only_for.is_some());
    let origin = Origin { session: Some(*session), revision, live: !snapshot.over, is_private };
    let (state, is_ordinary) = (snapshot.state.clone(), snapshot.content == Content::Game(BoardKind::Game));
    let pictures = cx.pictures && drawing != Drawing::WordsOnly;
    let abilities = Abilities { pictures, ..connection.abilities.clone() };
    let is_seat_news = snapshot.content == Content::Game(BoardKind::Seat) && !cx.edits;
    let is_news = snapshot.is_post || snapshot.is_start_or_end() || is_seat_news;
    let silent = !is_news || matches!(snapshot.content, Content::Joined(_) | Content::Left);
    let drawn = game.call(Subject::Session(*session), move |game: &LoadedGame| {
        let mut view = own.map_or_else(|| game.engine().view(&state, &cx), Ok)?;
        if is_ordinary && cx.over && !game.engine().has_seats(&state) {
            offer_to_play_again(&mut view, &game.manifest, &cx);
        }
        if let Some(ending) = ending {
            add_daily_ending(&mut view, ending);
        }
        // Its numbers would differ from those of the group's lobby, where the player is.
        if is_seat_news && !cx.buttons && !cx.over && game.engine().game_state(&state)?.is_none() {
            view = View::new(Text::new().bold(cx.say("title")).line(cx.say("seat-ready")));
        }
        view.picture.take_if(|_| drawing == Drawing::WordsOnly && !view.text.is_empty());
        Ok(Message { silent, ..compose(view, origin, &abilities)? })
    });
    let needs_advice = hearing != Hearing::Everything && game.manifest.overhears_groups && !chat_row.advised;
    Ok(match drawn.await {
        Ok(message) => Drawn::Message(message, needs_advice.then(|| adapter.hearing_advice(lang)).flatten()),
        Err(error) => {
            services.report(Fault::Game, format!("the board of game {} cannot be drawn", session.0), error);
            Drawn::Failed(Notice::apology(services, chat, Some(lang)))
        }
    })
}
