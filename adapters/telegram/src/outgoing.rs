//! The framework's messages and commands, in Telegram's terms.
//!
//! Styles travel as entities beside the bare text. With no markup, nothing needs escaping and no text
//! can fail to parse.

use teahouse::{
    Lang,
    adapter::{Chat, Key, KeyAction, Message, Picture},
    command::{Listing, Role},
    view::{Style, Text},
};
use teloxide::types::{
    BotCommand, ForceReply, InlineKeyboardButton, InlineKeyboardMarkup, InputFile, LinkPreviewOptions,
    MessageEntity, MessageEntityKind, ReplyMarkup,
};

use crate::limits;

/// An address in a player's name must not unfold into a picture of their choosing.
pub const NO_PREVIEW: LinkPreviewOptions = LinkPreviewOptions {
    is_disabled: true,
    url: None,
    prefer_small_media: false,
    prefer_large_media: false,
    show_above_text: false,
};

/// A text or a caption.
pub struct Body {
    pub text: String,
    pub entities: Option<Vec<MessageEntity>>,
}

impl Body {
    /// The words of `message`, as sent by the bot called `me`.
    pub fn new(chat: &Chat, message: &Message, me: &str) -> Self {
        let mut whole = Text::new();
        if let Some((user, name)) = addressee(chat, message) {
            whole = whole.styled(name, Style::Link(format!("tg://user?id={user}")));
        }
        let limit = if message.picture.is_some() { limits::CAPTION } else { limits::TEXT };
        let (mut text, mut entities, mut offset) = (String::new(), Vec::new(), 0);
        for span in whole.line(message.text.clone()).truncated(limit).spans() {
            let length = span.text.encode_utf16().count();
            entities.extend(entity(&span.style).map(|kind| MessageEntity::new(kind, offset, length)));
            offset += length;
            match span.style {
                Style::Code => text.push_str(&span.text),
                _ => push_unmentioned(&mut text, &span.text, me),
            }
        }
        if message.picture.is_none() && text.trim().is_empty() {
            // Buttons cannot be sent alone.
            return Self { text: "…".into(), entities: None };
        }
        entities.truncate(limits::ENTITIES);
        Self { text, entities: Some(entities).filter(|entities| !entities.is_empty()) }
    }
}

/// Whom a prompt in a group mentions. Someone writing as a chat has a negative id, and cannot be.
fn addressee<'a>(chat: &Chat, message: &'a Message) -> Option<(u64, &'a str)> {
    let asked = message.asks.as_ref().filter(|_| !chat.private)?;
    Some((asked.id.parse().ok()?, &asked.name))
}

fn entity(style: &Style) -> Option<MessageEntityKind> {
    match style {
        Style::Bold => Some(MessageEntityKind::Bold),
        Style::Code => Some(MessageEntityKind::Code),
        Style::Link(url) => url.parse().ok().map(|url| MessageEntityKind::TextLink { url }),
        _ => None,
    }
}

/// Telegram pings any `@name` that it finds outside code, so that `@` becomes a full-width one, which is
/// as long in UTF-16. The bot's own name and an `@` inside a word, as in `/guess@bot`, are left to work.
fn push_unmentioned(out: &mut String, text: &str, me: &str) {
    let in_name = |character: char| character.is_ascii_alphanumeric() || character == '_';
    let mut pieces = text.split('@');
    out.extend(pieces.next());
    for piece in pieces {
        let is_me = !me.is_empty() && piece.split(|character| !in_name(character)).next() == Some(me);
        out.push(if is_me || out.ends_with(in_name) { '@' } else { '＠' });
        out.push_str(piece);
    }
}

/// A new message's buttons or, for a prompt, the reply box that opens for the person asked.
pub fn markup(chat: &Chat, message: &Message) -> Option<ReplyMarkup> {
    if message.asks.is_none() {
        return keyboard(&message.rows).map(Into::into);
    }
    Some(ForceReply { selective: !chat.private, ..ForceReply::new() }.into())
}

pub fn keyboard(rows: &[Vec<Key>]) -> Option<InlineKeyboardMarkup> {
    let rows = rows.iter().map(|row| row.iter().filter_map(button).collect::<Vec<_>>());
    let keyboard = InlineKeyboardMarkup::new(rows.filter(|row| !row.is_empty()));
    (!keyboard.inline_keyboard.is_empty()).then_some(keyboard)
}

/// A link that Telegram would refuse is left out, rather than lose the whole message.
fn button(key: &Key) -> Option<InlineKeyboardButton> {
    match &key.action {
        KeyAction::Press(data) | KeyAction::Ask { data, .. } => {
            Some(InlineKeyboardButton::callback(&key.label, data))
        }
        KeyAction::Link(url) => reqwest::Url::parse(url)
            .ok()
            .filter(|url| matches!(url.scheme(), "http" | "https" | "tg"))
            .map(|url| InlineKeyboardButton::url(&key.label, url)),
        _ => None,
    }
}

pub fn upload(picture: &Picture) -> InputFile {
    InputFile::memory(picture.png.clone()).file_name("board.png")
}

/// The menu that everyone sees, so without the bot admins' commands. Its names cannot be translated.
pub fn menu(commands: &[Listing], lang: Lang) -> Vec<BotCommand> {
    let entry = |command: &Listing| {
        let about = Some(command.about.get(lang).trim()).filter(|about| !about.is_empty());
        let about = Text::from(about.unwrap_or(command.name)).truncated(limits::MENU_DESCRIPTION);
        BotCommand::new(command.name, about.to_string())
    };
    let shown = commands.iter().filter(|command| command.role != Role::BotAdmin);
    shown.take(limits::MENU_ENTRIES).map(entry).collect()
}

#[cfg(test)]
mod tests {
    use teahouse::adapter::Sender;

    use super::*;

    fn body(text: impl Into<Text>, asks: Option<Sender>) -> Body {
        let mut message = Message::default();
        (message.text, message.asks) = (text.into(), asks);
        Body::new(&Chat::group(-1), &message, "tea_bot")
    }

    #[test]
    fn entities_count_utf16_and_markup_stays_text() {
        let body = body(Text::new().plain("🟩<i>").bold("足").code("&"), None);
        assert_eq!(body.text, "🟩<i>足&");
        assert_eq!(body.entities.unwrap(), [MessageEntity::bold(5, 1), MessageEntity::code(6, 1)]);
    }

    #[test]
    fn only_the_bot_can_be_mentioned() {
        let text =
            Text::new().plain("@ann /guess@tea_bot @tea_bot @tea_bot2 ").code("@bob").bold(" @").plain("eve");
        assert_eq!(body(text, None).text, "＠ann /guess@tea_bot @tea_bot ＠tea_bot2 @bob ＠eve");
    }

    #[test]
    fn a_prompt_keeps_its_mention_within_every_limit() {
        let long = (0..3000).fold(Text::new(), |text, _| text.bold("a").plain("b"));
        let body = body(long, Some(Sender::new(7, "Ann")));
        let entities = body.entities.unwrap();
        assert_eq!((body.text.encode_utf16().count(), entities.len()), (limits::TEXT, limits::ENTITIES));
        assert_eq!(entities[0], MessageEntity::text_link("tg://user?id=7".parse().unwrap(), 0, 3));
    }

    #[test]
    fn a_text_is_never_blank() {
        assert_eq!(body(" ", None).text, "…");
    }
}
