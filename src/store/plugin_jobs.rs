//! The calls that plug-ins are owed: events, and schedules that have fallen due.

use serde::{Deserialize, Serialize};

use super::boards::Board;
use super::chats::{CHAT_COLUMNS, CHECK_ZONES, ChatRow};
use super::db::{Query, Result, Row, Store, StoreError, places, sql};
use super::events::EventKey;
use super::snapshots::LEASE;
use crate::base::{ChatKey, MINUTE, Millis};
use crate::plugin::Repeat;
use crate::{Day, Lang, PlayerId, TimeOfDay};

/// The most jobs of one plug-in that a node runs at once.
pub(crate) const MAX_JOBS: usize = 32;

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum StoredEvent {
    GameEnded { session: i64, game: String, day: Option<Day> },
    BotAdded,
    Text { text: String, name: String },
}

/// An event in one chat, for some plug-ins.
pub(crate) struct NewEvent {
    pub plugins: Vec<&'static str>,
    pub chat_id: i64,
    pub topic: String,
    pub lang: Option<Lang>,
    pub player: Option<PlayerId>,
    pub event: StoredEvent,
}

pub(crate) enum JobKind {
    Event(StoredEvent),
    Schedule(String),
}

pub(crate) struct Job {
    pub id: i64,
    /// It rises with every change, so that of two nodes only one can finish it.
    pub version: i64,
    pub kind: JobKind,
    pub chat: ChatKey,
    pub chat_row: ChatRow,
    pub topic: String,
    pub lang: Option<Lang>,
    pub player: Option<PlayerId>,
    pub repeat: Repeat,
    /// The zone that a daily schedule's time was worked out in.
    pub zone: Option<String>,
    pub late_limit: Option<Millis>,
    pub due_at: Millis,
    pub failures: u32,
}

impl Job {
    fn of(row: &Row) -> Result<Self> {
        let kind = match row.get("name")? {
            Some(name) => JobKind::Schedule(name),
            None => JobKind::Event(serde_json::from_str(row.get("event")?).map_err(StoreError::permanent)?),
        };
        Ok(Self {
            id: row.get("id")?,
            version: row.get("version")?,
            kind,
            chat: ChatKey { platform: row.get("platform")?, chat: row.get("chat")? },
            chat_row: ChatRow::of(row)?,
            topic: row.get("topic")?,
            lang: row.get::<Option<&str>>("language")?.and_then(Lang::from_tag),
            player: row.get("writer")?,
            repeat: match (row.get("time_of_day")?, row.get("gap")?) {
                (Some(time), _) => Repeat::Daily(TimeOfDay::after_midnight(time)),
                (_, Some(gap @ 1..)) => Repeat::Every(gap),
                _ => Repeat::Never,
            },
            zone: row.get("zone")?,
            late_limit: row.get("late_limit")?,
            due_at: row.get("due_at")?,
            failures: row.get("failures")?,
        })
    }

    /// The write that moves it to its `next` time, or removes it. It changes no row if the job has changed.
    pub(super) fn finish(&self, next: Option<Millis>) -> Query {
        let update =
            "UPDATE plugin_jobs SET due_at = $3, wake_at = $3, zone = $4, failures = 0, version = version + 1
            WHERE id = $1 AND version = $2";
        match next {
            Some(next) => sql!(update, self.id, self.version, next, self.zone.clone()),
            None => sql!("DELETE FROM plugin_jobs WHERE id = $1 AND version = $2", self.id, self.version),
        }
    }
}

fn json(event: &StoredEvent) -> String {
    serde_json::to_string(event).unwrap_or_default()
}

/// The write that tells a plug-in, in each chat of a session, that it has ended.
pub(super) fn game_ended(plugin: &str, board: &Board, now: Millis) -> Query {
    let insert =
        "INSERT INTO plugin_jobs (plugin, platform, chat_id, topic, language, event, due_at, wake_at)
        SELECT $1, platform, chat_id, topic, language, $3, $4, $4 FROM boards
        WHERE session_id = $2 AND +live = 1 AND kind IN ('game', 'daily')";
    let event = StoredEvent::GameEnded { session: board.session.0, game: board.game.clone(), day: board.day };
    sql!(insert, plugin, board.session, json(&event), now)
}

impl Store {
    /// Stores an event for some plug-ins, unless it has been. It is recorded apart from any move that it makes.
    pub async fn add_event(&self, cause: &EventKey, new: NewEvent) -> Result<()> {
        if new.plugins.is_empty() {
            return Ok(());
        }
        // A platform can report one addition in several events, so they count once in each minute.
        let key = match new.event {
            StoredEvent::BotAdded => cause.with_id(format!("added {} {}", new.chat_id, self.now() / MINUTE)),
            _ => cause.with_id(format!("{} plug-ins", cause.id)),
        };
        let insert = "INSERT INTO plugin_jobs (plugin, platform, chat_id, topic, language, player_id, event, due_at, wake_at)
            SELECT $1, platform, id, $3, $4, (SELECT id FROM players WHERE id = $5), $6, $7, $7 FROM chats WHERE id = $2";
        let (lang, player, event) = (new.lang.map(Lang::tag), new.player.map(|it| it.0), json(&new.event));
        let insert =
            |plugin: &&str| sql!(insert, *plugin, new.chat_id, &new.topic, lang, player, &event, self.now());
        let inserts = new.plugins.iter().map(insert).collect();
        self.with_event(&key, |db| db.execute_together(inserts)).await.map(drop)
    }

    /// A plug-in's jobs on one platform that need looking at, the earliest first, except those of `busy` chats.
    pub async fn due_jobs(&self, plugin: &str, platform: &str, busy: &[i64]) -> Result<Vec<Job>> {
        let find = format!(
            "SELECT j.id, version, name, event, j.platform, c.chat, chat_id, topic, j.player_id AS writer, time_of_day, zone,
                gap, late_limit, due_at, failures, {CHAT_COLUMNS},
                COALESCE((SELECT language FROM players WHERE id = c.player_id), j.language) AS language
            FROM plugin_jobs j CROSS JOIN chats c WHERE plugin = $1 AND j.platform = $2 AND wake_at <= $3
            AND chat_id NOT IN ({}) AND c.id = chat_id ORDER BY wake_at, j.id LIMIT {MAX_JOBS}",
places(4, MAX_JOBS)
        );
        let mut find = sql!(find, plugin, platform, self.now());
        find.parameters.extend((0..MAX_JOBS).map(|place| busy.get(place).copied().unwrap_or(0).into()));
        find.all(self).await?.iter().map(Job::of).collect()
    }

    /// Takes a job, with a lease where other nodes may want it. False if it has changed since it was read.
    pub async fn claim_job(&self, job: &mut Job) -> Result<bool> {
        let claim = "UPDATE plugin_jobs SET version = version + 1, wake_at = COALESCE($3, wake_at) WHERE id = $1 AND version = $2";
        let claimed = sql!(claim, job.id, job.version, self.is_shared.then(|| self.now() + LEASE))
            .execute(self)
            .await?;
        job.version += 1;
        Ok(claimed == 1)
    }

    /// Has a job left alone for a while, and stores how often it has failed.
    pub async fn postpone_job(&self, job: &Job, wait: Millis, failures: u32) -> Result<()> {
        let update = "UPDATE plugin_jobs SET wake_at = $3, failures = $4 WHERE id = $1 AND version = $2";
        sql!(update, job.id, job.version, self.now() + wait, i64::from(failures))
            .execute(self)
            .await
            .map(drop)
    }

    /// Has a job left alone for a while, and with it the plug-in's other events in the chat, which keep their order.
    pub async fn postpone_jobs(&self, plugin: &str, chat_id: i64, job: &Job, wait: Millis) -> Result<()> {
        let update = "UPDATE plugin_jobs SET wake_at = $4 WHERE chat_id = $2 AND plugin = $1 AND (id = $3 OR name IS NULL AND wake_at < $4)";
        sql!(update, plugin, chat_id, job.id, self.now() + wait).execute(self).await.map(drop)
    }

    /// Moves a job to its `next` time, or removes it, without running it.
    pub async fn skip_job(&self, job: &Job, next: Option<Millis>) -> Result<()> {
        job.finish(next).execute(self).await.map(drop)
    }

    /// Has the daily schedules that were worked out in another zone than the bot's looked at again.
    pub async fn check_zones(&self, bot_zone: &str) -> Result<()> {
        sql!(format!("{CHECK_ZONES} AND zone <> $2"), self.now(), bot_zone).execute(self).await.map(drop)
    }
}
