//! The stored player and chat behind an event.

use std::sync::Arc;

use super::halt::{Halt, Handled, refuse};
use super::incoming::Incoming;
use crate::PlayerId;
use crate::base::{MINUTE, Pace, Rate, SessionId};
use crate::delivery::Delivery;
use crate::services::Services;
use crate::store::{BoardKind, ChatRow, Lookup, LookupKey, NewBoard, Player, Store, StoreError};
use crate::view::Text;

/// A player may try this many wrong codes in so long.
const WRONG_CODES: Rate = Rate { count: 5, per: 10 * MINUTE };

#[derive(Clone)]
pub(crate) struct Caller {
    pub services: Arc<Services>,
    pub delivery: Arc<Delivery>,
    pub event: Arc<Incoming>,
    /// What the store held when the event was taken up.
    pub found: Arc<Lookup>,
    pub player: Player,
    pub chat_row: ChatRow,
}

/// Stores an event's sender and chat, or brings them up to date.
pub(crate) async fn resolve_player(
    delivery: &Arc<Delivery>,
    event: &Arc<Incoming>,
    found: &Arc<Lookup>,
) -> Result<Caller, StoreError> {
    let (store, profile) = (&delivery.services.store, event.profile());
    let mut player = match found.player.clone() {
        Some(player) => player,
        None => store.add_player(&profile).await?,
    };
    let chat_row = match found.chat_row.clone() {
        Some(chat_row) => chat_row,
        None => store.add_chat(&event.at.chat, event.chat.private.then_some(player.id)).await?,
    };
    if !player.matches(&profile) {
        player = store.update_player(player, &profile, chat_row.id).await?;
    }
    let (services, delivery) = (delivery.services.clone(), delivery.clone());
    Ok(Caller { services, delivery, event: event.clone(), found: found.clone(), player, chat_row })
}

impl Caller {
    pub fn store(&self) -> &Store {
        &self.services.store
    }

    /// Records an event that commits nothing, and halts if it is a duplicate.
    pub async fn mark_seen(&self) -> Handled {
        if self.store().mark_seen(&self.event.key).await? { Ok(()) } else { Err(Halt::Ignored) }
    }

    /// Looks a code up, unless they have lately tried too many that were wrong.
    pub async fn try_code<T>(
        &self,
        find: impl Future<Output = Result<Option<T>, StoreError>>,
    ) -> Result<Option<T>, Halt> {
        let (attempts, account) = (&self.services.wrong_codes, self.event.account());
        if let Pace::TooFast { .. } = attempts.admit(&account, WRONG_CODES, self.services.clock.steady()) {
            return refuse("join-too-many");
        }
        let found = find.await;
        if !matches!(found, Ok(None)) {
            attempts.refund(&account, WRONG_CODES);
        }
        Ok(found?)
    }

    /// Whether any chat of a session ignores them. They may then not reach its board from another chat.
    pub async fn is_ignored_in(&self, session: SessionId) -> Result<bool, StoreError> {
        let (platform, account) = (self.event.connection.platform, self.event.sender.id.clone());
        Ok(!self.event.is_bot_admin() && self.store().is_ignored(session, platform, account).await?)
    }

    /// The caller as the owner of a board, if they may play it. An admin who writes in the group's own name has
    /// the group's id, but their presses come from their own account, so any admin may play the group's board.
    pub async fn as_owner(&self, owner: PlayerId) -> Result<Option<Self>, Halt> {
        if owner == self.player.id {
            return Ok(Some(self.clone()));
        }
        let key = LookupKey { account: &self.event.chat.id, ..self.event.lookup_key(None) };
        let group =
            self.store().look_up(key).await?.player.filter(|it| it.id == owner && !self.event.chat.private);
        let Some(player) = group else { return Ok(None) };
        Ok(self.event.is_chat_admin().ok_or(Halt::NeedsAdmin)?.then(|| Self { player, ..self.clone() }))
    }

    /// A command line to send in another chat, and again for each platform whose prefix is not this one's.
    pub fn line_for_any_platform(&self, line: &str) -> Text {
        let own = self.event.connection.abilities.prefix;
        let others = self.services.connections.iter().filter(|other| other.abilities.prefix != own);
        others.fold(Text::new().code(format!("{own}{line}")), |text, other| {
            let name = Text::from(format!("{}: ", other.platform));
            // A slash in the same span as its command would be printed as this platform's prefix.
            text.line(match other.abilities.prefix {
                "/" => name.plain("/").code(line),
                prefix => name.code(format!("{prefix}{line}")),
            })
        })
    }

    /// Refuses a game that is switched off in this chat.
    pub fn check_is_on(&self, game: &str) -> Handled {
        if self.chat_row.settings.off.contains(game) { refuse("game-off") } else { Ok(()) }
    }

    /// A board at their address. It is theirs alone if it is a daily puzzle's or a seat's.
    pub fn new_board(&self, kind: BoardKind) -> NewBoard {
        let (chat_id, topic, Player { id: player, lang, .. }) =
            (self.chat_row.id, self.event.at.topic.clone(), &self.player);
        let is_owned = matches!(kind, BoardKind::Daily(_) | BoardKind::Seat);
        NewBoard { chat_id, topic, kind, player: *player, lang: *lang, is_owned, code: None }
    }
}
