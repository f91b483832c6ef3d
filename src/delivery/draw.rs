//! A stored board or post, drawn as one chat sees it.

use std::sync::Arc;

use super::{
    Delivery, Notice, NoticeKind, Ticket,
    compose::{Origin, compose},
    gathering,
};
use crate::{
    Error, Lang,
    adapter::{Chat, Hearing, Message},
    game::Viewer,
    house::{Link, request},
    registry::LoadedGame,
    store::{Room, Showing, Slot, StoreError},
    tasks::blocking,
    view::{Action, Button, Emphasis, View},
};

impl Delivery {
    /// `None` if the game is off or fails, which no retry would mend.
    pub(super) async fn draw(
        self: &Arc<Self>,
        (link, room, chat): (&Arc<Link>, &Room, &Chat),
        showing: &Showing,
    ) -> Result<Option<Message>, StoreError> {
        let (store, registry) = (&self.house.store, self.house.registry());
        let Some(game) = registry.game(&showing.game).cloned() else { return Ok(None) };
        let lang = registry.chat_lang(room, showing.lang);
        let viewer = Viewer {
            lang,
            page: showing.page.clone(),
            pictures: self.house.pictures(link, room),
            private: room.private,
            over: showing.over,
            hearing: self.hearing((link, room, chat), &game, lang).await?,
            names: store.names(showing.session).await?,
            options: game.options_in(room),
            catalog: game.catalog.clone(),
        };
        let mut gathered = None;
        if let Slot::Gathering(day) = showing.slot {
            let ticket = Ticket {
                gathering: showing.session,
                code: showing.state.json.clone(),
                game: showing.game.clone(),
            };
            let entrants = store.entrants(showing.session, &showing.game, day).await?;
            let url = link.adapter.deep_link(&ticket.to_string());
            gathered = Some(gathering::view(&game.manifest, day, &entrants, url, &viewer));
        }
        let origin = Origin { session: showing.session, revision: showing.revision, live: !showing.over };
        let (state, abilities) = (showing.state.clone(), link.abilities.clone());
        let may_replay = showing.over && showing.slot == Slot::Ordinary && showing.page.is_empty();
        let drawn = blocking(move || {
            let mut view = gathered.map_or_else(|| game.rules.view(&state, &viewer), Ok)?;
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
