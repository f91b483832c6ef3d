//! The framework's messages, in Telegram's terms.
//!
//! Styles travel as entities beside the bare text. With no markup, nothing needs escaping and no text
//! can fail to parse.

use serde::Serialize;
use serde_json::{Value, json};
use teahouse::{
    adapter::{Chat, Key, KeyAction, Message},
    view::{Emphasis, Span, Style, Text},
};
use teloxide::{
    requests::Payload,
    types::{ForceReply, LinkPreviewOptions, MessageEntity, MessageEntityKind},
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
        // A prompt in a group opens its reply box only for someone whom it mentions.
        let asked = message.asks.as_ref().filter(|_| !chat.private);
        let addressee = asked.and_then(|asked| Some(Text::new().styled(&asked.name, mention(&asked.id)?)));
        let limit = if message.picture.is_some() { limits::CAPTION } else { limits::TEXT };
        let mut whole = addressee.unwrap_or_default().line(with_mentions_as_links(&message.text));
        if !chat.private && !me.is_empty() {
            // No words are cut to make room for the names.
            let fits = |text: &Text| text.to_string().encode_utf16().count() <= limit;
            whole = Some(with_addressed_commands(&whole, me)).filter(fits).unwrap_or(whole);
        }
        let (mut text, mut entities, mut offset) = (String::new(), Vec::new(), 0);
        for span in whole.truncated(limit).spans() {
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

/// Telegram finds commands by itself, so they need no entity. In a group with other bots, only one that names
/// this bot is sure to reach it.
fn with_addressed_commands(text: &Text, me: &str) -> Text {
    text.spans().iter().fold(Text::new(), |all, Span { text, style, .. }| match style {
        Style::Command => all.plain(format!("{text}@{me}")),
        _ => all.styled(text, style.clone()),
    })
}

/// On Telegram a mention is a link to a user. Any other link to a user would ping too, so it goes plain.
fn with_mentions_as_links(text: &Text) -> Text {
    text.spans().iter().fold(Text::new(), |all, Span { text, style, .. }| match style {
        Style::Mention(account) => all.styled(text, mention(account.id()).unwrap_or(Style::Plain)),
        Style::Link(url) if is_link_to_user(url) => all.plain(text),
        _ => all.styled(text, style.clone()),
    })
}

/// Someone writing as a chat has a negative id, and cannot be mentioned.
fn mention(account: &str) -> Option<Style> {
    account.parse::<u64>().ok().map(|user| Style::Link(format!("tg://user?id={user}")))
}

/// Telegram reads such a link in any case, and with or without the slashes.
fn is_link_to_user(url: &str) -> bool {
    reqwest::Url::parse(url).is_ok_and(|url| {
        let place = url.host_str().unwrap_or(url.path());
        url.scheme() == "tg" && place.trim_matches('/').eq_ignore_ascii_case("user")
    })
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

/// A request with its buttons. teloxide's own buttons have no colour.
#[derive(Serialize)]
pub struct WithMarkup<P> {
    #[serde(flatten)]
    pub request: P,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reply_markup: Option<Value>,
}

impl<P: Payload> Payload for WithMarkup<P> {
    type Output = P::Output;
    const NAME: &'static str = P::NAME;
}

/// A new message's buttons or, for a prompt, the reply box that opens for the person asked.
pub fn markup(chat: &Chat, message: &Message) -> Option<Value> {
    if message.asks.is_none() {
        return keyboard(&message.rows);
    }
    Some(json!(ForceReply { selective: !chat.private, ..ForceReply::new() }))
}

pub fn keyboard(rows: &[Vec<Key>]) -> Option<Value> {
    let rows = rows.iter().map(|row| row.iter().filter_map(button).collect::<Vec<_>>());
    let rows: Vec<_> = rows.filter(|row| !row.is_empty()).collect();
    (!rows.is_empty()).then(|| json!({"inline_keyboard": rows}))
}

/// A link that Telegram would refuse is left out, rather than lose the whole message.
fn button(key: &Key) -> Option<Value> {
    let mut button = match &key.action {
        KeyAction::Press(data) | KeyAction::Ask { data, .. } => {
            json!({"text": key.label, "callback_data": data})
        }
        KeyAction::Link(url) => {
            let url = reqwest::Url::parse(url)
                .ok()
                .filter(|url| matches!(url.scheme(), "http" | "https" | "tg"))?;
            json!({"text": key.label, "url": url.as_str()})
        }
        _ => return None,
    };
    match key.emphasis {
        Emphasis::Primary => button["style"] = json!("primary"),
        Emphasis::Danger => button["style"] = json!("danger"),
        _ => {}
    }
    Some(button)
}

#[cfg(test)]
mod tests {
    use teahouse::{adapter::Sender, view::Account};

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
    fn a_ping_mentions_each_player_who_has_an_account() {
        let mention = |text: Text, id| text.styled(id, Style::Mention(Account::for_test(id))).plain(" ");
        let body = body(
            ["7", "-1002", "8"].into_iter().fold(Text::new(), mention).plain("🔔 It is your move."),
            None,
        );
        assert_eq!(body.text, "7 -1002 8 🔔 It is your move.");
        let user = |id, at| MessageEntity::text_link(format!("tg://user?id={id}").parse().unwrap(), at, 1);
        assert_eq!(body.entities.unwrap(), [user(7, 0), user(8, 8)]);
    }

    #[test]
    fn a_link_cannot_mention_anyone() {
        let entities = |url: &str| body(Text::new().styled("Ann", Style::Link(url.into())), None).entities;
        for url in ["tg://user?id=7", "TG://User/?id=7", "tg:user?id=7", " tg://us\ter?a=b&id=7"] {
            assert_eq!(entities(url), None, "{url}");
        }
        for url in ["tg://resolve?domain=tea_bot", "https://user/?id=7"] {
            assert_eq!(entities(url).unwrap(), [MessageEntity::text_link(url.parse().unwrap(), 0, 3)]);
        }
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
    fn commands_name_the_bot_if_there_is_room_and_use_no_entity() {
        let list =
            |count| (0..count).fold(Text::new(), |text, _| text.styled("/top", Style::Command).plain(" "));
        let Body { text, entities } = body(list(2).bold("!"), None);
        assert_eq!(
            (&*text, entities),
            ("/top@tea_bot /top@tea_bot !", Some(vec![MessageEntity::bold(26, 1)]))
        );
        assert_eq!(body(list(315), None).text, "/top@tea_bot ".repeat(315));
        assert_eq!(body(list(316), None).text, "/top ".repeat(316));
    }

    #[test]
    fn a_text_is_never_blank() {
        assert_eq!(body(" ", None).text, "…");
    }
}
