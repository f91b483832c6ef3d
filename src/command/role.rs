//! Who may run a command.

/// Who may run a command.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Role {
    /// Anyone.
    #[default]
    Player,
    /// An admin of the chat, anyone in their private chat, or a bot admin.
    ChatAdmin,
    /// Someone listed under `admins` in the config.
    BotAdmin,
}
