//! Linking one person's accounts. Each keeps its own player, and its own rows.

use std::collections::BTreeMap;

use sha2::{Digest, Sha256};

use super::chats::{CHAT_COLUMNS, ChatRow};
use super::dailies::copy_daily_results;
use super::db::{Db, Result, Row, Store, sql};
use super::events::EventKey;
use super::messages::{NewMessage, add_message};
use super::names::LINKED;
use super::standings::{list_only, sum_standings};
use crate::base::{ChatKey, MINUTE, Millis};
use crate::{Day, Lang, PlayerId};

/// How long a code stands, until its owner has confirmed.
pub(crate) const LINK_CODE_LASTS: Millis = 10 * MINUTE;

/// One of a person's accounts.
#[derive(Clone)]
pub(crate) struct LinkedAccount {
    pub player: PlayerId,
    pub platform: String,
    pub account: String,
    pub name: String,
    pub lang: Option<Lang>,
    pub private_chat: Option<(ChatKey, ChatRow)>,
}

/// Why two accounts were not linked.
#[derive(Clone, Copy)]
pub(crate) enum NotLinked {
    /// The code has expired or been used, or the account did not send it.
    NoRequest,
    SamePlatform,
    /// Both have sat down in one running game.
    BothSeated,
}

pub(super) fn linked_accounts(db: &mut Db, player: PlayerId) -> Result<Vec<LinkedAccount>> {
    let find = format!(
        "SELECT p.id, a.platform, a.account, p.name, p.language, c.chat, c.id AS chat_id, {CHAT_COLUMNS}
        FROM players p JOIN accounts a ON a.player_id = p.id
        LEFT JOIN chats c ON c.id = (SELECT MAX(id) FROM chats WHERE player_id = p.id)
        WHERE p.id IN {LINKED} ORDER BY p.id <> $1, p.id"
    );
    let account = |row: &Row| {
        let platform: String = row.get("platform")?;
        let chat =
            row.get::<Option<String>>("chat")?.map(|chat| ChatKey { platform: platform.clone(), chat });
        Ok(LinkedAccount {
            player: row.get("id")?,
            account: row.get("account")?,
            name: row.get("name")?,
            lang: row.get::<Option<&str>>("language")?.and_then(Lang::from_tag),
            private_chat: chat.zip(row.has("chat_id").then(|| ChatRow::of(row)).transpose()?),
            platform,
        })
    };
    sql!(find, player).all_in(db)?.iter().map(account).collect()
}

pub(crate) fn share_a_platform(one: &[LinkedAccount], other: &[LinkedAccount]) -> bool {
    one.iter().any(|one| other.iter().any(|other| other.platform == one.platform))
}

/// Orders this transaction against others that link, unlink or begin a daily puzzle for these players.
fn lock(db: &mut Db, players: [PlayerId; 2]) -> Result<()> {
    let lock = "UPDATE players SET person = person
        WHERE id IN ($1, $2) OR person IN (SELECT person FROM players WHERE id IN ($1, $2))";
    sql!(lock, players[0], players[1]).execute_in(db).map(drop)
}

/// Makes exactly these players one person.
fn set_person(db: &mut Db, accounts: &[LinkedAccount], today: Day) -> Result<()> {
    let Some(first) = accounts.iter().map(|it| it.player).min() else { return Ok(()) };
    for account in accounts {
        let person = (accounts.len() > 1).then_some(first.0);
        sql!("UPDATE players SET person = $2 WHERE id = $1", account.player, person).execute_in(db)?;
    }
    sum_standings(db, first)?;
    copy_daily_results(db, first, today)
}

/// Takes a player out of their links. Each account keeps its own results, the streaks, and today's attempts.
pub(super) fn unlink(db: &mut Db, player: PlayerId, today: Day) -> Result<()> {
    lock(db, [player; 2])?;
    let accounts = linked_accounts(db, player)?;
    let Some((own, others @ [_, ..])) = accounts.split_at_checked(1) else { return Ok(()) };
    sql!(format!("DELETE FROM results WHERE player_id IN {LINKED} AND is_copy = 1"), player)
        .execute_in(db)?;
    set_person(db, own, today)?;
    set_person(db, others, today)
}

#[derive(Clone, Copy)]
struct Streak {
    length: i64,
    best: i64,
    last_day: i64,
}

impl Streak {
    /// Runs of days that touch or overlap become one, and otherwise the later stands. Of games, the longer does.
    fn joined(self, other: Self, is_daily: bool) -> Self {
        let (earlier, later) = if self.last_day <= other.last_day { (self, other) } else { (other, self) };
        let gap = later.last_day - earlier.last_day;
        let length = match is_daily {
            true if gap > later.length => later.length,
            true => later.length.max(earlier.length + gap),
            false => later.length.max(earlier.length),
        };
        Self { length, best: self.best.max(other.best).max(length), last_day: later.last_day }
    }
}

/// Gives all of a person's accounts the same streaks.
fn join_streaks(db: &mut Db, player: PlayerId) -> Result<()> {
    let find = format!("SELECT game, daily, streak, best, last_day FROM records WHERE player_id IN {LINKED}");
    let mut streaks = BTreeMap::<(String, bool), Streak>::new();
    for row in sql!(find, player).all_in(db)? {
        let (is_daily, streak) =
            (row.get(1)?, Streak { length: row.get(2)?, best: row.get(3)?, last_day: row.get(4)? });
        streaks
            .entry((row.get(0)?, is_daily))
            .and_modify(|it| *it = it.joined(streak, is_daily))
            .or_insert(streak);
    }
    let upsert = format!(
        "INSERT INTO records (player_id, game, daily, played, won, streak, best, last_day)
        SELECT id, $2, $3, 0, 0, $4, $5, $6 FROM players WHERE id IN {LINKED}
        ON CONFLICT (player_id, game, daily) DO UPDATE SET streak = $4, best = $5, last_day = $6"
    );
    for ((game, is_daily), Streak { length, best, last_day }) in streaks {
        sql!(upsert.clone(), player, game, is_daily, length, best, last_day).execute_in(db)?;
    }
    Ok(())
}

/// Where two people who are becoming one have both finished a day's puzzle, takes the later result off the leaderboards.
fn unrank_second_results(db: &mut Db, [one, other]: [PlayerId; 2], day: Day) -> Result<()> {
    let both =
        format!("(SELECT * FROM {LINKED} one UNION SELECT * FROM {} other)", LINKED.replace("$1", "$2"));
    let unrank = format!(
        "UPDATE results SET ranked = 0 WHERE player_id IN {both} AND day = $3 AND ranked = 1 AND EXISTS (
            SELECT 1 FROM results o WHERE o.player_id IN {both} AND o.game = results.game AND o.day = $3 AND o.at < results.at
        ) RETURNING player_id, game, chat_id, CASE WHEN won = 1 AND is_copy = 0 THEN 1 ELSE 0 END"
);
    let take_win =
        "UPDATE standings SET score = score - 1 WHERE player_id = $1 AND game = $2 AND leaderboard = 'wins'
        AND scope = $3 AND (span = 'all' OR span = 'week' AND period = $4 OR span = 'month' AND period = $5)";
    let empty = "DELETE FROM standings WHERE player_id = $1 AND score = 0 AND placed = 0 AND points IS NULL";
    for row in sql!(unrank, one, other, day).all_in(db)? {
        let (player, game, chat_id): (PlayerId, &str, i64) = (row.get(0)?, row.get(1)?, row.get(2)?);
        if row.get(3)? {
            sql!(take_win, player, game, chat_id, day.week(), day.month()).execute_in(db)?;
            sql!(empty, player).execute_in(db)?;
        }
    }
    Ok(())
}

fn link(
    db: &mut Db,
    owner: PlayerId,
    claimant: PlayerId,
    today: Day,
    now: Millis,
) -> Result<Result<(), NotLinked>> {
    lock(db, [owner, claimant])?;
    let take = "DELETE FROM link_codes WHERE player_id = $1 AND claimant = $2 AND expires_at > $3";
    if sql!(take, owner, claimant, now).execute_in(db)? == 0 {
        return Ok(Err(NotLinked::NoRequest));
    }
    let (own, others) = (linked_accounts(db, owner)?, linked_accounts(db, claimant)?);
    let seated = format!(
        "SELECT s.id FROM participants one JOIN sessions s ON s.id = one.session_id
        JOIN participants other ON other.session_id = s.id WHERE one.player_id IN {LINKED} AND other.player_id IN {}
        AND s.ended = 0 AND one.seat_chat IS NOT NULL AND other.seat_chat IS NOT NULL",
        LINKED.replace("$1", "$2")
    );
    if share_a_platform(&own, &others) {
        return Ok(Err(NotLinked::SamePlatform));
    } else if sql!(seated, owner, claimant).first_in(db)?.is_some() {
        return Ok(Err(NotLinked::BothSeated));
    }
    let all = [own, others].concat();
    unrank_second_results(db, [owner, claimant], today)?;
    set_person(db, &all, today)?;
    join_streaks(db, owner)?;
    // An account that has had a puzzle of its own, or was erased after one, does not get another's result.
    let share = format!(
        "INSERT INTO attempts (player_id, game, day, session_id)
        SELECT $1, game, day, session_id FROM attempts a WHERE player_id IN {LINKED} AND day = $2
        AND NOT EXISTS (SELECT 1 FROM erased_attempts e WHERE e.day = $2 AND e.game = a.game AND account_hash = $3)
        ON CONFLICT DO NOTHING"
    );
    for account in &all {
        sql!(share.clone(), account.player, today, account.hash(today)).execute_in(db)?;
    }
    copy_daily_results(db, owner, today)?;
    let hide = format!(
        "UPDATE players SET is_hidden = (SELECT MAX(is_hidden) FROM players WHERE id IN {LINKED}) WHERE id IN {LINKED}"
    );
    sql!(hide, owner).execute_in(db)?;
    let listed = format!("SELECT id FROM players WHERE id IN {LINKED} AND listed = 1 ORDER BY id <> $1, id");
    sql!(listed, owner).value_in(db)?.map_or(Ok(()), |player| list_only(db, player, true)).map(Ok)
}

impl LinkedAccount {
    /// Identifies the account on one day, without storing its id.
    pub(super) fn hash(&self, day: Day) -> String {
        let digest = Sha256::digest(format!("{} {}:{}", day.0, self.platform, self.account));
        digest.iter().map(|byte| format!("{byte:02x}")).collect()
    }
}

impl Store {
    /// A player's own account, and then those that are linked to it.
    pub async fn linked_accounts(&self, player: PlayerId) -> Result<Vec<LinkedAccount>> {
        self.run(move |db| linked_accounts(db, player)).await
    }

    /// Stores a player's code in place of any earlier one, or with `None` withdraws it. `None` for a duplicate.
    pub async fn offer_link(
        &self,
        event: &EventKey,
        player: PlayerId,
        code: Option<&str>,
    ) -> Result<Option<()>> {
        let upsert = "INSERT INTO link_codes (player_id, code, expires_at) VALUES ($1, $2, $3)
            ON CONFLICT (player_id) DO UPDATE SET code = $2, expires_at = $3, claimant = NULL";
        let write = match code {
            Some(code) => sql!(upsert, player, code, self.now() + LINK_CODE_LASTS),
            None => sql!("DELETE FROM link_codes WHERE player_id = $1", player),
        };
        self.with_event(event, |db| write.execute_in(db).map(drop)).await
    }

    /// The owner of a code that has neither expired nor been used.
    pub async fn link_offered_by(&self, code: &str) -> Result<Option<PlayerId>> {
        let find =
            "SELECT player_id FROM link_codes WHERE code = $1 AND expires_at > $2 AND claimant IS NULL";
        sql!(find, code, self.now()).value(self).await
    }

    /// Uses a code up, and sends its owner the `question`. False if someone else was first; `None` for a duplicate.
    pub async fn claim_link(
        &self,
        event: &EventKey,
        code: &str,
        by: PlayerId,
        question: NewMessage,
    ) -> Result<Option<bool>> {
        let claim = "UPDATE link_codes SET claimant = $2 WHERE code = $1 AND claimant IS NULL";
        let (claim, ask) = (sql!(claim, code, by), add_message(None, question, self.now()));
        self.with_event(event, |db| Ok(claim.execute_in(db)? == 1 && ask.execute_in(db)? == 1)).await
    }

    /// Links a code's owner to the player who sent it, and sends that player the `news`. `None` for a duplicate.
    pub async fn link(
        &self,
        event: &EventKey,
        [owner, claimant]: [PlayerId; 2],
        today: Day,
        news: NewMessage,
    ) -> Result<Option<Result<(), NotLinked>>> {
        let now = self.now();
        self.with_event(event, move |db| match link(db, owner, claimant, today, now)? {
            Ok(()) => add_message(None, news, now).execute_in(db).map(|_| Ok(())),
            refused => Ok(refused),
        })
        .await
    }

    /// `None` for a duplicate.
    pub async fn unlink(&self, event: &EventKey, player: PlayerId, today: Day) -> Result<Option<()>> {
        self.with_event(event, move |db| unlink(db, player, today)).await
    }
}

#[cfg(test)]
mod tests {
    use super::Streak;

    #[test]
    fn daily_streaks_join_only_where_no_day_is_missing() {
        let streak = |(length, last_day)| Streak { length, best: length, last_day };
        let all = [
            ((3, 10), (2, 12), 5),
            ((3, 10), (1, 12), 1),
            ((3, 10), (2, 10), 3),
            ((3, 10), (0, 11), 0),
            ((0, 10), (2, 12), 2),
        ];
        for (one, other, length) in all {
            assert_eq!(streak(one).joined(streak(other), true).length, length);
            assert_eq!(streak(other).joined(streak(one), true).length, length);
        }
    }
}
