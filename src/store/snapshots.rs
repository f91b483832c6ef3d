//! Claiming a pending board or post for delivery, and recording that it was shown.

use super::boards::{BoardKind, Redraw, stored_state};
use super::chats::{CHAT_COLUMNS, ChatRow, hold_chat};
use super::db::{Db, Query, Result, Store, sql};
use super::names::name_in;
use super::pending::{Pending, Removal, add_removal, remember};
use crate::adapter::MessageId;
use crate::base::{BoardId, ChatKey, Millis, SECOND, SessionId};
use crate::engine::StoredState;
use crate::{Day, Lang, PlayerId};

/// How long a node that has died keeps others from what it was delivering.
pub(crate) const LEASE: Millis = 15 * SECOND;

/// What a board or a post shows.
#[derive(Clone, PartialEq)]
pub(crate) enum Content {
    /// A page of the game, on a board of this kind.
    Game(BoardKind),
    /// That this chat has left the game.
    Left,
    /// That this player has brought another chat to the game.
    Joined(PlayerId),
    /// A group's results of a day's puzzle, and the code of the link to it.
    GroupDaily(Day, String),
}

/// All that is needed to draw a board or a post, and to put it in its place.
pub(crate) struct BoardSnapshot {
    pub chat_row: ChatRow,
    pub session: SessionId,
    pub game: String,
    pub content: Content,
    pub state: StoredState,
    pub is_post: bool,
    /// `None` for a post to every chat, whose buttons are never up to date.
    pub revision: Option<i64>,
    pub over: bool,
    /// When the session last changed.
    pub updated_at: Millis,
    started_at: Millis,
    /// For a post that has been tried, the id of the last post that shares its message.
    pub last_merged: Option<i64>,
    /// A hash of what the board's message shows, if that cannot be edited.
    pub look: Option<String>,
    pub lang: Option<Lang>,
    pub topic: String,
    pub page: String,
    /// The board's message, if it has one.
    pub message: Option<MessageId>,
    pub redraw: Redraw,
    /// How many of the board's changes have been shown, and how many there have been.
    shown: i64,
    pub wanted: i64,
    pub names: Vec<(PlayerId, String)>,
    /// How often its delivery has failed since it last worked.
    pub failures: u32,
}

impl BoardSnapshot {
    /// What tells this delivery from every other, and stays the same until it has been recorded.
    pub fn delivery_key(&self, pending: Pending) -> String {
        let Self { started_at, state, page, message, .. } = self;
        // The state tells it from one that was made before a backup was restored.
        format!(
            "{pending:?} {started_at} {} {message:?} {page} {}",
            if self.is_post { 0 } else { self.wanted },
            state.json
        )
    }

    /// Whether this is a board that its chat has not seen before, or one whose game has ended.
    pub fn is_start_or_end(&self) -> bool {
        !self.is_post && (self.shown == 0 || self.over)
    }

    /// Whether the board's message is up to date, and only waits to be posted again.
    pub fn is_up_to_date(&self) -> bool {
        self.shown >= self.wanted
    }
}

/// The message that now shows a board.
pub(crate) struct Shown {
    pub message: MessageId,
    /// Whether it was edited for want of a new message, and is to be posted again when there is room.
    pub needs_repost: bool,
    pub look: Option<String>,
}

/// Why a board is no longer tried.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Suspension {
    /// The bot could not write in its chat.
    Unreached,
    /// It could not be drawn, or was rejected.
    Faulty,
}

/// What follows from a board's being shown.
#[derive(Default)]
pub(crate) struct AfterShown {
    /// Whether the board has changed again meanwhile, or is still to be posted again.
    pub is_behind: bool,
    /// The message that the board has replaced.
    pub replaced: Option<Removal>,
}

pub(super) fn read_snapshot(db: &mut Db, pending: &Pending) -> Result<Option<BoardSnapshot>> {
    let (columns, tables) = match pending {
        Pending::Post(_) => (
            "x.state, x.state_version, x.revision, x.ended, NULL AS message, 0 AS has_left, joined_player,
                last_merged",
            "posts x JOIN boards b ON b.id = x.board_id",
        ),
        _ => (
            "s.state, s.state_version, s.revision, ended, b.message, b.has_left, NULL AS joined_player,
                NULL AS last_merged",
            "boards x JOIN boards b ON b.id = x.id",
        ),
    };
    // A name is one line. A private chat's board follows its player's language.
    let find = format!(
        "SELECT {columns}, x.page, x.failures, b.session_id, b.game, b.topic, b.wanted, b.shown, b.to_foot,
            COALESCE((SELECT language FROM players WHERE id = c.player_id), b.language) AS language,
            s.updated_at, s.started_at, b.look, b.repost, b.kind, b.day, b.code, b.chat_id, {CHAT_COLUMNS},
            (SELECT string_agg(p.id || ' ' || {}, '\n') FROM participants t JOIN players p ON p.id = t.player_id
                WHERE t.session_id = s.id) AS names
         FROM {tables} JOIN sessions s ON s.id = b.session_id JOIN chats c ON c.id = b.chat_id WHERE x.id = $1",
        name_in("COALESCE(t.seat_chat, t.chat_id)")
    );
    let Some(row) = sql!(find, pending.row().1).first_in(db)? else { return Ok(None) };
    let names =
        row.get::<Option<&str>>("names")?.unwrap_or("").lines().filter_map(|line| line.split_once(' '));
    let shown: i64 = row.get("shown")?;
    Ok(Some(BoardSnapshot {
        chat_row: ChatRow::of(&row)?,
        session: row.get("session_id")?,
        game: row.get("game")?,
        content: match (row.get("joined_player")?, BoardKind::of(&row)?) {
            (Some(player), _) => Content::Joined(player),
            _ if row.get("has_left")? => Content::Left,
            (_, BoardKind::GroupDaily(day)) => Content::GroupDaily(day, row.get("code")?),
            (_, kind) => Content::Game(kind),
        },
        state: stored_state(&row)?,
        is_post: matches!(pending, Pending::Post(_)),
        revision: row.get("revision")?,
        over: row.get("ended")?,
        updated_at: row.get("updated_at")?,
        started_at: row.get("started_at")?,
        last_merged: row.get("last_merged")?,
        look: row.get("look")?,
        lang: row.get::<Option<&str>>("language")?.and_then(Lang::from_tag),
        topic: row.get("topic")?,
        page: row.get("page")?,
        message: row.get::<Option<&str>>("message")?.map(MessageId::new),
        redraw: match (row.get::<i64>("repost")? > shown, row.get::<i64>("to_foot")? > shown) {
            (true, _) => Redraw::Anew,
            (_, true) => Redraw::AtFoot,
            _ => Redraw::InPlace,
        },
        shown,
        names: names.filter_map(|(id, name)| Some((PlayerId(id.parse().ok()?), name.to_owned()))).collect(),
        failures: row.get("failures")?,
        wanted: row.get("wanted")?,
    }))
}

impl Store {
    /// The statement that leases a board or a post, unless another node has. One node has one worker for each
    /// chat, so there is none for a store that only one node can use.
    pub(super) fn lease(&self, pending: &Pending) -> Option<Query> {
        let ((table, id), now) = (pending.row(), self.now());
        let lease = || format!("UPDATE {table} SET lease_until = $3 WHERE id = $1 AND lease_until <= $2");
        self.is_shared.then(|| sql!(lease(), id, now, now + LEASE))
    }

    /// Leases a board or a post that is due, and reads its newest state; `None` if another node has it.
    pub async fn claim(&self, pending: Pending) -> Result<Option<BoardSnapshot>> {
        let lease = self.lease(&pending).map(|lease| lease.followed_by(" AND due_at <= $2"));
        self.run(move |db| match lease.map(|lease| lease.execute_in(db)).transpose()? {
            Some(0) => Ok(None),
            _ => read_snapshot(db, &pending),
        })
        .await
    }

    /// Extends the lease on a board or a post whose delivery is taking long.
    pub async fn renew(&self, pending: Pending) -> Result<()> {
        if self.is_shared {
            let (table, id) = pending.row();
            let update = format!("UPDATE {table} SET lease_until = $2 WHERE id = $1 AND lease_until > 0");
            sql!(update, id, self.now() + LEASE).execute(self).await?;
        }
        Ok(())
    }

    /// Ends the lease on a board or a post that stays due.
    pub async fn release(&self, pending: Pending) -> Result<()> {
        if self.is_shared {
            let (table, id) = pending.row();
            sql!(format!("UPDATE {table} SET lease_until = 0 WHERE id = $1"), id).execute(self).await?;
        }
        Ok(())
    }

    /// Fixes which posts share a post's message, so that a repeat of it has the same words.
    pub async fn merge_posts(&self, first: Pending, last: Pending) -> Result<()> {
        sql!("UPDATE posts SET last_merged = $2 WHERE id = $1", first.row().1, last.row().1)
            .execute(self)
            .await
            .map(drop)
    }

    /// A board's newest state, without a lease.
    pub async fn snapshot(&self, board: BoardId) -> Result<Option<BoardSnapshot>> {
        self.run(move |db| read_snapshot(db, &Pending::Board(board))).await
    }

    /// Records that `message` shows a board. If the chat has moved meanwhile, nothing is recorded. If this node was so
    /// slow that another has shown the board since, the other's message stays and this one is deleted.
    pub async fn shown(
        &self,
        chat: &ChatKey,
        board: BoardId,
        snapshot: &BoardSnapshot,
        Shown { message, needs_repost, look }: &Shown,
    ) -> Result<AfterShown> {
        let (chat, session, wanted, now) = (chat.clone(), snapshot.session, snapshot.wanted, self.now());
        let update =
            "UPDATE boards SET shown = $2, message = $3, unreached = 0, lease_until = 0, failures = 0, look = $6,
            repost = CASE WHEN $5 = 1 THEN wanted + 1 WHEN wanted > $2 THEN repost ELSE 0 END,
            due_at = CASE WHEN wanted > $2 OR $5 = 1 THEN $4 END
            WHERE id = $1 AND (shown <= $7 OR message = $3 OR message IS NULL) RETURNING wanted - $2 + $5";
        let update =
            sql!(update, board, wanted, message.as_str(), now, *needs_repost, look.clone(), snapshot.shown);
        let old = snapshot.message.clone().filter(|old| old != message);
        let sent = Some(message.clone()).filter(|_| snapshot.message.as_ref() != Some(message));
        self.transact(move |db| {
            let Some(chat_id) = hold_chat(db, &chat)? else { return Ok(AfterShown::default()) };
            let recorded = update.value_in(db)?;
            let is_too_late = recorded.is_none()
                && sql!("SELECT id FROM boards WHERE id = $1", board).first_in(db)?.is_some();
            let (is_behind, old) = (recorded == Some(true), if is_too_late { sent } else { old });
            let Some(old) = old else { return Ok(AfterShown { is_behind, replaced: None }) };
            remember(chat_id, &old, Some(session), None, now).execute_in(db)?;
            Ok(AfterShown { is_behind, replaced: Some(add_removal(db, chat_id, old, now)?) })
        })
        .await
    }

    /// Stops trying to deliver a board until it next changes.
    pub async fn suspend(&self, board: BoardId, snapshot: &BoardSnapshot, why: Suspension) -> Result<()> {
        let update = "UPDATE boards SET lease_until = 0, unreached = $3, due_at = CASE WHEN wanted > $2 THEN due_at END
            WHERE id = $1";
        sql!(update, board, snapshot.wanted, why == Suspension::Unreached).execute(self).await.map(drop)
    }

    /// Makes the boards that could not reach a chat due again.
    pub async fn resume_unreached(&self, chat_row: &ChatRow) -> Result<()> {
        let update = "UPDATE boards SET unreached = 0, due_at = $2 WHERE chat_id = $1 AND unreached = 1";
        sql!(update, chat_row.id, self.now()).execute(self).await.map(drop)
    }
}
