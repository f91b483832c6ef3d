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

use crate::markdown::{self, CommandIds};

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
    silent: bool,
}

impl Payload {
    /// A whole message. Every field is present, so that as an edit it leaves nothing of the old one.
    pub fn message(message: &Message, commands: &CommandIds) -> Self {
        let rows = message.rows.iter().map(|row| row.iter().filter_map(button).collect::<Vec<_>>());
        let attachment = message.picture.iter().map(
            |picture| json!({ "id": 0, "filename": FILE_NAME, "description": clip(&picture.alt, MAX_ALT_TEXT) }),
        );
        let content = markdown::render(&message.text, commands);
        let pinged = markdown::mentioned(&message.text, &content);
        let json = json!({
            "content": content,
            "components": rows.filter(|row| !row.is_empty()).map(CreateActionRow::Buttons).collect::<Vec<_>>(),
            "attachments": attachment.collect::<Vec<_>>(),
            "allowed_mentions": CreateAllowedMentions::new().users(pinged).replied_user(false),
            "flags": MessageFlags::SUPPRESS_EMBEDS,
        });
        Self {
            json,
            png: message.picture.as_ref().map(|picture| picture.png.clone()),
            silent: message.silent,
        }
    }

    /// Adds the flags that only a new message can be given.
    pub fn for_posting(self, private: bool) -> Self {
        let mut flags = MessageFlags::SUPPRESS_EMBEDS;
        flags.set(MessageFlags::EPHEMERAL, private);
        flags.set(MessageFlags::SUPPRESS_NOTIFICATIONS, self.silent);
        self.with("flags", json!(flags))
    }

    pub fn is_silent_picture(&self) -> bool {
        self.silent && self.png.is_some() && self.json["content"] != ""
    }

    /// The message without its picture and buttons.
    pub fn caption(&self) -> Self {
        let words = Self { json: self.json.clone(), png: None, silent: self.silent };
        words.with("attachments", json!([])).with("components", json!([]))
    }

    /// A message of plain text.
    pub fn text(text: &str) -> Self {
        let mut message = Message::default();
        message.text = text.into();
        Self::message(&message, &CommandIds::new())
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
        Self { json, png: None, silent: false }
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
    use teahouse::view::{Account, Style};

    use super::*;

    fn posted(message: &Message) -> Value {
        Payload::message(message, &CommandIds::new()).for_posting(false).json
    }

    fn allowing(users: &[&str]) -> Value {
        json!({ "parse": [], "users": users, "roles": [], "replied_user": false })
    }

    #[test]
    fn a_ping_notifies_exactly_the_players_that_it_mentions() {
        let mention = |text: Text, id| text.styled(id, Style::Mention(Account::for_test(id))).plain(" ");
        let mut message = Message::default();
        message.text = ["7", "8", "0"].into_iter().fold(Text::new(), mention);
        message.text = message.text.plain("🔔 It is your move. <@9> @here ").code("<@10>");
        let json = posted(&message);
        assert_eq!(json["content"], r"<@7> <@8> 0 🔔 It is your move. \<\@9> \@here `<@10>`");
        assert_eq!(json["allowed_mentions"], allowing(&["7", "8"]));
        assert_eq!(json["flags"], json!(MessageFlags::SUPPRESS_EMBEDS));

        message.text = Text::from("a".repeat(markdown::MAX_CONTENT)).line(message.text);
        assert_eq!(posted(&message)["allowed_mentions"], allowing(&[]));
    }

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
