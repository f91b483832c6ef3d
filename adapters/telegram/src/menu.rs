//! The command menus, one for each kind of reader and each language.

use teahouse::{
    Lang,
    command::{Listing, Role},
    view::Text,
};
use teloxide::{
    payloads::SetMyCommands,
    types::{BotCommand, BotCommandScope},
};

use crate::limits;

/// A language's code has two letters, so both Chinese scripts share one. `None` serves all other languages.
pub const LANGUAGES: [(Option<&str>, Lang); 2] = [(None, Lang::En), (Some("zh"), Lang::ZhCn)];

/// Telegram shows the narrowest menu that applies, and never merges two. None has the bot admins' commands.
pub fn requests(commands: &[Listing]) -> Vec<SetMyCommands> {
    let (players, admins) = (&[Role::Player][..], &[Role::Player, Role::ChatAdmin][..]);
    let scopes = [
        (BotCommandScope::Default, players),
        (BotCommandScope::AllPrivateChats, admins),
        (BotCommandScope::AllGroupChats, players),
        (BotCommandScope::AllChatAdministrators, admins),
    ];
    let in_each_language = |(scope, roles): (BotCommandScope, &[Role])| {
        LANGUAGES.map(|(code, lang)| {
            let shown = commands.iter().filter(|command| roles.contains(&command.role));
            let commands = shown.take(limits::MENU_ENTRIES).map(|command| entry(command, lang)).collect();
            SetMyCommands { commands, scope: Some(scope.clone()), language_code: code.map(str::to_owned) }
        })
    };
    scopes.into_iter().flat_map(in_each_language).collect()
}

/// A command's name cannot be translated.
fn entry(command: &Listing, lang: Lang) -> BotCommand {
    let about = Some(command.about.get(lang).trim()).filter(|about| !about.is_empty());
    let about = Text::from(about.unwrap_or(command.name)).truncated(limits::MENU_DESCRIPTION);
    BotCommand::new(command.name, about.to_string())
}
