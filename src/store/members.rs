//! Who has used the bot in each chat.

use super::db::{Query, Result, Row, Store, places, sql};
use super::events::EventKey;
use super::names::{LINKED, name_in};
use crate::PlayerId;
use crate::base::{DAY, Millis};
use crate::plugin::Player;

/// A player's dailies appear in a group's results for this long after they last played there.
pub(super) const MEMBER_FOR: Millis = 90 * DAY;

/// Records that a player has used the bot in a chat, and when if they played there.
pub(super) fn add_member(chat_id: i64, player: PlayerId, played_at: Option<Millis>) -> Query {
    let upsert = "INSERT INTO members AS m (chat_id, player_id, played_at)
        SELECT c.id, p.id, $3 FROM chats c, players p WHERE c.id = $1 AND p.id = $2
        ON CONFLICT (chat_id, player_id) DO UPDATE SET played_at = COALESCE($3, m.played_at)";
    sql!(upsert, chat_id, player, played_at)
}

pub(super) fn read_player(row: &Row) -> Result<Player> {
    Ok(Player { id: row.get("player")?, name: row.get("name")? })
}

/// A player, with all that can name them in a command.
pub(crate) struct Member {
    pub player: Player,
    pub account: String,
    pub handle: Option<String>,
}

impl Store {
    /// Those who have used the bot in a chat, or are in one of its games.
    pub async fn members(&self, chat_id: i64) -> Result<Vec<Member>> {
        let find = format!(
            "SELECT p.id AS player, {} AS name, a.account, p.handle FROM (
                SELECT player_id FROM members WHERE chat_id = $1
                UNION SELECT t.player_id FROM boards b CROSS JOIN participants t
                WHERE b.chat_id = $1 AND b.live = 1 AND t.session_id = b.session_id AND t.chat_id = $1
            ) m CROSS JOIN players p CROSS JOIN accounts a WHERE p.id = m.player_id AND a.player_id = p.id",
            name_in("$1")
        );
        let member = |row: &Row| {
            Ok(Member { player: read_player(row)?, account: row.get("account")?, handle: row.get("handle")? })
        };
        sql!(find, chat_id).all(self).await?.iter().map(member).collect()
    }

    /// Those of these players who are stored, in the order of their ids, as a chat knows them.
    pub async fn named_in(&self, chat_id: i64, mut ids: Vec<PlayerId>) -> Result<Vec<Player>> {
        const BATCH: usize = 32;
        let find = format!(
            "SELECT id AS player, {} AS name FROM players p WHERE id IN ({}) ORDER BY id",
            name_in("$1"),
            places(2, BATCH)
        );
        let mut players = Vec::new();
        ids.sort();
        for batch in ids.chunks(BATCH) {
            let mut find = sql!(find.clone(), chat_id);
            find.parameters.extend(batch.iter().cycle().take(BATCH).map(|&id| id.into()));
            players.extend(find.all(self).await?.iter().map(read_player).collect::<Result<Vec<_>>>()?);
        }
        Ok(players)
    }

    /// The id of a player's account on its platform.
    pub async fn account_of(&self, player: PlayerId) -> Result<Option<String>> {
        sql!("SELECT account FROM accounts WHERE player_id = $1", player).value(self).await
    }

    /// Keeps the dailies that a person plays elsewhere out of their groups' results, or not. `None` for a duplicate.
    pub async fn set_hidden(
        &self,
        event: &EventKey,
        player: PlayerId,
        is_hidden: bool,
    ) -> Result<Option<()>> {
        let update =
            sql!(format!("UPDATE players SET is_hidden = $2 WHERE id IN {LINKED}"), player, is_hidden);
        let redraw = format!(
            "UPDATE boards SET wanted = wanted + 1, due_at = $2 WHERE kind = 'group_daily' AND live = 1
            AND day >= $3 AND chat_id IN (SELECT chat_id FROM members WHERE player_id IN {LINKED})"
        );
        let redraw = sql!(redraw, player, self.now(), self.now() / DAY - 1);
        self.with_event(event, |db| db.execute_together(vec![update, redraw]).map(drop)).await
    }
}
