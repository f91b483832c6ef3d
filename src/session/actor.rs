//! Who makes a move, and what a game is told about them.

use std::time::Duration;

use super::caller::Caller;
use super::halt::{Halt, refuse};
use crate::base::{ChatKey, system_time};
use crate::game::Turn;
use crate::registry::LoadedGame;
use crate::services::Services;
use crate::store::{Board, ChatRow, EventKey};
use crate::{Error, Lang, PlayerId};

/// Who acts. A timer acts as the game's starter, with no event.
pub(super) struct Actor<'a> {
    pub event: Option<&'a EventKey>,
    pub player: PlayerId,
    pub admin: Option<bool>,
    pub pictures: bool,
    pub lang: Option<Lang>,
    /// For the answer to a form, the revision of the board that opened it.
    pub form_revision: Option<i64>,
    pub chat: &'a ChatKey,
    pub chat_row: &'a ChatRow,
}

impl<'a> Actor<'a> {
    pub fn of(Caller { services, event, player, chat_row, .. }: &'a Caller) -> Self {
        let (admin, pictures) = (event.is_chat_admin(), services.pictures(&event.connection, chat_row));
        let (chat, lang) = (&event.at.chat, player.lang);
        Self {
            event: Some(&event.key),
            player: player.id,
            admin,
            pictures,
            lang,
            form_revision: event.form_revision,
            chat,
            chat_row,
        }
    }

    /// For what is done in a player's name, with no event.
    pub fn absent(player: PlayerId, chat: &'a ChatKey, chat_row: &'a ChatRow) -> Self {
        Self {
            event: None,
            player,
            admin: Some(false),
            pictures: false,
            lang: None,
            form_revision: None,
            chat,
            chat_row,
        }
    }

    pub fn context(&self, services: &Services, game: &LoadedGame) -> Result<Turn, Error> {
        let (now, options) = (system_time(services.clock.now()), game.options_in(self.chat_row));
        let cx = Turn::new(self.player, now, services.today(), options, services.clock.rng()?);
        let (registry, private) = (services.registry(), self.chat_row.private);
        let time_of_day =
            Duration::from_millis(registry.config.time_of_day(services.clock.now()).unsigned_abs());
        let lang = registry.chat_lang(self.chat_row, self.lang);
        let buttons = has_buttons(services, &self.chat.platform);
        Ok(Turn { buttons, pictures: self.pictures, admin: self.admin, time_of_day, lang, private, ..cx })
    }
}

/// A platform that this node does not serve is taken to have buttons.
pub(super) fn has_buttons(services: &Services, platform: &str) -> bool {
    services.connection(platform).is_none_or(|connection| connection.abilities.buttons)
}

/// Refuses someone whom a chat of the game ignores. A private chat makes nobody the admin of a shared game.
pub(super) fn actor_at<'a>(who: &'a Caller, board: &Board) -> Result<Actor<'a>, Halt> {
    let (actor, is_bot_admin) = (Actor::of(who), who.event.is_bot_admin());
    if who.found.ignored_in.contains(&board.session) && !is_bot_admin {
        return refuse("ignored-there");
    }
    Ok(Actor {
        admin: if who.event.chat.private && board.shared { Some(is_bot_admin) } else { actor.admin },
        ..actor
    })
}
