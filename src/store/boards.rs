//! Boards. A board is the place of one session in one chat, and the message that shows it there.

use super::db::{Db, Query, Result, Row, Store, sql};
use super::members::add_member;
use crate::base::{Address, BoardId, ChatKey, Millis, SessionId};
use crate::engine::StoredState;
use crate::{Day, Lang, PlayerId};

/// What a board is for. An address has one live board for each owner, game and kind.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum BoardKind {
    Game,
    Daily(Day),
    /// A group's results of a daily puzzle that its members play in private.
    GroupDaily(Day),
    /// A seated player's own view of a game that is played elsewhere.
    Seat,
}

/// The columns of the index `boards_live` that follow the chat.
pub(super) const UNIQUE_IN_CHAT: &str =
    "topic, owner, game, kind, COALESCE(day, CASE WHEN kind = 'seat' THEN session_id ELSE 0 END)";

impl BoardKind {
    pub(super) fn of(row: &Row) -> Result<Self> {
        Ok(match row.get("kind")? {
            "daily" => Self::Daily(row.get("day")?),
            "group_daily" => Self::GroupDaily(row.get("day")?),
            "seat" => Self::Seat,
            _ => Self::Game,
        })
    }

    fn name(self) -> &'static str {
        match self {
            Self::Game => "game",
            Self::Daily(_) => "daily",
            Self::GroupDaily(_) => "group_daily",
            Self::Seat => "seat",
        }
    }

    pub(super) fn day(self) -> Option<Day> {
        if let Self::Daily(day) | Self::GroupDaily(day) = self { Some(day) } else { None }
    }
}

/// What becomes of a board's message when it is next shown.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Redraw {
    InPlace,
    /// It is edited if it is still near the foot of a group, and otherwise posted again.
    AtFoot,
    /// The board is posted again, and the old message is deleted.
    Anew,
}

/// A board, with its session.
#[derive(Clone, Debug)]
pub(crate) struct Board {
    pub id: BoardId,
    pub session: SessionId,
    pub chat_id: i64,
    /// The day of a daily puzzle.
    pub day: Option<Day>,
    pub topic: String,
    pub game: String,
    /// The only player who may use it, if there is just one.
    pub owner: Option<PlayerId>,
    pub starter: PlayerId,
    pub state: StoredState,
    pub revision: i64,
    pub live: bool,
    /// Whether the session has other boards, in chats that have not left it.
    pub shared: bool,
    pub deadline: Option<Millis>,
}

/// What [`Board::of`] reads, from the chat `c`, the board `b` and the session `s`.
pub(super) const BOARD_COLUMNS: &str =
    "b.id, b.session_id, b.topic, NULLIF(b.owner, 0) AS owner, b.live, s.game,
    s.starter, s.state, s.state_version, s.revision, s.deadline, s.day, c.id AS chat_id,
    (SELECT COUNT(*) FROM boards o WHERE o.session_id = s.id AND o.id <> b.id AND o.has_left = 0) AS shared";

pub(super) fn stored_state(row: &Row) -> Result<StoredState> {
    Ok(StoredState { json: row.get("state")?, version: row.get("state_version")? })
}

impl Board {
    pub(super) fn of(row: &Row) -> Result<Self> {
        Ok(Self {
            id: row.get("id")?,
            session: row.get("session_id")?,
            chat_id: row.get("chat_id")?,
            day: row.get("day")?,
            topic: row.get("topic")?,
            game: row.get("game")?,
            owner: row.get("owner")?,
            starter: row.get("starter")?,
            state: stored_state(row)?,
            revision: row.get("revision")?,
            live: row.get("live")?,
            shared: row.get("shared")?,
            deadline: row.get("deadline")?,
        })
    }
}

/// A board to add, and the player who brings it to its chat.
pub(crate) struct NewBoard {
    pub chat_id: i64,
    pub topic: String,
    pub kind: BoardKind,
    pub player: PlayerId,
    pub lang: Option<Lang>,
    /// Whether that player alone may use it.
    pub is_owned: bool,
    /// The random code in the link to a group's daily puzzle.
    pub code: Option<String>,
}

impl NewBoard {
    /// `None` if its place at that address is taken.
    pub(super) fn insert(&self, db: &mut Db, session: SessionId, now: Millis) -> Result<Option<BoardId>> {
        let Self { chat_id, topic, kind, player, lang, is_owned, code } = self;
        let insert = "INSERT INTO boards
            (session_id, chat_id, topic, owner, kind, day, code, language, due_at, game, platform)
            SELECT s.id, c.id, $3, $4, $5, $6, $7, $8, $9, game, platform FROM sessions s, chats c
            WHERE s.id = $1 AND c.id = $2 ON CONFLICT DO NOTHING RETURNING id";
        let (owner, day) = (if *is_owned { player.0 } else { 0 }, kind.day().map(Day::number));
        let lang = lang.map(Lang::tag);
        let insert = sql!(insert, session, *chat_id, topic, owner, kind.name(), day, code.clone(), lang, now);
        let Some(row) = insert.first_in(db)? else { return Ok(None) };
        db.execute_together(vec![
            add_participant(session, *player, *chat_id, now),
            add_member(*chat_id, *player, Some(now)),
        ])?;
        row.get(0).map(Some)
    }
}

/// Records that a player has taken part in a session, and from which chat.
pub(super) fn add_participant(session: SessionId, player: PlayerId, chat_id: i64, now: Millis) -> Query {
    let upsert = "INSERT INTO participants (session_id, player_id, chat_id, played_at)
        VALUES ($1, $2, $3, $4) ON CONFLICT (session_id, player_id) DO UPDATE SET chat_id = $3, played_at = $4";
    sql!(upsert, session, player, chat_id, now)
}

impl Store {
    /// The board of a session's game in one chat.
    pub async fn board(&self, chat: &ChatKey, session: SessionId) -> Result<Option<Board>> {
        let filter = "c.platform = $1 AND c.chat = $2 AND s.id = $3 AND b.session_id = $3
            AND b.kind <> 'group_daily' ORDER BY b.live DESC, b.id DESC";
        self.first_board(sql!(filter, &chat.platform, &chat.chat, session)).await
    }

    /// Any one live board of a session that is no daily puzzle.
    pub async fn any_board(&self, session: SessionId) -> Result<Option<Board>> {
        self.first_board(sql!("s.id = $1 AND b.session_id = $1 AND +b.live = 1 AND s.day IS NULL", session))
            .await
    }

    /// The board on which a group's results of a day's puzzle are shown.
    pub async fn group_daily(&self, at: &Address, game: &str, day: Day) -> Result<Option<Board>> {
        let filter = "c.platform = $1 AND c.chat = $2 AND b.topic = $3 AND b.owner = 0 AND b.game = $4
            AND b.kind = 'group_daily' AND b.day = $5 AND b.live = 1";
        self.first_board(sql!(filter, &at.chat.platform, &at.chat.chat, &at.topic, game, day)).await
    }

    async fn first_board(&self, filter: Query) -> Result<Option<Board>> {
        let tables = "chats c JOIN boards b ON b.chat_id = c.id JOIN sessions s ON s.id = b.session_id";
        let text = format!("SELECT {BOARD_COLUMNS} FROM {tables} WHERE {}", filter.text).into();
        Query { text, ..filter }.first(self).await?.as_ref().map(Board::of).transpose()
    }
}
