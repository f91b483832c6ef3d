//! Reading a plug-in's storage, and committing all that one of its calls has asked for.

use std::collections::HashSet;

use super::db::{Db, Query, Result, Store, StoreError, sql};
use super::events::EventKey;
use super::members::add_member;
use super::messages::{NewMessage, add_message};
use super::plugin_jobs::Job;
use crate::base::{MINUTE, Millis};
use crate::plugin::{self, Effects, MAX_READ_BYTES, Read, Repeat, Rows, Scope};
use crate::{Lang, PlayerId};

const MAX_VALUES: i64 = 10_000;
/// These two are for one plug-in in one chat. Messages count for a minute, and while they wait to be sent.
const MAX_SCHEDULES: i64 = 100;
const MAX_MESSAGES: i64 = 10;

/// The condition for one scope of the plug-in `$1`.
const SCOPE: &str =
    "plugin = $1 AND COALESCE(chat_id, 0) = COALESCE($2, 0) AND COALESCE(player_id, 0) = COALESCE($3, 0)";

/// One plug-in in one chat.
#[derive(Clone, Copy)]
pub(crate) struct PluginInChat {
    pub plugin: &'static str,
    pub chat_id: i64,
}

/// What is stored together with a call, so that it counts once.
pub(crate) enum Cause<'a> {
    /// With the name of any cooldown that it starts, and when that ends.
    Command {
        event: &'a EventKey,
        player: PlayerId,
        cooldown: Option<(String, Millis)>,
    },
    Job {
        job: &'a Job,
        next: Option<Millis>,
    },
}

/// A call that has returned.
pub(crate) struct Finished {
    pub of: PluginInChat,
    pub topic: String,
    pub lang: Lang,
    pub zone: String,
    /// Its posts have become the `messages`.
    pub effects: Effects,
    pub messages: Vec<NewMessage>,
}

#[derive(PartialEq)]
pub(crate) enum Committed {
    Done,
    /// Its event or job has been handled, or its chat is erased.
    Duplicate,
    /// Something that it read has changed.
    Conflict,
    CoolingDown,
    TooManyPosts,
    /// It would pass this limit.
    Over(&'static str),
}

impl PluginInChat {
    /// A statement whose first three parameters name a scope.
    fn scoped(self, text: String, scope: Scope, more: &[&str]) -> Query {
        let (chat_id, player) = match scope {
            Scope::Bot => (None, None),
            Scope::Chat => (Some(self.chat_id), None),
            Scope::Player(player) => (None, Some(player.0)),
            Scope::Member(player) => (Some(self.chat_id), Some(player.0)),
        };
        let mut query = sql!(text, self.plugin, chat_id, player);
        query.parameters.extend(more.iter().map(|&text| text.into()));
        query
    }

    fn read(self, db: &mut Db, read: &Read) -> Result<Rows> {
        let select =
            |rows| format!("SELECT key, value FROM plugin_values WHERE {SCOPE} AND {rows} ORDER BY key");
        let members = "SELECT key, value, player_id FROM plugin_values
            WHERE chat_id = $2 AND key = $3 AND plugin = $1 AND player_id IS NOT NULL ORDER BY player_id";
        let due = "SELECT name, CAST(due_at AS TEXT) FROM plugin_jobs WHERE chat_id = $2 AND plugin = $1 AND name = $3";
        let (find, scope) = match read {
            Read::Key(scope, key) => (self.scoped(select("key = $4"), *scope, &[key]), Some(*scope)),
            Read::Prefix(scope, start) => {
                (self.scoped(select("substr(key, 1, length($4)) = $4"), *scope, &[start]), Some(*scope))
            }
            Read::Members(key) => (sql!(members, self.plugin, self.chat_id, key), None),
            Read::Schedule(name) => (sql!(due, self.plugin, self.chat_id, name), Some(Scope::Chat)),
        };
        let (mut rows, mut bytes) = (Vec::new(), 0);
        find.each_in(db, |row| {
            let scope = scope.map_or_else(|| row.get(2).map(Scope::Member), Ok)?;
            let row = plugin::Row { scope, key: row.get(0)?, value: row.get(1)? };
            bytes += row.value.len();
            rows.push(row);
            if bytes > MAX_READ_BYTES {
                Err(StoreError::permanent("a plug-in's list is over 4 MiB"))
            } else {
                Ok(())
            }
        })?;
        Ok(rows)
    }
}

impl Finished {
    fn write(self, db: &mut Db, now: Millis) -> Result<Committed> {
        let (Self { of, topic, lang, zone, effects, messages }, mut limits) = (self, Vec::new());
        let (PluginInChat { plugin, chat_id }, mut grown) = (of, HashSet::new());
        // Nothing is stored for a player who has been erased.
        let set =
            "INSERT INTO plugin_values (plugin, chat_id, player_id, key, value) SELECT $1, $2, $3, $4, $5
            WHERE $3 IS NULL OR EXISTS (SELECT 1 FROM players WHERE id = $3)
            ON CONFLICT (plugin, COALESCE(chat_id, 0), COALESCE(player_id, 0), key) DO UPDATE SET value = $5";
        for ((scope, key), value) in effects.writes {
            grown.extend(value.is_some().then_some(scope));
            let write = match value {
                Some(value) => of.scoped(set.into(), scope, &[&key, &value]),
                None => {
                    of.scoped(format!("DELETE FROM plugin_values WHERE {SCOPE} AND key = $4"), scope, &[&key])
                }
            };
            write.execute_in(db)?;
        }
        for scope in grown {
            let count = of.scoped(format!("SELECT COUNT(*) FROM plugin_values WHERE {SCOPE}"), scope, &[]);
            limits.push((count, MAX_VALUES, Committed::Over("one scope holds 10,000 values at most")));
        }
        let schedule = "INSERT INTO plugin_jobs
                (plugin, platform, chat_id, name, topic, language, time_of_day, zone, gap, late_limit, due_at, wake_at)
            SELECT $1, platform, id, $3, $4, $5, $6, $7, $8, $9, $10, $10 FROM chats WHERE id = $2";
        let count =
            "SELECT COUNT(*) FROM plugin_jobs WHERE chat_id = $2 AND plugin = $1 AND name IS NOT NULL";
        if effects.schedules.values().any(Option::is_some) {
            limits.push((
                sql!(count, plugin, chat_id),
                MAX_SCHEDULES,
                Committed::Over("one chat holds 100 schedules at most"),
            ));
        }
        for (name, change) in effects.schedules {
            sql!(
                "DELETE FROM plugin_jobs WHERE chat_id = $2 AND plugin = $1 AND name = $3",
                plugin,
                chat_id,
                &name
            )
            .execute_in(db)?;
            let Some((new, first)) = change else { continue };
            let time = if let Repeat::Daily(time) = new.repeat { Some(time.since_midnight()) } else { None };
            let gap = if let Repeat::Every(gap) = new.repeat { Some(gap) } else { None };
            let zone = time.map(|_| zone.as_str());
            sql!(schedule, plugin, chat_id, name, &topic, lang.tag(), time, zone, gap, new.late_limit, first)
                .execute_in(db)?;
        }
        let count = "SELECT COUNT(*) FROM messages WHERE chat_id = $2 AND plugin = $1
            AND (created_at > $3 OR due_at IS NOT NULL AND message IS NULL)";
        if !messages.is_empty() {
            limits.push((sql!(count, plugin, chat_id, now - MINUTE), MAX_MESSAGES, Committed::TooManyPosts));
        }
        for message in messages {
            add_message(Some(plugin), message, now).execute_in(db)?;
        }
        for (count, limit, refusal) in limits {
            if count.value_in(db)? > Some(limit) {
                return Ok(refusal);
            }
        }
        Ok(Committed::Done)
    }
}

impl Store {
    pub async fn read_for_plugin(&self, of: PluginInChat, read: Read) -> Result<Rows> {
        self.run(move |db| of.read(db, &read)).await
    }

    /// How long a player's cooldown still lasts, if it does.
    pub async fn cooldown(&self, player: PlayerId, command: &str) -> Result<Option<Millis>> {
        let find =
            "SELECT ends_at - $3 FROM cooldowns WHERE player_id = $1 AND command = $2 AND ends_at > $3";
        sql!(find, player, command, self.now()).value(self).await
    }

    /// Stores a call together with its cause, if all that it read is unchanged, or else stores nothing.
    pub async fn commit_call(&self, cause: &Cause<'_>, call: Finished) -> Result<Committed> {
        let (of, now, is_shared) = (call.of, self.now(), self.is_shared);
        let start = "INSERT INTO cooldowns AS c (player_id, command, ends_at) SELECT id, $2, $3 FROM players WHERE id = $1
            ON CONFLICT (player_id, command) DO UPDATE SET ends_at = $3 WHERE c.ends_at <= $4";
        let (record, member, cooldown) = match cause {
            Cause::Job { job, next } => (job.finish(*next), None, None),
            Cause::Command { event, player, cooldown } => (
                event.insert(now),
                Some(add_member(of.chat_id, *player, None)),
                cooldown.as_ref().map(|(command, end)| sql!(start, *player, command, *end, now)),
            ),
        };
        let work = move |db: &mut Db| {
            let Effects { reads, writes, schedules, .. } = &call.effects;
            let has_changes = !(writes.is_empty() && schedules.is_empty() && call.messages.is_empty());
            if has_changes && is_shared {
                let lock =
                    "INSERT INTO plugins (plugin) VALUES ($1) ON CONFLICT (plugin) DO UPDATE SET plugin = $1";
                sql!(lock, of.plugin).execute_in(db)?;
            }
            let mut is_current = true;
            for (read, rows) in reads.iter().filter(|_| has_changes) {
                is_current = is_current && of.read(db, read)? == *rows;
            }
            let chat = sql!(format!("SELECT id FROM chats WHERE id = $1{}", db.for_share()), of.chat_id);
            if chat.first_in(db)?.is_none() || record.execute_in(db)? == 0 {
                return Ok(Committed::Duplicate);
            } else if !is_current {
                return Ok(Committed::Conflict);
            } else if cooldown.map(|start| start.execute_in(db)).transpose()? == Some(0) {
                return Ok(Committed::CoolingDown);
            }
            member.map(|member| member.execute_in(db)).transpose()?;
            call.write(db, now)
        };
        let committed = self.run(|db| db.atomic(work, |it| *it == Committed::Done)).await?;
        if let (Cause::Command { event, .. }, Committed::Done) = (cause, &committed) {
            event.set_recorded();
        }
        Ok(committed)
    }
}
