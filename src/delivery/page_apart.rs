//! A page of a game that is shown in a message of its own.

use std::sync::Arc;

use super::draw::viewer;
use super::notice::PAGE_STAYS;
use super::queue::Destination;
use crate::adapter::Chat;
use crate::base::{Pace, Rate, Subject};
use crate::registry::LoadedGame;
use crate::store::BoardSnapshot;
use crate::view::View;
use crate::{Error, PlayerId};

impl Destination {
    /// The snapshot's page, as the whole chat or one player may see it.
    pub(crate) async fn view_page(
        &self,
        chat: &Chat,
        game: &Arc<LoadedGame>,
        snapshot: BoardSnapshot,
        only_for: Option<PlayerId>,
    ) -> Result<View<String>, Error> {
        let cx = viewer(self, chat, game, &snapshot, only_for).await;
        game.call(Subject::Session(snapshot.session), move |game| game.engine().view(&snapshot.state, &cx))
            .await
    }

    /// Whether this group has not been shown the page, as it is now, lately. It then counts as shown.
    pub(crate) fn is_new_page(&self, BoardSnapshot { session, revision, page, .. }: &BoardSnapshot) -> bool {
        let key = format!("page {:?} {} {revision:?} {page}", self.key, session.0);
        matches!(
            self.services.reported.admit(&key, Rate { count: 1, per: PAGE_STAYS }, self.now()),
            Pace::Fine
        )
    }
}
