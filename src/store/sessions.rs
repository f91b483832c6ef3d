//! Finding sessions, and committing what happens in them.

use super::{Db, EventKey, Result, Row, Store, chats::flag, results, sql};
use crate::{
    Day, Lang, PlayerId,
    clock::Millis,
    game::Score,
    id::{Address, BoardId, ChatKey, SessionId},
};

/// A game's state as it is stored.
#[derive(Clone, Debug)]
pub(crate) struct Stored {
    pub json: String,
    pub version: i64,
}

impl Stored {
    pub(super) fn of(row: &Row) -> Result<Self> {
        Ok(Self { json: row.get("state")?, version: row.get("state_version")? })
    }
}

/// Which of a game's places at an address a board fills.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Slot {
    Ordinary,
    Daily(Day),
    /// No game, but a group's results of a private daily puzzle.
    Gathering(Day),
}

impl Slot {
    pub(super) fn of(row: &Row) -> Result<Self> {
        Ok(match row.get::<Option<i64>>("day")?.map(Day) {
            None => Self::Ordinary,
            Some(day) if row.get::<&str>("slot")?.starts_with("gathering") => Self::Gathering(day),
            Some(day) => Self::Daily(day),
        })
    }

    fn day(self) -> Option<Day> {
        match self {
            Self::Ordinary => None,
            Self::Daily(day) | Self::Gathering(day) => Some(day),
        }
    }
}

impl std::fmt::Display for Slot {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Self::Ordinary => Ok(()),
            Self::Daily(day) => write!(out, "daily {}", day.0),
            Self::Gathering(day) => write!(out, "gathering {}", day.0),
        }
    }
}

/// A session, with its board in one chat.
#[derive(Clone, Debug)]
pub(crate) struct Table {
    pub session: SessionId,
    pub board: BoardId,
    pub room: i64,
    /// The day of a daily puzzle.
    pub day: Option<Day>,
    pub topic: String,
    pub game: String,
    pub owner: Option<PlayerId>,
    pub starter: PlayerId,
    pub state: Stored,
    pub revision: i64,
    pub live: bool,
    /// Whether the session has other boards.
    pub shared: bool,
    pub deadline: Option<Millis>,
}

macro_rules! tables {
    ($rest:literal) => {
        concat!(
            "SELECT b.id, b.session_id, b.topic, b.owner, b.live, s.game, s.starter, s.state, s.state_version,
             s.revision, s.deadline, s.day, b.chat_id,
             (SELECT COUNT(*) FROM boards o WHERE o.session_id = s.id AND o.id <> b.id) AS shared
             FROM chats c JOIN boards b ON b.chat_id = c.id JOIN sessions s ON s.id = b.session_id ",
            $rest
        )
    };
}

pub(super) use tables;

impl Table {
    pub(super) fn of(row: &Row) -> Result<Self> {
        Ok(Self {
            session: SessionId(row.get("session_id")?),
            board: BoardId(row.get("id")?),
            room: row.get("chat_id")?,
            day: row.get::<Option<i64>>("day")?.map(Day),
            topic: row.get("topic")?,
            game: row.get("game")?,
            owner: Some(PlayerId(row.get("owner")?)).filter(|owner| owner.0 != 0),
            starter: PlayerId(row.get("starter")?),
            state: Stored::of(row)?,
            revision: row.get("revision")?,
            live: flag(row, "live")?,
            shared: flag(row, "shared")?,
            deadline: row.get("deadline")?,
        })
    }
}

/// A new session and its first board.
pub(crate) struct Opening {
    pub game: &'static str,
    pub room: i64,
    pub topic: String,
    pub starter: PlayerId,
    pub owned: bool,
    pub slot: Slot,
    /// The session whose chats this one carries on in.
    pub follows: Option<SessionId>,
    pub lang: Option<Lang>,
    pub state: Stored,
    pub deadline: Option<Millis>,
}

/// What a move leaves behind.
pub(crate) struct Change {
    pub state: Stored,
    pub over: bool,
    pub deadline: Option<Millis>,
    pub page: String,
    /// Whether this chat's board is posted again rather than edited.
    pub anew: bool,
    pub posts: Vec<String>,
    pub scores: Vec<Score>,
    pub today: Day,
}

/// How a transaction ended.
pub(crate) enum Commit {
    Done(BoardId),
    /// The event had been handled before.
    Duplicate,
    /// Someone else wrote first.
    Conflict,
}

pub(super) fn names(db: &mut Db, session: SessionId) -> Result<Vec<(PlayerId, String)>> {
    let find = "SELECT id, name FROM participants JOIN players ON id = player_id WHERE session_id = $1";
    sql!(find, session.0).all_in(db)?.iter().map(|row| Ok((PlayerId(row.get(0)?), row.get(1)?))).collect()
}

pub(super) fn take_part(
    db: &mut Db,
    (session, room): (SessionId, i64),
    player: PlayerId,
    now: Millis,
) -> Result<()> {
    let upsert =
        "INSERT INTO participants (session_id, player_id, chat_id, played_at) VALUES ($1, $2, $3, $4)
        ON CONFLICT (session_id, player_id) DO UPDATE SET chat_id = $3, played_at = $4";
    sql!(upsert, session.0, player.0, room, now).execute_in(db)?;
    Ok(())
}

impl Store {
    /// The live games that an account can play at an address, the one it played last first.
    pub async fn tables(&self, at: &Address, account: &str) -> Result<Vec<Table>> {
        let find = tables!(
            "LEFT JOIN accounts a ON a.platform = $1 AND a.account = $4
             LEFT JOIN participants p ON p.session_id = s.id AND p.player_id = a.player_id
             WHERE c.platform = $1 AND c.chat = $2 AND b.topic = $3 AND b.live = 1 AND b.slot NOT LIKE 'gathering %'
             AND b.owner IN (0, COALESCE((SELECT player_id FROM accounts WHERE platform = $1 AND account = $4), 0))
             ORDER BY COALESCE(p.played_at, 0) DESC, s.id DESC"
        );
        let rows = sql!(find, &at.chat.platform, &at.chat.chat, &at.topic, account).all(self).await?;
        rows.iter().map(Table::of).collect()
    }

    /// The live session that the whole of an address has in a slot.
    pub async fn slotted(&self, at: &Address, game: &str, slot: Slot) -> Result<Option<Table>> {
        let find = tables!(
            "WHERE c.platform = $1 AND c.chat = $2 AND b.topic = $3 AND b.owner = 0 AND b.game = $4 AND b.slot = $5
             AND b.live = 1"
        );
        let find = sql!(find, &at.chat.platform, &at.chat.chat, &at.topic, game, slot.to_string());
        find.first(self).await?.as_ref().map(Table::of).transpose()
    }

    /// A session, if it has a game's board in this chat.
    pub async fn table(&self, chat: &ChatKey, session: SessionId) -> Result<Option<Table>> {
        let find = tables!(
            "WHERE c.platform = $1 AND c.chat = $2 AND s.id = $3 AND b.session_id = $3 AND b.slot NOT LIKE 'gathering %'
             ORDER BY b.live DESC, b.id DESC"
        );
        let row = sql!(find, &chat.platform, &chat.chat, session.0).first(self).await?;
        row.as_ref().map(Table::of).transpose()
    }

    /// The session whose board or prompt a message is or lately was, and the prompt's verb.
    pub async fn replied_to(
        &self,
        chat: &ChatKey,
        message: &str,
    ) -> Result<Option<(SessionId, Option<String>)>> {
        let find = "SELECT session_id, verb FROM chats c JOIN replies ON chat_id = c.id
            WHERE platform = $1 AND chat = $2 AND message = $3
            UNION ALL SELECT session_id, NULL FROM chats c JOIN boards ON chat_id = c.id
            WHERE platform = $1 AND chat = $2 AND message = $3";
        let row = sql!(find, &chat.platform, &chat.chat, message).first(self).await?;
        row.map(|row| Ok((SessionId(row.get(0)?), row.get(1)?))).transpose()
    }

    /// The names of all who have played in a session.
    pub async fn names(&self, session: SessionId) -> Result<Vec<(PlayerId, String)>> {
        self.run(move |db| names(db, session)).await
    }

    /// Sessions on a platform whose deadline lies after `after` and no later than `now`.
    pub async fn due(&self, platform: &str, after: Millis, now: Millis) -> Result<Vec<(Address, SessionId)>> {
        // CROSS JOIN keeps the planner starting from the deadlines, however many boards are stored.
        let find = "SELECT c.chat, b.topic, s.id FROM sessions s CROSS JOIN boards b CROSS JOIN chats c
            WHERE s.deadline > $2 AND s.deadline <= $3 AND b.session_id = s.id AND b.live = 1
            AND c.id = b.chat_id AND c.platform = $1 ORDER BY s.deadline LIMIT 500";
        let timer = |row: &Row| {
            let chat = ChatKey { platform: platform.to_owned(), chat: row.get(0)? };
            Ok((Address { chat, topic: row.get(1)? }, SessionId(row.get(2)?)))
        };
        sql!(find, platform, after, now).all(self).await?.iter().map(timer).collect()
    }

    pub async fn open_session(&self, event: &EventKey, new: Opening, now: Millis) -> Result<Commit> {
        self.settle(Some(event), now, move |db| {
            let session = sql!(
                "INSERT INTO sessions (game, starter, state, state_version, deadline, updated_at, day)
             VALUES ($1, $2, $3, $4, $5, $6, $7) RETURNING id",
                new.game,
                new.starter.0,
                &new.state.json,
                new.state.version,
                new.deadline,
                now,
                new.slot.day().map(Day::number),
            );
            let session = SessionId(session.one_in(db)?.get(0)?);
            let board = "INSERT INTO boards (session_id, chat_id, topic, owner, game, due_at, slot, language)
            VALUES ($1, $2, $3, $4, $5, $6, $7, $8) ON CONFLICT DO NOTHING RETURNING id";
            let owner = if new.owned { new.starter.0 } else { 0 };
            let board = sql!(
                board,
                session.0,
                new.room,
                &new.topic,
                owner,
                new.game,
                now,
                new.slot.to_string(),
                new.lang.map(Lang::tag)
            );
            let Some(board) = board.first_in(db)? else { return Ok(Commit::Conflict) };
            if let Some(old) = new.follows {
                let follow = "INSERT INTO boards (session_id, chat_id, topic, owner, game, language, due_at)
                SELECT $1, chat_id, topic, 0, game, language, $4 FROM boards
                WHERE session_id = $2 AND slot = '' AND page <> $3 ON CONFLICT DO NOTHING";
                sql!(follow, session.0, old.0, super::LEFT, now).execute_in(db)?;
            }
            if let Slot::Daily(day) = new.slot {
                let attempt =
                    "INSERT INTO attempts (player_id, game, day, session_id) VALUES ($1, $2, $3, $4)
                ON CONFLICT DO NOTHING";
                if sql!(attempt, new.starter.0, new.game, day.0, session.0).execute_in(db)? == 0 {
                    return Ok(Commit::Conflict);
                }
            }
            take_part(db, (session, new.room), new.starter, now)?;
            Ok(Commit::Done(BoardId(board.get(0)?)))
        })
        .await
    }

    /// Stores a move, if the session is still at the table's revision. A timer has no `mover`.
    pub async fn commit(
        &self,
        mover: Option<(&EventKey, PlayerId)>,
        table: &Table,
        change: Change,
        now: Millis,
    ) -> Result<Commit> {
        let (table, player) = (table.clone(), mover.map(|(_, player)| player));
        self.settle(mover.map(|(event, _)| event), now, move |db| {
            let (session, state, over) = (table.session.0, &change.state, i64::from(change.over));
            let update =
                "UPDATE sessions SET revision = revision + 1, state = $3, state_version = $4, ended = $5,
            deadline = $6, updated_at = $7 WHERE id = $1 AND revision = $2";
            let update =
                sql!(update, session, table.revision, &state.json, state.version, over, change.deadline, now);
            if update.execute_in(db)? == 0 {
                return Ok(Commit::Conflict);
            }
            let want = "UPDATE boards SET wanted = wanted + 1, due_at = COALESCE(due_at, $5),
            page = CASE WHEN id = $2 THEN $3 ELSE '' END,
            repost = CASE WHEN id = $2 AND $4 = 1 THEN wanted + 1 ELSE repost END
            WHERE session_id = $1 AND live = 1";
            for page in &change.posts {
                let post = "INSERT INTO posts (board_id, page, state, state_version, ended, due_at)
                SELECT id, $2, $3, $4, $5, $6 FROM boards WHERE session_id = $1 AND live = 1";
                sql!(post, session, page, &state.json, state.version, over, now).execute_in(db)?;
            }
            sql!(want, session, table.board.0, &change.page, i64::from(change.anew), now).execute_in(db)?;
            if change.over {
                sql!("UPDATE boards SET live = 0 WHERE session_id = $1", session).execute_in(db)?;
            }
            if let Some(player) = player {
                take_part(db, (table.session, table.room), player, now)?;
            }
            for score in &change.scores {
                results::record(db, &table, score, (change.today, now))?;
            }
            Ok(Commit::Done(table.board))
        })
        .await
    }

    /// Owes a board again without a move: turned to `page` if one is given, and reposted if `anew`.
    pub async fn want(
        &self,
        (event, player): (&EventKey, PlayerId),
        table: &Table,
        page: Option<&str>,
        anew: bool,
        now: Millis,
    ) -> Result<Commit> {
        let (table, page) = (table.clone(), page.map(str::to_owned));
        self.settle(Some(event), now, move |db| {
            let want =
            "UPDATE boards SET wanted = wanted + 1, due_at = COALESCE(due_at, $4), page = COALESCE($2, page),
            repost = CASE WHEN $3 = 1 THEN wanted + 1 ELSE repost END WHERE id = $1";
            if sql!(want, table.board.0, page, i64::from(anew), now).execute_in(db)? == 0 {
                return Ok(Commit::Conflict);
            }
            take_part(db, (table.session, table.room), player, now)?;
            Ok(Commit::Done(table.board))
        })
        .await
    }

    /// Clears a deadline that the game failed to handle, so that it does not fire for ever.
    pub async fn disarm(&self, table: &Table) -> Result<()> {
        let update = "UPDATE sessions SET deadline = NULL WHERE id = $1 AND revision = $2";
        sql!(update, table.session.0, table.revision).execute(self).await?;
        Ok(())
    }
}
