//! Greeting a group that the bot has been added to.

use super::halt::{Halt, Handled};
use super::incoming::Incoming;
use super::reply::Reply;
use crate::adapter::Hearing;
use crate::base::{MINUTE, Pace, Rate};
use crate::delivery::NoticeKind;
use crate::services::Services;
use crate::store::{NewEvent, StoredEvent};
use crate::view::{Button, Emphasis, Style, Text, View};

/// A platform can report one addition in several events.
const GREETINGS: Rate = Rate { count: 1, per: MINUTE };

/// Lists the games, and says what the bot can hear.
pub(crate) async fn greet(services: &Services, event: &Incoming, reply: &mut Reply) -> Handled {
    let Incoming { registry, connection, chat, at, .. } = event;
    if chat.private {
        return Err(Halt::Ignored);
    }
    let chat_row = services.store.add_chat(&at.chat, None).await?;
    let (lang, hearing) = (registry.chat_lang(&chat_row, event.sender.lang), connection.hearing(chat).await);
    let is_on = |id| !chat_row.settings.off.contains(id);
    let overhears =
        registry.games.iter().any(|game| game.manifest.overhears_groups && is_on(game.manifest.id));
    let advice =
        connection.adapter.hearing_advice(lang).filter(|_| overhears && hearing != Hearing::Everything);
    if advice.is_some() {
        services.store.set_advised(&chat_row).await?;
    }
    let plugins = registry.plugins_that(|plugin| plugin.manifest.hears_additions);
    let added = NewEvent {
        plugins,
        chat_id: chat_row.id,
        topic: at.topic.clone(),
        lang: event.sender.lang,
        player: None,
        event: StoredEvent::BotAdded,
    };
    services.store.add_event(&event.key, added).await?;
    let key = format!("greeting {:?}", at.chat);
    if !services.store.mark_seen(&event.key).await?
        || !matches!(services.reported.admit(&key, GREETINGS, services.clock.steady()), Pace::Fine)
    {
        return Err(Halt::Ignored);
    }

    let say = |key: &'static str| registry.catalog.say(lang, &key.into());
    let (mut text, mut buttons) = (Text::from(say("greeting")), Vec::new());
    for game in registry.directory.games.iter().filter(|game| is_on(game.id)) {
        let (title, name) = (game.title.get(lang), game.start_command());
        let about =
            registry.directory.commands.iter().find(|it| it.name == name).map_or("", |it| it.about.get(lang));
        let line = Text::new().bold(title).plain(" ").styled(format!("/{name}"), Style::Command);
        text = text.line(line.plain(format!(" – {about}")));
        buttons.push(Button::command(format!("▶ {title}"), name).emphasis(Emphasis::Primary));
    }
    let hears = advice.unwrap_or_else(|| {
        say(match hearing {
            Hearing::Everything => "hears-everything",
            Hearing::Replies => "hears-replies",
            Hearing::Commands => "hears-commands",
        })
    });
    let listens = registry
        .plugins
        .iter()
        .any(|it| it.listens() && is_on(it.manifest.id))
        .then(|| say("hears-for-plugins"));
    let text = text
        .plain("\n\n")
        .plain(hears)
        .line(listens.unwrap_or_default())
        .line(with_commands(&say("greeting-more")));
    let view = buttons.chunks(2).fold(View::new(text), |view, row| view.row(row.iter().cloned()));
    reply.tell(view, NoticeKind::Public);
    Ok(())
}

/// The framework's own words, with each `/name` in them marked as a command.
fn with_commands(words: &str) -> Text {
    let mut parts = words.split('/');
    let start = Text::from(parts.next().unwrap_or_default());
    parts.fold(start, |text, part| {
        let rest = part.trim_start_matches(|character: char| character.is_ascii_lowercase());
        text.styled(format!("/{}", &part[..part.len() - rest.len()]), Style::Command).plain(rest)
    })
}
