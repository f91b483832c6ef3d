//! Committing what happens in a session, together with the event that caused it.

use super::boards::{Board, BoardKind, NewBoard, Redraw, add_participant};
use super::chats::touched_chats;
use super::db::{Db, Query, Result, Store, StoreError, sql};
use super::endings::on_ending;
use super::events::EventKey;
use super::members::add_member;
use super::names::LINKED;
use super::pending::Pending;
use super::plugin_jobs::game_ended;
use super::results::{record_credit, record_result};
use super::seats::{remember, sit_down};
use super::snapshots::{BoardSnapshot, read_snapshot};
use crate::base::{BoardId, ChatKey, Millis, SessionId};
use crate::command::Call;
use crate::engine::StoredState;
use crate::game::{Credit, Score};
use crate::{Day, PlayerId};

/// How a transaction on a session ended.
pub(crate) enum Commit {
    Done(Box<Saved>),
    /// The event had been handled before.
    Duplicate,
    /// Someone else wrote first.
    Conflict,
}

/// What a committed change has left to deliver.
pub(crate) struct Saved {
    /// The board in the chat where the change was made.
    pub board: BoardId,
    /// That board as it is to be drawn, if the [`Mover`] asked for it and no other node is delivering it.
    pub snapshot: Option<BoardSnapshot>,
    pub has_posts: bool,
    /// Whether the board has no message that could be edited.
    pub needs_send: bool,
    /// Any other chats that now have something pending. It may name that chat too.
    pub chats: Vec<ChatKey>,
}

impl Commit {
    pub(super) fn done(board: BoardId, chats: Vec<ChatKey>) -> Self {
        Self::Done(Box::new(Saved { board, snapshot: None, has_posts: false, needs_send: true, chats }))
    }
}

/// A new session and its first board.
pub(crate) struct NewSession {
    pub game: &'static str,
    pub board: NewBoard,
    /// The command that started it.
    pub call: Call,
    pub follows: Option<Follow>,
    pub state: StoredState,
    pub deadline: Option<Millis>,
    pub memory: Option<String>,
    /// Whether the player who opens it takes a seat.
    pub has_sat_down: bool,
}

/// An earlier session, and the ids of those of its chats that get a board of the new one.
pub(crate) struct Follow {
    pub session: SessionId,
    pub chats: Vec<i64>,
}

/// A session that a chat played to its end.
pub(crate) struct EndedSession {
    /// `None` for one that format 1 stored.
    pub call: Option<Call>,
    pub ended_at: Millis,
}

/// The player who changes a board, and their event.
pub(crate) struct Mover<'a> {
    pub event: &'a EventKey,
    pub player: PlayerId,
    /// Whether the caller will deliver the board at once, and so wants it claimed and returned.
    pub claims_board: bool,
}

/// What a move leaves behind.
pub(crate) struct Change {
    pub state: StoredState,
    pub over: bool,
    pub deadline: Option<Millis>,
    /// These two apply to the board where the move was made.
    pub page: String,
    pub redraw: Redraw,
    pub posts: Vec<String>,
    pub private_posts: Vec<(PlayerId, String)>,
    /// For a secret move, the players whose private boards alone are drawn again.
    pub only_for: Option<Vec<PlayerId>>,
    pub has_sat_down: bool,
    pub memory: Option<String>,
    pub scores: Vec<Score>,
    pub credits: Vec<Credit>,
    /// The plug-ins that are to hear if the game ends.
    pub listeners: Vec<&'static str>,
    pub today: Day,
}

impl Store {
    /// Records an event together with its change to a session, or else neither. A timer has no event.
    /// If `guard` changes no row, that is a conflict.
    pub(super) async fn commit_event(
        &self,
        event: Option<&EventKey>,
        guard: Option<Query>,
        work: impl FnOnce(&mut Db) -> Result<Commit> + Send + 'static,
    ) -> Result<Commit> {
        let (insert, has_event) = (event.map(|event| event.insert(self.now())), event.is_some());
        let first = insert.into_iter().chain(guard).collect();
        let work = move |db: &mut Db| match db.execute_together(first)?.iter().position(|&rows| rows == 0) {
            Some(0) if has_event => Ok(Commit::Duplicate),
            Some(_) => Ok(Commit::Conflict),
            None => work(db),
        };
        let commit = self.run(|db| db.atomic(work, |commit| matches!(commit, Commit::Done(_)))).await?;
        if let (Some(event), Commit::Done(_)) = (event, &commit) {
            event.set_recorded();
        }
        Ok(commit)
    }

    /// A conflict means that the board's place, or the player's attempt at a daily puzzle, is taken.
    pub async fn open_session(&self, event: &EventKey, new: NewSession) -> Result<Commit> {
        let (NewSession { game, board, call, follows, state, deadline, memory, has_sat_down }, now) =
            (new, self.now());
        let call = serde_json::to_string(&(call.name, call.text, call.flags, call.subcommand));
        let call = call.map_err(StoreError::permanent)?;
        self.commit_event(Some(event), None, move |db| {
            let insert =
                "INSERT INTO sessions (game, starter, state, state_version, deadline, updated_at, day, start_call,
                    started_at) VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $6) RETURNING id";
            let day = board.kind.day().map(Day::number);
            let insert = sql!(insert, game, board.player, state.json, state.version, deadline, now, day, call);
            let session: SessionId = insert.one_in(db)?.get(0)?;
            let Some(id) = board.insert(db, session, now)? else { return Ok(Commit::Conflict) };
            let seat = has_sat_down.then(|| sit_down(session, board.player));
            for write in memory.map(|memory| remember(session, game, memory)).into_iter().chain(seat) {
                write.execute_in(db)?;
            }
            if let BoardKind::Daily(day) = board.kind {
// The lock orders this against a link, and the order of the rows against another account's start.
sql!("UPDATE players SET person = person WHERE id = $1", board.player).execute_in(db)?;
let attempts = format!(
                    "INSERT INTO attempts (player_id, game, day, session_id) SELECT id, $2, $3, $4 FROM players
                    WHERE id IN {LINKED} ORDER BY id ON CONFLICT DO NOTHING RETURNING player_id"
);
let rows = sql!(attempts, board.player, game, day, session).all_in(db)?;
if !rows.iter().any(|row| row.get(0).is_ok_and(|player: PlayerId| player == board.player)) {
return Ok(Commit::Conflict);
}
}
// Only once, or an old button could bring back a chat that has since left.
            let mark = "UPDATE sessions SET followed = 1 WHERE id = $1 AND followed = 0";
            let old = match follows {
                Some(old) if sql!(mark, old.session).execute_in(db)? == 1 => old,
                _ => return Ok(Commit::done(id, Vec::new())),
            };
            let follow =
                "INSERT INTO boards (session_id, platform, chat_id, topic, owner, game, language, due_at)
                SELECT $1, platform, chat_id, topic, 0, game, language, $3 FROM boards
                WHERE session_id = $2 AND kind = 'game' AND has_left = 0 AND chat_id = $4 ON CONFLICT DO NOTHING";
            let mut chats = Vec::new();
            for chat in old.chats {
                chats.extend(touched_chats(db, sql!(follow, session, old.session, now, chat))?);
            }
            Ok(Commit::done(id, chats))
        })
        .await
    }

    /// A session of `game` that has ended with a board in this chat, unless it has been pruned.
    pub async fn ended_session(&self, id: SessionId, game: &str, chat: i64) -> Result<Option<EndedSession>> {
        let find = "SELECT start_call, updated_at FROM sessions s WHERE id = $1 AND game = $2 AND ended = 1
            AND EXISTS (SELECT 1 FROM boards WHERE session_id = s.id AND +chat_id = $3 AND has_left = 0)";
        let Some(row) = sql!(find, id, game, chat).first(self).await? else { return Ok(None) };
        let call = row.get::<Option<&str>>(0)?.and_then(|json| serde_json::from_str(json).ok());
        let call = call.map(|(name, text, flags, subcommand)| Call {
            name,
            text,
            flags,
            subcommand,
            ..Call::default()
        });
        Ok(Some(EndedSession { call, ended_at: row.get(1)? }))
    }

    /// Stores a move, if the session is still at the board's revision. A timer has no `mover`.
    pub async fn commit(&self, mover: Option<Mover<'_>>, board: &Board, change: Change) -> Result<Commit> {
        let Change { state, over, deadline, page, redraw, posts, scores, today, .. } = change;
        let Change { private_posts, only_for, has_sat_down, memory, credits, listeners, .. } = change;
        let (session, now, has_posts) = (board.session, self.now(), !posts.is_empty());
        let update =
            "UPDATE sessions SET revision = revision + 1, state = $3, state_version = $4, ended = $5,
            deadline = $6, updated_at = $7 WHERE id = $1 AND revision = $2";
        let update = sql!(update, session, board.revision, &state.json, state.version, over, deadline, now);
        let post =
            "INSERT INTO posts (board_id, platform, chat_id, page, state, state_version, ended, due_at)
            SELECT id, platform, chat_id, $2, $3, $4, $5, $6 FROM boards WHERE session_id = $1 AND +live = 1";
        let posts = posts.iter().map(|page| sql!(post, session, page, &state.json, state.version, over, now));
        let private = |(player, page): (PlayerId, String)| {
            let post = "INSERT INTO posts (board_id, platform, chat_id, page, state, state_version, ended, due_at, revision)
                SELECT id, platform, chat_id, $2, $3, $4, $5, $6, $8 FROM boards WHERE session_id = $1 AND +live = 1
                AND chat_id IN (SELECT id FROM chats WHERE player_id = $7)";
            sql!(post, session, page, &state.json, state.version, over, now, player, board.revision + 1)
        };
        // These read the mover's row, which PostgreSQL does not show to the writes that are sent together with it.
        let seat = mover.as_ref().filter(|_| has_sat_down).map(|mover| sit_down(session, mover.player));
        let ending = over.then(|| on_ending(session, None, now)).into_iter().flatten();
        let events = listeners.into_iter().filter(|_| over).map(|plugin| game_ended(plugin, board, now));
        let later: Vec<_> = seat.into_iter().chain(ending).chain(events).collect();
        let memory = memory.map(|memory| remember(session, &board.game, memory));
        let needs_waking = has_posts || !private_posts.is_empty();
        let writes = posts.chain(private_posts.into_iter().map(private)).chain(memory).collect();
        let (writes, board) = (self.writes_of(mover.as_ref(), board, writes), board.clone());
        self.commit_event(mover.map(|mover| mover.event), Some(update), move |db| {
            let is_claimed = writes(db)?;
            if !later.is_empty() {
                db.execute_together(later)?;
            }
            // A board that waits keeps its place among the chat's other boards. A seat's board that cannot be edited
            // has a look, and is posted again only if that changes.
            let mark = "UPDATE boards SET wanted = wanted + 1, live = 1 - $6,
                due_at = CASE WHEN due_at < $5 THEN due_at ELSE $5 END,
                page = CASE WHEN id = $2 THEN $3 ELSE '' END,
                repost = CASE WHEN id = $2 AND $4 = 1 OR id <> $2 AND $7 = 1 AND (kind <> 'seat' OR look IS NULL)
                    THEN wanted + 1 ELSE repost END,
                to_foot = CASE WHEN id = $2 AND $8 = 1 THEN wanted + 1 ELSE to_foot END
                WHERE session_id = $1 AND +live = 1";
            let of_player = " AND EXISTS (SELECT 1 FROM chats c WHERE c.id = boards.chat_id AND c.player_id = $9)";
            let (here, elsewhere, to_foot) = (redraw == Redraw::Anew, over || has_posts, redraw == Redraw::AtFoot);
            let mut chats = Vec::new();
            for player in only_for.map_or(vec![None], |players| players.into_iter().map(Some).collect()) {
                let mut mark = sql!(mark, session, board.id, &page, here, now, over, elsewhere, to_foot);
                if let Some(player) = player {
                    mark = mark.followed_by(of_player);
                    mark.parameters.push(player.into());
                }
                chats.extend(touched_chats(db, mark)?);
            }
            for score in &scores {
                chats.extend(record_result(db, &board, score, today, now)?);
            }
            credits.iter().try_for_each(|credit| record_credit(db, &board, credit, today, now))?;
let snapshot = if is_claimed { read_snapshot(db, &Pending::Board(board.id))? } else { None };
            Ok(Commit::Done(Box::new(Saved {
                board: board.id,
                snapshot,
                has_posts: needs_waking,
                needs_send: false,
                chats,
            })))
        })
        .await
    }

    /// Makes a board pending without a move, and turns it to `page` if one is given.
    pub async fn redraw(&self, by: Mover<'_>, at: &Board, page: Option<&str>, how: Redraw) -> Result<Commit> {
        let mark = "UPDATE boards SET wanted = wanted + 1, page = COALESCE($2, page),
            due_at = CASE WHEN due_at < $4 THEN due_at ELSE $4 END,
            repost = CASE WHEN $3 = 1 THEN wanted + 1 ELSE repost END WHERE id = $1";
        let mark = sql!(mark, at.id, page, how != Redraw::InPlace, self.now());
        // Asking a group for its daily puzzle counts as playing there.
        let member = at.day.map(|_| add_member(at.chat_id, by.player, Some(self.now())));
        let (writes, board) = (self.writes_of(Some(&by), at, member.into_iter().collect()), at.id);
        self.commit_event(Some(by.event), Some(mark), move |db| {
            let snapshot = if writes(db)? { read_snapshot(db, &Pending::Board(board))? } else { None };
            let saved = Saved { board, snapshot, has_posts: false, needs_send: false, chats: Vec::new() };
            Ok(Commit::Done(Box::new(saved)))
        })
        .await
    }

    /// The work of recording the mover, doing `more`, and claiming their board. It says if they have the claim.
    fn writes_of(
        &self,
        mover: Option<&Mover>,
        board: &Board,
        more: Vec<Query>,
    ) -> impl FnOnce(&mut Db) -> Result<bool> + use<> {
        let claims = mover.is_some_and(|mover| mover.claims_board);
        let add = |mover: &Mover| add_participant(board.session, mover.player, board.chat_id, self.now());
        let mut writes: Vec<_> = mover.map(add).into_iter().chain(more).collect();
        writes.extend(self.lease(&Pending::Board(board.id)).filter(|_| claims));
        move |db| Ok(db.execute_together(writes)?.last() != Some(&0) && claims)
    }
}
