//! What is recorded when a game ends for a chat, because it is over or because the chat leaves it.

use super::db::{Query, sql};
use crate::base::{BoardId, Millis, SessionId};

/// The writes for a session's live boards, or for `only` one of them. They make its prompts due for deletion. For
/// each player who has another game open beside it, they note that this one has ended, so that a late move is not
/// taken for a move in the other.
pub(super) fn on_ending(session: SessionId, only: Option<BoardId>, now: Millis) -> [Query; 2] {
    let boards = "b.session_id = $1 AND +b.live = 1 AND b.id = COALESCE($2, b.id)";
    let prompts = format!(
        "UPDATE removals SET due_at = $3 WHERE chat_id IN (SELECT chat_id FROM boards b WHERE {boards})
         AND EXISTS (SELECT 1 FROM replies r WHERE r.chat_id = removals.chat_id AND r.message = removals.message
            AND r.session_id = $1 AND r.verb IS NOT NULL)"
    );
    let ended = format!(
        "INSERT INTO ended_games AS e (player_id, chat_id, topic, game, played_at, newest_session)
         SELECT t.player_id, b.chat_id, b.topic, b.game, t.played_at, MAX(o.session_id)
         FROM participants t CROSS JOIN boards b CROSS JOIN boards o
         WHERE t.session_id = $1 AND {boards} AND +b.chat_id = t.chat_id AND o.chat_id = b.chat_id
            AND o.topic = b.topic AND o.owner IN (0, t.player_id) AND o.live = 1 AND o.session_id <> $1
         GROUP BY t.player_id, b.chat_id, b.topic, b.game, t.played_at
         ON CONFLICT (player_id, chat_id, topic) DO UPDATE
         SET game = excluded.game, played_at = excluded.played_at, newest_session = excluded.newest_session
         WHERE e.played_at <= excluded.played_at"
    );
    let only = only.map(|board| board.0);
    [sql!(prompts, session, only, now), sql!(ended, session, only)]
}
