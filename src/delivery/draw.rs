//! A stored board or post, drawn as one chat sees it.

use std::sync::Arc;

use super::{
    Delivery, Notice, NoticeKind,
    compose::{Origin, compose},
    gathering,
};
use crate::{
    Error, Lang, Phrase, PlayerId,
    adapter::{Chat, Hearing, Message, Responder},
    game::Viewer,
    house::{Link, request},
    id::BoardId,
    link::Payload,
    metrics::Fault,
    registry::LoadedGame,
    store::{JOINED, LEFT, Room, Showing, Slot, StoreError},
    view::{Action, Button, Emphasis, View},
};

impl Delivery {
    /// Answers with a page of a board as one player alone may see it. It goes through the responder or not
    /// at all: no fallback may show it to the chat. With a `note`, it replaces the message that was pressed.
    pub fn whisper(
        self: &Arc<Self>,
        (link, room, chat): (Arc<Link>, Room, Chat),
        (board, player, page): (BoardId, PlayerId, String),
        responder: Box<dyn Responder>,
        note: Option<String>,
    ) {
        let delivery = self.clone();
        let whisper = async move {
            let Some(mut showing) = delivery.house.store.peek(board).await.map_err(Error::new)? else {
                return Ok(());
            };
            showing.page = page;
            let drawn =
                delivery.draw((&link, &room, &chat), &showing, Some(player)).await.map_err(Error::new)?;
            let Some(mut message) = drawn else { return Ok(()) };
            message.text = message.text.line(note.as_deref().unwrap_or_default());
            let sent = if note.is_some() { responder.edit(&message) } else { responder.notify(&message) };
            request(sent).await.map_err(Error::new)
        };
        self.house.tasks.spawn(async {
            if let Err(error) = whisper.await {
                tracing::warn!(%error, "a private view was lost");
            }
        });
    }

    /// `None` if the game is off or fails, which no retry would mend.
    pub(super) async fn draw(
        self: &Arc<Self>,
        (link, room, chat): (&Arc<Link>, &Room, &Chat),
        showing: &Showing,
        whisper_to: Option<PlayerId>,
    ) -> Result<Option<Message>, StoreError> {
        let (store, registry) = (&self.house.store, self.house.registry());
        let Some(game) = registry.game(&showing.game).cloned() else { return Ok(None) };
        let lang = registry.chat_lang(room, showing.lang);
        let seat = Payload::Seat(showing.session);
        let viewer = Viewer {
            session: showing.session,
            seats: Vec::new(),
            out: Vec::new(),
            turn: 0,
            audience: whisper_to.or(room.player),
            private_link: game
                .manifest
                .private_views
                .then(|| link.adapter.deep_link(&seat.to_string()))
                .flatten(),
            lang,
            page: showing.page.clone(),
            pictures: self.house.pictures(link, room),
            private: room.private,
            over: showing.over,
            hearing: self.hearing((link, room, chat), &game, lang).await?,
            names: showing.names.clone(),
            options: game.options_in(room),
            catalog: game.catalog.clone(),
        };
        // Some boards and posts are the framework's own.
        let mut own = None;
        if showing.page == LEFT && !showing.live {
            own = Some(View::new(viewer.say("left")));
        } else if let (JOINED, true, Ok(player)) =
            (showing.page.as_str(), showing.is_post(), showing.state.json.parse())
        {
            own = Some(View::new(
                viewer.say(Phrase::new("joined").with("name", viewer.name(PlayerId(player)))),
            ));
        }
        if let Slot::Gathering(day) = showing.slot {
            let ticket = Payload::Daily {
                gathering: showing.session,
                code: showing.state.json.clone(),
                game: showing.game.clone(),
            };
            let entrants = store.entrants(showing.session, &showing.game, day).await?;
            let url = link.adapter.deep_link(&ticket.to_string());
            own = Some(gathering::view(&game.manifest, day, &entrants, url, &viewer));
        }
        let origin = Origin {
            session: showing.session,
            revision: showing.revision,
            live: !showing.over,
            whispered: whisper_to.is_some(),
        };
        let (state, abilities) = (showing.state.clone(), link.abilities.clone());
        let may_replay = showing.over
            && showing.slot == Slot::Ordinary
            && showing.page.is_empty()
            && game.manifest.seats.is_none();
        let drawn = self.paint(move || {
            let mut view = own.map_or_else(|| game.rules.view(&state, &viewer), Ok)?;
            let starts = |line: &str| line.split(' ').next() == Some(game.manifest.start.name);
            let is_replay =
                |button: &Button<String>| matches!(&button.action, Action::Command(line) if starts(line));
            if may_replay && !view.rows.iter().flatten().any(is_replay) {
                let again = Button::command(viewer.say("play-again"), game.manifest.start.name);
                view.rows.insert(0, vec![again.emphasis(Emphasis::Primary)]);
            }
            compose(view, origin, &abilities, viewer.pictures)
        });
        let report = |error: &Error| {
            self.house.metrics.errors(Fault::Game).inc();
            tracing::error!(%error, game = showing.game, session = showing.session.0, "a board cannot be drawn");
            self.say(link, chat, registry.catalog.say(lang, &"apology".into()), NoticeKind::Fleeting);
        };
        Ok(drawn.await.inspect_err(report).ok())
    }

    /// What the bot hears in a chat. A group that the game would overhear, but cannot, is told once.
    async fn hearing(
        self: &Arc<Self>,
        (link, room, chat): (&Arc<Link>, &Room, &Chat),
        game: &LoadedGame,
        lang: Lang,
    ) -> Result<Hearing, StoreError> {
        if room.private {
            return Ok(Hearing::Everything);
        }
        let hearing =
            request(async { Ok(link.adapter.hearing(chat).await) }).await.unwrap_or(Hearing::Commands);
        if hearing != Hearing::Everything
            && game.manifest.overhears_groups
            && !room.advised
            && let Some(advice) = link.adapter.hearing_advice(lang)
            && self.house.store.set_advised(room).await?
        {
            self.say(link, chat, advice, NoticeKind::Lasting);
        }
        Ok(hearing)
    }

    fn say(self: &Arc<Self>, link: &Arc<Link>, chat: &Chat, text: String, kind: NoticeKind) {
        self.tell(
            link,
            Notice { chat: chat.clone(), view: View::new(text), reply_to: None, kind, pictures: false },
            None,
        );
    }
}
