//! Whom the bot serves. Accounts and chats are in separate lists, because one number can be the id of both.

pub(crate) struct Access<'a> {
    pub(super) admins: &'a [String],
    pub(super) allowed_chats: &'a [String],
    pub(super) private_chats: bool,
    pub(super) banned_accounts: &'a [String],
    pub(super) banned_chats: &'a [String],
}

fn lists(entries: &[String], platform: &str, id: &str) -> bool {
    entries.iter().any(|entry| entry.split_once(':') == Some((platform, id)))
}

impl Access<'_> {
    /// A bot admin cannot be banned.
    pub fn bans(&self, platform: &str, account: &str) -> bool {
        lists(self.banned_accounts, platform, account) && !lists(self.admins, platform, account)
    }

    pub fn allows_group(&self, platform: &str, chat: &str, server: Option<&str>) -> bool {
        let is_in = |entries| [chat, "*"].into_iter().chain(server).any(|id| lists(entries, platform, id));
        (self.allowed_chats.is_empty() || is_in(self.allowed_chats)) && !is_in(self.banned_chats)
    }

    /// `account` is the one whose chat it is.
    pub fn allows_private_chat(&self, platform: &str, chat: &str, account: &str) -> bool {
        let is_allowed = self.private_chats || lists(self.allowed_chats, platform, chat);
        let is_banned = self.bans(platform, account) || lists(self.banned_chats, platform, chat);
        is_allowed && !is_banned || lists(self.admins, platform, account)
    }
}
