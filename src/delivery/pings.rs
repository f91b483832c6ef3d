//! Telling players that a game waits for them.

use std::sync::Arc;

use super::notice::{Notice, NoticeKind, SentPings};
use crate::Phrase;
use crate::adapter::Chat;
use crate::base::SessionId;
use crate::game::Ping;
use crate::services::{Connection, Services};
use crate::store::StoreError;
use crate::view::{Account, Style, Text, View, is_invisible};

/// The notices that ping each player in the chat where they sat down. In a secret round, that is only their private chat.
pub(super) async fn pings(
    services: &Services,
    session: SessionId,
    ping: Ping,
    sent: Arc<SentPings>,
) -> Result<Vec<(Arc<Connection>, Notice)>, StoreError> {
    let (registry, mut notices) = (services.registry(), Vec::new());
    let mut found = services.store.whereabouts(session).await?;
    found.retain(|it| {
        let is_right_chat = if ping.is_secret { it.chat_row.private } else { it.is_seat };
        is_right_chat && ping.players.contains(&it.player) && !it.chat_row.settings.no_pings
    });
    for players in found.chunk_by(|one, next| (&one.chat, &one.topic) == (&next.chat, &next.topic)) {
        let Some((first, connection)) =
            players.first().and_then(|it| Some((it, services.connection(&it.chat.platform)?)))
        else {
            continue;
        };
        let phrase = match ping.time_left {
            Some(left) => Phrase::new("ping-reminder").with("seconds", left.as_secs_f64().round() as i64),
            None => Phrase::new("ping"),
        };
        let names = players.iter().filter(|it| !it.chat_row.private).fold(Text::new(), |text, it| {
            text.styled(
                if is_invisible(&it.name) { "?" } else { &it.name },
                Style::Mention(Account(it.account.clone())),
            )
            .plain(" ")
        });
        let text =
            names.plain(registry.catalog.say(registry.chat_lang(&first.chat_row, first.lang), &phrase));
        let chat = Chat { private: first.chat_row.private, ..Chat::group(&first.chat.chat) };
        let chat = chat.topic(Some(&first.topic).filter(|topic| !topic.is_empty()));
        notices.push((
            connection.clone(),
            Notice {
                view: View::new(text),
                ..Notice::text(chat, String::new(), NoticeKind::Ping(sent.clone()))
            },
        ));
    }
    Ok(notices)
}
