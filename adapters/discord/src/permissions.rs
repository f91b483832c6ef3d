//! Permissions in a server, and telling players about those that the bot lacks.
//!
//! <https://discord.com/developers/docs/topics/permissions>

use std::{
    collections::{HashSet, VecDeque},
    sync::Mutex,
    time::{Duration, Instant},
};

use serde::Deserialize;
use serenity::all::{ChannelId, Permissions, UserId};
use teahouse::Lang;
use teahouse_adapter_support::lock;

/// All that the bot asks a server for.
pub(crate) const ASKED_FOR: Permissions = Permissions::VIEW_CHANNEL
    .union(Permissions::SEND_MESSAGES)
    .union(Permissions::SEND_MESSAGES_IN_THREADS)
    .union(Permissions::EMBED_LINKS)
    .union(Permissions::ATTACH_FILES)
    .union(Permissions::READ_MESSAGE_HISTORY);
/// Those permissions, as Discord's apps name it in English, Simplified and Traditional Chinese.
const NAMES: [(Permissions, [&str; 3]); 6] = [
    (Permissions::VIEW_CHANNEL, ["View Channel", "查看频道", "檢視頻道"]),
    (Permissions::SEND_MESSAGES, ["Send Messages", "发送消息", "傳送訊息"]),
    (
        Permissions::SEND_MESSAGES_IN_THREADS,
        ["Send Messages in Threads", "在子区内发送消息", "在討論串中傳送訊息"],
    ),
    (Permissions::EMBED_LINKS, ["Embed Links", "嵌入链接", "嵌入連結"]),
    (Permissions::ATTACH_FILES, ["Attach Files", "添加附件", "附加檔案"]),
    (Permissions::READ_MESSAGE_HISTORY, ["Read Message History", "阅读消息历史记录", "讀取訊息歷史"]),
];
/// The least time between two reminders to one player in one channel.
const REMIND_EVERY: Duration = Duration::from_secs(600);
/// While this many reminders are recent, no more are sent.
const MAX_REMINDERS: usize = 1 << 14;

/// The permissions that a member, a role or the bot has.
#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "String")]
pub(crate) struct Granted(Permissions);

impl TryFrom<String> for Granted {
    type Error = &'static str;

    /// Discord's number can have any length. Wrapping keeps its low 64 bits, which hold all that is used.
    fn try_from(digits: String) -> Result<Self, Self::Error> {
        let add =
            |bits: u64, digit: char| Some(bits.wrapping_mul(10).wrapping_add(digit.to_digit(10)?.into()));
        digits.chars().try_fold(0, add).map(Permissions::from_bits_truncate).map(Self).ok_or("not a number")
    }
}

impl Granted {
    pub fn is_admin(self) -> bool {
        self.0.intersects(Permissions::ADMINISTRATOR | Permissions::MANAGE_GUILD)
    }

    /// What a bot with these permissions lacks to post boards in a channel or thread.
    pub fn missing(self, in_thread: bool) -> Permissions {
        let send = if in_thread { Permissions::SEND_MESSAGES_IN_THREADS } else { Permissions::SEND_MESSAGES };
        self.lacks(Permissions::VIEW_CHANNEL | send | Permissions::ATTACH_FILES)
    }

    pub fn lacks(self, needed: Permissions) -> Permissions {
        if self.0.administrator() { Permissions::empty() } else { needed - self.0 }
    }
}

pub(crate) fn english_names(permissions: Permissions) -> String {
    names(permissions, 0, ", ")
}

fn names(permissions: Permissions, column: usize, separator: &str) -> String {
    let named = NAMES.iter().filter(|(permission, _)| permissions.contains(*permission));
    named.map(|(_, names)| names[column]).collect::<Vec<_>>().join(separator)
}

/// Permissions that the bot lacks in the channel where a player has just used it.
pub(crate) struct MissingPermissions {
    pub permissions: Permissions,
    pub channel: ChannelId,
    pub player: UserId,
    pub lang: Lang,
}

impl MissingPermissions {
    /// For the operator.
    pub fn warning(&self) -> String {
        format!(
            "the bot lacks permissions in Discord channel {}: {}",
            self.channel,
            english_names(self.permissions)
        )
    }

    /// For the player, in their language.
    pub fn reminder(&self) -> String {
        match self.lang {
            Lang::ZhCn => format!(
                "机器人在这个频道缺少以下权限：{}。部分消息可能无法显示，请联系服务器管理员开启。",
                names(self.permissions, 1, "、")
            ),
            Lang::ZhTw => format!(
                "機器人在這個頻道缺少以下權限：{}。部分訊息可能無法顯示，請聯絡伺服器管理員開啟。",
                names(self.permissions, 2, "、")
            ),
            _ => format!(
                "The bot lacks these permissions in this channel: {}. Some messages may not show until a \
                 server admin grants them.",
                english_names(self.permissions)
            ),
        }
    }
}

/// Who was lately told about missing permissions, and where.
#[derive(Default)]
pub(crate) struct Reminders(Mutex<Recent>);

#[derive(Default)]
struct Recent {
    oldest_first: VecDeque<(Instant, (UserId, ChannelId))>,
    all: HashSet<(UserId, ChannelId)>,
}

impl Reminders {
    /// Whether a player may be reminded in a channel now. If so, the reminder counts as sent.
    pub fn allow(&self, player: UserId, channel: ChannelId, now: Instant) -> bool {
        let mut recent = lock(&self.0);
        while let Some((_, old)) = recent.oldest_first.pop_front_if(|(sent, _)| *sent + REMIND_EVERY <= now) {
            recent.all.remove(&old);
        }
        let allowed = recent.all.len() < MAX_REMINDERS && recent.all.insert((player, channel));
        if allowed {
            recent.oldest_first.push_back((now, (player, channel)));
        }
        allowed
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn permissions_beyond_64_bits_are_ignored() {
        let granted = Granted::try_from((1_u128 << 100 | 1 << 10 | 1 << 11).to_string()).unwrap();
        assert_eq!(granted.missing(false), Permissions::ATTACH_FILES);
        assert!(Granted::try_from("-1".to_owned()).is_err());
    }

    #[test]
    fn an_administrator_lacks_nothing() {
        assert_eq!(Granted(Permissions::ADMINISTRATOR).missing(true), Permissions::empty());
    }

    #[test]
    fn reminders_are_ten_minutes_apart_and_limited_in_number() {
        let (reminders, now) = (Reminders::default(), Instant::now());
        let allow = |player, at| reminders.allow(UserId::new(player), ChannelId::new(1), at);
        assert!(allow(1, now) && !allow(1, now + REMIND_EVERY / 2));
        assert_eq!(
            (2..100_000).filter(|&player| allow(player, now + REMIND_EVERY / 2)).count(),
            MAX_REMINDERS - 1
        );
        assert!(allow(1, now + REMIND_EVERY) && !allow(2, now + REMIND_EVERY));
    }
}
