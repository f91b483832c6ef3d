//! Each day's puzzles, who has attempted them, and the groups that show their results.

use super::chats::{ChatRow, touched_chats};
use super::db::{Db, Result, Row, Store, sql};
use super::members::{MEMBER_FOR, add_member, read_player};
use super::names::{LINKED, name_in, server_chats};
use super::standings::{PLACES, Scope};
use crate::base::{ChatKey, Millis, SessionId};
use crate::plugin::{Attempt, GameResult, Player};
use crate::{Day, PlayerId};

/// How one member of a group has done at the day's puzzle.
pub(crate) struct DailyLine {
    pub player: Player,
    /// `None` while they are playing.
    pub result: Option<GameResult>,
}

pub(super) fn read_result(row: &Row) -> Result<GameResult> {
    Ok(GameResult {
        player: read_player(row)?,
        won: row.get::<Option<bool>>("won")? == Some(true),
        ranked: row.get("ranked")?,
        tries: row.get("tries")?,
        summary: row.get("summary")?,
    })
}

/// Gives a person's results of a day to each of their accounts that has the same attempt.
pub(super) fn copy_daily_results(db: &mut Db, player: PlayerId, day: Day) -> Result<()> {
    let copy = format!(
        "INSERT INTO results (game, player_id, chat_id, day, won, tries, hints, ranked, listed, summary, at, is_copy)
        SELECT r.game, p.id, r.chat_id, r.day, won, tries, hints, ranked, p.listed, summary, at, 1 FROM results r
        JOIN attempts own ON own.player_id = r.player_id AND own.game = r.game AND own.day = r.day
        JOIN attempts other ON other.session_id = own.session_id JOIN players p ON p.id = other.player_id
        WHERE r.player_id IN {LINKED} AND r.day = $2 AND r.is_copy = 0 AND p.id IN {LINKED} ON CONFLICT DO NOTHING"
);
    sql!(copy, player, day).execute_in(db).map(drop)
}

/// Has the groups that show a person's result of a day's puzzle drawn again, and returns them.
pub(super) fn redraw_group_dailies(
    db: &mut Db,
    who: PlayerId,
    game: &str,
    day: Day,
    now: Millis,
) -> Result<Vec<ChatKey>> {
    let groups = format!(
        "UPDATE boards SET wanted = wanted + 1, due_at = $4 WHERE chat_id IN (
            SELECT chat_id FROM members WHERE player_id IN {LINKED} AND played_at > $4 - {MEMBER_FOR}
        ) AND live = 1 AND owner = 0 AND game = $2 AND kind = 'group_daily' AND day = $3
        AND (EXISTS (SELECT 1 FROM participants WHERE session_id = boards.session_id AND player_id IN {LINKED})
            OR (SELECT is_hidden FROM players WHERE id = $1) = 0)"
);
    touched_chats(db, sql!(groups, who, game, day, now))
}

impl Store {
    /// The secret of this name, which becomes `fresh` if there is none yet.
    pub async fn secret(&self, name: &str, fresh: u64) -> Result<u64> {
        let keep = "INSERT INTO secrets (name, value) VALUES ($1, $2)
            ON CONFLICT (name) DO UPDATE SET name = $1 RETURNING value";
        let value: i64 = sql!(keep, name, fresh.cast_signed()).one(self).await?.get(0)?;
        Ok(value.cast_unsigned())
    }

    pub async fn puzzle(&self, game: &str, day: Day) -> Result<Option<String>> {
        let find = sql!("SELECT puzzle FROM puzzles WHERE game = $1 AND day = $2", game, day);
        find.value(self).await
    }

    /// Stores a day's puzzle, unless someone else was first, and returns the one that stands.
    pub async fn offer_puzzle(&self, game: &str, day: Day, puzzle: &str) -> Result<String> {
        let insert = "INSERT INTO puzzles (game, day, puzzle) VALUES ($1, $2, $3)
            ON CONFLICT (game, day) DO UPDATE SET game = $1 RETURNING puzzle";
        sql!(insert, game, day, puzzle).one(self).await?.get(0)
    }

    /// The session in which a player attempted a day's puzzle.
    pub async fn attempt(&self, game: &str, day: Day, player: PlayerId) -> Result<Option<SessionId>> {
        let find = "SELECT session_id FROM attempts WHERE player_id = $1 AND game = $2 AND day = $3";
        sql!(find, player, game, day).value(self).await
    }

    /// Adds a player to a group's daily results, if `code` is that of its link. Returns the chat to redraw.
    pub async fn join_group_daily(&self, id: SessionId, code: &str, who: PlayerId) -> Result<Vec<ChatKey>> {
        let mark = "UPDATE boards SET wanted = wanted + 1, due_at = $3 WHERE session_id = $1 AND code = $2";
        let (mark, now) = (sql!(mark, id, code, self.now()), self.now());
        self.transact(move |db| {
            let chats = touched_chats(db, mark)?;
            if chats.is_empty() {
                return Ok(chats);
            }
            let join = "INSERT INTO participants (session_id, player_id, chat_id, played_at)
            SELECT $1, $2, chat_id, $3 FROM boards WHERE session_id = $1 ON CONFLICT DO NOTHING RETURNING chat_id";
if let Some(chat_id) = sql!(join, id, who, now).value_in(db)? {
add_member(chat_id, who, Some(now)).execute_in(db)?;
}
            Ok(chats)
        })
        .await
    }

    /// How far a person has got with a day's puzzle. The result has this player's name in a chat.
    pub async fn progress(&self, player: PlayerId, game: &str, day: Day, chat_id: i64) -> Result<Attempt> {
        let find = format!(
            "SELECT p.id AS player, {} AS name, r.id, won, ranked, tries, summary, s.ended
            FROM attempts a JOIN players p ON p.id = a.player_id JOIN sessions s ON s.id = a.session_id
            LEFT JOIN results r ON r.game = $2 AND r.day = $3 AND r.player_id IN (SELECT s.starter UNION {})
            WHERE a.player_id = $1 AND a.game = $2 AND a.day = $3 ORDER BY r.at LIMIT 1",
            name_in("$4"),
            LINKED.trim_matches(['(', ')'])
        );
        Ok(match sql!(find, player, game, day, chat_id).first(self).await? {
            None => Attempt::NotBegun,
            Some(row) if row.has("id") => Attempt::Finished(read_result(&row)?),
            Some(row) if row.get("ended")? => Attempt::EndedWithoutResult,
            Some(_) => Attempt::Begun,
        })
    }

    /// The game of a puzzle of yesterday that ran out on a player in a chat, unless they have played there since.
    pub async fn ran_out(
        &self,
        player: PlayerId,
        chat_id: i64,
        today: Day,
        midnight: Millis,
    ) -> Result<Option<String>> {
        let find = "SELECT a.game FROM attempts a JOIN sessions s ON s.id = a.session_id
            JOIN participants t ON t.session_id = s.id AND t.player_id = $1
            WHERE a.player_id = $1 AND a.day = $3 - 1 AND t.chat_id = $2 AND s.ended = 1 AND s.updated_at >= $4
            AND NOT EXISTS (SELECT 1 FROM participants WHERE player_id = $1 AND chat_id = $2 AND played_at > t.played_at)";
        sql!(find, player, chat_id, today, midnight).value(self).await
    }

    /// The results of a day's puzzle in a chat or its server: winners best first, then the others who finished, then
    /// those still playing. They are those of whoever asked for it there, and of members who played it elsewhere.
    pub async fn daily_results(
        &self,
        game: &str,
        day: Day,
        chat: &ChatRow,
        scope: Scope,
    ) -> Result<Vec<DailyLine>> {
        let chats = if scope == Scope::Server { server_chats("$3") } else { "($3)".into() };
        let here = format!(
            "SELECT {} AS name, p.id AS player, account, r.id, won, ranked, tries, summary FROM (
                SELECT player_id, MAX(asked) AS asked FROM (
                    SELECT t.player_id, 1 AS asked FROM boards b CROSS JOIN participants t
                    WHERE b.chat_id IN {chats} AND b.game = $1 AND b.day = $2 AND t.session_id = b.session_id
                    UNION ALL SELECT player_id, 0 FROM members WHERE chat_id IN {chats} AND played_at > $4
                ) m GROUP BY player_id
            ) m JOIN players p ON p.id = m.player_id JOIN accounts a ON a.player_id = p.id
            LEFT JOIN results r ON r.player_id = p.id AND r.game = $1 AND r.day = $2
            WHERE asked = 1 OR r.id IS NOT NULL AND p.is_hidden = 0
            ORDER BY r.id IS NULL, COALESCE(won, 0) DESC, ranked DESC, tries, hints, r.at, p.id LIMIT 1000",
            name_in("$3")
        );
        let everywhere = format!(
            "SELECT name, p.id AS player, '' AS account, r.id, won, ranked, tries, summary
            FROM results r CROSS JOIN players p WHERE r.game = $1 AND r.day = $2 AND r.listed = 1 AND ranked = 1
            AND won = 1 AND tries IS NOT NULL AND p.id = r.player_id ORDER BY tries, hints, at LIMIT {PLACES}"
);
        let find = if scope == Scope::Bot {
            sql!(everywhere, game, day)
        } else {
            sql!(here, game, day, chat.id, self.now() - MEMBER_FOR)
        };
        let is_heard =
            |row: &&Row| row.get("account").is_ok_and(|it: &str| !chat.settings.ignored.contains(it));
        let line = |row: &Row| {
            Ok(DailyLine {
                player: read_player(row)?,
                result: row.has("id").then(|| read_result(row)).transpose()?,
            })
        };
        find.all(self).await?.iter().filter(is_heard).map(line).collect()
    }
}
