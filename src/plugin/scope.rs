//! Whom a plug-in's stored value belongs to.

use crate::PlayerId;

/// Whom a stored value belongs to. `/forgetme` erases a player's values, and all those of their private chat.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Scope {
    /// The whole bot.
    Bot,
    /// This chat, with all its topics.
    Chat,
    /// A player, in every chat.
    Player(PlayerId),
    /// A player, in this chat alone.
    Member(PlayerId),
}
