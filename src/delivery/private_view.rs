//! A page of a board as one player alone may see it, which follows the game where the platform allows.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use dashmap::DashMap;
use tokio::sync::Mutex;

use super::draw::{Drawing, Drawn, draw_board};
use super::queue::Destination;
use crate::adapter::{Chat, Editor, Failure, Message, Responder};
use crate::base::{BoardId, MINUTE, Millis, SessionId};
use crate::services::request;
use crate::store::Redraw;
use crate::{Error, Lang, PlayerId};

/// How long a view follows its game after its player last asked for it or pressed it.
const FOLLOWS_FOR: Millis = 14 * MINUTE;
/// The longest flood limit that a refresh waits for.
const LONGEST_WAIT: Duration = Duration::from_secs(10);

pub(crate) struct PrivateView {
    pub session: SessionId,
    pub board: BoardId,
    pub player: PlayerId,
    pub lang: Lang,
    pub page: String,
    /// A line to add below it.
    pub note: Option<String>,
    /// In place, it replaces the view that was pressed.
    pub redraw: Redraw,
}

/// The private views that follow each game, one for each player. They are kept in memory only.
#[derive(Default)]
pub(super) struct LiveViews(DashMap<SessionId, Vec<Arc<LiveView>>>);

struct LiveView {
    to: Destination,
    chat: Chat,
    view: PrivateView,
    /// Locked while the view is drawn and sent, so that an older one cannot replace a newer.
    editor: Mutex<Option<Box<dyn Editor>>>,
    /// Whether a refresh is waiting to begin, which will show any further moves too.
    is_queued: AtomicBool,
    until: Millis,
}

impl LiveViews {
    /// Sends a view through the responder or not at all, so that the chat never sees it.
    pub fn send(&self, to: Destination, chat: Chat, view: PrivateView, responder: Box<dyn Responder>) {
        let (editor, until) = (responder.editor(), to.now() + FOLLOWS_FOR);
        let follows = editor.is_some();
        let live =
            Arc::new(LiveView { to, chat, view, editor: Mutex::new(editor), is_queued: false.into(), until });
        if follows {
            let mut views = self.0.entry(live.view.session).or_default();
            views.retain(|other| other.view.player != live.view.player);
            views.push(live.clone());
        }
        live.to.services.clone().tasks.spawn(async move {
            let (_editor, LiveView { to, view, .. }) = (live.editor.lock().await, &*live);
            let send = async {
                let Some(mut message) = live.draw(&view.page).await? else { return Ok(()) };
                message.text = message.text.line(view.note.clone().unwrap_or_default());
                let in_place = view.redraw == Redraw::InPlace;
                request(if in_place { responder.edit(&message) } else { responder.notify(&message) })
                    .await
                    .map_err(Error::new)
            };
            if let Err(error) = send.await {
                to.give_up("a private view was lost", error);
            }
        });
    }

    /// Brings some players' views of a game up to date.
    pub fn refresh(&self, session: SessionId, is_wanted: impl Fn(PlayerId) -> bool) {
        let views = self.0.get(&session).map(|views| views.clone()).unwrap_or_default();
        for live in views.into_iter().filter(|live| is_wanted(live.view.player)) {
            if !live.is_queued.swap(true, Ordering::SeqCst) {
                live.to.services.clone().tasks.spawn(async move { live.refresh().await });
            }
        }
    }

    pub fn prune(&self, now: Millis) {
        self.0.retain(|_, views| {
            views.retain(|live| live.until > now);
            !views.is_empty()
        });
    }
}

impl LiveView {
    /// If this fails, the next move or the player's next press brings the view up to date.
    async fn refresh(&self) {
        let mut editor = self.editor.lock().await;
        self.is_queued.store(false, Ordering::SeqCst);
        for is_retry in [false, true] {
            let Some(edit) = editor.as_ref() else { return };
            let Ok(Some(message)) = self.draw("").await else { return };
            match request(edit.edit(&message)).await {
                Err(Failure::RetryAfter(wait)) if wait <= LONGEST_WAIT && !is_retry => {
                    tokio::time::sleep(wait).await;
                }
                Ok(()) | Err(Failure::RetryAfter(_) | Failure::Transient(_)) => return,
                // The player has dismissed it.
                Err(_) => *editor = None,
            }
        }
    }

    /// `None` if its game is gone or switched off.
    async fn draw(&self, page: &str) -> Result<Option<Message>, Error> {
        let Self { to, chat, view, .. } = self;
        let Some(mut snapshot) = to.services.store.snapshot(view.board).await.map_err(Error::new)? else {
            return Ok(None);
        };
        (snapshot.page, snapshot.chat_row.settings.language) = (page.into(), Some(view.lang.tag().into()));
        Ok(
            match draw_board(to, chat, &snapshot, Drawing::ForPlayer(view.player))
                .await
                .map_err(Error::new)?
            {
                Drawn::Message(message, _) => Some(message),
                Drawn::GameOff => None,
                Drawn::Failed(apology) => Some(apology.message(to).await?),
            },
        )
    }
}
