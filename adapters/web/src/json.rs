//! Messages and commands as the page reads them. `page/api.js` declares the same shapes.

use base64::{Engine, prelude::BASE64_STANDARD};
use serde_json::{Value, json};
use teahouse::{
    Lang,
    adapter::{Key, KeyAction, Message, MessageId, Picture},
    command::{Listing, Role},
    view::{Emphasis, Span, Style},
};

pub(crate) fn message(message: &Message) -> Value {
    json!({
        "spans": message.text.spans().iter().map(span).collect::<Value>(),
        "picture": message.picture.as_ref().map(picture),
        "rows": message.rows.iter().map(|row| row.iter().map(key).collect::<Value>()).collect::<Value>(),
        "replyTo": message.reply_to.as_ref().map(MessageId::as_str),
    })
}

fn span(span: &Span) -> Value {
    match &span.style {
        Style::Bold => json!({ "text": span.text, "style": "bold" }),
        Style::Code => json!({ "text": span.text, "style": "code" }),
        Style::Link(url) => json!({ "text": span.text, "url": url }),
        _ => json!({ "text": span.text }),
    }
}

/// The file goes inline, so that a page keeps its pictures when the bot restarts.
fn picture(picture: &Picture) -> Value {
    // A PNG's header has its size, with which the page can make room before decoding.
    let number = |at: usize| Some(u32::from_be_bytes(*picture.png.get(at..)?.first_chunk()?));
    json!({
        "png": BASE64_STANDARD.encode(&picture.png),
        "alt": picture.alt,
        "width": number(16),
        "height": number(20),
    })
}

fn key(key: &Key) -> Value {
    let emphasis = match key.emphasis {
        Emphasis::Primary => "primary",
        Emphasis::Danger => "danger",
        _ => "plain",
    };
    let (data, prompt, url) = match &key.action {
        KeyAction::Press(data) => (Some(data), None, None),
        KeyAction::Ask { data, prompt } => (Some(data), Some(prompt), None),
        KeyAction::Link(url) => (None, None, Some(url)),
        _ => (None, None, None),
    };
    json!({ "label": key.label, "emphasis": emphasis, "data": data, "prompt": prompt, "url": url })
}

/// For each language's tag, the commands to offer, with each subcommand as one of its own.
pub(crate) fn commands(commands: &[Listing]) -> Value {
    Lang::ALL.iter().map(|&lang| (lang.tag(), offers(commands, lang, ("", "")))).collect()
}

fn offers(commands: &[Listing], lang: Lang, parent: (&str, &str)) -> Vec<Value> {
    let offer = |command: &Listing| {
        let name = format!("{}{}", parent.0, command.name);
        let alias = format!("{}{}", parent.1, command.names.get(lang));
        if command.subcommands.is_empty() {
            vec![json!({ "name": name, "alias": alias, "about": command.about.get(lang) })]
        } else {
            offers(&command.subcommands, lang, (&format!("{name} "), &format!("{alias} ")))
        }
    };
    commands.iter().filter(|command| command.role != Role::BotAdmin).flat_map(offer).collect()
}
