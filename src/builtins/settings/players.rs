//! The part of `/settings` that has the bot ignore a player.

use super::menu::{Menu, Opened, button, in_rows};
use crate::Phrase;
use crate::store::StoreError;
use crate::view::{Text, View};

/// Players to a page of the list, and the most that it offers or holds.
const PAGE: usize = 8;
pub(super) const MAX_LISTED: usize = 200;

/// Which page of the list to show.
#[derive(Clone, Copy)]
pub(super) enum Showing<'a> {
    Page(usize),
    /// The one with this account, which has just been tapped.
    Tapped(&'a str),
}

impl Menu<'_> {
    /// Those who are ignored or have played here lately. They are in the order of their names, so that a tap
    /// moves none of them.
    pub async fn players(&self, showing: Showing<'_>) -> Result<View, StoreError> {
        let ignored = &self.chat_row.settings.ignored;
        let mut players = self.who.store().recent_players(&self.chat_row, MAX_LISTED as i64).await?;
        players.retain(|(account, _)| *account != self.who.event.sender.id || ignored.contains(account));
        let tapped = if let Showing::Tapped(account) = showing { Some(account) } else { None };
        // Someone who has not played here lately is shown by their id, since any id can be typed.
        for account in ignored.iter().map(String::as_str).chain(tapped) {
            if players.iter().all(|(known, _)| known != account) {
                players.push((account.to_owned(), String::new()));
            }
        }
        players.sort_by_cached_key(|(account, name)| (name.to_lowercase(), account.clone()));

        let (free_rows, columns) = (self.free_rows(None), self.who.event.connection.abilities.columns.max(1));
        let name_rows = if players.len() > PAGE.min(free_rows * columns) { free_rows - 1 } else { free_rows };
        let size = PAGE.min(name_rows * columns);
        let pages = players.len().div_ceil(size).max(1);
        let page = match showing {
            Showing::Page(page) => page % pages,
            Showing::Tapped(account) => players.iter().position(|it| it.0 == account).unwrap_or(0) / size,
        };
        let entry = |(account, name): &(String, String)| {
            let is_ignored = ignored.contains(account);
            // A second tap repeats the first, and does not undo it.
            let verb = if is_ignored == (tapped == Some(account)) { "ignore" } else { "hear" };
            let mark = if is_ignored { "🔇" } else { "🔊" };
            button(
                format!("{mark} {}", if name.is_empty() { account } else { name }),
                format!("{verb} {account}"),
            )
        };
        let mut rows =
            in_rows(&players.iter().skip(page * size).take(size).map(entry).collect::<Vec<_>>(), name_rows);
        let more = Phrase::new("settings-more").with("page", page + 1).with("pages", pages);
        rows.extend((pages > 1).then(|| vec![button(self.say(more), format!("players {}", page + 1))]));
        let about =
            self.say(if players.is_empty() { "settings-no-players" } else { "settings-players-about" });
        let text = Text::new().bold(self.say("settings-players")).line(about);
        Ok(self.page(None, Opened { path: "players".into(), text, rows }))
    }
}
