//! Keeping out banned accounts, and chats that the config does not allow.

use super::parse::Intent;
use crate::command::Role;
use crate::registry::{Entry, Target};
use crate::services::Services;
use crate::session::{Halt, Handled, Incoming, refuse};

/// The built-in commands that anyone may use anywhere: to learn an id, and to control their own data.
const ALWAYS_OPEN: [&str; 3] = ["id", "forgetme", "hideme"];

pub(super) enum Barred {
    Account,
    Chat,
}

pub(super) fn barred(event: &Incoming) -> Option<Barred> {
    let (access, platform, chat) = (event.registry.config.access(), event.connection.platform, &event.chat);
    let is_allowed = match chat.private {
        true => access.allows_private_chat(platform, &chat.id, &event.sender.id),
        false => access.allows_group(platform, &chat.id, chat.server.as_deref()),
    };
    if access.bans(platform, &event.sender.id) {
        Some(Barred::Account)
    } else {
        (!is_allowed).then_some(Barred::Chat)
    }
}

/// A press or a slash command is always answered. Otherwise a chat is told once in ten minutes, and a banned account never.
pub(super) fn check_access(services: &Services, event: &Incoming, intent: &Intent) -> Handled {
    let is_open = |entry: &Entry| {
        matches!(entry.target, Target::Builtin(_))
            && (ALWAYS_OPEN.contains(&entry.spec.name)
                || entry.spec.role == Role::BotAdmin && event.is_bot_admin())
    };
    match barred(event) {
        None => Ok(()),
        _ if matches!(intent, Intent::Run(run) if run.entries.first().is_some_and(|it| is_open(it))) => {
            Ok(())
        }
        Some(Barred::Account) if event.expects_privacy => refuse("banned"),
        Some(Barred::Account) => Err(Halt::Ignored),
        Some(Barred::Chat) => {
            let id = |id: &String| format!("{}:{id}", event.connection.platform);
            let chat = id(&event.chat.id);
            if services.is_first_report(format!("not allowed {chat}")) {
                tracing::info!(
                    id = chat,
                    server = event.chat.server.as_ref().map(id),
                    "a chat is not allowed"
                );
            } else if !event.expects_privacy {
                return Err(Halt::Ignored);
            }
            refuse("chat-not-allowed")
        }
    }
}
