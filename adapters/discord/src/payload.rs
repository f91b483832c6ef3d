//! Messages and forms as Discord takes them.
//!
//! <https://discord.com/developers/docs/components/reference>

use serde_json::{Value, json};
use serenity::{
    all::{
        ButtonStyle, CreateActionRow, CreateAllowedMentions, CreateAttachment, CreateButton, MessageFlags,
    },
    http::{Multipart, MultipartUpload, Request},
};
use teahouse::{
    adapter::{Key, KeyAction, Message},
    view::{Emphasis, Text},
};

use crate::markdown;

pub(crate) const MAX_ROWS: usize = 5;
pub(crate) const MAX_COLUMNS: usize = 5;
const MAX_ALT_TEXT: usize = 1024;
const MAX_BUTTON_URL: usize = 512;
/// The longest title of a modal, and label of its field.
const MAX_MODAL_LABEL: usize = 45;
/// Our own limit on what can be typed into a modal; Discord's is 4,000.
const MAX_ANSWER: usize = 200;

const TEXT_INPUT: u8 = 4;
const LABEL: u8 = 18;
const FILE_NAME: &str = "board.png";

/// The body of a request.
#[derive(Clone, Hash)]
pub(crate) struct Payload {
    pub json: Value,
    pub png: Option<Vec<u8>>,
}

impl Payload {
    /// A whole message. Every field is present, so that as an edit it leaves nothing of the old one.
    pub fn message(message: &Message) -> Self {
        let rows = message.rows.iter().map(|row| row.iter().filter_map(button).collect::<Vec<_>>());
        let attachment = message.picture.iter().map(
            |picture| json!({ "id": 0, "filename": FILE_NAME, "description": clip(&picture.alt, MAX_ALT_TEXT) }),
        );
        let json = json!({
            "content": markdown::render(&message.text),
            "components": rows.filter(|row| !row.is_empty()).map(CreateActionRow::Buttons).collect::<Vec<_>>(),
            "attachments": attachment.collect::<Vec<_>>(),
            "allowed_mentions": CreateAllowedMentions::new().replied_user(false),
            "flags": MessageFlags::SUPPRESS_EMBEDS,
        });
        Self { json, png: message.picture.as_ref().map(|picture| picture.png.clone()) }
    }

    /// A form with one field, whose submission carries `data`. serenity has no builder for labels.
    pub fn modal(data: &str, prompt: &str) -> Self {
        let prompt = clip(if prompt.trim().is_empty() { "…" } else { prompt }, MAX_MODAL_LABEL);
        let field =
            json!({ "type": TEXT_INPUT, "custom_id": "answer", "style": 1, "max_length": MAX_ANSWER });
        let label = json!({ "type": LABEL, "label": prompt, "component": field });
        json!({ "custom_id": data, "title": prompt, "components": [label] }).into()
    }

    /// Sets a field of a message.
    pub fn with(mut self, name: &str, value: Value) -> Self {
        if let Some(fields) = self.json.as_object_mut() {
            fields.insert(name.into(), value);
        }
        self
    }

    pub fn attach_to(self, request: Request<'_>) -> Request<'_> {
        let json = self.json.to_string();
        let Some(png) = self.png else { return request.body(Some(json.into_bytes())) };
        let upload = MultipartUpload::Attachments(vec![CreateAttachment::bytes(png, FILE_NAME)]);
        request.multipart(Some(Multipart { upload, fields: Vec::new(), payload_json: Some(json) }))
    }
}

impl From<Value> for Payload {
    fn from(json: Value) -> Self {
        Self { json, png: None }
    }
}

fn button(key: &Key) -> Option<CreateButton> {
    let style = match key.emphasis {
        Emphasis::Primary => ButtonStyle::Primary,
        Emphasis::Danger => ButtonStyle::Danger,
        _ => ButtonStyle::Secondary,
    };
    let button = match &key.action {
        KeyAction::Press(data) => CreateButton::new(data).style(style),
        KeyAction::Ask { data, prompt } => CreateButton::new(ask_id(data, prompt)).style(style),
        KeyAction::Link(url) if url.len() <= MAX_BUTTON_URL => CreateButton::new_link(url),
        _ => return None,
    };
    Some(button.label(&key.label))
}

/// The id of a button that opens a modal. A modal cannot wait for the store, so the id holds all of it:
/// 3 + 64 + 30 characters of the 100 allowed. Other buttons' ids start with a digit.
fn ask_id(data: &str, prompt: &str) -> String {
    format!("?{:02}{data}{prompt}", data.len())
}

/// The data and the prompt in a button's id, if it opens a modal.
pub(crate) fn read_ask(id: &str) -> Option<(&str, &str)> {
    let (length, rest) = id.strip_prefix('?')?.split_at_checked(2)?;
    rest.split_at_checked(length.parse().ok()?).filter(|(data, _)| !data.is_empty())
}

/// At most `limit` UTF-16 units of `text`.
pub(crate) fn clip(text: &str, limit: usize) -> String {
    Text::from(text).truncated(limit).to_string()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_longest_question_fits_in_a_button() {
        let (data, prompt) = ("1".repeat(64), "猜".repeat(30));
        let id = ask_id(&data, &prompt);
        assert!(id.chars().count() <= 100);
        assert_eq!(read_ask(&id), Some((&*data, &*prompt)));
    }

    #[test]
    fn other_ids_open_nothing() {
        for id in ["", "1:flip", "?", "?9", "?00x", "?99short", "?01猜", "?猜"] {
            assert_eq!(read_ask(id), None, "{id}");
        }
    }
}
